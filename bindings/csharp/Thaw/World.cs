using System.Numerics;
using Thaw.Interop;

namespace Thaw;

/// <summary>What a world starts from.</summary>
public sealed record WorldOptions
{
    /// <summary>An archive or an unpacked folder; by default the demo mission.</summary>
    public string? Map { get; init; }

    /// <summary>Folders that hold Mods/; by default the built-in data stands in.</summary>
    public IReadOnlyList<string> DataFolders { get; init; } = [];

    /// <summary>Layered under the map.</summary>
    public IReadOnlyList<string> Mods { get; init; } = [];

    /// <summary>Of the game's random numbers.</summary>
    public ulong Seed { get; init; }

    /// <summary>Do not run the map's script.</summary>
    public bool NoScript { get; init; }
}

/// <summary>A running game with no window. Use one world from one thread at a time.</summary>
public sealed class World : IDisposable
{
    private const int LastPlayer = 15;
    private const uint EveryUnit = uint.MaxValue;

    private readonly FindingsHandle findings = FindingsHandle.New();
    private readonly WorldHandle handle;

    private World(Func<Arguments, nint, WorldHandle> open)
    {
        using var held = new Arguments();
        handle = open(held, held.Borrow(findings));
        handle.Hold(findings);
    }

    /// <summary>A game second is 16 ticks.</summary>
    public long Tick => Native.thaw_world_tick(handle);

    /// <summary>Of all game state. The same map, data, seed and commands give the same on every machine.</summary>
    public ulong Hash => Native.thaw_world_hash(handle);

    /// <summary>What has gone wrong so far without stopping the game, such as a script's mistakes.</summary>
    public IReadOnlyList<Finding> Findings => findings.ToArray();

    /// <summary>Starts a game at tick 0; with no options, the demo mission.</summary>
    public static World Open(WorldOptions? options = null) => new((held, findings) =>
    {
        options ??= new WorldOptions();
        var desc = new WorldDesc(Arguments.SizeOf<WorldDesc>(), held.Text(options.Map), held.Texts(options.DataFolders),
            held.Texts(options.Mods), options.Seed, options.NoScript, findings);
        return Native.thaw_world_open(desc, out NativeError error).OrThrow(error);
    });

    /// <summary>The same game from here on. The two may run on separate threads, and either may be disposed first.</summary>
    public World Clone() => new((_, list) =>
        Native.thaw_world_clone(handle, new CloneDesc(Arguments.SizeOf<CloneDesc>(), list), out NativeError error).OrThrow(error));

    /// <summary>Runs console commands, one to a line, as player 1.</summary>
    public void Execute(string commands) => Native.thaw_world_execute(handle, commands, out NativeError error).OrThrow(error);

    /// <summary>Runs the game on.</summary>
    public void Step(int ticks = 1)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(ticks);
        Native.thaw_world_step(handle, ticks, out NativeError error).OrThrow(error);
    }

    /// <summary>Makes units of a catalog id on the nearest free ground, and returns their ids.</summary>
    public uint[] Spawn(string type, int owner, Vector2 at, int count = 1)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(count);
        using var held = new Arguments();
        var desc = new SpawnDesc(Arguments.SizeOf<SpawnDesc>(), held.Text(type), owner, count, at.X, at.Y);
        var ids = new uint[count];
        Native.thaw_world_spawn(handle, desc, ids, out NativeError error).OrThrow(error);
        return ids;
    }

    /// <summary>Orders units as their owner would. False if the game refuses it for all of them.</summary>
    /// <param name="units">Their ids.</param>
    /// <param name="ability">As the console's <c>order</c> names it; null for a right click.</param>
    /// <param name="point">A place to aim at.</param>
    /// <param name="target">The id of a unit to aim at.</param>
    /// <param name="queue">After the orders that they already have.</param>
    public bool Order(ReadOnlySpan<uint> units, string? ability = null, Vector2? point = null, uint target = 0, bool queue = false)
    {
        using var held = new Arguments();
        var desc = new OrderDesc(Arguments.SizeOf<OrderDesc>(), held.Array(units), held.Text(ability),
            point?.X ?? 0, point?.Y ?? 0, target, 0, point.HasValue, queue);
        OrderResult result = Native.thaw_world_order(handle, desc, out NativeError error);
        return result == OrderResult.Failed ? throw error.ToException() : result == OrderResult.Taken;
    }

    /// <summary>The living units that a player knows of; with no player, all of them.</summary>
    public Unit[] Observe(int? player = null)
    {
        var units = new Unit[Observe([], player)];
        Observe(units, player);
        return units;
    }

    /// <summary>The same with no allocation: writes as many as fit, and returns how many there are.</summary>
    public int Observe(Span<Unit> units, int? player = null) => player is < 0 or > LastPlayer
        ? throw new ArgumentOutOfRangeException(nameof(player), $"Players are 0 to {LastPlayer}.")
        : (int)Native.thaw_world_observe(handle, (uint?)player ?? EveryUnit, units, (nuint)units.Length, Arguments.SizeOf<Unit>());

    /// <summary>The catalog id of an observed unit's type; null for a number that this world has not given out.</summary>
    public string? TypeName(uint type)
    {
        string name = Native.Text(Native.thaw_world_type_name(handle, type));
        GC.KeepAlive(this);
        return name.Length > 0 ? name : null;
    }

    /// <summary>What <c>thaw run --json</c> prints.</summary>
    public string SummaryJson() => Native.TakeText(Native.thaw_world_summary_json(handle, out NativeError error), error);

    /// <summary>Ends the game.</summary>
    public void Dispose()
    {
        handle.Dispose();
        findings.Dispose();
    }
}
