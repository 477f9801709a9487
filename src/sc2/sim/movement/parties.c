/* Units sent somewhere together, and the formation that they keep. */
#include "sc2/sim/movement/journey.h"

enum {
    PACKING_PERCENT = 60, /* of the ground that a crowd's discs cover */
    /* A party is compact if it reaches no farther than twice a close crowd would, and this. */
    FORMATION_SLACK = 2 * FIXED_ONE,
    WIDEST_LANES = 8 * FIXED_ONE,
};

static fixed area_with(fixed area, fixed radius) {
    return (fixed)MIN_OF(area + fixed_square(radius) / FIXED_ONE, INT32_MAX / 2);
}

static fixed crowd_radius(fixed area) {
    return (fixed)integer_sqrt((uint64_t)area * FIXED_ONE * 100 / PACKING_PERCENT);
}

/* Also tells each unit its place. */
static party measure(simulation *sim, unit_ids units) {
    party made = {.members = units.count};
    int64_t x = 0, y = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        const nav_agent *agent = unit_agent(sim, sim_find_unit(sim, units.items[i]));
        made.area = area_with(made.area, agent->radius);
        x += agent->position.x;
        y += agent->position.y;
    }
    const int64_t count = MAX_OF(units.count, 1);
    made.middle = (fixed2){(fixed)(x / count), (fixed)(y / count)};
    made.spread = crowd_radius(made.area);
    for (uint32_t i = 0; i < units.count; i++) {
        const sim_unit *unit = sim_find_unit(sim, units.items[i]);
        const fixed2 offset = fixed2_sub(unit_position(sim, unit), made.middle);
        journey_of(sim, unit)->place = offset;
        made.extent = MAX_OF(made.extent, fixed2_length(offset));
    }
    return made;
}

bool party_create(simulation *sim, unit_ids units, uint32_t *out, thaw_error *error) {
    party_pool *pool = pool_of(sim);
    party made = measure(sim, units);
    made.serial = ++pool->last_serial;
    if (pool->first_free == END_OF_LIST) {
        *out = pool->parties.count;
        return ARRAY_PUSH(&sim->state, &pool->parties, made) || fail_memory(error);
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

void party_note_arrival(party *mates, fixed radius) {
    mates->arrived_area = area_with(mates->arrived_area, radius);
    mates->arrived_spread = crowd_radius(mates->arrived_area);
}

static bool keeps_formation(const party *mates, const journey_goal *goal) {
    return mates && mates->extent > 0 && goal->target.kind != TARGET_UNIT && goal->within == 0 &&
           mates->extent <= 2 * mates->spread + FORMATION_SLACK;
}

void take_place_in_formation(const simulation *sim, const nav_agent *agent, journey *trip) {
    const party *mates = party_of(sim, trip);
    const fixed2 point = nav_clamp(&sim->grid, trip->goal.target.point);
    if (!keeps_formation(mates, &trip->goal) ||
        fixed2_distance(point, mates->middle) <= mates->extent + agent->radius) {
        return;
    }
    const fixed2 own = fixed2_add(point, trip->place);
    /* Past a wall the ranks are shuffled anyway, and one goal lets them share one flow field. */
    if (agent->plane == NAV_AIR ||
        (nav_line_clear(&sim->grid, agent->body, point, own) &&
         nav_line_clear(&sim->grid, agent->body, agent->position, own))) {
        trip->goal.target.point = own;
        trip->in_formation = true;
    }
}

nav_lane lane_in_party(const party *mates, const journey *trip) {
    const fixed extent = MAX_OF(mates->extent, fixed2_length(trip->place));
    /* Wider than the party, since lanes are measured along the slant of a corner. */
    return (nav_lane){fixed2_scale(trip->place, FIXED_ONE, MAX_OF(extent, 1)),
                      MIN_OF(3 * MIN_OF(mates->extent, mates->spread), WIDEST_LANES)};
}
