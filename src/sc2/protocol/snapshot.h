/* The world as one player sees it at one tick: all that a client may know of it. */
#ifndef SC2_PROTOCOL_SNAPSHOT_H
#define SC2_PROTOCOL_SNAPSHOT_H

#include "sc2/protocol/display.h"
#include "sc2/protocol/happening.h"
#include "sc2/protocol/selection_view.h"

typedef enum snapshot_flag {
    SNAPSHOT_SELECTABLE = 1 << 0,
    SNAPSHOT_STRUCTURE = 1 << 1,
    SNAPSHOT_RESOURCE = 1 << 2,
    SNAPSHOT_FLYING = 1 << 3,
    SNAPSHOT_MOVING = 1 << 4,       /* under way, as opposed to standing or jostled */
    SNAPSHOT_UNKNOWN_TYPE = 1 << 5, /* no catalog has its type, so it is inert */
    SNAPSHOT_ATTACKING = 1 << 6,    /* standing and firing at a target */
    SNAPSHOT_HAS_CARGO = 1 << 7,
    SNAPSHOT_UNDER_CONSTRUCTION = 1 << 8,
    SNAPSHOT_SWINGING = 1 << 9, /* from the start of a blow to the end of its backswing */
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
    fixed speed;    /* cells per game second */
    uint16_t flags; /* snapshot_flag */
    fixed life, life_max, shields, shields_max, energy, energy_max;
    uint64_t traits; /* a bit for each filter_word that holds, as its owner sees it */
    unit_id target;  /* of its weapons, if the player sees that */
    /* For status bars, each from 0 to 255 for all of it: how full its hold is, how far its
     * construction or production has come, and how much of a timed life is left. */
    uint8_t cargo, progress, duration;
    player_id owner;
} snapshot_unit;

typedef struct snapshot_missile {
    uint32_t id;
    snapshot_name type, effect; /* its ammunition's unit type, and the effect that launched it */
    unit_id launcher, target;   /* NO_UNIT where there is none, or the player does not see it */
    fixed2 position, from, to;
    player_id owner;
} snapshot_missile;

/* A behaviour that a unit has; with NO_UNIT, an upgrade that `player` has. */
typedef struct snapshot_mark {
    unit_id unit;
    snapshot_name name;
    uint16_t count; /* of stacks or levels */
    player_id player;
    bool is_disabled;
} snapshot_mark;

/* A happening that the player saw; protocol/happening.h says what each kind has. Behaviours are
 * marks instead, so that nothing is missed in the fog. */
typedef struct snapshot_happening {
    uint8_t kind, moment;
    player_id player;
    unit_id unit, other;
    snapshot_name name;
    snapshot_name detail;
    fixed2 point;
    int32_t amount;
} snapshot_happening;

enum {
    FOG_TILE = 2 /* cells on a side */
};

/* A bit for each tile that the player sees, from the lowest bit on, row by row from y = 0. */
typedef struct snapshot_fog {
    const uint8_t *bits;
    uint16_t width, height; /* in tiles; 0 where the player sees all */
} snapshot_fog;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): each list stands beside its count */
typedef struct snapshot {
    uint32_t tick;
    const snapshot_unit *units; /* in rising order of id */
    uint32_t unit_count;
    /* Unit catalog ids. The table only grows, so an index means the same in every snapshot. */
    const char *const *type_ids;
    uint32_t type_count;
    const char *const *names; /* other catalog ids; this table too only grows */
    uint32_t name_count;
    const snapshot_missile *missiles; /* in rising order of id */
    const snapshot_missile *lasting;  /* other effects that go on, likewise; they have no type */
    const snapshot_mark *marks;       /* in rising order of unit, player and name */
    const snapshot_happening *happenings; /* since the player's last snapshot, in order */
    uint32_t missile_count, lasting_count, mark_count, happening_count;
    unit_ids selection; /* as the server accepted it, in rising order */
    display shown;
    selection_view selected;
    snapshot_fog fog;
    uint16_t allies, enemies; /* a bit for each player */
    uint32_t began_at; /* the tick of the map's last restart, when ids were given out afresh */
} snapshot;

#endif
