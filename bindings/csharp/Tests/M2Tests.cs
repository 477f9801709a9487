using System.Numerics;
using System.Runtime.CompilerServices;
using static Thaw.Tests.Check;

namespace Thaw.Tests;

internal static class M2Tests
{
    private static readonly FileKey Key = new(@"Creature\Wedge\Wedge.m2");
    private static readonly Vector3[] Corners = [Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ];

    public static void EveryEraHasItsFactory()
    {
        foreach (Expansion era in Enum.GetValues<Expansion>())
        {
            using var model = (M2)typeof(M2.Era).GetMethod(era.ToString())!.Invoke(null, null)!;
            Equal(era, model.Expansion);
        }
        Equal(ErrorCode.Argument, Throws<ThawException>(() => M2.ForVersion(Expansion.TheWarWithin + 1)).Code);
    }

    // The example reads the file that this leaves.
    public static void WrittenModelReadsBack()
    {
        using M2 model = Wedge(), back = M2.Era.Wotlk();
        using var files = FileSystem.Open(Folders.Fresh("models"));
        model.Write(files, Key);
        M2Root root = back.Root;
        back.Read(files, new FileKey("creature/wedge/wedge.m2"));
        Equal("Wédge", root.Name);
        Equal(264u, back.FormatVersion);
        Same(Corners, root.Vertices.Select(vertex => vertex.Position));
        Same([], model.Differences(back));

        root.Vertices[1].Weights[2] = 9;
        True(model.Differences(back).Count > 0);
        back.Write(files, new FileKey("CREATURE/wedge/WEDGE.m2"));
        model.Read(files, Key);
        Equal(9, model.Root.Vertices[1].Weights[2]);
        Throws<ArgumentException>(() => model.Write(files, new FileKey("../Wedge.m2")));
    }

    public static void TracksReadAlikeInEveryEra()
    {
        using M2 wedge = Wedge();
        using var files = FileSystem.Open(Folders.Fresh("eras"));
        foreach (Expansion era in Enum.GetValues<Expansion>())
        {
            using M2 converted = wedge.Convert(era), model = M2.ForVersion(era);
            converted.Write(files, new FileKey($"{era}/a.m2"));
            model.Read(files, new FileKey($"{era}/a.m2"));
            M2Bone bone = model.Root.Bones[0];
            Equal(era < Expansion.Wotlk ? 2 : 1, bone.Translation.TimelineCount()); // older files have a spare range
            Same([Vector3.Zero, Vector3.One], bone.Translation.TimelineValues(0));
            Equal(1000u, bone.Translation.TimelineTimestamps(0)[1] - bone.Translation.TimelineTimestamps(0)[0]);
            Equal(era == Expansion.Vanilla ? typeof(M2QuatTrack) : typeof(M2PackedQuatTrack), bone.Rotation.GetType());
            IAnimTimeline fires = model.Root.Events[0].Fires;
            Equal(1, fires.KeyCount(0));
            Equal(ErrorCode.Argument, Throws<ThawException>(() => fires.KeyCount(fires.TimelineCount())).Code);
            Equal(era >= Expansion.Wotlk, model.Root.Sequences[0].Has(nameof(M2Sequence.Duration)));
        }
    }

    public static void FieldOfAnotherEraIsNamed()
    {
        using M2 model = Wedge();
        True(Throws<ThawException>(() => _ = model.Root.Sequences[0].Start).Message.Contains("sequences[0].start"));
    }

    public static void ViewsFollowAListThatMoves()
    {
        using M2 model = Wedge();
        M2Vertex last = model.Root.Vertices[2];
        model.Root.Vertices.Resize(10000);
        last.Normal = Vector3.One;
        Equal(Vector3.One, model.Root.Vertices[2].Normal);
        model.Root.Vertices.Resize(2);
        Equal(ErrorCode.NotFound, Throws<ThawException>(() => _ = last.Normal).Code);
        Throws<ArgumentOutOfRangeException>(() => _ = model.Root.Vertices[2]);
        Throws<ArgumentOutOfRangeException>(() => model.Skins[0].Indices[-1] = 0);
        model.Skins[0].Indices.AsSpan().Reverse();
        Same<ushort>([2, 1, 0], model.Skins[0].Indices);
    }

    public static void ViewsAndSpansOutliveTheLastReference()
    {
        M2Vertex vertex = Wedge().Root.Vertices[1];
        Span<uint> loops = LoopsOfAForgottenModel();
        CollectGarbage();
        Equal(Vector3.UnitY, vertex.Position);
        Equal(-1, loops.IndexOfAnyExcept(7u));
    }

    public static void ViewsOfADisposedModelThrow()
    {
        M2 model = Wedge();
        M2Bone bone = model.Root.Bones[0];
        M2Vec3Track track = bone.Translation;
        model.Dispose();
        Throws<ObjectDisposedException>(() => bone.Parent = 0);
        Throws<ObjectDisposedException>(() => track.TimelineCount());
    }

    public static void ValidationNamesThePath()
    {
        using M2 model = Wedge();
        True(model.Validate().Ok);
        model.Root.Bones[0].Parent = 90;
        using ValidationReport report = model.Validate();
        True(!report.Ok);
        True(report.Findings.Any(finding => finding is { Severity: Severity.Error, Code: "bad-index" } &&
            finding.Message.StartsWith("bones[0].parent", StringComparison.Ordinal)));
        Throws<ThawException>(() => model.Write(Path.Join(Folders.Scratch, "invalid.m2")));
    }

    public static void FailedReadNamesThePlaceAndKeepsTheModel()
    {
        using M2 model = Wedge();
        string folder = Folders.Fresh("broken"), cut = Path.Join(folder, "cut.m2");
        model.Write(Path.Join(folder, "whole.m2"));
        File.WriteAllBytes(cut, File.ReadAllBytes(Path.Join(folder, "whole.m2"))[..100]);
        using var files = FileSystem.Open(folder);
        var failure = Throws<ThawException>(() => model.Read(files, new FileKey("cut.m2")));
        True(failure is { File: not null, Offset: not null, Line: null } && failure.File.EndsWith("cut.m2", StringComparison.Ordinal));
        Throws<ThawException>(() => M2.Era.Tbc().Read(files, new FileKey("whole.m2")));
        Throws<ArgumentException>(() => model.Read(files, new FileKey("whole.m2\0.bak")));
        Equal(3, model.Root.Vertices.Count);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static Span<uint> LoopsOfAForgottenModel()
    {
        M2Values<uint> loops = M2.Era.Wotlk().Root.GlobalLoops;
        loops.Resize(10_000_000); // so large that freeing it unmaps it
        loops.AsSpan().Fill(7);
        return loops.AsSpan();
    }

    private static M2 Wedge()
    {
        M2 model = M2.Era.Wotlk();
        M2Root root = model.Root;
        root.Name = "Wédge";
        root.Sequences.Add().Duration = 1000;
        M2Vec3Track track = root.Bones.Add().Translation;
        track.Interpolation = 1;
        track.TimeLists.Add().Add(0);
        track.TimeLists[0].Add(1000);
        track.ValueLists.Add().Add(Vector3.Zero);
        track.ValueLists[0].Add(Vector3.One);
        root.Events.Add().Fires.TimeLists.Add().Add(250);
        M2Skin skin = model.Skins.Add();
        for (ushort index = 0; index < Corners.Length; index++)
        {
            root.Vertices.Add().Position = Corners[index];
            skin.Vertices.Add(index);
            skin.Indices.Add(index);
            skin.Bones.Add();
        }
        return model;
    }
}
