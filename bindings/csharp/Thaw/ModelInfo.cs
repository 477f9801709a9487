using System.Text.Json;
using Thaw.Interop;

namespace Thaw;

/// <summary>An animation's name, and its length in ms.</summary>
public readonly record struct SequenceInfo(string Name, long Duration);

/// <summary>A summary of an M3 or an M2 file.</summary>
public sealed class ModelInfo
{
    private ModelInfo(JsonElement json) => Json = json;

    /// <summary>All that <c>thaw model info --json</c> prints.</summary>
    public JsonElement Json { get; }

    /// <summary>"m3" or "m2".</summary>
    public string Format => Json.GetProperty("format").ToString();

    /// <summary>The format's version.</summary>
    public int Version => Json.GetProperty("version").GetInt32();

    /// <summary>The number of vertices.</summary>
    public int Vertices => Json.GetProperty("vertices").GetInt32();

    /// <summary>The number of triangles; null for an M2 whose first skin is missing.</summary>
    public int? Triangles => Json.GetProperty("triangles") is { ValueKind: JsonValueKind.Number } count ? count.GetInt32() : null;

    /// <summary>The number of bones.</summary>
    public int Bones => Json.GetProperty("bones").GetInt32();

    /// <summary>Its animations.</summary>
    public IReadOnlyList<SequenceInfo> Sequences => Json.GetProperty("sequences").EnumerateArray()
        .Select(item => new SequenceInfo(item.GetProperty("name").ToString(), item.GetProperty("duration").GetInt64())).ToArray();

    /// <summary>Reads a model on disk. The path may lead into an archive: "One.SC2Map/Assets/Tree.m3".</summary>
    public static ModelInfo Read(string path)
    {
        using var held = new Arguments();
        var desc = new ModelDesc(Arguments.SizeOf<ModelDesc>(), held.Text(path));
        using ModelHandle model = Native.thaw_model_open(desc, out NativeError error).OrThrow(error);
        using var document = JsonDocument.Parse(Native.TakeText(Native.thaw_model_info_json(model, out error), error));
        return new ModelInfo(document.RootElement.Clone());
    }
}
