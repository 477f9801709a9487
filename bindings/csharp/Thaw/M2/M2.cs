using System.Collections.Concurrent;
using Thaw.Interop;

namespace Thaw;

/// <summary>A World of Warcraft model with all its companion files. Several threads may use one that none is changing.</summary>
public sealed partial class M2 : IDisposable
{
    private readonly ConcurrentDictionary<nint, Dictionary<string, NativeField>> layouts = new();
    private readonly List<M2Handle> replacedButLent = [];

    private M2(M2Handle handle, Finding[] findings)
    {
        Handle = handle;
        Findings = findings;
        Root = new M2Root(new Place(this));
    }

    /// <summary>The model's records, to read and edit in place.</summary>
    public M2Root Root { get; }

    /// <summary>Its skins, in every era.</summary>
    public M2List<M2Skin> Skins => Root.Skins;

    /// <summary>Its era.</summary>
    public Expansion Expansion => Native.thaw_m2_get_era(Handle);

    /// <summary>The number in its header, such as 264.</summary>
    public uint FormatVersion => Native.thaw_m2_get_version(Handle);

    /// <summary>What reading it found, or what was lost in the conversion that made it.</summary>
    public IReadOnlyList<Finding> Findings { get; private set; }

    /// <summary>The companions that were not found. With any, the model is partial and cannot be written.</summary>
    public IReadOnlyList<string> Missing
    {
        get
        {
            List<string> names = [];
            while (Native.thaw_m2_missing(Handle, (nuint)names.Count) is not 0 and nint name)
            {
                names.Add(Native.Text(name));
            }
            return names;
        }
    }

    internal M2Handle Handle { get; private set; }

    /// <summary>Goes up whenever records may have moved.</summary>
    internal long Generation { get; private set; }

    /// <summary>An empty model, to fill in or to read a file of that era into.</summary>
    public static M2 ForVersion(Expansion era) => new(Native.thaw_m2_new(era, out NativeError error).OrThrow(error), []);

    /// <summary>Reads a model of whichever era the file has. With <paramref name="allowPartial"/>, companions may be missing.</summary>
    public static M2 Open(FileSystem files, FileKey key, bool allowPartial = false) =>
        new(Load(files, key, default, allowPartial, out Finding[] findings), findings);

    /// <summary>Replaces this model with a file of the same era. After a failure it is as it was.</summary>
    public void Read(FileSystem files, FileKey key, bool allowPartial = false)
    {
        M2Handle loaded = Load(files, key, Expansion, allowPartial, out Finding[] findings);
        if (Handle.IsLent)
        {
            replacedButLent.Add(Handle);
        }
        else
        {
            Handle.Dispose();
        }
        Handle = loaded;
        Findings = findings;
        layouts.Clear();
        Generation++;
    }

    /// <summary>Checks every index, count and link.</summary>
    public ValidationReport Validate()
    {
        using var findings = FindingsHandle.New();
        bool ok = Native.thaw_m2_validate(Handle, findings, out _);
        return new ValidationReport(ok, findings.ToArray());
    }

    /// <summary>A new model for another era. Its <see cref="Findings"/> say what that era cannot hold.</summary>
    /// <param name="era">The era to convert to.</param>
    /// <param name="files">Translates between paths and FileDataIDs.</param>
    /// <param name="strict">Fail at a loss that is more than a note.</param>
    public M2 Convert(Expansion era, FileSystem? files = null, bool strict = false)
    {
        using var findings = FindingsHandle.New();
        using var held = new Arguments();
        var desc = new M2ConvertDesc(Arguments.SizeOf<M2ConvertDesc>(), era, strict, held.Borrow(files?.Handle), held.Borrow(findings));
        return new M2(Native.thaw_m2_convert(Handle, desc, out NativeError error).OrThrow(error), findings.ToArray());
    }

    /// <summary>Validates, then puts the model at a path on disk and its companions beside it: all or none.</summary>
    public void Write(string path) => Native.thaw_m2_write(Handle, path, out NativeError error).OrThrow(error);

    /// <summary>The same, at the key's path inside the folder that was mounted last.</summary>
    public void Write(FileSystem files, FileKey key) => files.Write(key, Write);

    /// <summary>Each place where the two hold different values; none if they are equal.</summary>
    public IReadOnlyList<Finding> Differences(M2 other)
    {
        using var findings = FindingsHandle.New();
        Native.thaw_m2_equal(Handle, other.Handle, findings);
        return findings.ToArray();
    }

    /// <summary>Frees the model. Its views then throw, and its spans must not be used.</summary>
    public void Dispose()
    {
        Handle.Dispose();
        replacedButLent.ForEach(handle => handle.Dispose());
    }

    internal Dictionary<string, NativeField> LayoutOf(NativeType type) => layouts.GetOrAdd(type.Table,
        static (_, of) => of.type.Fields(of.Handle).ToDictionary(field => field.Name), (type, Handle));

    internal NativeView Find(string path)
    {
        Native.thaw_m2_get(Handle, path, out NativeView view, out NativeError error).OrThrow(error);
        return view;
    }

    internal void Resize(string path, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        Native.thaw_m2_resize(Handle, path, (nuint)count, out _, out NativeError error).OrThrow(error);
        Generation++;
    }

    private static M2Handle Load(FileSystem files, FileKey key, Expansion era, bool allowPartial, out Finding[] found)
    {
        using var findings = FindingsHandle.New();
        using var held = new Arguments();
        var desc = new M2ReadDesc(Arguments.SizeOf<M2ReadDesc>(), held.Borrow(files.Handle), held.Text(key.Path),
            key.Id, era, allowPartial, held.Borrow(findings));
        M2Handle model = Native.thaw_m2_read(desc, out NativeError error).OrThrow(error);
        found = findings.ToArray();
        return model;
    }
}

/// <summary>What validation found.</summary>
/// <param name="Ok">Whether there is no error; warnings do not stop a write.</param>
/// <param name="Findings">Each message starts with a path, such as "bones[12].parent".</param>
public sealed record ValidationReport(bool Ok, IReadOnlyList<Finding> Findings) : IDisposable
{
    /// <summary>A report holds nothing native. This only lets code that declares one with <c>using</c> compile.</summary>
    void IDisposable.Dispose() { }
}
