namespace Thaw;

public sealed partial class M2
{
    /// <summary>Empty models, by era.</summary>
    public static class Era
    {
        /// <summary>An empty model for World of Warcraft 1.x.</summary>
        public static M2 Vanilla() => ForVersion(Expansion.Vanilla);
        /// <summary>An empty model for The Burning Crusade.</summary>
        public static M2 Tbc() => ForVersion(Expansion.Tbc);
        /// <summary>An empty model for Wrath of the Lich King.</summary>
        public static M2 Wotlk() => ForVersion(Expansion.Wotlk);
        /// <summary>An empty model for Cataclysm.</summary>
        public static M2 Cata() => ForVersion(Expansion.Cata);
        /// <summary>An empty model for Mists of Pandaria.</summary>
        public static M2 Mop() => ForVersion(Expansion.Mop);
        /// <summary>An empty model for Warlords of Draenor.</summary>
        public static M2 Wod() => ForVersion(Expansion.Wod);
        /// <summary>An empty model for Legion.</summary>
        public static M2 Legion() => ForVersion(Expansion.Legion);
        /// <summary>An empty model for Battle for Azeroth.</summary>
        public static M2 Bfa() => ForVersion(Expansion.Bfa);
        /// <summary>An empty model for Shadowlands.</summary>
        public static M2 Shadowlands() => ForVersion(Expansion.Shadowlands);
        /// <summary>An empty model for Dragonflight.</summary>
        public static M2 Dragonflight() => ForVersion(Expansion.Dragonflight);
        /// <summary>An empty model for The War Within.</summary>
        public static M2 TheWarWithin() => ForVersion(Expansion.TheWarWithin);
    }
}
