#include "sc2/sim/vitals.h"

#include "sc2/sim/behaviors.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"

typedef struct vital_type {
    upgradable start[VITAL_COUNT];
    fixed delay[VITAL_COUNT];
} vital_type;

typedef struct vital_unit {
    unit_id attacker;
    uint32_t attacked_at;
    uint32_t regenerates_at[VITAL_COUNT];
} vital_unit;

static const catalog_field start_fields[] = {
    CATALOG_FIELD(vital_type, "LifeStart", start[VITAL_LIFE], CATALOG_FIXED),
    CATALOG_FIELD(vital_type, "ShieldsStart", start[VITAL_SHIELDS], CATALOG_FIXED),
    CATALOG_FIELD(vital_type, "EnergyStart", start[VITAL_ENERGY], CATALOG_FIXED),
};

static const catalog_field delay_fields[] = {
    CATALOG_FIELD(vital_type, "LifeRegenDelay", delay[VITAL_LIFE], CATALOG_FIXED),
    CATALOG_FIELD(vital_type, "ShieldRegenDelay", delay[VITAL_SHIELDS], CATALOG_FIXED),
    CATALOG_FIELD(vital_type, "EnergyRegenDelay", delay[VITAL_ENERGY], CATALOG_FIXED),
};

static vital_unit *part_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_VITALS, vital_unit, unit);
}

fixed vital_value(const sim_unit *unit, vital which) {
    return which == VITAL_LIFE ? unit->life : which == VITAL_SHIELDS ? unit->shields : unit->energy;
}

fixed vital_max(const simulation *sim, const sim_unit *unit, vital which) {
    return vital_stats_of(sim, unit)->vital_max[which];
}

void vital_change(simulation *sim, sim_unit *unit, vital which, fixed amount) {
    if (unit->state & UNIT_DEAD) {
        return;
    }
    fixed *value = which == VITAL_LIFE      ? &unit->life
                   : which == VITAL_SHIELDS ? &unit->shields
                                            : &unit->energy;
    const int64_t wanted = (int64_t)*value + amount, most = vital_max(sim, unit, which);
    *value = (fixed)CLAMP(wanted, 0, most);
    if (which == VITAL_LIFE && amount < 0 && *value == 0) {
        sim_kill(sim, unit);
    }
}

void vitals_note_hit(simulation *sim, const sim_unit *victim, unit_id attacker,
                     bool delays_regeneration) {
    vital_unit *part = part_of(sim, victim);
    if (attacker != victim->id) {
        part->attacker = attacker;
        part->attacked_at = sim->tick;
    }
    const vital_type *type = TYPE_PART(sim, SYSTEM_VITALS, vital_type, victim->type);
    for (int i = 0; delays_regeneration && i < VITAL_COUNT; i++) {
        if (type->delay[i] > 0) {
            part->regenerates_at[i] =
                sim->tick + 1 + (uint32_t)type->delay[i] / (FIXED_ONE / TICKS_PER_SECOND);
        }
    }
}

unit_id unit_attacker(const simulation *sim, const sim_unit *unit) {
    const vital_unit *part = part_of(sim, unit);
    return sim->tick - part->attacked_at <= TICKS_PER_SECOND ? part->attacker : NO_UNIT;
}

static bool add_type(simulation *sim, uint32_t number, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    const char *id = sim->types.items[number].id;
    vital_type *type = TYPE_PART(sim, SYSTEM_VITALS, vital_type, number);
    return upgradables_decode(sim, "Unit", id, CATALOG_TABLE(start_fields), type, error) &&
           catalog_decode(&decoder, "Unit", id, CATALOG_TABLE(delay_fields), type, NULL);
}

static void add_unit(simulation *sim, sim_unit *unit) {
    const vital_type *type = TYPE_PART(sim, SYSTEM_VITALS, vital_type, unit->type);
    unit->life = unit->shields = unit->energy = 0;
    for (vital which = 0; which < VITAL_COUNT; which++) {
        const fixed start = upgraded(sim, type->start[which], unit->owner);
        const fixed otherwise = which == VITAL_LIFE ? vital_max(sim, unit, which) : 0;
        vital_change(sim, unit, which, start > 0 ? start : otherwise);
    }
}

/* The shares of any sixteen ticks in a row add up to the rate exactly. */
static fixed share_of_tick(int64_t rate, uint32_t tick) {
    const int64_t phase = tick % TICKS_PER_SECOND;
    return (fixed)(rate * (phase + 1) / TICKS_PER_SECOND - rate * phase / TICKS_PER_SECOND);
}

static void regenerate(simulation *sim, sim_unit *unit, const unit_stats *stats) {
    const vital_stats *vitals = vital_stats_of(sim, unit);
    for (vital which = 0; which < VITAL_COUNT; which++) {
        if (stats->regenerating >> which & 1) {
            const bool is_rested = sim->tick >= part_of(sim, unit)->regenerates_at[which];
            const int64_t rate = (int64_t)vitals->buff_regeneration[which] +
                                 (is_rested ? vitals->regeneration[which] : 0);
            if (rate < 0 || vital_value(unit, which) < vitals->vital_max[which]) {
                vital_change(sim, unit, which, share_of_tick(rate, sim->tick));
            }
        }
    }
}

static void step(simulation *sim) {
    for (sim_unit *unit = sim->units.items; unit < sim->units.items + sim->units.count; unit++) {
        const unit_stats *stats = unit_stats_of(sim, unit);
        if (stats->regenerating && !(unit->state & (UNIT_DEAD | UNIT_PAUSED))) {
            regenerate(sim, unit, stats);
        }
    }
}

const sim_system vital_system = {.type_size = sizeof(vital_type),
                                 .unit_size = sizeof(vital_unit),
                                 .add_type = add_type,
                                 .add_unit = add_unit,
                                 .step = step};
