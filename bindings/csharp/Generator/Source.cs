using System.Text;
using Thaw.Interop;

namespace Thaw.Generator;

/// <summary>The C# for a schema. It names fields, and leaves their offsets to run time.</summary>
internal sealed class Source
{
    private static readonly Dictionary<string, string> Standard = new()
    {
        ["u8"] = "byte", ["u16"] = "ushort", ["u32"] = "uint",
        ["i8"] = "sbyte", ["i16"] = "short", ["i32"] = "int", ["f32"] = "float",
        ["vec2"] = "Vector2", ["vec3"] = "Vector3", ["quat"] = "Quaternion",
    };

    private readonly StringBuilder text = new("#nullable enable\nusing System.Numerics;\n\nnamespace Thaw;\n");
    private readonly Schema schema;
    private readonly HashSet<string> keyTypes;
    private readonly Shape eventTrack;

    private Source(Schema schema)
    {
        this.schema = schema;
        Shape[] tracks = [.. schema.Shapes.Where(shape => shape.Type.Kind == Kind.Track)];
        keyTypes = [.. tracks.Select(track => track.Type.Element.Name)];
        eventTrack = tracks.Single(track => track.Type.Element.Kind == Kind.None);
    }

    public static string Of(Schema schema)
    {
        var source = new Source(schema);
        source.Line("\npublic abstract partial class M2Track\n{");
        source.Properties(source.eventTrack.Members);
        source.Line("}");
        foreach (Shape shape in schema.Shapes.Where(shape => !Standard.ContainsKey(shape.Type.Name)))
        {
            source.Declare(shape);
        }
        return source.text.ToString();
    }

    private static string Pascal(string name) =>
        string.Concat(name.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word[1..]));

    private static string Family(NativeType value) => value.Kind switch
    {
        Kind.None => "Event",
        Kind.F32 => "Float",
        _ => Pascal(value.Name),
    };

    private static string EraNote(SortedSet<Expansion> eras) =>
        eras.SetEquals(Enum.GetValues<Expansion>()) ? ""
        : eras.Count == 1 ? $" Only in {eras.Min}."
        : $" From {eras.Min} to {eras.Max}.";

    private void Line(string line) => text.Append(line).Append('\n');

    /// <summary>Whether it is copied as a struct, and not viewed through a class.</summary>
    private bool IsValue(NativeType type) => Standard.ContainsKey(type.Name) || keyTypes.Contains(type.Name);

    private string NameOf(NativeType type) => type.Name switch
    {
        "list" => ListOf(type.Element),
        "model" => "M2Root",
        "track" => $"M2{Family(type.Element)}Track",
        "curve" => $"M2{Family(schema[type].Members.Single(member => member.Name == "values").Type.Element)}Curve",
        string name => Standard.GetValueOrDefault(name, "M2" + Pascal(name)),
    };

    private string ListOf(NativeType item) => $"{(IsValue(item) ? "M2Values" : "M2List")}<{NameOf(item)}>";

    private string NewView(NativeType type, string place) =>
        type.Kind == Kind.List ? NewList(type.Element, place) : $"new {NameOf(type)}({place})";

    private string NewList(NativeType item, string place) =>
        $"new {ListOf(item)}({place}{(IsValue(item) ? "" : $", static item => {NewView(item, "item")}")})";

    private void Declare(Shape shape)
    {
        string name = NameOf(shape.Type);
        if (IsValue(shape.Type))
        {
            Line($"\n/// <summary>A <c>{shape.Type.Name}</c> key, as files store it.</summary>");
            var members = shape.Members.Select(member => $"{NameOf(member.Type)} {Pascal(member.Name)}");
            Line($"public readonly record struct {name}({string.Join(", ", members)});");
            return;
        }
        bool isTrack = shape.Type.Kind == Kind.Track;
        string parent = !isTrack ? "M2Record" : shape == eventTrack ? "M2Track" : $"M2Track<{NameOf(shape.Type.Element)}>";
        Line($"\n/// <summary>A live view of one <c>{shape.Type.Name}</c>.</summary>");
        Line($"public sealed class {name} : {parent}\n{{");
        Line($"    internal {name}(Place place) : base(place) {{ }}");
        Properties(shape.Members.Where(member =>
            !isTrack || !eventTrack.Members.Exists(common => common.Name == member.Name)));
        Line("}");
    }

    private void Properties(IEnumerable<Member> members)
    {
        foreach (var forms in members.GroupBy(member => member.Name))
        {
            bool varies = forms.Count() > 1;
            var notes = forms.Select(form => EraNote(form.Eras) + (varies ? $" Then it is an <see cref=\"{NameOf(form.Type)}\"/>." : ""));
            Line($"    /// <summary>The field <c>{forms.Key}</c>.{string.Concat(notes)}</summary>");
            Line($"    public {(varies ? TrackByEra(forms) : Property(forms.Single()))}");
        }
    }

    private string Property(Member member)
    {
        string name = Pascal(member.Name);
        string place = $"Place.Field(\"{member.Name}\")";
        NativeType type = member.Type;
        if (member.Count > 1)
        {
            return $"{ListOf(type)} {name} => {NewList(type, place)};";
        }
        if (type.Kind == Kind.List && type.Element.Kind == Kind.Char)
        {
            return $"string {name} {{ get => {place}.Text; set => {place}.Text = value; }}";
        }
        return IsValue(type)
            ? $"{NameOf(type)} {name} {{ get => Place.Get<{NameOf(type)}>(\"{member.Name}\"); set => Place.Set(\"{member.Name}\", value); }}"
            : $"{NameOf(type)} {name} => {NewView(type, place)};";
    }

    private string TrackByEra(IGrouping<string, Member> forms)
    {
        if (forms.Any(form => form.Type.Kind != Kind.Track))
        {
            throw new NotSupportedException($"{forms.Key} changes its type with the era, which only a track may do");
        }
        var arms = forms.Select((form, index) =>
            $"{(index == forms.Count() - 1 ? "var" : $"{{ View.Type.Element.Name: \"{form.Type.Element.Name}\" }}")} track => {NewView(form.Type, "track")}");
        return $"M2Track {Pascal(forms.Key)} => Place.Field(\"{forms.Key}\") switch {{ {string.Join(", ", arms)} }};";
    }
}
