// thaw/model.h.
using System.Runtime.InteropServices;

namespace Thaw.Interop;

internal readonly record struct ModelDesc(nuint Size, nint Path);

internal sealed class ModelHandle : Handle
{
    protected override void Free() => Native.thaw_model_free(handle);
}

internal static partial class Native
{
    [LibraryImport(Library)] public static partial ModelHandle thaw_model_open(in ModelDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_model_free(nint model);
    [LibraryImport(Library)] public static partial nint thaw_model_info_json(ModelHandle model, out NativeError error);
}
