using System.Numerics;
using static Thaw.Tests.Check;

namespace Thaw.Tests;

internal static class GameTests
{
    public static void DemoMapHasItsInfoAndGrids()
    {
        using var map = Map.OpenDemo();
        Equal(("First Thaw", "Dark", 80, 64), (map.Name, map.Theme, map.Width, map.Height));
        Equal(new MapArea(2, 2, 78, 62), map.Playable);
        True(map.InfoJson().Contains("Thaw.SC2Mod"));
        using Grids bare = map.DeriveGrids(), settled = map.DeriveGrids(units: true);
        map.Dispose();
        Equal(80 * 64, bare.TerrainHeight.Length);
        Equal((0, 255), (bare.Pathing[0], bare.Pathing[26 * bare.Width + 40]));
        True(settled.Placement.Count((byte)255) < bare.Placement.Count((byte)255));
        bare.Dispose();
        Throws<ObjectDisposedException>(() => _ = bare.Pathing);
        Equal(ErrorCode.NotFound, Throws<ThawException>(() => Map.Open("No.SC2Map")).Code);
    }

    public static void BuiltInModelHasItsInfo()
    {
        using var map = Map.OpenDemo();
        var info = ModelInfo.Read(Path.GetFullPath("../../Mods/Thaw.SC2Mod/Base.SC2Assets/Assets/Thaw/Units/Marine.m3", map.Path));
        Equal(("m3", 29), (info.Format, info.Version));
        True(info is { Vertices: > 0, Triangles: > 0, Bones: > 0 });
        True(info.Sequences.Any(sequence => sequence is { Name: "Walk", Duration: > 0 }));
    }

    public static void OrderedUnitsMove()
    {
        using var world = World.Open(new WorldOptions { NoScript = true });
        uint[] squad = world.Spawn("Marine", 1, new Vector2(40, 26), 2);
        Unit before = world.Observe(1).Single(unit => unit.Id == squad[1]);
        Equal(("Marine", 1, before.LifeMax), (world.TypeName(before.Type), before.Owner, before.Life));
        True(world.Order(squad, point: new Vector2(30, 20)));
        world.Step(16);
        Unit after = world.Observe(1).Single(unit => unit.Id == squad[1]);
        True(after.X != before.X && after.Flags.HasFlag(UnitFlags.Moving) && after.OrderCount == 1);
        True(world.Observe().Length > world.Observe(1).Length);
        Equal(world.Observe().Length, world.Observe(new Unit[1]));
        Throws<ThawException>(() => world.Spawn("Nobody", 1, new Vector2(40, 26)));
    }

    public static void ConsoleMistakeHasItsLine()
    {
        using var world = World.Open();
        world.Execute("wait 8");
        Equal(8, world.Tick);
        Equal(2, Throws<ThawException>(() => world.Execute("wait 1\nfrobnicate")).Line);
    }

    public static void CloneGoesOnAsItsOriginalWould()
    {
        using var world = World.Open(new WorldOptions { Seed = 5 });
        world.Step(32);
        using World same = world.Clone(), other = world.Clone();
        other.Spawn("Marine", 1, new Vector2(40, 26));
        Parallel.ForEach([world, same, other], game => game.Step(160));
        ulong hash = world.Hash;
        world.Dispose();
        Equal(hash, same.Hash);
        True(other.Hash != hash);
    }
}
