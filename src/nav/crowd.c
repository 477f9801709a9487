#include "nav/crowd.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_BITS = FIXED_BITS + 1, /* two cells a side */
    /* Overlaps and pushes below these are left alone, so that a crowd comes to a dead stop. */
    TOLERATED_OVERLAP = FIXED_ONE / 64,
    SMALLEST_PUSH = FIXED_ONE / 128,
    LARGEST_PUSH = FIXED_ONE / 4,
};

bool nav_crowd_init(nav_crowd *crowd, arena *memory, const nav_grid *grid) {
    *crowd = (nav_crowd){.grid = grid,
                         .columns = (fixed_from_int(grid->width) >> BUCKET_BITS) + 1,
                         .rows = (fixed_from_int(grid->height) >> BUCKET_BITS) + 1};
    const size_t count = (size_t)crowd->columns * crowd->rows;
    crowd->first_in_bucket = arena_alloc_raw(memory, count, sizeof(uint32_t));
    if (crowd->first_in_bucket) {
        memset(crowd->first_in_bucket, 0xFF, count * sizeof(uint32_t));
    }
    return crowd->first_in_bucket != NULL;
}

static uint32_t *bucket_at(const nav_crowd *crowd, fixed2 at) {
    return &crowd->first_in_bucket[(at.y >> BUCKET_BITS) * crowd->columns + (at.x >> BUCKET_BITS)];
}

static void file_agent(nav_crowd *crowd, uint32_t index) {
    const nav_agent *agent = &crowd->agents.items[index];
    if (agent->plane != NAV_INERT) {
        uint32_t *bucket = bucket_at(crowd, agent->position);
        crowd->next_in_bucket.items[index] = *bucket;
        *bucket = index;
    }
}

bool nav_crowd_reserve(nav_crowd *crowd, arena *memory, uint32_t count) {
    return ARRAY_RESERVE(memory, &crowd->moves, count) &&
           ARRAY_RESERVE(memory, &crowd->agents, count) &&
           ARRAY_RESERVE(memory, &crowd->next_in_bucket, count);
}

void nav_crowd_set(nav_crowd *crowd, uint32_t index, nav_agent agent) {
    if (index == crowd->agents.count) {
        crowd->agents.count++;
    } else if (crowd->agents.items[index].plane != NAV_INERT) {
        uint32_t *link = bucket_at(crowd, crowd->agents.items[index].position);
        while (*link != index) {
            link = &crowd->next_in_bucket.items[*link];
        }
        *link = crowd->next_in_bucket.items[index];
    }
    crowd->agents.items[index] = agent;
    file_agent(crowd, index);
    if (agent.plane != NAV_INERT) {
        crowd->largest_radius = MAX_OF(crowd->largest_radius, agent.radius);
    }
}

void nav_crowd_put(nav_crowd *crowd, uint32_t index, fixed2 position) {
    nav_agent agent = crowd->agents.items[index];
    agent.position = position;
    nav_crowd_set(crowd, index, agent);
}

nav_nearby nav_crowd_near(const nav_crowd *crowd, nav_plane plane, fixed2 centre, fixed radius) {
    const fixed reach = radius + crowd->largest_radius;
    const fixed2 low = nav_clamp(crowd->grid, (fixed2){centre.x - reach, centre.y - reach});
    const fixed2 high = nav_clamp(crowd->grid, (fixed2){centre.x + reach, centre.y + reach});
    return (nav_nearby){.crowd = crowd,
                        .centre = centre,
                        .radius = radius,
                        .plane = plane,
                        .left = low.x >> BUCKET_BITS,
                        .right = high.x >> BUCKET_BITS,
                        .top = high.y >> BUCKET_BITS,
                        .column = low.x >> BUCKET_BITS,
                        .row = low.y >> BUCKET_BITS,
                        .next = *bucket_at(crowd, low)};
}

bool nav_nearby_next(nav_nearby *nearby, uint32_t *agent) {
    const nav_crowd *crowd = nearby->crowd;
    for (;;) {
        while (nearby->next != NAV_NO_AGENT) {
            *agent = nearby->next;
            nearby->next = crowd->next_in_bucket.items[*agent];
            const nav_agent *other = &crowd->agents.items[*agent];
            if (fixed2_distance_squared(other->position, nearby->centre) <
                    fixed_square(other->radius + nearby->radius) &&
                other->plane == nearby->plane) {
                return true;
            }
        }
        if (nearby->column < nearby->right) {
            nearby->column++;
        } else if (nearby->row < nearby->top) {
            nearby->row++;
            nearby->column = nearby->left;
        } else {
            return false;
        }
        nearby->next = crowd->first_in_bucket[nearby->row * crowd->columns + nearby->column];
    }
}

static bool at_rest(const nav_agent *agent) {
    return agent->remaining == NAV_AT_REST;
}

static bool same_way(const nav_agent *agent, const nav_agent *other) {
    return fixed2_dot(agent->intent, other->intent) > 0;
}

static bool gives_way(const nav_agent *agent, const nav_agent *other) {
    if (agent->firm && at_rest(agent)) {
        return false;
    }
    if (agent->plane == NAV_AIR) {
        return at_rest(agent) && at_rest(other);
    }
    if (at_rest(agent)) {
        return at_rest(other) || agent->team == other->team;
    }
    if (agent->team != other->team || (other->firm && at_rest(other))) {
        return true;
    }
    return agent->remaining != other->remaining ? agent->remaining > other->remaining
                                                : agent > other;
}

/* How one agent stands to another. */
typedef struct contact {
    fixed2 away; /* of unit length */
    fixed gap;   /* negative where they overlap */
} contact;

static contact contact_of(const nav_crowd *crowd, uint32_t index, uint32_t other_index) {
    const nav_agent *agent = &crowd->agents.items[index];
    const nav_agent *other = &crowd->agents.items[other_index];
    const fixed2 between = fixed2_sub(agent->position, other->position);
    const fixed distance = fixed2_length(between), gap = distance - agent->radius - other->radius;
    if (distance > 0) {
        return (contact){fixed2_scale(between, FIXED_ONE, distance), gap};
    }
    /* On the very same spot, each pair parts along a line of its own. */
    const fixed2 axis = {index < other_index ? FIXED_ONE : -FIXED_ONE, 0};
    return (contact){fixed2_rotate(axis, DEGREES((fixed)((index + other_index) * 137 % 360))), gap};
}

/* A unit vector square to `direction`, on the side that `lean` points to, or else to the left. */
static fixed2 beside(fixed2 direction, fixed2 lean) {
    return fixed2_cross(direction, lean) >= 0 ? (fixed2){-direction.y, direction.x}
                                              : (fixed2){direction.y, -direction.x};
}

static fixed2 along(fixed2 from, fixed2 direction, fixed distance) {
    return fixed2_add(from, fixed2_scale(direction, distance, FIXED_ONE));
}

/* Takes out of `move` what would run into the other. Behind one that is going the same way, that
 * makes a queue; against any other, the lost speed is spent on stepping round it. */
static fixed2 avoid(fixed2 move, const nav_agent *agent, const nav_agent *other, contact touch) {
    const bool follows = same_way(agent, other);
    const fixed retreat = follows ? (fixed)(-fixed2_dot(other->motion, touch.away) / FIXED_ONE) : 0;
    const fixed approach = (fixed)(-fixed2_dot(move, touch.away) / FIXED_ONE);
    const fixed excess = approach - MAX_OF(touch.gap, 0) - MAX_OF(retreat, 0);
    if (excess <= 0) {
        return move;
    }
    const fixed2 held_back = along(move, touch.away, excess);
    return along(held_back, beside(touch.away, move), follows ? excess / 2 : excess);
}

static fixed2 push_from(const nav_agent *agent, const nav_agent *other, contact touch) {
    const fixed overlap = -touch.gap;
    if (!at_rest(agent) || at_rest(other)) {
        return fixed2_scale(touch.away, overlap / 3, FIXED_ONE);
    }
    /* Out of its path, rather than along in front of it. */
    const fixed2 push = fixed2_scale(touch.away, overlap / 2, FIXED_ONE);
    const fixed speed = fixed2_length(other->intent);
    return speed == 0
               ? push
               : along(push, beside(fixed2_scale(other->intent, FIXED_ONE, speed), touch.away),
                       overlap / 2);
}

static fixed2 no_longer_than(fixed2 v, fixed limit) {
    return fixed2_dot(v, v) > fixed_square(limit) ? fixed2_scale(v, limit, fixed2_length(v)) : v;
}

static fixed2 plan_move(const nav_crowd *crowd, uint32_t index) {
    const nav_agent *agent = &crowd->agents.items[index];
    const fixed speed = at_rest(agent) ? 0 : fixed2_length(agent->intent);
    fixed2 move = agent->intent, push = {0, 0};
    fixed crush = 0;
    nav_nearby nearby = nav_crowd_near(crowd, agent->plane, agent->position, agent->radius + speed);
    for (uint32_t other_index; nav_nearby_next(&nearby, &other_index);) {
        const nav_agent *other = &crowd->agents.items[other_index];
        if (other_index == index || !gives_way(agent, other)) {
            continue;
        }
        const contact touch = contact_of(crowd, index, other_index);
        if (speed > 0) {
            move = no_longer_than(avoid(move, agent, other, touch), speed);
        }
        if (touch.gap < -TOLERATED_OVERLAP) {
            push = fixed2_add(push, push_from(agent, other, touch));
            crush = same_way(agent, other) ? MAX_OF(crush, -touch.gap) : crush;
        }
    }
    if (crush > 0) { /* pressing on would only pack the jam tighter */
        const fixed bearable = agent->radius / 3 + 1;
        move = fixed2_scale(move, MAX_OF(bearable - crush, 0), bearable);
    }
    return no_longer_than(fixed2_add(move, no_longer_than(push, LARGEST_PUSH)),
                          MAX_OF(speed, at_rest(agent) ? LARGEST_PUSH : LARGEST_PUSH / 2));
}

/* Walls are upright, so a push drops the part that goes into one. Sliding at a slant would lift the
 * agent off the wall, to be pushed back for ever. */
static fixed2 yield_to_walls(const nav_grid *grid, const nav_agent *agent, fixed2 push) {
    const fixed2 across = {push.x, 0}, up = {0, push.y};
    const bool mostly_across = abs(push.x) >= abs(push.y);
    const fixed2 tries[] = {push, mostly_across ? across : up, mostly_across ? up : across};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        if (nav_line_clear(grid, agent->body, agent->position,
                           fixed2_add(agent->position, tries[i]))) {
            return tries[i];
        }
    }
    return (fixed2){0, 0};
}

static void make_move(const nav_grid *grid, nav_agent *agent, fixed2 move) {
    fixed2 allowed = move;
    if (agent->plane == NAV_AIR) {
        allowed = fixed2_sub(nav_clamp(grid, fixed2_add(agent->position, move)), agent->position);
    } else if (move.x != 0 || move.y != 0) {
        allowed = at_rest(agent) ? yield_to_walls(grid, agent, move)
                                 : nav_slide(grid, agent->body, agent->position, move);
    }
    agent->met_wall = !fixed2_equal(allowed, move);
    const bool negligible =
        at_rest(agent) && fixed2_dot(allowed, allowed) < fixed_square(SMALLEST_PUSH);
    agent->motion = negligible ? (fixed2){0, 0} : allowed;
    agent->position = fixed2_add(agent->position, agent->motion);
}

void nav_crowd_step(nav_crowd *crowd) {
    nav_agent *agents = crowd->agents.items;
    const uint32_t count = crowd->agents.count;
    /* All plan against the same picture, so nobody gains by its place in the array. */
    for (uint32_t i = 0; i < count; i++) {
        if (agents[i].plane != NAV_INERT) {
            crowd->moves.items[i] = plan_move(crowd, i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (agents[i].plane != NAV_INERT) {
            *bucket_at(crowd, agents[i].position) = NAV_NO_AGENT;
            make_move(crowd->grid, &agents[i], crowd->moves.items[i]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        file_agent(crowd, i);
    }
}
