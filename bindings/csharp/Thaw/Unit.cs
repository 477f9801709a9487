namespace Thaw;

/// <summary>What a unit is, and what it is doing.</summary>
[Flags]
public enum UnitFlags
{
    /// <summary>None of these.</summary>
    None = 0,
    /// <summary>A building.</summary>
    Structure = 1 << 0,
    /// <summary>Something to harvest.</summary>
    Resource = 1 << 1,
    /// <summary>In the air.</summary>
    Flying = 1 << 2,
    /// <summary>Under way, as opposed to standing or jostled.</summary>
    Moving = 1 << 3,
    /// <summary>Standing and firing.</summary>
    Attacking = 1 << 4,
    /// <summary>Not yet finished.</summary>
    UnderConstruction = 1 << 5,
    /// <summary>It carries other units.</summary>
    HasCargo = 1 << 6,
    /// <summary>Hidden, or inside another; no player observes these.</summary>
    Absent = 1 << 7,
}

/// <summary>A unit as it was when it was observed.</summary>
/// <param name="Id">What orders name it by.</param>
/// <param name="Type">For <see cref="World.TypeName"/>.</param>
/// <param name="Owner">A player, from 0 to 15.</param>
/// <param name="Flags">What it is, and what it is doing.</param>
/// <param name="Target">Of its weapons; 0 for none, or for one that the observer cannot see.</param>
/// <param name="OrderCount">0 when it is idle, and for a unit of another than the observer.</param>
/// <param name="X">In cells from the left.</param>
/// <param name="Y">In cells from the bottom.</param>
/// <param name="Facing">Degrees counter-clockwise from +X.</param>
/// <param name="Radius">In cells.</param>
/// <param name="Speed">Cells per game second, at present.</param>
/// <param name="Life">Its life now.</param>
/// <param name="LifeMax">Its life when full.</param>
/// <param name="Shields">Its shields now.</param>
/// <param name="ShieldsMax">Its shields when full.</param>
/// <param name="Energy">Its energy now.</param>
/// <param name="EnergyMax">Its energy when full.</param>
public readonly record struct Unit(
    uint Id, uint Type, int Owner, UnitFlags Flags, uint Target, int OrderCount,
    float X, float Y, float Facing, float Radius, float Speed,
    float Life, float LifeMax, float Shields, float ShieldsMax, float Energy, float EnergyMax);
