using Thaw.Interop;

namespace Thaw;

/// <summary>
/// A map's grids, as spans with no copy: cell (x, y) is at y * Width + x, and is 0 outside the
/// playable area. A span is good until <see cref="Dispose"/>, and nothing else frees its memory.
/// </summary>
public sealed class Grids : IDisposable
{
    private readonly GridsHandle handle;

    internal Grids(GridsHandle handle, Finding[] findings)
    {
        this.handle = handle;
        Findings = findings;
        Width = Native.thaw_grids_width(handle);
        Height = Native.thaw_grids_height(handle);
    }

    /// <summary>That of the whole map, in cells.</summary>
    public int Width { get; }

    /// <summary>That of the whole map, in cells.</summary>
    public int Height { get; }

    /// <summary>What deriving them found, such as a missing dependency.</summary>
    public IReadOnlyList<Finding> Findings { get; }

    /// <summary>255 where ground units can walk, and otherwise 0.</summary>
    public ReadOnlySpan<byte> Pathing => Cells(GridLayer.Pathing);

    /// <summary>255 where structures can be built, and otherwise 0.</summary>
    public ReadOnlySpan<byte> Placement => Cells(GridLayer.Placement);

    /// <summary>The game API's scale: 0 to 255 for heights from -16 to 16.</summary>
    public ReadOnlySpan<byte> TerrainHeight => Cells(GridLayer.Height);

    /// <summary>Frees the grids. Their spans must not be used afterwards.</summary>
    public void Dispose() => handle.Dispose();

    private unsafe ReadOnlySpan<byte> Cells(GridLayer layer)
    {
        handle.Lend();
        return new ReadOnlySpan<byte>(Native.thaw_grids_cells(handle, layer), Width * Height);
    }
}
