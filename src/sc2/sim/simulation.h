/* The game's state, and the tick that advances it. docs/rules/simulation.md gives the rules.
 *
 * State is fixed point in dense arrays, linked by index. A tick allocates nothing. What is hashed
 * is hashed as bytes, so such records have no padding and no pointers. */
#ifndef SC2_SIM_SIMULATION_H
#define SC2_SIM_SIMULATION_H

#include "base/random.h"
#include "base/table.h"
#include "nav/crowd.h"
#include "nav/router.h"
#include "sc2/catalog/unit_type.h"
#include "sc2/protocol/command.h"
#include "sc2/protocol/happening.h"

struct thaw_map;

#define END_OF_LIST UINT32_MAX

typedef enum unit_state {
    UNIT_DEAD = 1 << 0,    /* a free slot has this too */
    UNIT_HIDDEN = 1 << 1,  /* by the map's author or a script */
    UNIT_CARRIED = 1 << 2, /* inside a transport */
    UNIT_PAUSED = 1 << 3,
    UNIT_NO_FOOTPRINT = 1 << 4,
    UNIT_GONE = 1 << 5,       /* dead, and with no corpse: it was removed, or died long ago */
    UNIT_OVERRIDDEN = 1 << 6, /* see sim/overrides.h */
    UNIT_UNSELECTABLE = 1 << 7,
    UNIT_UNTARGETABLE = 1 << 8,
    UNIT_UNFINISHED = 1 << 12, /* under construction */
    UNIT_MORPHING = 1 << 13,
    UNIT_PRODUCING = 1 << 14, /* its production queue is not empty */
    UNIT_WORKING = 1 << 15,   /* it gathers or builds */
    UNIT_INDOORS = 1 << 16,   /* hidden in a refinery */

    UNIT_CHANGING = UNIT_UNFINISHED | UNIT_MORPHING,      /* its orders and weapons wait */
    UNIT_ABSENT = UNIT_DEAD | UNIT_HIDDEN | UNIT_CARRIED, /* nothing can see, hit or bump it */
    UNIT_INACTIVE = UNIT_ABSENT | UNIT_PAUSED,            /* it does nothing */
} unit_state;

/* What every system needs of a unit. Its position is in the crowd's agent of the same slot. */
typedef struct sim_unit {
    unit_id id;
    uint32_t type, owner;
    uint32_t object; /* as in a snapshot */
    uint32_t state;  /* unit_state */
    fixed facing, speed;
    fixed life, shields, energy;
} sim_unit;

/* In the order in which they step. */
typedef enum system_id {
    SYSTEM_UPGRADES,
    SYSTEM_ORDERS,
    SYSTEM_ABILITIES,
    SYSTEM_CARGO,
    SYSTEM_HARVEST,
    SYSTEM_PRODUCTION,
    SYSTEM_WEAPONS,
    SYSTEM_MOVEMENT,
    SYSTEM_SEARCH,
    SYSTEM_BEHAVIORS, /* before effects: a beam strikes in the tick when its last mark expires */
    SYSTEM_EFFECTS,
    SYSTEM_VITALS,
    SYSTEM_GROUND,
    SYSTEM_VISION,
    SYSTEM_LEDGER,
    SYSTEM_TECH,
    SYSTEM_CREEP,
    SYSTEM_STATS, /* no step: it keeps what the behaviours work out, packed for the others to read
                   */
    SYSTEM_OVERRIDES, /* no step either */
    SYSTEM_COUNT
} system_id;

/* A system's own state, in the sizes that it asks for: see sim/system.h. */
typedef struct system_parts {
    void *world, *types, *units, *cold;
} system_parts;

typedef struct gap_use {
    uint64_t count;
    bool reported;
} gap_use;

/* A dead unit keeps its slot for a while, so that scripts can still ask about it. */
typedef struct grave {
    uint32_t slot, since; /* a tick */
} grave;

typedef struct simulation {
    /* Rules go in `memory`, which copies of the game point into: once loaded, a rule must not
     * change unless its system relocates it. What grows as the game goes on belongs in `state`. */
    arena memory, state;
    struct legacy *heirs;
    const struct thaw_map *map;
    const thaw_data *data;
    thaw_findings *findings;
    fixed2 playable_low, playable_high;

    uint32_t tick;
    random_source random;

    ARRAY(unit_type) types;
    text_table type_numbers;
    text_list type_ids;
    uint32_t ready_types; /* those that the systems have seen */
    bool readying_types;
    bool effects_make_units; /* one that does has been loaded */

    ARRAY(sim_unit) units; /* by slot; each system has room for as many as this has */
    ARRAY(uint32_t) dying, free_slots;
    ARRAY(grave) graves; /* the oldest first */
    uint32_t departures; /* changes whenever a unit becomes UNIT_GONE */

    uint64_t spots_tried; /* in placing units: a measure of work, and no part of the state */

    nav_grid grid;
    nav_router router;
    nav_crowd crowd;
    system_parts parts[SYSTEM_COUNT];

    uint32_t heard_kinds;        /* a bit for each kind of happening that is logged */
    uint32_t scripted_kinds;     /* those of them that triggers listen for */
    ARRAY(happening) happenings; /* whoever listens empties it */

    text_table gaps; /* what is not implemented: see sim/gaps.h */
    ARRAY(gap_use) gap_uses;
    bool has_new_gaps;
} simulation;

/* Borrows all three pointers. */
simulation *sim_new(const struct thaw_map *map, const thaw_data *data, uint64_t seed,
                    thaw_findings *findings, thaw_error *error);
/* The same game from here on. It only reads `from`; the two may then run on separate threads, and
 * either may be freed first. */
simulation *sim_copy(const simulation *from, thaw_findings *findings, thaw_error *error);
void sim_free(simulation *sim);

/* Makes room for what a tick, or an effect between ticks, may create. Units may move. */
bool sim_prepare(simulation *sim, thaw_error *error);
/* Prepares, which alone can fail, and then runs a tick. */
bool sim_step(simulation *sim, thaw_error *error);
uint64_t sim_hash(const simulation *sim);

#endif
