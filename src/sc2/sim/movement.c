#include "sc2/sim/movement.h"

#include <stdlib.h>

#include "sc2/sim/orders.h"
#include "sc2/sim/units.h"

enum {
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

static const nav_agent *target_agent(const simulation *sim, const sim_party *party) {
    const sim_unit *target =
        party->target.kind == TARGET_UNIT ? sim_find_unit(sim, party->target.unit) : NULL;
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

void sim_start_journey(simulation *sim, sim_unit *unit) {
    nav_agent *agent = unit_agent(sim, unit);
    const sim_party *party = unit_party(sim, unit);
    unit->journey = (sim_journey){.least_remaining = INT32_MAX};
    if (!party) {
        unit->speed = 0;
        agent->intent = (fixed2){0, 0};
        agent->remaining = NAV_AT_REST;
        return;
    }
    fixed2 goal = party->target.point;
    const nav_agent *target = target_agent(sim, party);
    if (target) {
        goal = facing_rim(target, agent->position);
        unit->journey.target_seen = target->position;
    }
    goal = (fixed2){CLAMP(goal.x, sim->playable_low.x, sim->playable_high.x),
                    CLAMP(goal.y, sim->playable_low.y, sim->playable_high.y)};
    unit->journey.route = nav_route_to(nav_clamp(&sim->grid, goal));
}

/* A rate that the catalog leaves at zero sets no limit. */
static fixed per_tick(fixed rate) {
    return rate > 0 ? MAX_OF(rate / TICKS_PER_SECOND, 1) : INT32_MAX / 2;
}

/* Returns how far there is still to turn. */
static fixed turn_toward(sim_unit *unit, const unit_type *type, fixed2 direction) {
    const bool standing = unit->speed == 0 && type->stationary_turning_rate > 0;
    const fixed most = per_tick(standing ? type->stationary_turning_rate : type->turning_rate);
    const fixed wanted = angle_between(unit->facing, fixed2_angle(direction));
    const fixed turn = CLAMP(wanted, -most, most);
    unit->facing = angle_wrap(unit->facing + turn);
    return abs(wanted - turn);
}

static fixed next_speed(const sim_unit *unit, const unit_type *type, fixed remaining) {
    const fixed speed = MIN_OF(unit->speed + per_tick(type->acceleration), type->speed);
    const int64_t can_stop_from = 2 * (int64_t)type->acceleration * remaining; /* squared */
    const bool brakes =
        unit->order_count == 1 && type->acceleration > 0 && can_stop_from < fixed_square(speed);
    return brakes ? (fixed)integer_sqrt(can_stop_from) : speed;
}

static void follow_target(simulation *sim, sim_unit *unit) {
    const nav_agent *target = target_agent(sim, unit_party(sim, unit));
    if (target && fixed2_distance_squared(target->position, unit->journey.target_seen) >
                      fixed_square(TARGET_DRIFT)) {
        sim_start_journey(sim, unit);
    }
}

static void steer(simulation *sim, sim_unit *unit, nav_agent *agent) {
    nav_route *route = &unit->journey.route;
    agent->intent = (fixed2){0, 0};
    if (agent->plane == NAV_GROUND) {
        if (route->revision != sim->grid.revision) {
            unit->journey.least_remaining = INT32_MAX; /* the way may now be longer */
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
    const bool pivots = turn_toward(unit, type, ahead) > PIVOT_ANGLE;
    unit->speed = pivots ? 0 : next_speed(unit, type, agent->remaining);
    const fixed stride = (unit->speed + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    agent->intent = stride >= distance ? ahead : fixed2_scale(ahead, stride, distance);
}

static bool touches_arrived_mate(const simulation *sim, const nav_agent *agent, uint32_t serial) {
    nav_nearby nearby =
        nav_crowd_near(&sim->crowd, agent->plane, agent->position, agent->radius + TOUCHING);
    for (uint32_t other; nav_nearby_next(&nearby, &other);) {
        if (sim->units.items[other].arrived_with == serial) {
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
            sim->units.items[other].order_count == 0) {
            return true;
        }
    }
    return false;
}

static fixed crowd_radius(fixed area) {
    return (fixed)integer_sqrt((uint64_t)area * FIXED_ONE * 100 / PACKING_PERCENT);
}

static bool has_arrived(const simulation *sim, const sim_unit *unit, const nav_agent *agent) {
    const sim_party *party = unit_party(sim, unit);
    const nav_agent *target = target_agent(sim, party);
    if (target && fixed2_distance_squared(agent->position, target->position) <=
                      fixed_square(agent->radius + target->radius + TOUCHING)) {
        return true;
    }
    if (fixed2_distance_squared(agent->position, unit->journey.route.end) <=
        fixed_square(CLOSE_ENOUGH)) {
        return true;
    }
    /* They cannot all stand on the one point. Each presses half way into those already there,
     * so the crowd grows round the point and not in front of it. At a way-point, near is enough. */
    const fixed spread = crowd_radius(party->area);
    if (agent->remaining > spread + NEARLY_THERE) {
        return false;
    }
    if (unit->order_count > 1 && spread > 2 * agent->radius && agent->remaining <= spread) {
        return true;
    }
    return unit->journey.stalled_ticks >= PATIENCE_NEARLY_THERE ||
           (agent->remaining <= crowd_radius(party->arrived_area) / 2 + agent->radius &&
            touches_arrived_mate(sim, agent, party->serial));
}

static void review(simulation *sim, sim_unit *unit, const nav_agent *agent) {
    sim_journey *journey = &unit->journey;
    const fixed progress = MIN_OF(unit_type_of(sim, unit)->speed / 2, PROGRESS);
    if (agent->remaining < journey->least_remaining - progress || unit->speed == 0) {
        journey->least_remaining = MIN_OF(journey->least_remaining, agent->remaining);
        journey->stalled_ticks = 0;
    } else {
        journey->stalled_ticks++;
    }
    if (has_arrived(sim, unit, agent)) {
        sim_party *party = unit_party(sim, unit);
        party->arrived_area = area_with(party->arrived_area, agent->radius);
        unit->arrived_with = party->serial;
        sim_finish_order(sim, unit);
    } else if (journey->stalled_ticks >= PATIENCE && touches_standing_stranger(sim, agent)) {
        sim_finish_order(sim, unit);
    }
}

void sim_move_units(simulation *sim) {
    sim_unit *units = sim->units.items;
    nav_agent *agents = sim->crowd.agents.items;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        if (units[i].order_count > 0) {
            follow_target(sim, &units[i]);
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
