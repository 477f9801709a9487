using System.Text;
using Thaw.Interop;

namespace Thaw;

/// <summary>
/// Something inside a model, known by its path. Its address comes from its parent's, and is asked
/// for again once records may have moved, so a view is never stale and never dangles.
/// </summary>
internal sealed unsafe class Place(M2 model, Place? parent = null, string? name = null, int index = 0)
{
    private NativeView view;
    private long generation = -1;

    public M2 Model => model;

    public string Path => parent is null ? ""
        : name is null ? $"{parent.Path}[{index}]"
        : parent.Path is { Length: > 0 } above ? $"{above}.{name}" : name;

    /// <summary>For a list or a row, its items.</summary>
    public NativeView View
    {
        get
        {
            ObjectDisposedException.ThrowIf(model.Handle.IsClosed, model);
            if (Volatile.Read(ref generation) != model.Generation)
            {
                Remember(model.Find(Path));
            }
            return view;
        }
    }

    public int Count => (int)View.Count;

    public string Text
    {
        get
        {
            Span<byte> bytes = Items<byte>();
            int end = bytes.IndexOf((byte)0);
            return Alive(Encoding.UTF8.GetString(end < 0 ? bytes : bytes[..end]));
        }
        set
        {
            byte[] bytes = Encoding.UTF8.GetBytes(CText.Checked(value) + '\0');
            Resize(bytes.Length);
            bytes.CopyTo(Items<byte>());
            GC.KeepAlive(model);
        }
    }

    public static void CheckSize<T>(nuint size) where T : unmanaged
    {
        if (size != (nuint)sizeof(T))
        {
            throw new InvalidOperationException($"This libthaw's {typeof(T).Name} is not the package's.");
        }
    }

    public Place Field(string field) => new Place(model, this, field).At(Locate(field));

    public Place Item(int at)
    {
        NativeView items = View;
        return new Place(model, this, null, Checked(at)).At(items with { Data = items.Data + at * (nint)items.Stride, Count = 1 });
    }

    public T Get<T>(string field) where T : unmanaged => Alive(SpanOf<T>(Locate(field))[0]);

    public T Get<T>(int at) where T : unmanaged => Alive(Items<T>()[Checked(at)]);

    public void Set<T>(string field, T value) where T : unmanaged => Store(ref SpanOf<T>(Locate(field))[0], value);

    public void Set<T>(int at, T value) where T : unmanaged => Store(ref Items<T>()[Checked(at)], value);

    public Span<T> Items<T>() where T : unmanaged => SpanOf<T>(View);

    public void Resize(int count) => model.Resize(Path, count);

    private static Span<T> SpanOf<T>(NativeView items) where T : unmanaged
    {
        CheckSize<T>(items.Stride);
        return new Span<T>((void*)items.Data, (int)items.Count);
    }

    /// <summary>For a field that the era lacks, the library words the error.</summary>
    private NativeView Locate(string field) => model.LayoutOf(View.Type).TryGetValue(field, out NativeField found)
        ? new NativeView(View.Data + (nint)found.Offset, found.Count, found.Type.Size, found.Type)
        : new Place(model, this, field).View;

    /// <summary>A list's bytes are the library's own, so its items are left to be found by path.</summary>
    private Place At(NativeView found)
    {
        if (found.Type.Kind != Kind.List)
        {
            Remember(found);
        }
        return this;
    }

    private void Remember(NativeView found)
    {
        view = found;
        Volatile.Write(ref generation, model.Generation);
    }

    private int Checked(int at) => (uint)at < View.Count ? at
        : throw new ArgumentOutOfRangeException(nameof(index), $"{Path} has no item {at}, of {Count}.");

    private T Alive<T>(T value)
    {
        GC.KeepAlive(model);
        return value;
    }

    private void Store<T>(ref T slot, T value)
    {
        slot = value;
        GC.KeepAlive(model);
    }
}
