// Example FOLDER MODEL OUT: plays the demo, then ports a Wrath model to Legion at twice its size.
using System.Numerics;
using Thaw;

using var map = Map.OpenDemo();
using var grids = map.DeriveGrids();
Console.WriteLine($"{map.Name} ({map.Path}): {grids.Pathing.Count((byte)255)} cells to walk on");

using var world = World.Open();
uint[] squad = world.Spawn("Marine", owner: 1, new Vector2(40, 26), count: 4);
world.Order(squad, "attack", new Vector2(46, 32));
world.Step(160);
Console.WriteLine($"tick {world.Tick}: player 1 knows of {world.Observe(player: 1).Length} units");

using var files = FileSystem.Open(args[0]);
using var model = M2.Era.Wotlk();
model.Read(files, new FileKey(args[1]));
Console.WriteLine($"{model.Root.Name}: {model.Root.Vertices.Count} vertices, {model.Skins.Count} skins");
foreach (var vertex in model.Root.Vertices)
{
    vertex.Position *= 2;
}
using var ported = model.Convert(Expansion.Legion);
ported.Write(args[2]);
