#include "sc2/catalog/unit_type.h"

/* In the order of unit_type_flag and of unit_attribute. */
static const char *const flag_names[] = {"Unselectable",
                                         "Untargetable",
                                         "Uncommandable",
                                         "Invulnerable",
                                         "Destructible",
                                         "Movable",
                                         "Turnable",
                                         "Worker",
                                         "Missile",
                                         "NoDraw",
                                         NULL};
static const char *const attribute_names[] = {"Light",   "Armored", "Biological", "Mechanical",
                                              "Robotic", "Psionic", "Massive",    "Structure",
                                              "Hover",   "Heroic",  "Summoned",   NULL};

static const catalog_field unit_fields[] = {
    CATALOG_FIELD(unit_type, "Name", name, CATALOG_STRING),
    CATALOG_FIELD(unit_type, "Race", race, CATALOG_LINK, .catalog = "Race"),
    CATALOG_FIELD(unit_type, "Radius", radius, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "InnerRadius", inner_radius, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "SeparationRadius", separation_radius, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "Height", height, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "Speed", speed, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "Acceleration", acceleration, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "TurningRate", turning_rate, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "StationaryTurningRate", stationary_turning_rate, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "LifeStart", life_start, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "LifeMax", life_max, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "ShieldsStart", shields_start, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "ShieldsMax", shields_max, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "Sight", sight, CATALOG_FIXED),
    CATALOG_FIELD(unit_type, "Mover", mover, CATALOG_LINK, .catalog = "Mover"),
    CATALOG_FIELD(unit_type, "Footprint", footprint_id, CATALOG_LINK, .catalog = "Footprint"),
    CATALOG_FIELD(unit_type, "FlagArray", flags, CATALOG_FLAGS, .names = flag_names),
    CATALOG_FIELD(unit_type, "Attributes", attributes, CATALOG_FLAGS, .names = attribute_names),
    CATALOG_FIELD(unit_type, "AbilArray", abilities, CATALOG_LIST, .item = "Link"),
    CATALOG_FIELD(unit_type, "ResourceState", resource_state, CATALOG_TEXT),
    CATALOG_FIELD(unit_type, "EditorCategories", editor_categories, CATALOG_TEXT),
};

typedef struct mover_type {
    const char *path_mode;
} mover_type;

static const catalog_field mover_fields[] = {
    CATALOG_FIELD(mover_type, "PathMode", path_mode, CATALOG_TEXT),
};

static bool is_of_category(const unit_type *type, const char *category) {
    return text_contains_nocase(type->editor_categories, category);
}

/* For what neither moves nor belongs to an army: the id says more than the record. */
static type_role role_of_scenery(const unit_type *type) {
    const type_role by_name = role_guess_unit(type->id);
    const bool blocks = type->footprint.turns[0].cells && type->is_selectable &&
                        !text_contains_nocase(type->id, "Unbuildable");
    if (by_name == ROLE_INVISIBLE) {
        return blocks ? ROLE_ROCK : ROLE_INVISIBLE;
    }
    return by_name == ROLE_ROCK || by_name == ROLE_TREE ? by_name : ROLE_PROP;
}

static type_role role_of_record(const unit_type *type) {
    if (type->flags & UNIT_FLAG_NO_DRAW) {
        return ROLE_INVISIBLE;
    }
    if (type->flags & UNIT_FLAG_MISSILE) {
        return ROLE_PROP;
    }
    if (type->is_resource && !is_of_category(type, "ObjectType:Structure")) {
        return ROLE_RESOURCE;
    }
    if (type->flags & UNIT_FLAG_DESTRUCTIBLE || is_of_category(type, "ObjectType:Destructible") ||
        (type->speed == 0 && !type->is_selectable)) {
        return role_of_scenery(type);
    }
    if (type->is_structure) {
        return ROLE_BUILDING;
    }
    if (type->speed == 0 && !(type->attributes & (ATTRIBUTE_BIOLOGICAL | ATTRIBUTE_MECHANICAL))) {
        return role_of_scenery(type);
    }
    if (type->plane == PLANE_AIR) {
        return ROLE_FLYER;
    }
    const bool is_machine =
        type->attributes & ATTRIBUTE_MECHANICAL && !(type->attributes & ATTRIBUTE_BIOLOGICAL);
    return is_machine || type->radius > FIXED_ONE * 7 / 8 ? ROLE_VEHICLE : ROLE_INFANTRY;
}

static bool finish_record(const catalog_decoder *decoder, unit_type *type) {
    mover_type mover = {.path_mode = ""};
    if (!catalog_decode(decoder, "Mover", type->mover, CATALOG_TABLE(mover_fields), &mover, NULL)) {
        return false;
    }
    type->plane = text_equal_nocase(mover.path_mode, "Flying") ? PLANE_AIR : PLANE_GROUND;
    type->is_structure = type->attributes & ATTRIBUTE_STRUCTURE;
    type->is_resource = text_equal_nocase(type->resource_state, "Harvestable") ||
                        text_equal_nocase(type->resource_state, "Raw");
    type->is_selectable = !(type->flags & (UNIT_FLAG_UNSELECTABLE | UNIT_FLAG_MISSILE));
    if (!footprint_load(decoder, type->footprint_id, &type->footprint)) {
        return false;
    }
    type->role = role_of_record(type);
    return true;
}

/* What a type with no record is taken to be, by its role. */
static const struct stand_in {
    fixed radius, speed;
    int32_t life, side; /* `side` is its footprint's */
} stand_ins[] = {
    [ROLE_INFANTRY] = {FIXED_ONE * 3 / 8, FIXED_ONE * 9 / 4, 50, 0},
    [ROLE_VEHICLE] = {FIXED_ONE * 3 / 4, FIXED_ONE * 9 / 4, 150, 0},
    [ROLE_FLYER] = {FIXED_ONE * 3 / 4, FIXED_ONE * 11 / 4, 150, 0},
    [ROLE_BUILDING] = {FIXED_ONE * 3 / 2, 0, 1000, 3},
    [ROLE_RESOURCE] = {FIXED_ONE, 0, 500, 2},
    [ROLE_TREE] = {FIXED_HALF, 0, 100, 1},
    [ROLE_ROCK] = {FIXED_ONE, 0, 2000, 2},
    [ROLE_PROP] = {FIXED_HALF, 0, 1, 0},
    [ROLE_INVISIBLE] = {FIXED_HALF, 0, 1, 0},
};

static bool is_size_digit(char letter) {
    return letter >= '1' && letter <= '9';
}

/* Such as the 4x4 of "DestructibleDebris4x4". The sizes stay as they are if there is none. */
static void find_size_in_id(const char *id, int32_t *width, int32_t *height) {
    for (const char *at = id; *at && at[1]; at++) {
        if (is_size_digit(at[0]) && at[1] == 'x' && is_size_digit(at[2])) {
            *width = at[0] - '0';
            *height = at[2] - '0';
        }
    }
}

static bool make_stand_in(const catalog_decoder *decoder, unit_type *type) {
    type->role = role_guess_unit(type->id);
    const struct stand_in *like = &stand_ins[type->role];
    int32_t width = like->side, height = like->side;
    if (like->side > 0 || text_contains_nocase(type->id, "PathingBlocker")) {
        find_size_in_id(type->id, &width, &height);
    }
    type->radius = width > 0 ? MIN_OF(width, height) * FIXED_HALF : like->radius;
    type->inner_radius = type->separation_radius = type->radius;
    type->life_start = type->life_max = fixed_from_int(like->life);
    type->is_structure = width > 0;
    type->is_resource = type->role == ROLE_RESOURCE;
    type->is_selectable = like->speed > 0 || type->role == ROLE_BUILDING || type->is_resource;
    type->attributes = type->is_structure ? ATTRIBUTE_STRUCTURE : 0;
    type->flags = type->is_selectable ? 0 : UNIT_FLAG_UNSELECTABLE;
    if (like->speed == 0) {
        return footprint_make_solid(decoder->memory, width, height, &type->footprint,
                                    decoder->error);
    }
    type->flags |= UNIT_FLAG_MOVABLE | UNIT_FLAG_TURNABLE;
    type->speed = like->speed;
    type->acceleration = fixed_from_int(1000);
    type->turning_rate = type->stationary_turning_rate = fixed_from_int(720);
    type->sight = fixed_from_int(9);
    type->plane = type->role == ROLE_FLYER ? PLANE_AIR : PLANE_GROUND;
    type->height = type->role == ROLE_FLYER ? FIXED_ONE * 15 / 4 : 0;
    return (ARRAY_PUSH(decoder->memory, &type->abilities, "stop") &&
            ARRAY_PUSH(decoder->memory, &type->abilities, "move")) ||
           fail_memory(decoder->error);
}

bool unit_type_load(const catalog_decoder *decoder, const char *id, unit_type *out) {
    const char *own_id = arena_text(decoder->memory, id);
    if (!own_id) {
        return fail_memory(decoder->error);
    }
    *out = (unit_type){.id = own_id, .name = own_id, .resource_state = "", .editor_categories = ""};
    const catalog_record *record;
    if (!catalog_decode(decoder, "Unit", id, CATALOG_TABLE(unit_fields), out, &record)) {
        return false;
    }
    out->known = record != NULL;
    return record ? finish_record(decoder, out) : make_stand_in(decoder, out);
}
