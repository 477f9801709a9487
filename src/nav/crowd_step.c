/* One step of a crowd: each agent plans against its neighbours, and then all move. */
#include <stdlib.h>

#include "nav/crowd.h"

enum {
    /* Overlaps and pushes below these are left alone, so that a crowd comes to a dead stop. */
    TOLERATED_OVERLAP = FIXED_ONE / 128,
    SMALLEST_PUSH = FIXED_ONE / 128,
    LARGEST_PUSH = FIXED_ONE / 4,
    /* Two that face each other with so nearly the same way to go are making for one spot. */
    SAME_ERRAND = 3 * FIXED_ONE,
    MOST_NEIGHBOURS = 40, /* only a heap of bodies has more */
    /* A detour tries headings 22.5 degrees apart, and keeps to its side for a while after. */
    DETOUR_COSINE = 3784,
    DETOUR_SINE = 1567,
    DETOUR_HEADINGS = 7,
    DETOUR_TICKS = 8,
    FETCH_AHEAD = 128, /* agents */
};

/* What another agent is to the one that plans. */
typedef enum relation {
    IGNORED,
    JOSTLED,  /* both are at rest, and share the push */
    USHERING, /* a friend under way, whose path it must leave */
    AHEAD,    /* under way with right of way */
    ONCOMING, /* a friend on another errand, whose path is over 45 degrees off its own */
    OBSTACLE, /* it stands, and will not be pushed */
} relation;

typedef struct contact {
    fixed2 away; /* of unit length */
    fixed gap;   /* negative where they overlap */
} contact;

typedef struct plan {
    fixed2 move, push;
    fixed speed;
    fixed crush; /* the deepest overlap with one ahead */
    uint32_t obstacle_count;
    contact *obstacles;
} plan;

static inline bool at_rest(const nav_agent *agent) {
    return agent->remaining == NAV_AT_REST;
}

static inline bool immovable(const nav_agent *agent) {
    return (agent->pinned || agent->firm) && at_rest(agent);
}

/* The usual case on the march: they are apart, and will come no nearer. */
static inline bool in_step(const nav_agent *agent, const nav_agent *other) {
    return fixed2_distance_squared(agent->intent, other->motion) < fixed_square(SMALLEST_PUSH) &&
           fixed2_distance_squared(agent->position, other->position) >=
               fixed_square(agent->radius + other->radius - TOLERATED_OVERLAP);
}

static inline relation relation_to(const nav_agent *agent, const nav_agent *other) {
    const bool friends = agent->team == other->team;
    if (at_rest(agent)) {
        if (at_rest(other)) {
            return JOSTLED;
        }
        return friends && agent->plane == NAV_GROUND ? USHERING : IGNORED;
    }
    if (at_rest(other)) {
        return friends && !immovable(other) ? IGNORED : OBSTACLE;
    }
    if (!friends) {
        return AHEAD;
    }
    if (in_step(agent, other)) {
        return IGNORED;
    }
    const fixed lead = agent->remaining - other->remaining;
    if (abs(lead) > SAME_ERRAND && fixed2_dot(agent->intent, other->intent) <
                                       llabs(fixed2_cross(agent->intent, other->intent))) {
        return ONCOMING;
    }
    return 2 * (int64_t)lead + (agent > other) > 0 ? AHEAD : IGNORED;
}

static inline contact contact_of(const nav_crowd *crowd, uint32_t index, uint32_t other_index) {
    const nav_disc *disc = &crowd->discs.items[index], *other = &crowd->discs.items[other_index];
    const fixed2 between = fixed2_sub(disc->centre, other->centre);
    const fixed distance = fixed2_length(between), gap = distance - disc->radius - other->radius;
    if (distance > 0) { /* one narrow division serves both parts */
        return (contact){fixed2_scale(between, (1 << 30) / distance, 1 << (30 - FIXED_BITS)), gap};
    }
    /* On the very same spot, each pair parts along a line of its own. */
    const fixed2 axis = {index < other_index ? FIXED_ONE : -FIXED_ONE, 0};
    return (contact){fixed2_rotate(axis, DEGREES((fixed)((index + other_index) * 137 % 360))), gap};
}

/* Square to `direction`, on the side that `lean` points to, or else to the right. */
static inline fixed2 beside(fixed2 direction, fixed2 lean) {
    const int32_t side = fixed2_cross(direction, lean) > 0 ? 1 : -1;
    return (fixed2){-side * direction.y, side * direction.x};
}

static inline fixed2 along(fixed2 from, fixed2 direction, fixed distance) {
    return fixed2_add(from, fixed2_scale(direction, distance, FIXED_ONE));
}

static inline fixed2 no_longer_than(fixed2 v, fixed limit) {
    return fixed2_dot(v, v) > fixed_square(limit) ? fixed2_scale(v, limit, fixed2_length(v)) : v;
}

static inline fixed approach(fixed2 move, contact touch) {
    return (fixed)(-fixed2_dot(move, touch.away) / FIXED_ONE);
}

/* How much of a move would run into the other. */
static inline fixed excess_of(fixed2 move, contact touch) {
    return approach(move, touch) - MAX_OF(touch.gap, 0);
}

static inline fixed overlap_of(contact touch) {
    return MAX_OF(-touch.gap - TOLERATED_OVERLAP, 0);
}

static inline bool held_up(const nav_agent *agent) {
    return 4 * fixed2_dot(agent->motion, agent->intent) <
           3 * fixed2_dot(agent->intent, agent->intent);
}

/* Behind one that is going the same way it queues; against any other, all of the lost speed is
 * spent on stepping round. */
static inline void keep_behind(plan *next, const nav_agent *agent, const nav_agent *other,
                               contact touch) {
    if (agent->team == other->team && held_up(other)) { /* friends close up in a queue */
        touch.gap += MIN_OF(agent->radius, other->radius) / 2;
    }
    const bool follows = fixed2_dot(agent->intent, other->intent) > 0;
    const fixed retreat = follows ? MAX_OF(approach(other->motion, touch), 0) : 0;
    const fixed excess = MAX_OF(excess_of(next->move, touch) - retreat, 0);
    next->move = along(along(next->move, touch.away, excess), beside(touch.away, next->move),
                       follows ? excess / 2 : excess);
    next->push = along(next->push, touch.away, overlap_of(touch) / 3);
    next->crush = MAX_OF(next->crush, follows ? overlap_of(touch) : 0);
}

static void step_out_of_line(plan *next, fixed2 line, contact touch, fixed distance) {
    const fixed length = fixed2_length(line);
    if (length > 0) {
        next->push =
            fixed2_add(next->push, fixed2_scale(beside(line, touch.away), distance, length));
    }
}

static inline void meet(plan *next, const nav_agent *agent, const nav_agent *other, relation kind,
                        contact touch) {
    const fixed overlap = overlap_of(touch);
    if (kind == AHEAD) {
        keep_behind(next, agent, other, touch);
    } else if (kind == ONCOMING) {
        /* Both sidestep and neither holds back, so two streams comb into files and never lock. */
        step_out_of_line(next, agent->intent, touch, MIN_OF(overlap, next->speed) / 4);
    } else if (kind == USHERING) {
        next->push = along(next->push, touch.away, overlap / 2);
        step_out_of_line(next, other->intent, touch, overlap / 2);
    } else {
        next->push = along(next->push, touch.away, overlap / 4);
        if (kind == OBSTACLE) {
            next->obstacles[next->obstacle_count++] = touch;
        }
    }
}

static const contact *obstacle_to(const plan *next, fixed2 move) {
    for (uint32_t i = 0; i < next->obstacle_count; i++) {
        if (excess_of(move, next->obstacles[i]) > 0) {
            return &next->obstacles[i];
        }
    }
    return NULL;
}

static bool find_heading(const nav_grid *grid, const nav_agent *agent, int32_t side, plan *next) {
    fixed2 move = next->move;
    for (int i = 0; i < DETOUR_HEADINGS; i++) {
        move = along(fixed2_scale(move, DETOUR_COSINE, FIXED_ONE), (fixed2){-move.y, move.x},
                     side * DETOUR_SINE);
        if (!obstacle_to(next, move)) {
            next->move = move;
            return nav_line_clear(grid, agent->body, agent->position,
                                  fixed2_add(agent->position, move));
        }
    }
    return false;
}

/* Keeping to one side takes it along a whole rank, where the nearer side of each body would trap it
 * in the notch between two. A wall makes it try the other side. */
static void go_round_obstacles(const nav_grid *grid, nav_agent *agent, plan *next) {
    const contact *first = obstacle_to(next, next->move);
    if (first) {
        const int64_t lean = agent->detour ? agent->detour : fixed2_cross(next->move, first->away);
        const int32_t side = lean > 0 ? 1 : -1;
        const bool found = find_heading(grid, agent, side, next);
        agent->detour = (int8_t)((found ? side : -side) * DETOUR_TICKS);
        next->move = found ? next->move : (fixed2){0, 0};
    }
}

/* Three short loops, so that the roots and divisions overlap in the processor. Those at rest that
 * it touches are woken, and first move in the next step. */
static void meet_neighbours(nav_crowd *crowd, uint32_t index, plan *next) {
    const nav_agent *agents = crowd->agents.items, *agent = &agents[index];
    uint32_t near[MOST_NEIGHBOURS], count = 0;
    const fixed reach = agent->radius + (at_rest(agent) ? -TOLERATED_OVERLAP : next->speed);
    const uint32_t found = agent->ghost ? 0
                                        : nav_crowd_gather(crowd, agent->plane, agent->position,
                                                           reach, near, MOST_NEIGHBOURS);
    const bool stirs = !at_rest(agent) || agent->stirred;
    relation kinds[MOST_NEIGHBOURS];
    for (uint32_t i = 0; i < found; i++) {
        const uint32_t other = near[i];
        if (stirs && at_rest(&agents[other])) {
            crowd->roused.items[other / 64] |= UINT64_C(1) << other % 64;
        }
        near[count] = other;
        kinds[count] = relation_to(agent, &agents[other]);
        count += (kinds[count] != IGNORED) & (other != index);
    }
    contact contacts[MOST_NEIGHBOURS];
    for (uint32_t i = 0; i < count; i++) {
        contacts[i] = contact_of(crowd, index, near[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        meet(next, agent, &agents[near[i]], kinds[i], contacts[i]);
    }
}

static fixed2 plan_move(nav_crowd *crowd, uint32_t index) {
    nav_agent *agent = &crowd->agents.items[index];
    if (agent->plane == NAV_AIR && !at_rest(agent)) {
        return agent->intent;
    }
    /* One that is stuck in a queue looks for room only at every other step. */
    if (!at_rest(agent) && (index + crowd->steps) % 2 && agent->queueing) {
        return (fixed2){0, 0};
    }
    contact obstacles[MOST_NEIGHBOURS];
    plan next = {agent->intent, .speed = fixed2_length(agent->intent), .obstacles = obstacles};
    meet_neighbours(crowd, index, &next);
    agent->queueing = next.crush > agent->radius / 3;
    agent->detour = (int8_t)(agent->detour - (agent->detour > 0) + (agent->detour < 0));
    next.move = no_longer_than(next.move, next.speed);
    if (next.crush > 0) { /* pressing on would only pack the jam tighter */
        const fixed bearable = agent->radius / 3 + 1;
        next.move = fixed2_scale(next.move, MAX_OF(bearable - next.crush, 0), bearable);
    }
    go_round_obstacles(crowd->grid, agent, &next);
    fixed2 move = fixed2_add(next.move, no_longer_than(next.push, LARGEST_PUSH));
    for (uint32_t i = 0; i < next.obstacle_count; i++) { /* nor is it pushed into one */
        move = along(move, obstacles[i].away, MAX_OF(excess_of(move, obstacles[i]), 0));
    }
    return no_longer_than(move,
                          MAX_OF(next.speed, at_rest(agent) ? LARGEST_PUSH : LARGEST_PUSH / 2));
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

static void make_move(nav_crowd *crowd, uint32_t index, fixed2 move) {
    const nav_grid *grid = crowd->grid;
    nav_agent *agent = &crowd->agents.items[index];
    fixed2 allowed = move;
    if (agent->plane == NAV_AIR) {
        allowed = fixed2_sub(nav_clamp(grid, fixed2_add(agent->position, move)), agent->position);
    } else if (move.x != 0 || move.y != 0) {
        allowed = at_rest(agent) ? yield_to_walls(grid, agent, move)
                                 : nav_slide(grid, agent->body, agent->position, move);
    }
    agent->met_wall = !fixed2_equal(allowed, move);
    if (at_rest(agent) && fixed2_dot(allowed, allowed) < fixed_square(SMALLEST_PUSH)) {
        agent->motion = (fixed2){0, 0};
        agent->stirred = false;
    } else {
        agent->motion = allowed;
        nav_crowd_put(crowd, index, fixed2_add(agent->position, allowed));
    }
}

void nav_crowd_step(nav_crowd *crowd) {
    nav_move *moves = crowd->moves.items;
    uint32_t count = 0;
    crowd->steps++;
    /* All plan against the same picture, so nobody gains by its place in the array. */
    FOR_EACH_AWAKE(i, crowd) {
        const nav_agent *agent = &crowd->agents.items[i];
        if (i + FETCH_AHEAD < crowd->agents.count) { /* neighbours are mostly near in the array */
            __builtin_prefetch(agent + FETCH_AHEAD);
            __builtin_prefetch(&crowd->discs.items[i + FETCH_AHEAD]);
        }
        const bool moves_on = agent->plane != NAV_INERT && !immovable(agent);
        moves[count++] = (nav_move){i, moves_on ? plan_move(crowd, i) : (fixed2){0, 0}};
    }
    crowd->moves.count = count;
    for (uint32_t word = 0; word < crowd->awake.count; word++) {
        crowd->awake.items[word] = crowd->roused.items[word];
        crowd->roused.items[word] = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        make_move(crowd, moves[i].agent, moves[i].by);
        if (crowd->agents.items[moves[i].agent].pinned) {
            nav_crowd_wake(crowd, moves[i].agent);
        }
    }
}
