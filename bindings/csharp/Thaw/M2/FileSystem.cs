using Thaw.Interop;

namespace Thaw;

/// <summary>Names a game file. With both, the id is tried first.</summary>
/// <param name="Path">A game path, in any letter case and with either slash.</param>
/// <param name="Id">A FileDataID, or 0.</param>
public readonly record struct FileKey(string? Path, uint Id = 0)
{
    /// <summary>Names a file by its FileDataID.</summary>
    public FileKey(uint id) : this(null, id) { }
}

/// <summary>Where World of Warcraft's files come from. Once it is set up, several threads may read through it.</summary>
public sealed class FileSystem : IDisposable
{
    private readonly List<Action<FilesHandle>> setUp = [];
    private FilesHandle handle = NewHandle();
    private string? lastFolder;
    private bool written;

    /// <summary>The library lists a folder only once, so after a write everything is mounted afresh.</summary>
    internal FilesHandle Handle
    {
        get
        {
            lock (setUp)
            {
                if (written && !handle.IsClosed)
                {
                    FilesHandle fresh = NewHandle();
                    setUp.ForEach(step => step(fresh));
                    (handle, written) = (fresh, false); // another thread may still be reading the old one
                }
                return handle;
            }
        }
    }

    /// <summary>Mounts each path in turn.</summary>
    public static FileSystem Open(params string[] paths)
    {
        var files = new FileSystem();
        try
        {
            Array.ForEach(paths, files.Mount);
            return files;
        }
        catch
        {
            files.Dispose();
            throw;
        }
    }

    /// <summary>Adds a folder of game files, one MPQ or a client's folder. Later mounts win.</summary>
    public void Mount(string path)
    {
        string full = Path.GetFullPath(path);
        Apply(files => Native.thaw_files_mount(files, full, out NativeError error).OrThrow(error));
        if (Directory.Exists(full))
        {
            lastFolder = full;
        }
    }

    /// <summary>Reads lines of "ID;PATH", which translate between FileDataIDs and paths.</summary>
    public void AddListfile(string path)
    {
        string full = Path.GetFullPath(path);
        Apply(files => Native.thaw_files_add_listfile(files, full, out NativeError error).OrThrow(error));
    }

    /// <summary>Closes its archives. Models that were read through it stay good.</summary>
    public void Dispose() => handle.Dispose();

    internal void Write(FileKey key, Action<string> writeTo)
    {
        ObjectDisposedException.ThrowIf(handle.IsClosed, this);
        string path = PathOnDisk(key);
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        writeTo(path);
        lock (setUp)
        {
            written = true;
        }
    }

    private static FilesHandle NewHandle() => Native.thaw_files_new(out NativeError error).OrThrow(error);

    private void Apply(Action<FilesHandle> step)
    {
        step(Handle);
        setUp.Add(step);
    }

    /// <summary>Keeps the letter case of what exists, so that a write replaces the file that a read finds.</summary>
    private string PathOnDisk(FileKey key)
    {
        string[] names = key.Path?.Split(['/', '\\'], StringSplitOptions.RemoveEmptyEntries) ?? [];
        if (names.Length == 0 || names.Contains(".."))
        {
            throw new ArgumentException("Writing needs a path that stays inside the mounted folder.", nameof(key));
        }
        string path = lastFolder ?? throw new InvalidOperationException("No folder is mounted to write into.");
        foreach (string name in names)
        {
            string exact = Path.Join(path, name);
            path = Path.Exists(exact) || !Directory.Exists(path) ? exact
                : Directory.EnumerateFileSystemEntries(path)
                    .FirstOrDefault(entry => entry.Equals(exact, StringComparison.OrdinalIgnoreCase), exact);
        }
        return path;
    }
}
