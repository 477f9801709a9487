/* The world as one player sees it at one tick: all that a client may know of it. */
#ifndef SC2_PROTOCOL_SNAPSHOT_H
#define SC2_PROTOCOL_SNAPSHOT_H

#include "sc2/protocol/display.h"

typedef enum snapshot_flag {
    SNAPSHOT_SELECTABLE = 1 << 0,
    SNAPSHOT_STRUCTURE = 1 << 1,
    SNAPSHOT_RESOURCE = 1 << 2,
    SNAPSHOT_FLYING = 1 << 3,
    SNAPSHOT_MOVING = 1 << 4,       /* under way, as opposed to standing or jostled */
    SNAPSHOT_UNKNOWN_TYPE = 1 << 5, /* no catalog has its type, so it is inert */
    SNAPSHOT_ATTACKING = 1 << 6,    /* standing and firing at a target */
    SNAPSHOT_HAS_CARGO = 1 << 7,
} snapshot_flag;

#define NOT_PLACED UINT32_MAX

typedef struct snapshot_unit {
    unit_id id;
    uint32_t type;   /* an index into the snapshot's type_ids */
    uint32_t object; /* an index into the map's placed units, or NOT_PLACED */
    fixed2 position;
    fixed height;   /* above the terrain */
    fixed facing;   /* degrees counter-clockwise from +X, in [0, 360) */
    fixed scale[3]; /* of its model, on top of what the map and its actor give it */
    fixed radius;
    fixed speed; /* cells per game second */
    fixed life, life_max, shields, shields_max, energy, energy_max;
    uint16_t flags; /* snapshot_flag */
    player_id owner;
} snapshot_unit;

typedef struct snapshot {
    uint32_t tick;
    const snapshot_unit *units; /* in rising order of id */
    uint32_t unit_count;
    /* Unit catalog ids. The table only grows, so an index means the same in every snapshot. */
    const char *const *type_ids;
    uint32_t type_count;
    unit_ids selection; /* as the server accepted it, in rising order */
    display shown;
} snapshot;

#endif
