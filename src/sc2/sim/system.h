/* One part of the rules, such as movement or weapons, with state of its own.
 *
 * The simulation keeps that state, zeroed at first: one record for the world, one for each unit
 * type, and one for each unit. It hashes the units' records. Any hook may be NULL. */
#ifndef SC2_SIM_SYSTEM_H
#define SC2_SIM_SYSTEM_H

#include "base/relocate.h"
#include "sc2/sim/simulation.h"

typedef struct sim_system {
    size_t world_size, type_size, unit_size;
    /* A second record for each unit, for what most units do not read in most ticks. Keeping that
     * out of the first lets a large army stay in the cache. */
    size_t cold_size;

    /* These three run between ticks, and may allocate and read catalogs. */
    bool (*start)(simulation *sim, thaw_error *error);
    bool (*add_type)(simulation *sim, uint32_t type, thaw_error *error);
    bool (*prepare)(simulation *sim, thaw_error *error); /* before every tick, so keep it cheap */

    /* These may run inside a tick. A dead unit is removed at the end of the tick. */
    void (*add_unit)(simulation *sim, sim_unit *unit);
    void (*change_state)(simulation *sim, sim_unit *unit); /* as when it is hidden or shown */
    void (*remove_unit)(simulation *sim, sim_unit *unit);
    void (*step)(simulation *sim);

    /* Adds what is game state in its world record. */
    uint64_t (*hash)(const simulation *sim, uint64_t hash);
    /* In a new copy of the game: relocates all that its world record points to and that can still
     * change, be it state, a cache or a list of rules. */
    void (*relocate)(simulation *sim, arena *memory);
} sim_system;

extern const sim_system order_system, ability_system, cargo_system, weapon_system, movement_system,
    search_system, effect_system, behavior_system, vital_system, ground_system, vision_system,
    stats_system, upgrade_system, ledger_system, harvest_system, production_system, tech_system,
    creep_system, override_system;
extern const sim_system *const sim_systems[SYSTEM_COUNT];

#define WORLD_PART(sim, system, record) ((record *)(sim)->parts[system].world)
#define TYPE_PART(sim, system, record, type) ((record *)(sim)->parts[system].types + (type))
#define UNIT_PART(sim, system, record, unit)                                                       \
    ((record *)(sim)->parts[system].units + ((unit) - (sim)->units.items))
#define COLD_PART(sim, system, record, unit)                                                       \
    ((record *)(sim)->parts[system].cold + ((unit) - (sim)->units.items))

/* Moves `count` records to zeroed storage for `room` of them; false when memory runs out. */
bool system_grow(simulation *sim, void **records, size_t size, size_t count, size_t room);

/* For how many types the systems have records, once there are some: that doubles from 1. */
static inline uint32_t sim_type_room(uint32_t types) {
    uint32_t room = 1;
    while (room < types) {
        room *= 2;
    }
    return room;
}

/* Zeroes both of the records that a system keeps for the unit in that slot. */
void sim_clear_records(simulation *sim, system_id system, uint32_t slot);

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);
#define HASH_ARRAY(hash, array)                                                                    \
    hash_bytes(hash, (array).items, (array).count * sizeof *(array).items)

#endif
