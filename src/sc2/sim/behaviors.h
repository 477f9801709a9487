/* Buffs: timed or lasting changes to a unit. */
#ifndef SC2_SIM_BEHAVIORS_H
#define SC2_SIM_BEHAVIORS_H

#include "sc2/sim/system.h"
#include "sc2/sim/vitals.h"

typedef uint32_t behavior_id; /* from 1 */

/* Between ticks, as effect_load. */
bool behavior_load(simulation *sim, const char *id, behavior_id *out, thaw_error *error);

/* A `duration` of 0 takes the behaviour's own. */
void behavior_apply(simulation *sim, sim_unit *unit, behavior_id behavior,
                    const effect_context *context, fixed duration);
/* A `count` of 0 removes every stack. */
void behavior_remove(simulation *sim, sim_unit *unit, behavior_id behavior, uint32_t count);
uint32_t behavior_count(const simulation *sim, const sim_unit *unit, behavior_id behavior);
/* Those of one caster. Stacks that have been joined count as everybody's. */
uint32_t behavior_count_from(const simulation *sim, const sim_unit *unit, behavior_id behavior,
                             unit_id caster);

/* Every stack ends after that time. With a negative one, none ever does. */
void behavior_set_remaining(simulation *sim, sim_unit *unit, behavior_id behavior, fixed seconds);

typedef struct behavior_status {
    uint32_t stacks;
    fixed remaining; /* of the stack that ends last; 0 if none ends */
    bool is_enabled;
} behavior_status;

behavior_status behavior_status_of(const simulation *sim, const sim_unit *unit,
                                   behavior_id behavior);
/* Of the different ones that the unit has, from 0; NULL past the last. */
const char *behavior_name_at(const simulation *sim, const sim_unit *unit, uint32_t nth);

/* After it has begun or ceased to be UNIT_CHANGING, or has been of `old_type` until now. */
void behaviors_refresh(simulation *sim, sim_unit *unit, uint32_t old_type);

typedef struct behavior_report {
    const char *id;
    uint32_t stacks;
    bool is_enabled;
    bool is_own;     /* every unit of its type has it */
    fixed life_left; /* the share of its time that is left, if its expiry has an effect; or 0 */
} behavior_report;

/* Lists all that the unit has; stacks that end apart are listed apart. */
void behaviors_report(const simulation *sim, const sim_unit *unit,
                      void (*take)(void *context, const behavior_report *report), void *context);

typedef enum unit_condition {
    CONDITION_STUNNED = 1 << 0,
    CONDITION_ROOTED = 1 << 1,
    CONDITION_DISARMED = 1 << 2,
    CONDITION_SILENCED = 1 << 3, /* its abilities are disabled */
    CONDITION_INVULNERABLE = 1 << 4,
    CONDITION_CLOAKED = 1 << 5,
    CONDITION_IN_STASIS = 1 << 6,
    CONDITION_UNCOMMANDABLE = 1 << 7, /* by players; scripts can still order it */
    CONDITION_SEEN_THROUGH = 1 << 8,  /* by player 0; the next bits are the other players' */
} unit_condition;

/* A unit's figures with its buffs and its owner's upgrades applied. Kept up to date, not worked
 * out. */
typedef struct unit_stats {
    fixed speed, sight;
    fixed detection;    /* how far it finds cloaked and buried units */
    fixed attack_speed; /* 1 is the weapon's own */
    fixed range_bonus;
    uint32_t conditions;    /* unit_condition */
    uint32_t has_behaviors; /* if not, their large record need not be read */
    uint32_t regenerating;  /* a bit for each vital whose rates are not both 0 */
    fixed life_armor, shield_armor;
} unit_stats;

/* The rest of them, which fewer systems read. */
typedef struct vital_stats {
    fixed vital_max[VITAL_COUNT];
    fixed regeneration[VITAL_COUNT];      /* in a second, once its delay has passed */
    fixed buff_regeneration[VITAL_COUNT]; /* in a second, at all times */
} vital_stats;

static inline const vital_stats *vital_stats_of(const simulation *sim, const sim_unit *unit) {
    return COLD_PART(sim, SYSTEM_STATS, vital_stats, unit);
}

static inline const unit_stats *unit_stats_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_STATS, unit_stats, unit);
}

/* A hit on its way from the attacker to the victim's armour. */
typedef struct damage_hit {
    const char *effect;
    damage_kind kind;
    fixed amount, minimum;
} damage_hit;

/* The attacker's buffs strengthen the hit. */
void behaviors_deal(const simulation *sim, const sim_unit *attacker, damage_hit *hit);
/* The buffs of both, where the attacker may be NULL, respond to it. That may run effects. */
void behaviors_respond(simulation *sim, sim_unit *attacker, sim_unit *victim, damage_hit *hit);

#endif
