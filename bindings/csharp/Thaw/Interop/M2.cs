// thaw/m2.h.
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;

namespace Thaw.Interop;

internal enum Kind { None, U8, U16, U32, I8, I16, I32, F32, Char, Record, Track, List }

internal readonly record struct NativeType(Kind Kind, nint NameText, nuint Size, nint Table)
{
    public string Name => Native.Text(NameText);

    public NativeType Element
    {
        get
        {
            Native.thaw_m2_type_element(this, out NativeType element);
            return element;
        }
    }

    public List<NativeField> Fields(M2Handle model)
    {
        List<NativeField> fields = [];
        while (Native.thaw_m2_type_field(model, this, (nuint)fields.Count, out NativeField field))
        {
            fields.Add(field);
        }
        return fields;
    }
}

internal readonly record struct NativeField(nint NameText, NativeType Type, nuint Offset, nuint Count)
{
    public string Name => Native.Text(NameText);
}

internal readonly record struct NativeView(nint Data, nuint Count, nuint Stride, NativeType Type);

internal readonly record struct M2ReadDesc(nuint Size, nint Files, nint Path, uint Id, Expansion Era, bool AllowPartial, nint Findings);

internal readonly record struct M2ConvertDesc(nuint Size, Expansion Era, bool Strict, nint Files, nint Findings);

internal sealed class M2Handle : Handle
{
    protected override void Free() => Native.thaw_m2_free(handle);
}

internal static unsafe partial class Native
{
    [LibraryImport(Library)] public static partial M2Handle thaw_m2_new(Expansion era, out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_m2_free(nint model);
    [LibraryImport(Library)] public static partial M2Handle thaw_m2_read(in M2ReadDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial Expansion thaw_m2_get_era(M2Handle model);
    [LibraryImport(Library)] public static partial uint thaw_m2_get_version(M2Handle model);
    [LibraryImport(Library)] public static partial nint thaw_m2_missing(M2Handle model, nuint index);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_validate(M2Handle model, FindingsHandle findings, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_write(M2Handle model, [MarshalUsing(typeof(CText))] string path, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_equal(M2Handle a, M2Handle b, FindingsHandle findings);
    [LibraryImport(Library)] public static partial M2Handle thaw_m2_convert(M2Handle model, in M2ConvertDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_type_field(M2Handle model, in NativeType type, nuint index, out NativeField field);
    [LibraryImport(Library)] public static partial void thaw_m2_type_element(in NativeType type, out NativeType element);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_get(M2Handle model, [MarshalUsing(typeof(CText))] string path, out NativeView view, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_resize(M2Handle model, [MarshalUsing(typeof(CText))] string path, nuint count, out NativeView view, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_timeline_count(M2Handle model, [MarshalUsing(typeof(CText))] string track, out nuint count, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_key_count(M2Handle model, [MarshalUsing(typeof(CText))] string track, nuint timeline, out nuint count, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_timeline_timestamps(M2Handle model, [MarshalUsing(typeof(CText))] string track, nuint timeline, Span<uint> times, nuint size, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_m2_timeline_values(M2Handle model, [MarshalUsing(typeof(CText))] string track, nuint timeline, Span<byte> values, nuint size, out NativeError error);
}
