/* The crowd's agents and its spatial index. crowd_step.c moves them. */
#include "nav/crowd.h"

#include <string.h>

#include "base/relocate.h"

enum {
    BUCKET_BITS = FIXED_BITS + 1, /* two cells a side */
};

bool nav_crowd_init(nav_crowd *crowd, arena *memory, const nav_grid *grid) {
    *crowd = (nav_crowd){.grid = grid,
                         .columns = (fixed_from_int(grid->width) >> BUCKET_BITS) + 1,
                         .rows = (fixed_from_int(grid->height) >> BUCKET_BITS) + 1};
    const size_t count = (size_t)2 * crowd->columns * crowd->rows;
    crowd->first_in_bucket = arena_alloc_raw(memory, count, sizeof(uint32_t));
    if (crowd->first_in_bucket) {
        memset(crowd->first_in_bucket, 0xFF, count * sizeof(uint32_t));
    }
    return crowd->first_in_bucket != NULL;
}

bool nav_crowd_reserve(nav_crowd *crowd, arena *memory, uint32_t count) {
    return ARRAY_RESERVE(memory, &crowd->moves, count) &&
           ARRAY_RESERVE(memory, &crowd->agents, count) &&
           ARRAY_RESERVE(memory, &crowd->awake, count / 64 + 1) &&
           ARRAY_RESERVE(memory, &crowd->roused, count / 64 + 1) &&
           ARRAY_RESERVE(memory, &crowd->discs, count);
}

void nav_crowd_relocate(nav_crowd *crowd, arena *memory, const nav_grid *grid) {
    crowd->grid = grid;
    RELOCATE_ARRAY(memory, crowd->agents);
    RELOCATE_ARRAY(memory, crowd->awake);
    RELOCATE_ARRAY(memory, crowd->roused);
    RELOCATE_ARRAY(memory, crowd->moves);
    RELOCATE(memory, crowd->first_in_bucket, (size_t)2 * crowd->columns * crowd->rows);
    RELOCATE_ARRAY(memory, crowd->discs);
}

static inline uint32_t *bucket_row(const nav_crowd *crowd, nav_plane plane, int32_t row) {
    const int32_t first = ((plane == NAV_AIR ? crowd->rows : 0) + row) * crowd->columns;
    return &crowd->first_in_bucket[first];
}

static uint32_t *bucket_of(const nav_crowd *crowd, const nav_agent *agent) {
    return bucket_row(crowd, agent->plane, agent->position.y >> BUCKET_BITS) +
           (agent->position.x >> BUCKET_BITS);
}

static void file_agent(nav_crowd *crowd, uint32_t index) {
    const nav_agent *agent = &crowd->agents.items[index];
    if (agent->plane != NAV_INERT && !agent->ghost) {
        uint32_t *bucket = bucket_of(crowd, agent);
        crowd->discs.items[index] = (nav_disc){agent->position, agent->radius, *bucket};
        *bucket = index;
    }
}

static void unfile_agent(nav_crowd *crowd, uint32_t index) {
    const nav_agent *agent = &crowd->agents.items[index];
    if (agent->plane != NAV_INERT && !agent->ghost) {
        uint32_t *link = bucket_of(crowd, agent);
        while (*link != index) {
            link = &crowd->discs.items[*link].next;
        }
        *link = crowd->discs.items[index].next;
    }
}

static bool is_filed_alike(const nav_agent *a, const nav_agent *b) {
    return fixed2_equal(a->position, b->position) && a->radius == b->radius &&
           a->plane == b->plane && a->ghost == b->ghost;
}

void nav_crowd_set(nav_crowd *crowd, uint32_t index, nav_agent agent) {
    const bool is_new = index == crowd->agents.count;
    const bool needs_filing = is_new || !is_filed_alike(&crowd->agents.items[index], &agent);
    if (is_new) {
        crowd->discs.count = ++crowd->agents.count;
        if (index % 64 == 0) {
            crowd->awake.items[crowd->awake.count++] = 0;
            crowd->roused.items[crowd->roused.count++] = 0;
        }
    } else if (needs_filing) {
        unfile_agent(crowd, index);
    }
    agent.stirred = true;
    crowd->agents.items[index] = agent;
    if (needs_filing) {
        file_agent(crowd, index);
    }
    nav_crowd_wake(crowd, index);
    if (agent.plane != NAV_INERT) {
        crowd->largest_radius = MAX_OF(crowd->largest_radius, agent.radius);
    }
}

void nav_crowd_put(nav_crowd *crowd, uint32_t index, fixed2 position) {
    nav_agent *agent = &crowd->agents.items[index];
    if (((agent->position.x ^ position.x) | (agent->position.y ^ position.y)) >> BUCKET_BITS) {
        unfile_agent(crowd, index);
        agent->position = position;
        file_agent(crowd, index);
    } else {
        agent->position = crowd->discs.items[index].centre = position;
    }
    agent->stirred = true;
    nav_crowd_wake(crowd, index);
}

static inline int32_t bucket_along(int64_t at, int32_t count) {
    return (int32_t)CLAMP(at >> BUCKET_BITS, 0, count - 1);
}

static inline nav_nearby buckets_near(const nav_crowd *crowd, nav_plane plane, fixed2 centre,
                                      fixed radius) {
    const int64_t reach = (int64_t)radius + crowd->largest_radius;
    return (nav_nearby){.crowd = crowd,
                        .centre = centre,
                        .radius = radius,
                        .plane = plane,
                        .left = bucket_along(centre.x - reach, crowd->columns),
                        .right = bucket_along(centre.x + reach, crowd->columns),
                        .row = bucket_along(centre.y - reach, crowd->rows),
                        .top = bucket_along(centre.y + reach, crowd->rows)};
}

static inline bool overlaps(const nav_disc *disc, fixed2 centre, fixed radius) {
    const uint64_t reach = (uint64_t)((int64_t)disc->radius + radius);
    return (uint64_t)fixed2_distance_squared(disc->centre, centre) < reach * reach;
}

nav_nearby nav_crowd_near(const nav_crowd *crowd, nav_plane plane, fixed2 centre, fixed radius) {
    if (plane == NAV_INERT) {
        return (nav_nearby){.crowd = crowd, .next = NAV_NO_AGENT};
    }
    nav_nearby nearby = buckets_near(crowd, plane, centre, radius);
    nearby.column = nearby.left;
    nearby.next = bucket_row(crowd, plane, nearby.row)[nearby.column];
    return nearby;
}

bool nav_nearby_next(nav_nearby *nearby, uint32_t *agent) {
    const nav_disc *discs = nearby->crowd->discs.items;
    for (uint32_t next = nearby->next;;) {
        for (; next != NAV_NO_AGENT; next = discs[next].next) {
            if (overlaps(&discs[next], nearby->centre, nearby->radius)) {
                nearby->next = discs[next].next;
                *agent = next;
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
        next = bucket_row(nearby->crowd, nearby->plane, nearby->row)[nearby->column];
    }
}

uint32_t nav_crowd_gather(const nav_crowd *crowd, nav_plane plane, fixed2 centre, fixed radius,
                          uint32_t *out, uint32_t room) {
    const nav_nearby box = buckets_near(crowd, plane, centre, radius);
    const nav_disc *discs = crowd->discs.items;
    uint32_t count = 0;
    for (int32_t row = box.row; row <= box.top; row++) {
        const uint32_t *buckets = bucket_row(crowd, plane, row);
        for (int32_t column = box.left; column <= box.right; column++) {
            for (uint32_t i = buckets[column]; i != NAV_NO_AGENT && count < room;) {
                const nav_disc disc = discs[i];
                out[count] = i; /* kept or not with no branch to mispredict */
                count += overlaps(&disc, centre, radius);
                i = disc.next;
            }
        }
    }
    return count;
}
