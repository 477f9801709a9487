/* What a weapon can hit, and which enemy a unit picks. */
#include "base/limits.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/search.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/weapons.h"
#include "sc2/sim/weapons/armament.h"

enum {
    TICKS_BETWEEN_LOOKS = 8
};

/* The earlier members count for more. */
typedef struct target_rank {
    int32_t priority;
    bool is_threat;
    int64_t distance; /* squared */
} target_rank;

fixed weapon_range(const simulation *sim, const sim_unit *unit, const weapon_rule *weapon) {
    const int64_t range =
        (int64_t)upgraded(sim, weapon->range, unit->owner) + unit_stats_of(sim, unit)->range_bonus;
    return (fixed)CLAMP(range, 0, LONGEST);
}

static bool is_between(const simulation *sim, const sim_unit *unit, const sim_unit *target,
                       fixed least, fixed most) {
    const nav_agent *own = unit_agent(sim, unit);
    const nav_agent *other = unit_agent(sim, target);
    const int64_t distance = fixed2_distance_squared(own->position, other->position);
    const fixed rims = own->radius + other->radius;
    return distance <= fixed_square(rims + most) &&
           (least <= 0 || distance >= fixed_square(rims + least));
}

bool weapon_spans(const simulation *sim, const sim_unit *unit, const weapon_rule *weapon,
                  const sim_unit *target, fixed slop) {
    return is_between(sim, unit, target, weapon->minimum_range - slop,
                      weapon_range(sim, unit, weapon) + slop);
}

effect_context weapon_context(const simulation *sim, const sim_unit *unit, const sim_unit *target) {
    return effect_context_of(sim, unit, (order_target){.kind = TARGET_UNIT, .unit = target->id});
}

bool weapon_accepts(simulation *sim, const sim_unit *unit, const weapon_rule *weapon,
                    const sim_unit *target) {
    if (target == unit || (target->state & (UNIT_ABSENT | UNIT_UNTARGETABLE)) ||
        (unit->state & UNIT_OVERRIDDEN &&
         !weapon_is_enabled(sim, unit,
                            (uint32_t)(weapon - armament_of(sim, unit)->weapons.items))) ||
        !filter_passes(sim, weapon->targets, unit->owner, unit, target)) {
        return false;
    }
    const effect_context context = weapon_context(sim, unit, target);
    return effect_allows(sim, weapon->effect, &context);
}

bool unit_is_armed(const simulation *sim, const sim_unit *unit) {
    return armament_of(sim, unit)->weapons.count > 0;
}

bool weapon_can_hit(simulation *sim, const sim_unit *unit, const sim_unit *target, fixed *range) {
    const armament *arms = armament_of(sim, unit);
    fixed longest = -1;
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        const fixed own = weapon_range(sim, unit, &arms->weapons.items[i]);
        if (own > longest && weapon_accepts(sim, unit, &arms->weapons.items[i], target)) {
            longest = own;
        }
    }
    if (range) {
        *range = MAX_OF(longest, 0);
    }
    return longest >= 0;
}

bool weapon_reaches(simulation *sim, const sim_unit *unit, const sim_unit *target) {
    const armament *arms = armament_of(sim, unit);
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        const weapon_rule *weapon = &arms->weapons.items[i];
        if (weapon_spans(sim, unit, weapon, target, 0) &&
            weapon_accepts(sim, unit, weapon, target)) {
            return true;
        }
    }
    return false;
}

static fixed look_range(const simulation *sim, const sim_unit *unit, const weapon_rule *weapon,
                        look_kind kind) {
    const fixed range = weapon_range(sim, unit, weapon);
    return kind == LOOK_TO_CHASE ? MAX_OF(range, weapon->scan_range) : range;
}

static bool would_pick(simulation *sim, const sim_unit *unit, look_kind kind,
                       const sim_unit *enemy) {
    const armament *arms = armament_of(sim, unit);
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        const weapon_rule *weapon = &arms->weapons.items[i];
        if ((kind != LOOK_IN_PASSING || !weapon->needs_order) &&
            is_between(sim, unit, enemy, weapon->minimum_range,
                       look_range(sim, unit, weapon, kind)) &&
            filter_passes(sim, weapon->acquires, unit->owner, unit, enemy) &&
            weapon_accepts(sim, unit, weapon, enemy)) {
            return player_sees_unit(sim, unit->owner, enemy);
        }
    }
    return false;
}

/* A worker is one only while it fights. */
static bool is_threat_to(const simulation *sim, const sim_unit *unit, const sim_unit *enemy) {
    if ((unit_type_of(sim, enemy)->flags & UNIT_FLAG_WORKER) && !gunner_of(sim, enemy)->target) {
        return false;
    }
    const armament *arms = armament_of(sim, enemy);
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        if (filter_passes(sim, arms->weapons.items[i].targets, enemy->owner, enemy, unit)) {
            return true;
        }
    }
    return false;
}

static bool outranks(target_rank one, target_rank other) {
    if (one.priority != other.priority) {
        return one.priority > other.priority;
    }
    return one.is_threat != other.is_threat ? one.is_threat : one.distance < other.distance;
}

static fixed look_radius(const simulation *sim, const sim_unit *unit, look_kind kind) {
    const armament *arms = armament_of(sim, unit);
    fixed longest = 0;
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        const fixed own = look_range(sim, unit, &arms->weapons.items[i], kind);
        longest = MAX_OF(longest, own);
    }
    return longest + unit_agent(sim, unit)->radius;
}

sim_unit *look_for_target(simulation *sim, const sim_unit *unit, look_kind kind,
                          const sim_unit *present) {
    if (!unit_is_armed(sim, unit) || (present && (sim->tick + unit->id) % TICKS_BETWEEN_LOOKS) ||
        !can_use_weapons(sim, unit)) {
        return NULL;
    }
    const fixed2 here = unit_position(sim, unit);
    unit_search search =
        search_around(sim, here, look_radius(sim, unit, kind), player_enemies(sim, unit->owner));
    sim_unit *best = NULL;
    target_rank best_rank = {INT32_MIN, false, INT64_MAX};
    uint32_t weighed = 0;
    for (sim_unit *enemy; weighed++ < LIMIT_WEIGHED_TARGETS && (enemy = search_next(&search));) {
        /* One that it is already hitting is not given up for one that is merely nearer. */
        const bool is_kept = enemy == present && weapon_reaches(sim, unit, enemy);
        target_rank rank = {armament_of(sim, enemy)->priority, true,
                            is_kept ? -1
                                    : fixed2_distance_squared(here, unit_position(sim, enemy))};
        if (!outranks(rank, best_rank)) {
            continue; /* even as a threat, so most are spared the dearer tests */
        }
        rank.is_threat = is_threat_to(sim, unit, enemy);
        if (outranks(rank, best_rank) && would_pick(sim, unit, kind, enemy)) {
            best = enemy;
            best_rank = rank;
        }
    }
    return best;
}

sim_unit *weapon_acquire(simulation *sim, const sim_unit *unit, bool may_chase) {
    return look_for_target(sim, unit, may_chase ? LOOK_TO_CHASE : LOOK_IN_RANGE,
                           sim_find_unit(sim, gunner_of(sim, unit)->target));
}
