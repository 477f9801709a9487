using Thaw.Interop;

namespace Thaw.Generator;

/// <summary>A field in the eras that give it this type.</summary>
internal sealed record Member(string Name, NativeType Type, nuint Count, SortedSet<Expansion> Eras);

/// <summary>A record or a track, with the fields that it has in any era.</summary>
internal sealed record Shape(NativeType Type, List<Member> Members);

/// <summary>Every type that a model of some era can hold.</summary>
internal sealed class Schema
{
    private readonly Dictionary<nint, Shape> shapes = [];

    public Schema()
    {
        foreach (Expansion era in Enum.GetValues<Expansion>())
        {
            using M2Handle model = Native.thaw_m2_new(era, out NativeError error).OrThrow(error);
            Native.thaw_m2_get(model, "", out NativeView whole, out error).OrThrow(error);
            Visit(model, era, whole.Type);
        }
    }

    public IEnumerable<Shape> Shapes => shapes.Values;

    public Shape this[NativeType type] => shapes[type.Table];

    private void Visit(M2Handle model, Expansion era, NativeType type)
    {
        if (type.Kind == Kind.List)
        {
            Visit(model, era, type.Element);
        }
        else if (type.Kind is Kind.Record or Kind.Track)
        {
            shapes.TryAdd(type.Table, new Shape(type, []));
            foreach (NativeField field in type.Fields(model))
            {
                Note(this[type].Members, field, era);
                Visit(model, era, field.Type);
            }
        }
    }

    private static void Note(List<Member> members, NativeField field, Expansion era)
    {
        Member? member = members.Find(known => known.Name == field.Name &&
            known.Type.Kind == field.Type.Kind && known.Type.Table == field.Type.Table);
        if (member is null)
        {
            members.Add(member = new Member(field.Name, field.Type, field.Count, []));
        }
        member.Eras.Add(era);
    }
}
