#include "sc2/catalog/role.h"

#include "base/text.h"

typedef struct role_words {
    type_role role;
    const char *words;
} role_words;

/* The first line with a word of the id decides. A word may also be plural. */
static const role_words unit_words[] = {
    {ROLE_INVISIBLE, "Blocker Dummy Invisible Emitter Helper Beacon Zone Unbuildable Weapon"},
    {ROLE_RESOURCE, "Mineral Vespene Geyser"},
    {ROLE_TREE, "Tree"},
    {ROLE_ROCK, "Rock Debris Destructible Collapsible Rubble Boulder"},
    {ROLE_FLYER, "Flying Flyer Fighter Bird Ship Dropship Banshee Battlecruiser Medivac Raven "
                 "Liberator Wraith Carrier Interceptor Mothership Observer Oracle Phoenix Prism "
                 "Ray Tempest Mutalisk Corruptor Overlord Overseer Lord Viper Scourge Leviathan"},
    {ROLE_BUILDING, "Building Tower Turret Gate Wall Hut Center Command Fortress Depot Refinery "
                    "Barracks Factory Starport Armory Academy Bay Bunker Reactor Nexus Pylon "
                    "Assimilator Gateway Forge Core Cannon Battery Council Stargate Facility "
                    "Shrine Archive Hatchery Lair Hive Extractor Pool Chamber Warren Nest Den "
                    "Spire Pit Cavern Canal Network Crawler"},
    {ROLE_VEHICLE, "Tank Truck Car Vehicle Hellion Cyclone Thor Viking Goliath Vulture Diamondback "
                   "Stalker Immortal Colossus Sentry Disruptor Archon Ultralisk Bot"},
    {ROLE_PROP, "Item Pickup Crate Barrel Shape Sign Flag Statue Prop"},
};

static const role_words doodad_words[] = {
    {ROLE_INVISIBLE, "Blocker Invisible Emitter Helper Sound Omni Spot Fog Mist Haze Dust Smoke "
                     "Steam Cloud Rain Blizzard Wind Ash Weather Lightning Sunray Glow Spark Fire "
                     "Bubble Wave Streak Decal Splat Crack Logo Skybox Fish Bird Flies Butterfly "
                     "Trim Curb Tarmac Sidewalk Road Inlay Manhole Mix Cover"},
    {ROLE_TREE, "Tree Palm Cactus Bush Brush Underbrush Foliage Plant Flora Grass Fern Vine "
                "Bramble Topiary Crop Weed Mushroom Curtain"},
    {ROLE_ROCK, "Rock Stone Boulder Rubble Crystal Glacier Spire Mountain Stalagmite Fossil"},
};

const char *role_name(type_role role) {
    static const char *const names[] = {"infantry", "vehicle", "flyer", "building", "resource",
                                        "tree",     "rock",    "prop",  "invisible"};
    return names[role];
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/* Takes the next word, a letter and the small letters after it, off an id. */
static bool next_id_word(const char **rest, span *word) {
    const char *start = *rest;
    while (*start && !is_lower(ascii_lower(*start))) {
        start++;
    }
    *rest = start + (*start != 0);
    while (is_lower(**rest)) {
        ++*rest;
    }
    *word = (span){start, (size_t)(*rest - start)};
    return word->size > 0;
}

static bool is_same_word(span word, span listed) {
    const bool is_plural = word.size == listed.size + 1 && word.data[listed.size] == 's';
    if (word.size != listed.size && !is_plural) {
        return false;
    }
    for (size_t i = 0; i < listed.size; i++) {
        if (ascii_lower(word.data[i]) != ascii_lower(listed.data[i])) {
            return false;
        }
    }
    return true;
}

static bool has_any_word(const char *id, const char *words) {
    for (span word; next_id_word(&id, &word);) {
        for (span rest = span_of(words), listed; span_next_word(&rest, &listed);) {
            if (is_same_word(word, listed)) {
                return true;
            }
        }
    }
    return false;
}

static type_role guess(const char *id, const role_words *lines, size_t count, type_role otherwise) {
    for (size_t i = 0; i < count; i++) {
        if (has_any_word(id, lines[i].words)) {
            return lines[i].role;
        }
    }
    return otherwise;
}

type_role role_guess_unit(const char *id) {
    return guess(id, unit_words, COUNT_OF(unit_words), ROLE_INFANTRY);
}

type_role role_guess_doodad(const char *id) {
    return guess(id, doodad_words, COUNT_OF(doodad_words), ROLE_PROP);
}
