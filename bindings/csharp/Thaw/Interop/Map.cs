// thaw/map.h, thaw/data.h and thaw/grid.h.
using System.Runtime.InteropServices;

namespace Thaw.Interop;

internal readonly record struct MapDesc(nuint Size, nint Path, nint Locale, nint Findings);

internal readonly record struct DataDesc(nuint Size, NativeArray Folders, NativeArray Mods, nint Map, nint Locale, nint Findings);

internal readonly record struct GridsDesc(nuint Size, nint Map, nint Data, nint Findings, bool Units);

internal enum GridLayer { Pathing, Placement, Height }

internal sealed class MapHandle : Handle
{
    protected override void Free() => Native.thaw_map_free(handle);
}

internal sealed class DataHandle : Handle
{
    protected override void Free() => Native.thaw_data_free(handle);
}

internal sealed class GridsHandle : Handle
{
    protected override void Free() => Native.thaw_grids_free(handle);
}

internal static unsafe partial class Native
{
    [LibraryImport(Library)] public static partial MapHandle thaw_map_open(in MapDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_map_free(nint map);
    [LibraryImport(Library)] public static partial nint thaw_map_path(MapHandle map);
    [LibraryImport(Library)] public static partial nint thaw_map_name(MapHandle map);
    [LibraryImport(Library)] public static partial nint thaw_map_theme(MapHandle map);
    [LibraryImport(Library)] public static partial nint thaw_map_planet(MapHandle map);
    [LibraryImport(Library)] public static partial int thaw_map_width(MapHandle map);
    [LibraryImport(Library)] public static partial int thaw_map_height(MapHandle map);
    [LibraryImport(Library)] public static partial MapArea thaw_map_playable(MapHandle map);
    [LibraryImport(Library)] public static partial nint thaw_map_info_json(MapHandle map, nint findings, out NativeError error);
    [LibraryImport(Library)] public static partial DataHandle thaw_data_open(in DataDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_data_free(nint data);
    [LibraryImport(Library)] public static partial GridsHandle thaw_grids_derive(in GridsDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_grids_free(nint grids);
    [LibraryImport(Library)] public static partial int thaw_grids_width(GridsHandle grids);
    [LibraryImport(Library)] public static partial int thaw_grids_height(GridsHandle grids);
    [LibraryImport(Library)] public static partial byte* thaw_grids_cells(GridsHandle grids, GridLayer layer);
}
