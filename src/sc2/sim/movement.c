#include "sc2/sim/movement.h"

#include <stdlib.h>

#include "base/prefetch.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/creep.h"
#include "sc2/sim/movement/journey.h"

enum {
    /* About 500 paths, or the whole of a ladder map's corners ten times over. */
    ROUTER_STEPS_PER_TICK = 20000,
    PIVOT_ANGLE = DEGREES(45), /* with more than this still to turn, a unit turns on the spot */
    TARGET_DRIFT = FIXED_ONE,  /* how far a target unit may move before the route is set again */
    LOOK_AHEAD_TICKS = 4,      /* between looks past the next bend */
    FACING_SLOPE = 64,         /* it does not turn for less than one in so many: about a degree */
    LANE_TURN = FIXED_ONE * 3 / 2, /* how near it comes to a bend in its lane */
    JOURNEYS_AHEAD = 12,
    FASTEST = 1024 * FIXED_ONE,
    AWAITING_ROUTE = NAV_AT_REST - 1, /* as `remaining`: it stays awake, and gives way to all */
};

const char *movement_refusal(const simulation *sim, const sim_unit *unit) {
    const nav_agent *agent = unit_agent(sim, unit);
    if (agent->plane == NAV_INERT) {
        return "cannot move";
    }
    const bool stuck =
        agent->plane == NAV_GROUND && nav_in_wall(&sim->grid, agent->body, agent->position);
    return stuck ? "stands on blocked ground" : NULL;
}

static journey_status *status_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_MOVEMENT, journey_status, unit);
}

journey_status movement_status(const simulation *sim, const sim_unit *unit) {
    return *status_of(sim, unit);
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
    *status_of(sim, unit) = status;
    *trip = (journey){.arrived_with = trip->arrived_with, .place = trip->place};
    agent->intent = (fixed2){0, 0};
    agent->remaining = NAV_AT_REST;
}

void movement_halt(simulation *sim, sim_unit *unit) {
    end_journey(sim, unit, JOURNEY_NONE);
}

void movement_stand_firm(simulation *sim, sim_unit *unit, bool firm) {
    nav_agent *agent = unit_agent(sim, unit);
    if (agent->firm && !firm) { /* it may have an overlap to work off */
        nav_crowd_wake(&sim->crowd, unit_slot(sim, unit));
    }
    agent->firm = firm;
}

void movement_go(simulation *sim, sim_unit *unit, const journey_goal *goal) {
    movement_stand_firm(sim, unit, false);
    const nav_agent *agent = unit_agent(sim, unit);
    if (agent->plane == NAV_INERT) {
        end_journey(sim, unit, JOURNEY_GAVE_UP);
        return;
    }
    journey *trip = journey_of(sim, unit);
    *status_of(sim, unit) = JOURNEY_UNDER_WAY;
    *trip = (journey){*goal, .least_remaining = INT32_MAX, .arrived_with = trip->arrived_with,
                      .place = trip->place};
    nav_crowd_wake(&sim->crowd, unit_slot(sim, unit));
    take_place_in_formation(sim, agent, trip);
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

static fixed next_speed(const simulation *sim, const sim_unit *unit, fixed remaining, bool passes) {
    const unit_type *type = unit_type_of(sim, unit);
    const fixed wanted = creep_speed(sim, unit, unit_stats_of(sim, unit)->speed);
    const fixed top = CLAMP(wanted, 0, FASTEST);
    const fixed speed = MIN_OF(unit->speed + per_tick(type->acceleration), top);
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

/* Whether it walks on without a look past the bend. In a lane it must not turn at the first sight
 * of the next bend, or it would graze the corner after all. */
static bool keeps_course(const simulation *sim, const sim_unit *unit, const nav_agent *agent,
                         const journey *trip) {
    const nav_route *route = &trip->route;
    if (route->count == 0 || agent->met_wall) {
        return false;
    }
    const int64_t to_bend = fixed2_distance_squared(agent->position, route->points[route->next]);
    if (trip->in_lane && trip->stalled_ticks < LOOK_AHEAD_TICKS &&
        to_bend > fixed_square(LANE_TURN)) {
        return true;
    }
    return (sim->tick + unit->id) % LOOK_AHEAD_TICKS != 0 &&
           to_bend > fixed_square(unit->speed / TICKS_PER_SECOND);
}

/* False while there is no way to go. */
static bool follow_route(simulation *sim, const sim_unit *unit, const nav_agent *agent,
                         journey *trip) {
    nav_route *route = &trip->route;
    if (route->revision != sim->grid.revision) {
        trip->least_remaining = INT32_MAX; /* the way may now be longer */
    } else if (keeps_course(sim, unit, agent, trip)) {
        return true;
    }
    if (nav_route_follow(route, &sim->router, agent->body, agent->position, agent->met_wall) !=
        NAV_FOUND) {
        return false;
    }
    const party *mates = party_of(sim, trip);
    if (mates && mates->extent > 0 && !fixed2_equal(route->points[route->next], trip->lane_point)) {
        trip->in_lane = nav_take_lane(route, &sim->grid, agent->body, agent->position,
                                      lane_in_party(mates, trip));
        trip->least_remaining = trip->in_lane ? INT32_MAX : trip->least_remaining;
        trip->lane_point = route->points[route->next];
    }
    return true;
}

/* Returns the degrees that are left. On a straight leg it spares the arc tangent. */
static fixed turn_ahead(const simulation *sim, sim_unit *unit, journey *trip, fixed2 ahead) {
    if (unit->facing == trip->faced_angle &&
        llabs(fixed2_cross(trip->faced, ahead)) < fixed2_dot(trip->faced, ahead) / FACING_SLOPE) {
        return 0;
    }
    const fixed left = movement_turn(sim, unit, ahead);
    trip->faced = left == 0 ? ahead : (fixed2){0, 0};
    trip->faced_angle = unit->facing;
    return left;
}

/* A flyer that stops short of a point, as to unload, brakes for where it will stop. */
static fixed braking_room(const nav_agent *agent, const journey_goal *goal) {
    const bool stops_short =
        agent->plane == NAV_AIR && goal->target.kind == TARGET_POINT && goal->within > 0;
    return stops_short ? MAX_OF(agent->remaining - goal->within, FIXED_ONE / 256)
                       : agent->remaining;
}

static void steer(simulation *sim, sim_unit *unit, nav_agent *agent, journey *trip) {
    const nav_route *route = &trip->route;
    if (agent->plane == NAV_GROUND && !follow_route(sim, unit, agent, trip)) {
        unit->speed = 0;
        agent->remaining = AWAITING_ROUTE;
        return;
    }
    const fixed2 next = agent->plane == NAV_AIR ? route->end : route->points[route->next];
    const fixed2 ahead = fixed2_sub(next, agent->position);
    const fixed distance = fixed2_length(ahead);
    agent->remaining = distance + route->beyond;
    if (distance == 0) {
        return;
    }
    const bool pivots = turn_ahead(sim, unit, trip, ahead) > PIVOT_ANGLE;
    unit->speed =
        pivots ? 0 : next_speed(sim, unit, braking_room(agent, &trip->goal), trip->goal.passes);
    const fixed stride = (unit->speed + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    agent->intent = stride >= distance ? ahead : fixed2_scale(ahead, stride, distance);
}

/* A unit that is held keeps its journey, and goes on when it is let go. */
static bool is_held(const simulation *sim, const sim_unit *unit) {
    return (unit->state & (UNIT_INACTIVE | UNIT_CHANGING)) ||
           (unit_stats_of(sim, unit)->conditions & (CONDITION_STUNNED | CONDITION_ROOTED));
}

static void set_intent(simulation *sim, sim_unit *unit, nav_agent *agent) {
    journey *trip = journey_of(sim, unit);
    agent->intent = (fixed2){0, 0};
    /* An absent unit is woken when it comes back. */
    agent->pinned = agent->plane != NAV_INERT && is_held(sim, unit);
    if (agent->pinned || agent->plane == NAV_INERT) {
        unit->speed = 0;
        agent->remaining = NAV_AT_REST;
        return;
    }
    if (movement_status(sim, unit) == JOURNEY_UNDER_WAY && trip->goal.target.kind == TARGET_UNIT) {
        follow_target(sim, unit);
    }
    if (movement_status(sim, unit) == JOURNEY_UNDER_WAY) {
        steer(sim, unit, agent, trip);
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

/* Those under way are scattered, so the processor cannot foresee which journeys will be read. This
 * fetches that of the next unit awake from `slot` on, and returns the slot to go on from. */
static inline uint32_t fetch_journey(const simulation *sim, uint32_t slot) {
    slot = nav_next_awake(&sim->crowd, slot);
    if (slot == NAV_NO_AGENT) {
        return slot;
    }
    prefetch(journey_of(sim, &sim->units.items[slot]), sizeof(journey));
    return slot + 1;
}

static inline uint32_t fetch_first_journeys(const simulation *sim) {
    uint32_t slot = 0;
    for (int i = 0; i < JOURNEYS_AHEAD; i++) {
        slot = fetch_journey(sim, slot);
    }
    return slot;
}

static void step(simulation *sim) {
    sim_unit *units = sim->units.items;
    nav_agent *agents = sim->crowd.agents.items;
    uint32_t ahead = fetch_first_journeys(sim);
    FOR_EACH_AWAKE(i, &sim->crowd) {
        ahead = fetch_journey(sim, ahead);
        set_intent(sim, &units[i], &agents[i]);
    }
    nav_crowd_step(&sim->crowd);
    ahead = fetch_first_journeys(sim);
    FOR_EACH_AWAKE(i, &sim->crowd) {
        ahead = fetch_journey(sim, ahead);
        if (agents[i].remaining < AWAITING_ROUTE) {
            const journey_status status =
                review_journey(sim, &units[i], journey_of(sim, &units[i]));
            if (status != JOURNEY_UNDER_WAY) {
                end_journey(sim, &units[i], status);
            }
        }
    }
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    const party_pool *pool = pool_of(sim);
    const uint32_t counters[] = {pool->first_free, pool->last_serial};
    return HASH_ARRAY(hash_bytes(so_far, counters, sizeof counters), pool->parties);
}

static void relocate_world(simulation *sim, arena *memory) {
    RELOCATE_ARRAY(memory, pool_of(sim)->parties);
}

const sim_system movement_system = {
    .world_size = sizeof(party_pool),
    .unit_size = sizeof(journey_status),
    .cold_size = sizeof(journey),
    .start = start,
    .prepare = prepare,
    .remove_unit = movement_halt,
    .step = step,
    .hash = hash,
    .relocate = relocate_world,
};
