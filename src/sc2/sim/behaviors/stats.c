/* Folds a unit's type, its owner's upgrades and its buffs into its stats. */
#include "sc2/sim/behaviors/state.h"

#include "sc2/sim/overrides.h"
#include "sc2/sim/saturate.h"

/* Bonuses add up first, whatever the order of the buffs; these apply afterwards. */
typedef struct totals {
    unit_stats stats;
    vital_stats vitals;
    fixed speed_multiplier, life_armor_multiplier, shield_armor_multiplier;
    fixed speed_minimum, speed_maximum;
} totals;

const sim_system stats_system = {.unit_size = sizeof(unit_stats), .cold_size = sizeof(vital_stats)};

static unit_stats bare_stats(const simulation *sim, const sim_unit *unit) {
    const behavior_type *type = TYPE_PART(sim, SYSTEM_BEHAVIORS, behavior_type, unit->type);
    return (unit_stats){.speed = upgraded(sim, type->speed, unit->owner),
                        .sight = upgraded(sim, type->sight, unit->owner),
                        .attack_speed = FIXED_ONE,
                        .conditions = type->conditions |
                                      (unit->state & UNIT_CHANGING ? CONDITION_DISARMED : 0),
                        .life_armor = upgraded(sim, type->life_armor, unit->owner),
                        .shield_armor = upgraded(sim, type->shield_armor, unit->owner)};
}

static vital_stats bare_vitals(const simulation *sim, const sim_unit *unit) {
    const behavior_type *type = TYPE_PART(sim, SYSTEM_BEHAVIORS, behavior_type, unit->type);
    vital_stats vitals = {0};
    for (int i = 0; i < VITAL_COUNT; i++) {
        vitals.vital_max[i] = upgraded(sim, type->vital_max[i], unit->owner);
        vitals.regeneration[i] = upgraded(sim, type->regeneration[i], unit->owner);
    }
    return vitals;
}

static void add(fixed *total, fixed amount) {
    *total = saturated_sum(*total, amount);
}

static void multiply(fixed *total, fixed factor) {
    *total = saturated_product(*total, factor);
}

static void add_stack(const simulation *sim, const modification *by, uint32_t player, totals *sum) {
    unit_stats *stats = &sum->stats;
    add(&stats->speed, upgraded(sim, by->speed_bonus, player));
    add(&stats->sight, upgraded(sim, by->sight_bonus, player));
    stats->detection = MAX_OF(stats->detection, upgraded(sim, by->detection, player));
    add(&stats->range_bonus, upgraded(sim, by->range, player));
    add(&stats->life_armor, upgraded(sim, by->life_armor, player));
    add(&stats->shield_armor, upgraded(sim, by->shield_armor, player));
    for (int i = 0; i < VITAL_COUNT; i++) {
        add(&sum->vitals.vital_max[i], upgraded(sim, by->vital_max[i], player));
        add(&sum->vitals.buff_regeneration[i], upgraded(sim, by->regeneration[i], player));
    }
    multiply(&stats->attack_speed, upgraded(sim, by->attack_speed, player));
    multiply(&sum->speed_multiplier, upgraded(sim, by->speed_multiplier, player));
    multiply(&sum->life_armor_multiplier, upgraded(sim, by->life_armor_multiplier, player));
    multiply(&sum->shield_armor_multiplier, upgraded(sim, by->shield_armor_multiplier, player));
    const fixed least = upgraded(sim, by->speed_minimum, player);
    const fixed most = upgraded(sim, by->speed_maximum, player);
    sum->speed_minimum = MAX_OF(sum->speed_minimum, least);
    sum->speed_maximum = most > 0 ? MIN_OF(sum->speed_maximum, most) : sum->speed_maximum;
    const uint32_t shared = by->conditions & CONDITION_SEEN_THROUGH;
    stats->conditions |= (by->conditions & ~shared) | shared << player;
}

static unit_stats finish(totals sum, vital_stats *vitals) {
    *vitals = sum.vitals;
    unit_stats stats = sum.stats;
    multiply(&stats.speed, sum.speed_multiplier);
    multiply(&stats.life_armor, sum.life_armor_multiplier);
    multiply(&stats.shield_armor, sum.shield_armor_multiplier);
    stats.speed = CLAMP(stats.speed, sum.speed_minimum, sum.speed_maximum);
    stats.sight = MAX_OF(stats.sight, 0);
    stats.attack_speed = MAX_OF(stats.attack_speed, 1);
    for (int i = 0; i < VITAL_COUNT; i++) {
        vitals->vital_max[i] = MAX_OF(vitals->vital_max[i], 0);
        if (stats.conditions & (uint32_t)SUPPRESSES_REGENERATION << i) {
            vitals->regeneration[i] = 0;
        }
        stats.regenerating |= (uint32_t)(vitals->regeneration[i] || vitals->buff_regeneration[i])
                              << i;
    }
    if (stats.conditions & SUPPRESSES_CLOAK) {
        stats.conditions &= ~(uint32_t)CONDITION_CLOAKED;
    }
    stats.conditions &= SUPPRESSES_CLOAK - 1;
    return stats;
}

void behavior_fold(simulation *sim, sim_unit *unit) {
    behavior_unit *part = behaviors_of(sim, unit);
    totals sum = {.stats = bare_stats(sim, unit),
                  .vitals = bare_vitals(sim, unit),
                  .speed_multiplier = FIXED_ONE,
                  .life_armor_multiplier = FIXED_ONE,
                  .shield_armor_multiplier = FIXED_ONE,
                  .speed_maximum = fixed_from_int(LIMIT_UNIT_SPEED)};
    overrides_apply(sim, unit, &sum.stats, &sum.vitals);
    for (const held_behavior *held = part->held; held < part->held + part->used; held++) {
        const behavior_rule *rule = rule_in_force(sim, held);
        for (uint32_t stack = 0; rule && stack < held->stacks; stack++) {
            add_stack(sim, &rule->changes, held->player, &sum);
        }
    }
    unit_stats *stats = UNIT_PART(sim, SYSTEM_STATS, unit_stats, unit);
    vital_stats *vitals = COLD_PART(sim, SYSTEM_STATS, vital_stats, unit);
    const vital_stats before = *vitals;
    *stats = finish(sum, vitals);
    stats->has_behaviors = part->used > 0;
    /* A higher maximum comes filled; a lower one only cuts off what is above it. */
    for (vital which = 0; which < VITAL_COUNT; which++) {
        const fixed growth = vitals->vital_max[which] - before.vital_max[which];
        if (growth) {
            vital_change(sim, unit, which, MAX_OF(growth, 0));
        }
    }
}
