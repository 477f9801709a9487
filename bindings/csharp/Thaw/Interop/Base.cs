// thaw/base.h and thaw/files.h, and what every call needs.
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;

[assembly: DisableRuntimeMarshalling]

namespace Thaw.Interop;

/// <summary>C's one-byte bool.</summary>
[StructLayout(LayoutKind.Sequential)]
internal readonly struct NativeBool
{
    private readonly byte value;

    public static implicit operator bool(NativeBool flag) => flag.value != 0;

    public void OrThrow(in NativeError error)
    {
        if (!this)
        {
            throw error.ToException();
        }
    }
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct NativeError
{
    private const int TextSize = 1600;

    private ErrorCode code;
    private uint line;
    private long offset;
    private fixed byte file[1024];
    private fixed byte message[512];

    public readonly ThawException ToException()
    {
        NativeError copy = this;
        byte* text = stackalloc byte[TextSize];
        return new ThawException(Native.Text(Native.thaw_error_text(copy, text, TextSize)))
        {
            Code = code,
            File = copy.file[0] == 0 ? null : Native.Text((nint)copy.file),
            Line = line == 0 ? null : (int)line,
            Offset = offset < 0 ? null : offset,
        };
    }
}

[StructLayout(LayoutKind.Sequential)]
internal readonly struct NativeFinding
{
    private readonly Severity severity;
    private readonly uint line;
    private readonly long offset;
    private readonly nint code, file, message;

    public Finding ToFinding() => new(severity, Native.Text(code), Native.Text(message),
        Native.Text(file) is { Length: > 0 } name ? name : null,
        line == 0 ? null : (int)line, offset < 0 ? null : offset);
}

internal abstract class Handle() : SafeHandle(0, ownsHandle: true)
{
    public override bool IsInvalid => handle == 0;

    public bool IsLent { get; private set; }

    /// <summary>The collector cannot see a span into native memory, so from now on only Dispose frees it.</summary>
    public void Lend()
    {
        ObjectDisposedException.ThrowIf(IsClosed, this);
        IsLent = true;
        GC.SuppressFinalize(this);
    }

    protected abstract void Free();

    protected sealed override bool ReleaseHandle()
    {
        Free();
        return true;
    }
}

internal sealed class FilesHandle : Handle
{
    protected override void Free() => Native.thaw_files_free(handle);
}

internal sealed unsafe class FindingsHandle : Handle
{
    public static FindingsHandle New() =>
        Native.thaw_findings_new() is { IsInvalid: false } list ? list : throw new OutOfMemoryException();

    public Finding[] ToArray()
    {
        var findings = new Finding[Native.thaw_findings_count(this)];
        for (int index = 0; index < findings.Length; index++)
        {
            findings[index] = Native.thaw_findings_get(this, (nuint)index)->ToFinding();
        }
        GC.KeepAlive(this);
        return findings;
    }

    protected override void Free() => Native.thaw_findings_free(handle);
}

/// <summary>Passes text as UTF-8. C would silently cut it at a zero, so that is refused.</summary>
[CustomMarshaller(typeof(string), MarshalMode.ManagedToUnmanagedIn, typeof(CText))]
internal static class CText
{
    public static nint ConvertToUnmanaged(string text) => Marshal.StringToCoTaskMemUTF8(Checked(text));

    public static void Free(nint text) => Marshal.FreeCoTaskMem(text);

    public static string Checked(string text)
    {
        ArgumentNullException.ThrowIfNull(text);
        return text.Contains('\0') ? throw new ArgumentException("The text holds a zero character.") : text;
    }
}

internal static unsafe partial class Native
{
    private const string Library = "thaw";

    public static string Text(nint text) => Marshal.PtrToStringUTF8(text) ?? "";

    /// <summary>Takes text that a call returned for thaw_text_free.</summary>
    public static string TakeText(nint text, in NativeError error)
    {
        string copy = Marshal.PtrToStringUTF8(text) ?? throw error.ToException();
        thaw_text_free(text);
        return copy;
    }

    public static T OrThrow<T>(this T handle, in NativeError error) where T : Handle =>
        handle.IsInvalid ? throw error.ToException() : handle;

    [LibraryImport(Library)] public static partial nint thaw_error_text(in NativeError error, byte* text, nuint size);
    [LibraryImport(Library)] private static partial void thaw_text_free(nint text);
    [LibraryImport(Library)] public static partial FindingsHandle thaw_findings_new();
    [LibraryImport(Library)] public static partial nuint thaw_findings_count(FindingsHandle findings);
    [LibraryImport(Library)] public static partial NativeFinding* thaw_findings_get(FindingsHandle findings, nuint index);
    [LibraryImport(Library)] public static partial void thaw_findings_free(nint findings);
    [LibraryImport(Library)] public static partial FilesHandle thaw_files_new(out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_files_free(nint files);
    [LibraryImport(Library)] public static partial NativeBool thaw_files_mount(FilesHandle files, [MarshalUsing(typeof(CText))] string path, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_files_add_listfile(FilesHandle files, [MarshalUsing(typeof(CText))] string path, out NativeError error);
}
