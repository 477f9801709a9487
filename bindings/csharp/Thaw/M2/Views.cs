using System.Collections;

namespace Thaw;

/// <summary>A live view of a part of a model, which it keeps from being collected.</summary>
public abstract class M2View
{
    private protected M2View(Place place) => Place = place;

    private protected Place Place { get; }

    /// <summary>Its path, as validation names it: "bones[3].rotation".</summary>
    public override string ToString() => Place.Path;
}

/// <summary>A record. A property that its model's era lacks throws <see cref="ThawException"/>.</summary>
public abstract class M2Record : M2View
{
    private protected M2Record(Place place) : base(place) { }

    /// <summary>Whether it has a property in its model's era: <c>sequence.Has(nameof(sequence.Duration))</c>.</summary>
    public bool Has(string property) => Place.Model.LayoutOf(Place.View.Type).Keys
        .Any(field => field.Replace("_", "").Equals(property, StringComparison.OrdinalIgnoreCase));
}

/// <summary>A list of records, or of lists.</summary>
public sealed class M2List<T> : M2View, IReadOnlyList<T>
{
    private readonly Func<Place, T> itemAt;

    internal M2List(Place place, Func<Place, T> itemAt) : base(place) => this.itemAt = itemAt;

    /// <inheritdoc/>
    public int Count => Place.Count;

    /// <inheritdoc/>
    public T this[int index] => itemAt(Place.Item(index));

    /// <summary>Drops items from the end, or adds empty ones.</summary>
    public void Resize(int count) => Place.Resize(count);

    /// <summary>Adds an empty item, and returns it.</summary>
    public T Add()
    {
        Resize(Count + 1);
        return this[Count - 1];
    }

    /// <inheritdoc/>
    public IEnumerator<T> GetEnumerator()
    {
        for (int index = 0; index < Count; index++)
        {
            yield return this[index];
        }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

/// <summary>Numbers or vectors: a list, or a row of fixed length such as a vertex's weights.</summary>
public sealed class M2Values<T> : M2View, IReadOnlyList<T> where T : unmanaged
{
    internal M2Values(Place place) : base(place) { }

    /// <inheritdoc/>
    public int Count => Place.Count;

    /// <summary>The value at an index.</summary>
    public T this[int index]
    {
        get => Place.Get<T>(index);
        set => Place.Set(index, value);
    }

    /// <summary>Drops values from the end of a list, or adds zeros.</summary>
    public void Resize(int count) => Place.Resize(count);

    /// <summary>Adds a value to the end of a list.</summary>
    public void Add(T value)
    {
        Resize(Count + 1);
        this[Count - 1] = value;
    }

    /// <summary>
    /// The values themselves, with no copy. The span is good until the model is disposed, which is
    /// from now on the only thing that frees it. After a list has grown, ask again.
    /// </summary>
    public Span<T> AsSpan()
    {
        Place.Model.Handle.Lend();
        return Place.Items<T>();
    }

    /// <inheritdoc/>
    public IEnumerator<T> GetEnumerator() => Enumerable.Range(0, Count).Select(Place.Get<T>).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
