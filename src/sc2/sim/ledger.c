#include "sc2/sim/ledger.h"

#include "sc2/sim/alliances.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vitals.h"

enum {
    USUAL_SUPPLY_LIMIT = 200
};

player_ledger *ledger_of(const simulation *sim, uint32_t player) {
    return WORLD_PART(sim, SYSTEM_LEDGER, player_ledger) + player;
}

static bool start(simulation *sim, thaw_error *error) {
    (void)error;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        ledger_of(sim, player)->supply_limit = fixed_from_int(USUAL_SUPPLY_LIMIT);
    }
    return true;
}

static void remove_unit(simulation *sim, sim_unit *unit) {
    if (unit->state & UNIT_GONE) {
        return; /* it was taken away, not killed */
    }
    const bool is_structure = unit_type_of(sim, unit)->is_structure;
    ledger_of(sim, unit->owner)->lost[is_structure]++;
    const sim_unit *killer = sim_find_unit(sim, unit_attacker(sim, unit));
    if (killer && player_relation(sim, killer->owner, unit->owner) == RELATION_ENEMY) {
        ledger_of(sim, killer->owner)->killed[is_structure]++;
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    return hash_bytes(so_far, ledger_of(sim, 0), PLAYER_COUNT * sizeof(player_ledger));
}

const sim_system ledger_system = {.world_size = PLAYER_COUNT * sizeof(player_ledger),
                                  .start = start,
                                  .remove_unit = remove_unit,
                                  .hash = hash};
