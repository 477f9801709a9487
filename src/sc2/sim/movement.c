#include "sc2/sim/movement.h"

#include <stdlib.h>

#include "nav/route.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

enum {
    /* About 500 paths, or the whole of a ladder map's corners ten times over. */
    ROUTER_STEPS_PER_TICK = 20000,
    PIVOT_ANGLE = DEGREES(45), /* with more than this still to turn, a unit turns on the spot */
    CLOSE_ENOUGH = FIXED_ONE / 64,
    TOUCHING = FIXED_ONE / 8,
    TARGET_DRIFT = FIXED_ONE, /* how far a target unit may move before the route is set again */
    PROGRESS = FIXED_ONE / 16,
    PACKING_PERCENT = 60, /* of the ground that a crowd's discs cover */
    /* A unit that gets no nearer stops: soon if it is nearly there, later if strangers bar its way.
     * Behind friends it waits, because their queue always moves. */
    NEARLY_THERE = 3 * FIXED_ONE,
    PATIENCE_NEARLY_THERE = 2 * TICKS_PER_SECOND,
    PATIENCE = 20 * TICKS_PER_SECOND,
};

/* Areas are sums of squared radii. */
typedef struct party {
    uint32_t serial;  /* from 1, and never used again */
    uint32_t members; /* that have not released it */
    uint32_t next_free;
    fixed area, arrived_area;
} party;

typedef struct party_pool {
    ARRAY(party) parties;
    uint32_t first_free, last_serial;
    uint32_t sizes; /* a bit for each size of body that has walked, and so needs the router ready */
    nav_body bodies[NAV_LARGEST_SIZE + 1];
} party_pool;

typedef struct journey {
    journey_goal goal;
    journey_status status;
    nav_route route;
    fixed2 target_seen; /* where a target unit stood when the route was set */
    fixed least_remaining;
    uint32_t stalled_ticks; /* since least_remaining last fell */
    uint32_t arrived_with;  /* the serial of the last party that it arrived with */
} journey;

static party_pool *pool_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_MOVEMENT, party_pool);
}

static journey *journey_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_MOVEMENT, journey, unit);
}

static party *party_of(const simulation *sim, const journey *trip) {
    return trip->goal.party == NO_PARTY ? NULL : &pool_of(sim)->parties.items[trip->goal.party];
}

static fixed area_with(fixed area, fixed radius) {
    return MIN_OF(area + fixed_mul(radius, radius), INT32_MAX / 2);
}

bool party_create(simulation *sim, unit_ids units, uint32_t *out, thaw_error *error) {
    party_pool *pool = pool_of(sim);
    party made = {.serial = ++pool->last_serial, .members = units.count};
    for (uint32_t i = 0; i < units.count; i++) {
        made.area =
            area_with(made.area, unit_agent(sim, sim_find_unit(sim, units.items[i]))->radius);
    }
    if (pool->first_free == END_OF_LIST) {
        *out = pool->parties.count;
        return ARRAY_PUSH(&sim->memory, &pool->parties, made) || fail_memory(error);
    }
    *out = pool->first_free;
    pool->first_free = pool->parties.items[*out].next_free;
    pool->parties.items[*out] = made;
    return true;
}

void party_release(simulation *sim, uint32_t number) {
    party_pool *pool = pool_of(sim);
    if (number != NO_PARTY && --pool->parties.items[number].members == 0) {
        pool->parties.items[number] = (party){.next_free = pool->first_free};
        pool->first_free = number;
    }
}

const char *movement_refusal(const simulation *sim, const sim_unit *unit) {
    const nav_agent *agent = unit_agent(sim, unit);
    if (agent->plane == NAV_INERT) {
        return "cannot move";
    }
    const bool stuck =
        agent->plane == NAV_GROUND && nav_in_wall(&sim->grid, agent->body, agent->position);
    return stuck ? "stands on blocked ground" : NULL;
}

journey_status movement_status(const simulation *sim, const sim_unit *unit) {
    return journey_of(sim, unit)->status;
}

static const nav_agent *target_agent(const simulation *sim, const journey *trip) {
    const sim_unit *target =
        trip->goal.target.kind == TARGET_UNIT ? sim_find_unit(sim, trip->goal.target.unit) : NULL;
    return target ? unit_agent(sim, target) : NULL;
}

/* The near side of the target, so that a unit does not walk round a structure to reach it. */
static fixed2 facing_rim(const nav_agent *target, fixed2 from) {
    const fixed2 outward = fixed2_sub(from, target->position);
    const fixed distance = fixed2_length(outward);
    return distance <= target->radius
               ? from
               : fixed2_add(target->position, fixed2_scale(outward, target->radius, distance));
}

static void end_journey(simulation *sim, sim_unit *unit, journey_status status) {
    journey *trip = journey_of(sim, unit);
    nav_agent *agent = unit_agent(sim, unit);
    unit->speed = status == JOURNEY_ARRIVED && trip->goal.passes ? unit->speed : 0;
    *trip = (journey){.status = status, .arrived_with = trip->arrived_with};
    agent->intent = (fixed2){0, 0};
    agent->remaining = NAV_AT_REST;
}

void movement_halt(simulation *sim, sim_unit *unit) {
    end_journey(sim, unit, JOURNEY_NONE);
}

void movement_stand_firm(simulation *sim, sim_unit *unit, bool firm) {
    unit_agent(sim, unit)->firm = firm;
}

void movement_go(simulation *sim, sim_unit *unit, const journey_goal *goal) {
    movement_stand_firm(sim, unit, false);
    const nav_agent *agent = unit_agent(sim, unit);
    if (agent->plane == NAV_INERT) {
        end_journey(sim, unit, JOURNEY_GAVE_UP);
        return;
    }
    journey *trip = journey_of(sim, unit);
    *trip = (journey){*goal, JOURNEY_UNDER_WAY, .least_remaining = INT32_MAX,
                      .arrived_with = trip->arrived_with};
    fixed2 end = trip->goal.target.point;
    const nav_agent *target = target_agent(sim, trip);
    if (target) {
        end = facing_rim(target, agent->position);
        trip->target_seen = target->position;
    }
    end = (fixed2){CLAMP(end.x, sim->playable_low.x, sim->playable_high.x),
                   CLAMP(end.y, sim->playable_low.y, sim->playable_high.y)};
    trip->route = nav_route_to(nav_clamp(&sim->grid, end));
    if (agent->plane == NAV_GROUND) {
        pool_of(sim)->sizes |= 1U << agent->body.size;
        pool_of(sim)->bodies[agent->body.size] = agent->body;
    }
}

/* A rate that the catalog leaves at zero sets no limit. */
static fixed per_tick(fixed rate) {
    return rate > 0 ? MAX_OF(rate / TICKS_PER_SECOND, 1) : INT32_MAX / 2;
}

fixed movement_turn(const simulation *sim, sim_unit *unit, fixed2 direction) {
    const unit_type *type = unit_type_of(sim, unit);
    const bool standing = unit->speed == 0 && type->stationary_turning_rate > 0;
    const fixed most = per_tick(standing ? type->stationary_turning_rate : type->turning_rate);
    const fixed wanted = angle_between(unit->facing, fixed2_angle(direction));
    const fixed turn = CLAMP(wanted, -most, most);
    unit->facing = angle_wrap(unit->facing + turn);
    return abs(wanted - turn);
}

static fixed next_speed(const sim_unit *unit, const unit_type *type, fixed remaining, bool passes) {
    const fixed speed = MIN_OF(unit->speed + per_tick(type->acceleration), type->speed);
    const int64_t can_stop_from = 2 * (int64_t)type->acceleration * remaining; /* squared */
    const bool brakes = !passes && type->acceleration > 0 && can_stop_from < fixed_square(speed);
    return brakes ? (fixed)integer_sqrt(can_stop_from) : speed;
}

static void follow_target(simulation *sim, sim_unit *unit) {
    const journey *trip = journey_of(sim, unit);
    const nav_agent *target = target_agent(sim, trip);
    if (!target && trip->goal.target.kind == TARGET_UNIT) {
        end_journey(sim, unit, JOURNEY_GAVE_UP);
    } else if (target && fixed2_distance_squared(target->position, trip->target_seen) >
                             fixed_square(TARGET_DRIFT)) {
        const journey_goal same = trip->goal;
        movement_go(sim, unit, &same);
    }
}

static void steer(simulation *sim, sim_unit *unit, nav_agent *agent) {
    journey *trip = journey_of(sim, unit);
    nav_route *route = &trip->route;
    agent->intent = (fixed2){0, 0};
    if (agent->plane == NAV_GROUND) {
        if (route->revision != sim->grid.revision) {
            trip->least_remaining = INT32_MAX; /* the way may now be longer */
        }
        if (nav_route_follow(route, &sim->router, agent->body, agent->position, agent->met_wall) !=
            NAV_FOUND) {
            unit->speed = 0;
            agent->remaining = NAV_AT_REST;
            return;
        }
    }
    const fixed2 next = agent->plane == NAV_AIR ? route->end : route->points[route->next];
    const fixed2 ahead = fixed2_sub(next, agent->position);
    const fixed distance = fixed2_length(ahead);
    agent->remaining = distance + route->beyond;
    if (distance == 0) {
        return;
    }
    const unit_type *type = unit_type_of(sim, unit);
    const bool pivots = movement_turn(sim, unit, ahead) > PIVOT_ANGLE;
    unit->speed = pivots ? 0 : next_speed(unit, type, agent->remaining, trip->goal.passes);
    const fixed stride = (unit->speed + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    agent->intent = stride >= distance ? ahead : fixed2_scale(ahead, stride, distance);
}

static bool touches_arrived_mate(const simulation *sim, const nav_agent *agent, uint32_t serial) {
    nav_nearby nearby =
        nav_crowd_near(&sim->crowd, agent->plane, agent->position, agent->radius + TOUCHING);
    for (uint32_t other; nav_nearby_next(&nearby, &other);) {
        if (journey_of(sim, &sim->units.items[other])->arrived_with == serial) {
            return true;
        }
    }
    return false;
}

static bool touches_standing_stranger(const simulation *sim, const nav_agent *agent) {
    nav_nearby nearby =
        nav_crowd_near(&sim->crowd, agent->plane, agent->position, agent->radius + TOUCHING);
    for (uint32_t other; nav_nearby_next(&nearby, &other);) {
        if (sim->units.items[other].owner != agent->team &&
            movement_status(sim, &sim->units.items[other]) != JOURNEY_UNDER_WAY) {
            return true;
        }
    }
    return false;
}

static fixed crowd_radius(fixed area) {
    return (fixed)integer_sqrt((uint64_t)area * FIXED_ONE * 100 / PACKING_PERCENT);
}

static bool has_arrived(const simulation *sim, const journey *trip, const nav_agent *agent) {
    const nav_agent *target = target_agent(sim, trip);
    const fixed within = trip->goal.within;
    const fixed2 centre = target ? target->position : trip->goal.target.point;
    const fixed reach =
        target ? agent->radius + target->radius + (within ? within : TOUCHING) : within;
    if (fixed2_distance_squared(agent->position, centre) <= fixed_square(reach) ||
        fixed2_distance_squared(agent->position, trip->route.end) <= fixed_square(CLOSE_ENOUGH)) {
        return true;
    }
    /* They cannot all stand on the one point. Each presses half way into those already there,
     * so the crowd grows round the point and not in front of it. At a way-point, near is enough. */
    const party *mates = party_of(sim, trip);
    const fixed spread = mates ? crowd_radius(mates->area) : agent->radius;
    if (agent->remaining > spread + NEARLY_THERE) {
        return false;
    }
    if (trip->goal.passes && spread > 2 * agent->radius && agent->remaining <= spread) {
        return true;
    }
    return trip->stalled_ticks >= PATIENCE_NEARLY_THERE ||
           (mates && agent->remaining <= crowd_radius(mates->arrived_area) / 2 + agent->radius &&
            touches_arrived_mate(sim, agent, mates->serial));
}

static void review(simulation *sim, sim_unit *unit, const nav_agent *agent) {
    journey *trip = journey_of(sim, unit);
    const fixed progress = MIN_OF(unit_type_of(sim, unit)->speed / 2, PROGRESS);
    if (agent->remaining < trip->least_remaining - progress || unit->speed == 0) {
        trip->least_remaining = MIN_OF(trip->least_remaining, agent->remaining);
        trip->stalled_ticks = 0;
    } else {
        trip->stalled_ticks++;
    }
    if (has_arrived(sim, trip, agent)) {
        party *mates = party_of(sim, trip);
        if (mates) {
            mates->arrived_area = area_with(mates->arrived_area, agent->radius);
            trip->arrived_with = mates->serial;
        }
        end_journey(sim, unit, JOURNEY_ARRIVED);
    } else if (trip->stalled_ticks >= PATIENCE && touches_standing_stranger(sim, agent)) {
        end_journey(sim, unit, JOURNEY_GAVE_UP);
    }
}

static bool start(simulation *sim, thaw_error *error) {
    (void)error;
    pool_of(sim)->first_free = END_OF_LIST;
    return true;
}

/* A size that first walks inside a tick waits for its route until the next one. */
static bool prepare(simulation *sim, thaw_error *error) {
    const party_pool *pool = pool_of(sim);
    for (uint32_t sizes = pool->sizes; sizes; sizes &= sizes - 1) {
        if (!nav_router_prepare(&sim->router, pool->bodies[__builtin_ctz(sizes)], error)) {
            return false;
        }
    }
    sim->router.steps = ROUTER_STEPS_PER_TICK;
    return true;
}

static void step(simulation *sim) {
    sim_unit *units = sim->units.items;
    nav_agent *agents = sim->crowd.agents.items;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        if (movement_status(sim, &units[i]) == JOURNEY_UNDER_WAY) {
            follow_target(sim, &units[i]);
        }
        if (movement_status(sim, &units[i]) == JOURNEY_UNDER_WAY) {
            steer(sim, &units[i], &agents[i]);
        }
    }
    nav_crowd_step(&sim->crowd);
    for (uint32_t i = 0; i < sim->units.count; i++) {
        if (agents[i].remaining != NAV_AT_REST) {
            review(sim, &units[i], &agents[i]);
        }
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    const party_pool *pool = pool_of(sim);
    const uint32_t counters[] = {pool->first_free, pool->last_serial};
    return HASH_ARRAY(hash_bytes(so_far, counters, sizeof counters), pool->parties);
}

const sim_system movement_system = {
    .world_size = sizeof(party_pool),
    .unit_size = sizeof(journey),
    .start = start,
    .prepare = prepare,
    .remove_unit = movement_halt,
    .step = step,
    .hash = hash,
};
