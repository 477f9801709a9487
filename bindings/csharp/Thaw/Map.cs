using Thaw.Interop;

namespace Thaw;

/// <summary>Cells from left and bottom up to, but not including, right and top.</summary>
public readonly record struct MapArea(int Left, int Bottom, int Right, int Top);

/// <summary>A StarCraft II map. Opening reads only its identity. Several threads may use one.</summary>
public sealed class Map : IDisposable
{
    private readonly MapHandle handle;

    private Map(string? path, string? locale)
    {
        using var findings = FindingsHandle.New();
        using var held = new Arguments();
        var desc = new MapDesc(Arguments.SizeOf<MapDesc>(), held.Text(path), held.Text(locale), held.Borrow(findings));
        handle = Native.thaw_map_open(desc, out NativeError error).OrThrow(error);
        Findings = findings.ToArray();
        Path = Native.Text(Native.thaw_map_path(handle));
        Name = Native.Text(Native.thaw_map_name(handle));
        Theme = Native.Text(Native.thaw_map_theme(handle));
        Planet = Native.Text(Native.thaw_map_planet(handle));
        Width = Native.thaw_map_width(handle);
        Height = Native.thaw_map_height(handle);
        Playable = Native.thaw_map_playable(handle);
    }

    /// <summary>Its archive or folder.</summary>
    public string Path { get; }

    /// <summary>Its title.</summary>
    public string Name { get; }

    /// <summary>The fog style, such as "Dark".</summary>
    public string Theme { get; }

    /// <summary>The tile set.</summary>
    public string Planet { get; }

    /// <summary>In cells.</summary>
    public int Width { get; }

    /// <summary>In cells.</summary>
    public int Height { get; }

    /// <summary>Where units can go.</summary>
    public MapArea Playable { get; }

    /// <summary>What opening it found.</summary>
    public IReadOnlyList<Finding> Findings { get; }

    /// <summary>Opens an archive or an unpacked folder. The locale, by default "enUS", is that of its name.</summary>
    public static Map Open(string path, string? locale = null) => new(CText.Checked(path), locale);

    /// <summary>Opens the built-in demo mission.</summary>
    public static Map OpenDemo() => new(null, null);

    /// <summary>What <c>thaw map info --json</c> prints.</summary>
    public string InfoJson() => Native.TakeText(Native.thaw_map_info_json(handle, 0, out NativeError error), error);

    /// <summary>Derives its grids as the game does.</summary>
    /// <param name="dataFolders">Folders that hold Mods/, for footprints; by default the built-in data stands in.</param>
    /// <param name="units">Also close the footprints of placed units.</param>
    public Grids DeriveGrids(IEnumerable<string>? dataFolders = null, bool units = false)
    {
        using var findings = FindingsHandle.New();
        using var held = new Arguments();
        var layers = new DataDesc(Arguments.SizeOf<DataDesc>(), held.Texts(dataFolders), default, held.Text(Path), 0, held.Borrow(findings));
        using DataHandle data = Native.thaw_data_open(layers, out NativeError error).OrThrow(error);
        var desc = new GridsDesc(Arguments.SizeOf<GridsDesc>(), held.Borrow(handle), held.Borrow(data), held.Borrow(findings), units);
        return new Grids(Native.thaw_grids_derive(desc, out error).OrThrow(error), findings.ToArray());
    }

    /// <summary>Closes the map. Its grids stay good.</summary>
    public void Dispose() => handle.Dispose();
}
