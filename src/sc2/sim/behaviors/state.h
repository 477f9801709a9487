/* What the files of the behaviour system share: its rules, and what each unit holds. */
#ifndef SC2_SIM_BEHAVIORS_STATE_H
#define SC2_SIM_BEHAVIORS_STATE_H

#include "sc2/sim/behaviors.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"

/* Further bits of a buff's conditions, which take something away. */
enum {
    SUPPRESSES_CLOAK = 1 << 28,
    SUPPRESSES_REGENERATION = 1 << 29 /* of life; the next two bits are shields' and energy's */
};

typedef struct modification {
    upgradable speed_bonus, speed_multiplier, speed_minimum, speed_maximum;
    upgradable attack_speed, range, sight_bonus, detection;
    upgradable life_armor, life_armor_multiplier, shield_armor, shield_armor_multiplier;
    upgradable vital_max[VITAL_COUNT], regeneration[VITAL_COUNT];
    fixed dealt_scaled[DAMAGE_KIND_COUNT], dealt_fraction[DAMAGE_KIND_COUNT];
    fixed dealt_unscaled[DAMAGE_KIND_COUNT], taken_fraction[DAMAGE_KIND_COUNT];
    uint32_t conditions;
} modification;

typedef struct damage_response {
    fixed chance, minimum, amount, fraction, clamp_minimum, clamp_maximum;
    fixed cooldown, limit; /* the limit is on all the damage that it changes; 0 for none */
    uint32_t kinds;        /* a bit for each damage_kind */
    bool is_attackers, is_for_fatal, lifts_minimum, ends_when_exhausted;
    text_list required_effects, excluded_effects;
    unit_filter filter;
    effect_id handled, exhausted;
} damage_response;

typedef struct behavior_rule {
    upgradable duration, period;
    int32_t period_count, max_stacks;
    bool refreshes_stacks, ages_while_disabled;
    bool is_inert; /* it only counts: its class or its Requirements are not implemented */
    effect_id initial, refresh, periodic, expire, final, death;
    fixed death_chance;
    validator_list disable_validators, remove_validators;
    modification changes;
    damage_response response;
    gap_list gaps;
} behavior_rule;

typedef enum held_flag {
    HELD_DISABLED = 1 << 0,
    HELD_TIMED = 1 << 1,
    HELD_UNSTARTED = 1 << 2, /* a unit's own, whose initial effect waits for a tick */
} held_flag;

/* Stacks of one behaviour that end together. */
typedef struct held_behavior {
    behavior_id behavior; /* 0 in a free place */
    uint32_t stacks, flags;
    uint32_t player;
    unit_id caster;
    uint32_t aged_until; /* the last tick that is accounted for */
    fixed remaining, since_period;
    int32_t periods;
    uint32_t responds_at; /* the tick at which its damage response has cooled */
    fixed modified;       /* how much of that response's limit is spent */
} held_behavior;

typedef struct behavior_unit {
    uint32_t used; /* places from here on are free. Behaviours never move, as effects add more */
    held_behavior held[LIMIT_UNIT_BEHAVIORS];
} behavior_unit;

typedef struct behavior_type {
    upgradable speed, sight, life_armor, shield_armor;
    upgradable vital_max[VITAL_COUNT], regeneration[VITAL_COUNT];
    uint32_t conditions;
    ARRAY(behavior_id) own;
    gap_list gaps; /* met as each unit is made */
} behavior_type;

typedef struct behavior_world {
    text_table ids;
    ARRAY(behavior_rule *) rules; /* as `ids` */
    uint32_t loaded;
    bool is_loading;
    uint32_t holders;  /* units with any behaviour */
    uint32_t revision; /* of the upgrades, as the units' stats have them */
    uint32_t depth;    /* of effects that behaviours have set off */
    uint32_t full_gap, depth_gap;
} behavior_world;

static inline behavior_world *behavior_world_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_BEHAVIORS, behavior_world);
}

static inline behavior_unit *behaviors_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_BEHAVIORS, behavior_unit, unit);
}

static inline bool has_behaviors(const simulation *sim, const sim_unit *unit) {
    return unit_stats_of(sim, unit)->has_behaviors;
}

static inline const behavior_rule *behavior_rule_of(const simulation *sim, behavior_id behavior) {
    return behavior_world_of(sim)->rules.items[behavior - 1];
}

/* NULL for a free place and for a disabled behaviour. */
static inline const behavior_rule *rule_in_force(const simulation *sim, const held_behavior *held) {
    return held->behavior && !(held->flags & HELD_DISABLED) ? behavior_rule_of(sim, held->behavior)
                                                            : NULL;
}

bool behavior_add_type(simulation *sim, uint32_t number, thaw_error *error);
/* Works out the unit's stats again. */
void behavior_fold(simulation *sim, sim_unit *unit);
/* As effect_run, but it stops a chain of behaviours that set each other off. */
void behavior_run(simulation *sim, effect_id effect, const effect_context *context);

#endif
