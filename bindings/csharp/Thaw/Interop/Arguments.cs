using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Thaw.Interop;

/// <summary>Holds what a descriptor points to for the length of one call.</summary>
internal sealed class Arguments : IDisposable
{
    private readonly List<nint> blocks = [];
    private readonly List<Handle> handles = [];

    public static nuint SizeOf<T>() where T : unmanaged => (nuint)Unsafe.SizeOf<T>();

    public nint Text(string? text) => text is null ? 0 : Keep(CText.ConvertToUnmanaged(text));

    public NativeArray Texts(IEnumerable<string>? texts) =>
        Array<nint>((texts ?? []).Select(text => Text(CText.Checked(text))).ToArray());

    public unsafe NativeArray Array<T>(ReadOnlySpan<T> items) where T : unmanaged
    {
        nint block = Keep(Marshal.AllocCoTaskMem(checked(items.Length * sizeof(T))));
        items.CopyTo(new Span<T>((void*)block, items.Length));
        return new NativeArray(block, (nuint)items.Length);
    }

    public nint Borrow(Handle? handle)
    {
        if (handle is null)
        {
            return 0;
        }
        bool added = false;
        handle.DangerousAddRef(ref added);
        handles.Add(handle);
        return handle.DangerousGetHandle();
    }

    public void Dispose()
    {
        blocks.ForEach(Marshal.FreeCoTaskMem);
        handles.ForEach(handle => handle.DangerousRelease());
    }

    private nint Keep(nint block)
    {
        blocks.Add(block);
        return block;
    }
}

/// <summary>A pointer and the count that follows it in a descriptor.</summary>
internal readonly record struct NativeArray(nint Items, nuint Count);
