// thaw/world.h.
using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;

namespace Thaw.Interop;

internal readonly record struct WorldDesc(nuint Size, nint Map, NativeArray DataFolders, NativeArray Mods, ulong Seed, bool NoScript, nint Findings);

internal readonly record struct CloneDesc(nuint Size, nint Findings);

internal readonly record struct SpawnDesc(nuint Size, nint Type, int Owner, int Count, double X, double Y);

internal readonly record struct OrderDesc(nuint Size, NativeArray Units, nint Ability, double X, double Y, uint Target, int Player, bool AtPoint, bool Queue);

internal enum OrderResult { Failed, Taken, Refused }

internal sealed class WorldHandle : Handle
{
    private FindingsHandle? findings;

    /// <summary>The list must outlive the world, in whichever order the two are finalised.</summary>
    public void Hold(FindingsHandle list)
    {
        bool added = false;
        list.DangerousAddRef(ref added);
        findings = list;
    }

    protected override void Free()
    {
        Native.thaw_world_free(handle);
        findings?.DangerousRelease();
    }
}

internal static partial class Native
{
    [LibraryImport(Library)] public static partial WorldHandle thaw_world_open(in WorldDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial WorldHandle thaw_world_clone(WorldHandle world, in CloneDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial void thaw_world_free(nint world);
    [LibraryImport(Library)] public static partial NativeBool thaw_world_execute(WorldHandle world, [MarshalUsing(typeof(CText))] string commands, out NativeError error);
    [LibraryImport(Library)] public static partial NativeBool thaw_world_step(WorldHandle world, int ticks, out NativeError error);
    [LibraryImport(Library)] public static partial uint thaw_world_tick(WorldHandle world);
    [LibraryImport(Library)] public static partial ulong thaw_world_hash(WorldHandle world);
    [LibraryImport(Library)] public static partial NativeBool thaw_world_spawn(WorldHandle world, in SpawnDesc desc, Span<uint> ids, out NativeError error);
    [LibraryImport(Library)] public static partial OrderResult thaw_world_order(WorldHandle world, in OrderDesc desc, out NativeError error);
    [LibraryImport(Library)] public static partial nuint thaw_world_observe(WorldHandle world, uint observer, Span<Unit> units, nuint capacity, nuint unitSize);
    [LibraryImport(Library)] public static partial nint thaw_world_type_name(WorldHandle world, uint type);
    [LibraryImport(Library)] public static partial nint thaw_world_summary_json(WorldHandle world, out NativeError error);
}
