using System.Collections;
using static Thaw.Tests.Check;

namespace Thaw.Tests;

internal static class CorpusTests
{
    public static void ModelsMatchTheirExpectedCounts()
    {
        foreach (var row in Rows("m2"))
        {
            string[] path = row["file"].Split('/', 2);
            using var files = FileSystem.Open(Path.Join(Folders.Corpus, "m2", path[0]));
            using var model = M2.Open(files, new FileKey(path[1]), allowPartial: true);
            M2Root root = model.Root;
            Matches(row, "version vertices bones sequences textures attachments particles ribbons", model.FormatVersion,
                root.Vertices.Count, root.Bones.Count, root.Sequences.Count, root.Textures.Count,
                root.Attachments.Count, root.Particles.Count, root.Ribbons.Count);
            Matches(row, "complete", model.Missing.Count == 0 ? "yes" : "no");
            if (model.Missing.Count == 0)
            {
                Matches(row, "skins triangles", model.Skins.Count, model.Skins[0].Indices.Count / 3);
                var info = ModelInfo.Read(Path.Join(Folders.Corpus, "m2", row["file"]));
                Matches(row, "sequences triangles", info.Sequences.Count, info.Triangles);
            }
            Visit(root);
        }
    }

    public static void MapsMatchTheirExpectedIdentity()
    {
        foreach (var row in Rows("maps"))
        {
            using var map = Map.Open(Path.Join(Folders.Corpus, "maps", row["file"]));
            var (left, bottom, right, top) = map.Playable;
            Matches(row, "width height theme planet playable", map.Width, map.Height, map.Theme, map.Planet, $"{left},{bottom},{right},{top}");
        }
    }

    /// <summary>Reads every property that the era has, in the first items of every list.</summary>
    private static void Visit(object? value)
    {
        if (value is M2Track track && track.TimelineCount() > 0)
        {
            Equal(track.KeyCount(0), track.TimelineTimestamps(0).Length);
            if (track is not M2EventTrack)
            {
                Equal(track.KeyCount(0), ((Array)track.GetType().GetMethod("TimelineValues")!.Invoke(track, [0])!).Length);
            }
        }
        IEnumerable<object?> parts = value switch
        {
            M2Record record => record.GetType().GetProperties().Where(property => record.Has(property.Name)).Select(property => property.GetValue(record)),
            M2View and IEnumerable list => list.Cast<object>().Take(2),
            _ => [],
        };
        parts.ToList().ForEach(Visit);
    }

    private static void Matches(Dictionary<string, string> row, string columns, params object?[] values) =>
        Same(columns.Split(' ').Select(column => row[column]), values.Select(value => $"{value}"), $"{row["file"]}: {columns}");

    private static Dictionary<string, string>[] Rows(string kind)
    {
        string[][] lines = [.. File.ReadLines(Path.Join(Folders.Corpus, kind, "expected.tsv")).Select(line => line.Split('\t'))];
        True(lines.Length > 1);
        return [.. lines.Skip(1).Select(cells => lines[0].Zip(cells).ToDictionary())];
    }
}
