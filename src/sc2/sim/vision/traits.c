/* What a unit's type says to filters and to the fog. */
#include "sc2/sim/types.h"
#include "sc2/sim/vision/state.h"

typedef struct authored {
    uint32_t planes;
    fixed energy_max;
    const char *item;
    fog_visibility in_fog;
    bool user1, map_boss, prevent_defeat, prevent_reveal, buried, cloaked, unstoppable, resistant,
        undetectable;
} authored;

static const char *const plane_names[] = {[PLANE_GROUND] = "Ground", [PLANE_AIR] = "Air", NULL};
static const char *const fog_names[] = {"Hidden", "Snapshot", "Dimmed", "Visible", NULL};

static const catalog_field authored_fields[] = {
    CATALOG_FIELD(authored, "PlaneArray", planes, CATALOG_FLAGS, .names = plane_names),
    CATALOG_FIELD(authored, "EnergyMax", energy_max, CATALOG_FIXED),
    CATALOG_FIELD(authored, "Item", item, CATALOG_LINK),
    CATALOG_FIELD(authored, "FogVisibility", in_fog, CATALOG_ENUM, .names = fog_names),
    CATALOG_FIELD(authored, "Attributes[User1]", user1, CATALOG_BOOL),
    CATALOG_FIELD(authored, "Attributes[MapBoss]", map_boss, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[PreventDefeat]", prevent_defeat, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[PreventReveal]", prevent_reveal, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[Buried]", buried, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[Cloaked]", cloaked, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[Unstoppable]", unstoppable, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[Resistant]", resistant, CATALOG_BOOL),
    CATALOG_FIELD(authored, "FlagArray[Undetectable]", undetectable, CATALOG_BOOL),
};

static uint64_t traits_of(const unit_type *type, const authored *record) {
    /* A colossus is on both planes. A type that names none is where its mover takes it. */
    const uint32_t planes = record->planes ? record->planes : 1U << type->plane;
    const bool holds[FILTER_WORD_COUNT] = {
        [FILTER_AIR] = planes & 1U << PLANE_AIR,
        [FILTER_GROUND] = planes & 1U << PLANE_GROUND,
        [FILTER_LIGHT] = type->attributes & ATTRIBUTE_LIGHT,
        [FILTER_ARMORED] = type->attributes & ATTRIBUTE_ARMORED,
        [FILTER_BIOLOGICAL] = type->attributes & ATTRIBUTE_BIOLOGICAL,
        [FILTER_ROBOTIC] = type->attributes & ATTRIBUTE_ROBOTIC,
        [FILTER_MECHANICAL] = type->attributes & ATTRIBUTE_MECHANICAL,
        [FILTER_PSIONIC] = type->attributes & ATTRIBUTE_PSIONIC,
        [FILTER_MASSIVE] = type->attributes & ATTRIBUTE_MASSIVE,
        [FILTER_STRUCTURE] = type->attributes & ATTRIBUTE_STRUCTURE,
        [FILTER_HOVER] = type->attributes & ATTRIBUTE_HOVER,
        [FILTER_HEROIC] = type->attributes & ATTRIBUTE_HEROIC,
        [FILTER_SUMMONED] = type->attributes & ATTRIBUTE_SUMMONED,
        [FILTER_USER1] = record->user1,
        [FILTER_MAP_BOSS] = record->map_boss,
        [FILTER_RAW_RESOURCE] = text_equal_nocase(type->resource_state, "Raw"),
        [FILTER_HARVESTABLE_RESOURCE] = text_equal_nocase(type->resource_state, "Harvestable"),
        [FILTER_CAN_HAVE_ENERGY] = record->energy_max > 0,
        [FILTER_CAN_HAVE_SHIELDS] = type->shields_max > 0,
        [FILTER_WORKER] = type->flags & UNIT_FLAG_WORKER,
        [FILTER_MISSILE] = type->flags & UNIT_FLAG_MISSILE,
        [FILTER_DESTRUCTIBLE] = type->flags & UNIT_FLAG_DESTRUCTIBLE,
        [FILTER_UNCOMMANDABLE] = type->flags & UNIT_FLAG_UNCOMMANDABLE,
        [FILTER_ITEM] = record->item != NULL,
        [FILTER_PREVENT_DEFEAT] = record->prevent_defeat,
        [FILTER_PREVENT_REVEAL] = record->prevent_reveal,
        [FILTER_BURIED] = record->buried,
        [FILTER_CLOAKED] = record->cloaked,
        [FILTER_UNSTOPPABLE] = record->unstoppable,
        [FILTER_RESISTANT] = record->resistant,
    };
    uint64_t traits = 0;
    for (int word = 0; word < FILTER_WORD_COUNT; word++) {
        traits |= (uint64_t)holds[word] << word;
    }
    return traits;
}

bool vision_type_load(simulation *sim, uint32_t type, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    const unit_type *common = &sim->types.items[type];
    authored record = {.in_fog = type_moves(common) ? FOG_HIDDEN : FOG_SNAPSHOT};
    if (!catalog_decode(&decoder, "Unit", common->id, CATALOG_TABLE(authored_fields), &record,
                        NULL)) {
        return false;
    }
    *VISION_TYPE(sim, type) =
        (vision_type){traits_of(common, &record), record.in_fog, record.undetectable};
    return true;
}
