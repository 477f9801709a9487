#include "sc2/sim/overrides.h"

#include "sc2/sim/behaviors/state.h"
#include "sc2/sim/saturate.h"

/* Zeroed, it changes nothing. */
typedef struct unit_overrides {
    uint32_t figures_set; /* a bit for each */
    fixed figures[FIGURE_COUNT];
    uint32_t conditions_on, conditions_off;
    ability_id disabled_abilities[LIMIT_DISABLED_ABILITIES]; /* 0 in a free place */
    uint32_t disabled_weapons;                               /* a bit for each */
    fixed lift_from, lift;                                   /* above its type's height */
    uint32_t lift_start, lift_ticks;
    fixed growth[3]; /* its scale, less 1 */
    int32_t kills;
} unit_overrides;

const sim_system override_system = {.cold_size = sizeof(unit_overrides)};

static unit_overrides *record_of(const simulation *sim, const sim_unit *unit) {
    return COLD_PART(sim, SYSTEM_OVERRIDES, unit_overrides, unit);
}

static unit_overrides *to_change(simulation *sim, sim_unit *unit) {
    unit->state |= UNIT_OVERRIDDEN;
    return record_of(sim, unit);
}

/* Most units have none, and their records stay out of the cache. */
static const unit_overrides *to_read(const simulation *sim, const sim_unit *unit) {
    static const unit_overrides none;
    return unit->state & UNIT_OVERRIDDEN ? record_of(sim, unit) : &none;
}

static uint32_t with_bits(uint32_t word, uint32_t bits, bool on) {
    return on ? word | bits : word & ~bits;
}

void override_figure(simulation *sim, sim_unit *unit, unit_figure figure, fixed value) {
    unit_overrides *own = to_change(sim, unit);
    own->figures_set |= 1U << figure;
    own->figures[figure] = value;
    behavior_fold(sim, unit);
}

void restore_figure(simulation *sim, sim_unit *unit, unit_figure figure) {
    record_of(sim, unit)->figures_set &= ~(1U << figure);
    behavior_fold(sim, unit);
}

void override_conditions(simulation *sim, sim_unit *unit, uint32_t conditions, bool on) {
    unit_overrides *own = to_change(sim, unit);
    own->conditions_on = with_bits(own->conditions_on, conditions, on);
    own->conditions_off = with_bits(own->conditions_off, conditions, !on);
    behavior_fold(sim, unit);
}

static fixed *figure_in(unit_stats *stats, vital_stats *vitals, int figure) {
    return figure == FIGURE_SPEED          ? &stats->speed
           : figure >= FIGURE_REGENERATION ? &vitals->regeneration[figure - FIGURE_REGENERATION]
                                           : &vitals->vital_max[figure];
}

void overrides_apply(const simulation *sim, const sim_unit *unit, unit_stats *stats,
                     vital_stats *vitals) {
    const unit_overrides *own = to_read(sim, unit);
    for (uint32_t left = own->figures_set; left; left &= left - 1) {
        *figure_in(stats, vitals, __builtin_ctz(left)) = own->figures[__builtin_ctz(left)];
    }
    stats->conditions = (stats->conditions | own->conditions_on) & ~own->conditions_off;
}

/* -1 if it is not there. */
static int index_among_disabled(const unit_overrides *own, ability_id ability) {
    int index = LIMIT_DISABLED_ABILITIES - 1;
    while (index >= 0 && own->disabled_abilities[index] != ability) {
        index--;
    }
    return index;
}

bool ability_enable(simulation *sim, sim_unit *unit, ability_id ability, bool on) {
    if (ability_is_enabled(sim, unit, ability) == on) {
        return true;
    }
    unit_overrides *own = to_change(sim, unit);
    const int index = index_among_disabled(own, on ? ability : 0);
    if (index >= 0) {
        own->disabled_abilities[index] = on ? 0 : ability;
    }
    return index >= 0;
}

bool ability_is_enabled(const simulation *sim, const sim_unit *unit, ability_id ability) {
    return !(unit->state & UNIT_OVERRIDDEN) ||
           index_among_disabled(record_of(sim, unit), ability) < 0;
}

void weapon_enable(simulation *sim, sim_unit *unit, uint32_t number, bool on) {
    unit_overrides *own = to_change(sim, unit);
    own->disabled_weapons = with_bits(own->disabled_weapons, 1U << number, !on);
}

bool weapon_is_enabled(const simulation *sim, const sim_unit *unit, uint32_t number) {
    return !(to_read(sim, unit)->disabled_weapons >> number & 1);
}

static fixed lift_now(const simulation *sim, const unit_overrides *own) {
    const uint32_t passed = sim->tick - own->lift_start;
    const int64_t way = (int64_t)own->lift - own->lift_from;
    return passed >= own->lift_ticks ? own->lift
                                     : (fixed)(own->lift_from + way * passed / own->lift_ticks);
}

void unit_set_height(simulation *sim, sim_unit *unit, fixed height, uint32_t ticks) {
    unit_overrides *own = to_change(sim, unit);
    own->lift_from = lift_now(sim, own);
    own->lift = saturate((int64_t)height - unit_type_of(sim, unit)->height);
    own->lift_start = sim->tick;
    own->lift_ticks = ticks;
}

fixed unit_height(const simulation *sim, const sim_unit *unit) {
    return saturated_sum(unit_type_of(sim, unit)->height, lift_now(sim, to_read(sim, unit)));
}

void unit_set_scale(simulation *sim, sim_unit *unit, const fixed scale[3]) {
    for (int axis = 0; axis < 3; axis++) {
        to_change(sim, unit)->growth[axis] = MAX_OF(scale[axis], 0) - FIXED_ONE;
    }
}

fixed unit_scale(const simulation *sim, const sim_unit *unit, int axis) {
    return FIXED_ONE + to_read(sim, unit)->growth[axis];
}

int32_t *unit_kills(const simulation *sim, const sim_unit *unit) {
    return &record_of(sim, unit)->kills;
}
