/* Knowing when a journey is over. */
#include "sc2/sim/movement/journey.h"

enum {
    CLOSE_ENOUGH = FIXED_ONE / 64,
    TOUCHING = FIXED_ONE / 8,
    PROGRESS = FIXED_ONE / 16,
    /* A unit that gets no nearer stops: soon if it is nearly there, later if strangers bar its way.
     * Behind friends it waits, because their queue always moves. */
    NEARLY_THERE = 3 * FIXED_ONE,
    PATIENCE_NEARLY_THERE = 2 * TICKS_PER_SECOND,
    PATIENCE = 20 * TICKS_PER_SECOND,
};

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

static bool touches_obstacle(const simulation *sim, const nav_agent *agent) {
    nav_nearby nearby =
        nav_crowd_near(&sim->crowd, agent->plane, agent->position, agent->radius + TOUCHING);
    for (uint32_t other; nav_nearby_next(&nearby, &other);) {
        const nav_agent *body = &sim->crowd.agents.items[other];
        if (body->pinned ||
            (body->remaining == NAV_AT_REST && (body->firm || body->team != agent->team))) {
            return true;
        }
    }
    return false;
}

static bool has_arrived(const simulation *sim, const journey *trip, const nav_agent *agent) {
    const nav_agent *target = target_agent(sim, trip);
    const fixed within = trip->goal.within;
    const fixed2 centre = target ? target->position : trip->goal.target.point;
    const int64_t rims = target ? (int64_t)agent->radius + target->radius : 0;
    const fixed reach = (fixed)MIN_OF(rims + (target && !within ? TOUCHING : within), INT32_MAX);
    if (fixed2_distance_squared(agent->position, centre) <= fixed_square(reach) ||
        fixed2_distance_squared(agent->position, trip->route.end) <= fixed_square(CLOSE_ENOUGH)) {
        return true;
    }
    /* They cannot all stand on the one point. Each presses half way into those already there,
     * so the crowd grows round the point and not in front of it. At a way-point, near is enough. */
    const party *mates = trip->in_formation ? NULL : party_of(sim, trip);
    const fixed spread = mates ? mates->spread : agent->radius;
    if (agent->remaining > spread + NEARLY_THERE) {
        return false;
    }
    if (trip->goal.passes && spread > 2 * agent->radius && agent->remaining <= spread) {
        return true;
    }
    return trip->stalled_ticks >= PATIENCE_NEARLY_THERE ||
           (mates && agent->remaining <= mates->arrived_spread / 2 + agent->radius &&
            touches_arrived_mate(sim, agent, mates->serial));
}

journey_status review_journey(simulation *sim, const sim_unit *unit, journey *trip) {
    const nav_agent *agent = unit_agent(sim, unit);
    const fixed progress = MIN_OF(unit->speed / 2, PROGRESS);
    if (agent->remaining < trip->least_remaining - progress || unit->speed == 0) {
        trip->least_remaining = MIN_OF(trip->least_remaining, agent->remaining);
        trip->stalled_ticks = 0;
    } else {
        trip->stalled_ticks++;
    }
    if (has_arrived(sim, trip, agent)) {
        party *mates = party_of(sim, trip);
        if (mates) {
            party_note_arrival(mates, agent->radius);
            trip->arrived_with = mates->serial;
        }
        return JOURNEY_ARRIVED;
    }
    const bool barred = trip->stalled_ticks >= PATIENCE && touches_obstacle(sim, agent);
    return barred ? JOURNEY_GAVE_UP : JOURNEY_UNDER_WAY;
}
