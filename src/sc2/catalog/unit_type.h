/* CUnit as the engine needs it. To add a field, add a member here and a line in unit_type.c. */
#ifndef SC2_CATALOG_UNIT_TYPE_H
#define SC2_CATALOG_UNIT_TYPE_H

#include "sc2/catalog/footprint.h"
#include "sc2/catalog/role.h"

typedef enum unit_type_flag {
    UNIT_FLAG_UNSELECTABLE = 1 << 0,
    UNIT_FLAG_UNTARGETABLE = 1 << 1,
    UNIT_FLAG_UNCOMMANDABLE = 1 << 2,
    UNIT_FLAG_INVULNERABLE = 1 << 3,
    UNIT_FLAG_DESTRUCTIBLE = 1 << 4,
    UNIT_FLAG_MOVABLE = 1 << 5,
    UNIT_FLAG_TURNABLE = 1 << 6,
    UNIT_FLAG_WORKER = 1 << 7,
    UNIT_FLAG_MISSILE = 1 << 8,
    UNIT_FLAG_NO_DRAW = 1 << 9,
} unit_type_flag;

typedef enum unit_attribute {
    ATTRIBUTE_LIGHT = 1 << 0,
    ATTRIBUTE_ARMORED = 1 << 1,
    ATTRIBUTE_BIOLOGICAL = 1 << 2,
    ATTRIBUTE_MECHANICAL = 1 << 3,
    ATTRIBUTE_ROBOTIC = 1 << 4,
    ATTRIBUTE_PSIONIC = 1 << 5,
    ATTRIBUTE_MASSIVE = 1 << 6,
    ATTRIBUTE_STRUCTURE = 1 << 7,
    ATTRIBUTE_HOVER = 1 << 8,
    ATTRIBUTE_HEROIC = 1 << 9,
    ATTRIBUTE_SUMMONED = 1 << 10,
} unit_attribute;

typedef enum unit_plane {
    PLANE_GROUND,
    PLANE_AIR,
} unit_plane;

typedef struct unit_type {
    const char *id;
    bool known;       /* false: no layer has it, and all below is guessed from words in the id */
    const char *name; /* localised, or else the id */
    const char *race; /* "Terr"; may be NULL */

    fixed radius, inner_radius, separation_radius;
    fixed height;                                /* above the ground */
    fixed speed, acceleration;                   /* cells and game seconds */
    fixed turning_rate, stationary_turning_rate; /* degrees in a game second */
    fixed life_start, life_max, shields_start, shields_max, sight;

    const char *mover; /* may be NULL */
    unit_plane plane;  /* where its mover takes it */
    const char *footprint_id;
    footprint footprint; /* with no cells when it has none */

    uint32_t flags;                                 /* unit_type_flag */
    uint32_t attributes;                            /* unit_attribute */
    text_list abilities;                            /* such as "move" */
    const char *resource_state, *editor_categories; /* as authored, or empty */
    bool is_structure, is_resource;
    bool is_selectable; /* neither flagged otherwise, nor a missile, nor scenery with no record */
    type_role role;
} unit_type;

static inline bool type_moves(const unit_type *type) {
    return type->known && type->speed > 0 && (!type->is_structure || type->plane == PLANE_AIR);
}

/* An unknown id is no error: see `known`. Text and masks go into the decoder's arena. */
bool unit_type_load(const catalog_decoder *decoder, const char *id, unit_type *out);

#endif
