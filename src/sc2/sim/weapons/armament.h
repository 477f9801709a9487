/* What the files of the weapon system share: a type's weapons, and a unit's use of them. */
#ifndef SC2_SIM_WEAPONS_ARMAMENT_H
#define SC2_SIM_WEAPONS_ARMAMENT_H

#include "sc2/sim/behaviors.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "sc2/sim/upgrades.h"

enum {
    LONGEST = 4096 * FIXED_ONE /* time or distance; a few of them add up without overflow */
};

typedef enum allowed_movement {
    FIRES_STANDING,
    FIRES_SLOWING,
    FIRES_MOVING,
} allowed_movement;

/* Yaws are from the way the unit faces. */
typedef struct turret_rule {
    fixed start, arc, rate;
} turret_rule;

/* Distances are rim to rim, times are game seconds, and an arc is its whole width. */
typedef struct weapon_rule {
    upgradable range, period;
    fixed minimum_range, range_slop, scan_range;
    fixed damage_point, backswing, least_delay, most_delay;
    fixed arc, arc_slop;
    allowed_movement movement;
    bool is_linked;   /* it shares one cooldown with the unit's other linked weapons */
    bool needs_order; /* otherwise it also picks its own targets, whatever the unit is doing */
    bool has_turret;
    turret_rule turret;
    unit_filter targets, acquires;
    effect_id effect;
    gap_list gaps; /* met at each shot */
    const char *id;
} weapon_rule;

typedef struct armament {
    ARRAY(weapon_rule) weapons; /* those that are enabled */
    int32_t priority;           /* as a target */
    bool fires_unbidden;        /* some weapon needs no order */
} armament;

typedef struct weapon_state {
    fixed wait;     /* until the damage point if there is a victim, or else until it is ready */
    unit_id victim; /* of the swing that has begun */
    fixed yaw;      /* from the turret's start */
} weapon_state;

typedef struct gunner {
    unit_id target;
    unit_id passing_target; /* for the weapons that need no order */
    uint32_t is_busy;       /* a step has something to do */
    fixed backswing;
    fixed2 direction; /* in which it last aimed, kept so as not to work out its angle again */
    fixed bearing;
    weapon_state first_weapon;
} gunner;

typedef struct further_weapons {
    weapon_state states[LIMIT_UNIT_WEAPONS - 1];
} further_weapons;

bool armament_load(simulation *sim, uint32_t type, thaw_error *error);

static inline const armament *armament_of(const simulation *sim, const sim_unit *unit) {
    return TYPE_PART(sim, SYSTEM_WEAPONS, armament, unit->type);
}

static inline gunner *gunner_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_WEAPONS, gunner, unit);
}

static inline weapon_state *weapon_state_of(const simulation *sim, const sim_unit *unit,
                                            uint32_t number) {
    return number == 0 ? &gunner_of(sim, unit)->first_weapon
                       : &COLD_PART(sim, SYSTEM_WEAPONS, further_weapons, unit)->states[number - 1];
}

static inline bool can_use_weapons(const simulation *sim, const sim_unit *unit) {
    return !(unit->state & UNIT_INACTIVE) &&
           !(unit_stats_of(sim, unit)->conditions & (CONDITION_STUNNED | CONDITION_DISARMED));
}

/* With buffs and upgrades. */
fixed weapon_range(const simulation *sim, const sim_unit *unit, const weapon_rule *weapon);
/* Whether the target is between its least and its greatest range, each widened by `slop`. */
bool weapon_spans(const simulation *sim, const sim_unit *unit, const weapon_rule *weapon,
                  const sim_unit *target, fixed slop);
/* Whether its filters and its effect's validators pass. */
bool weapon_accepts(simulation *sim, const sim_unit *unit, const weapon_rule *weapon,
                    const sim_unit *target);
effect_context weapon_context(const simulation *sim, const sim_unit *unit, const sim_unit *target);

typedef enum look_kind {
    LOOK_IN_RANGE,
    LOOK_TO_CHASE,
    LOOK_IN_PASSING, /* in range of the weapons that need no order */
} look_kind;

/* The best enemy, or NULL. With a `present` target it looks only every few ticks. */
sim_unit *look_for_target(simulation *sim, const sim_unit *unit, look_kind kind,
                          const sim_unit *present);

#endif
