using System.Runtime.InteropServices;
using Thaw.Interop;

namespace Thaw;

/// <summary>When a track has keys, whatever their values and whatever the era.</summary>
public interface IAnimTimeline
{
    /// <summary>Mostly one for each sequence, or one for a global loop; real files also have fewer or more.</summary>
    int TimelineCount();

    /// <summary>The number of keys on a timeline.</summary>
    int KeyCount(int timeline);

    /// <summary>A copy of their times in ms: from the sequence's start since Wrath, and on the one timeline before it.</summary>
    uint[] TimelineTimestamps(int timeline);
}

/// <summary>An animated property, or the times of an event. A timeline that it lacks throws <see cref="ThawException"/>.</summary>
public abstract partial class M2Track : M2Record, IAnimTimeline
{
    private protected M2Track(Place place) : base(place) { }

    /// <inheritdoc/>
    public int TimelineCount()
    {
        Native.thaw_m2_timeline_count(Place.Model.Handle, Place.Path, out nuint count, out NativeError error).OrThrow(error);
        return (int)count;
    }

    /// <inheritdoc/>
    public int KeyCount(int timeline)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(timeline);
        Native.thaw_m2_key_count(Place.Model.Handle, Place.Path, (nuint)timeline, out nuint count, out NativeError error).OrThrow(error);
        return (int)count;
    }

    /// <inheritdoc/>
    public uint[] TimelineTimestamps(int timeline)
    {
        var times = new uint[KeyCount(timeline)];
        Native.thaw_m2_timeline_timestamps(Place.Model.Handle, Place.Path, (nuint)timeline, times,
            (nuint)times.Length * sizeof(uint), out NativeError error).OrThrow(error);
        return times;
    }
}

/// <summary>A track whose keys have values.</summary>
public abstract class M2Track<T> : M2Track where T : unmanaged
{
    private protected M2Track(Place place) : base(place) { }

    /// <summary>A copy of a timeline's values as they are stored, one for each timestamp.</summary>
    public T[] TimelineValues(int timeline)
    {
        Place.CheckSize<T>(Place.View.Type.Element.Size);
        var values = new T[KeyCount(timeline)];
        Span<byte> bytes = MemoryMarshal.AsBytes(values.AsSpan());
        Native.thaw_m2_timeline_values(Place.Model.Handle, Place.Path, (nuint)timeline, bytes,
            (nuint)bytes.Length, out NativeError error).OrThrow(error);
        return values;
    }
}
