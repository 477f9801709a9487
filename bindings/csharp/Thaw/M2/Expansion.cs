namespace Thaw;

/// <summary>World of Warcraft's expansions, which are the eras of M2 files.</summary>
public enum Expansion
{
    /// <summary>World of Warcraft 1.x.</summary>
    Vanilla = 1,
    /// <summary>The Burning Crusade.</summary>
    Tbc,
    /// <summary>Wrath of the Lich King.</summary>
    Wotlk,
    /// <summary>Cataclysm.</summary>
    Cata,
    /// <summary>Mists of Pandaria.</summary>
    Mop,
    /// <summary>Warlords of Draenor.</summary>
    Wod,
    /// <summary>Legion.</summary>
    Legion,
    /// <summary>Battle for Azeroth.</summary>
    Bfa,
    /// <summary>Shadowlands.</summary>
    Shadowlands,
    /// <summary>Dragonflight.</summary>
    Dragonflight,
    /// <summary>The War Within.</summary>
    TheWarWithin,
}
