/* Every tenth query of the grid benchmarks, against a plain binary-heap A* over the cells. */
#include <math.h>

#include "base/file.h"
#include "harness.h"
#include "nav/router.h"
#include "nav/scenario.h"

enum {
    EVERY = 10,
    ROUNDS = 3,
    STRAIGHT = 2378,
    DIAGONAL = 3363,
};

typedef struct cell {
    uint32_t search; /* the rest is valid in this search, so nothing is cleared */
    int32_t cost;
    uint32_t slot;
} cell;

typedef struct candidate {
    uint64_t rank; /* cost plus estimate, with ties to the larger cost */
    int32_t at;
} candidate;

/* Cells have a blocked border all round. */
typedef struct a_star {
    int32_t stride;
    bool *open;
    cell *cells;
    candidate *heap;
    uint32_t waiting, search;
} a_star;

typedef struct contest {
    nav_scenario scenario;
    nav_router router;
    a_star peer;
    uint32_t every; /* one query in so many is asked */
} contest;

typedef ARRAY(contest *) contest_list;

static void put(a_star *peer, uint32_t slot, candidate item) {
    peer->heap[slot] = item;
    peer->cells[item.at].slot = slot;
}

static void reach(a_star *peer, int32_t at, int32_t cost, int32_t across, int32_t up) {
    cell *visit = &peer->cells[at];
    const bool known = visit->search == peer->search;
    if (known && visit->cost <= cost) {
        return;
    }
    const uint32_t estimate =
        STRAIGHT * MAX_OF(across, up) + (DIAGONAL - STRAIGHT) * MIN_OF(across, up);
    const candidate item = {((uint64_t)cost + estimate) << 32 | estimate, at};
    uint32_t slot = known ? visit->slot : peer->waiting++;
    *visit = (cell){peer->search, cost, 0};
    for (; slot > 0 && item.rank < peer->heap[(slot - 1) / 2].rank; slot = (slot - 1) / 2) {
        put(peer, slot, peer->heap[(slot - 1) / 2]);
    }
    put(peer, slot, item);
}

static int32_t take(a_star *peer) {
    const int32_t taken = peer->heap[0].at;
    const candidate last = peer->heap[--peer->waiting];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < peer->waiting; child = 2 * slot + 1) {
        child += peer->heap[child + 1].rank < peer->heap[child].rank;
        if (last.rank <= peer->heap[child].rank) {
            break;
        }
        put(peer, slot, peer->heap[child]);
        slot = child;
    }
    put(peer, slot, last);
    return taken;
}

static double walk_length(a_star *peer, const nav_query *query) {
    const int32_t stride = peer->stride;
    const int32_t goal_x = fixed_floor(query->to.x) + 1, goal_y = fixed_floor(query->to.y) + 1;
    peer->search++;
    peer->waiting = 0;
    reach(peer, (fixed_floor(query->from.y) + 1) * stride + fixed_floor(query->from.x) + 1, 0, 0,
          0);
    while (peer->waiting > 0) {
        const int32_t at = take(peer), cost = peer->cells[at].cost;
        const int32_t x = at % stride - goal_x, y = at / stride - goal_y;
        if (x == 0 && y == 0) {
            return (double)cost / STRAIGHT;
        }
        for (int32_t dy = -1; dy <= 1; dy++) {
            for (int32_t dx = -1; dx <= 1; dx++) {
                const int32_t next = at + dy * stride + dx;
                if (next != at && peer->open[next] && peer->open[at + dx] &&
                    peer->open[next - dx]) {
                    reach(peer, next, cost + (dx && dy ? DIAGONAL : STRAIGHT),
                          __builtin_abs(x + dx), __builtin_abs(y + dy));
                }
            }
        }
    }
    return INFINITY;
}

static void run_peer(void *context) {
    const contest_list *list = context;
    for (uint32_t map = 0; map < list->count; map++) {
        contest *on = list->items[map];
        for (uint32_t i = 0; i < on->scenario.queries.count; i += on->every) {
            const nav_query *query = &on->scenario.queries.items[i];
            require_that(fabs(walk_length(&on->peer, query) - (double)query->best) < 0.01,
                         "A* missed the listed length");
        }
    }
}

/* A round has many times more goals than the router keeps fields, so none carries over. */
static void run_router(void *context) {
    const contest_list *list = context;
    for (uint32_t map = 0; map < list->count; map++) {
        contest *on = list->items[map];
        for (uint32_t i = 0; i < on->scenario.queries.count; i += on->every) {
            const nav_query *query = &on->scenario.queries.items[i];
            nav_path path;
            require_that(nav_find_path(&on->router, nav_body_of(0), query->from, query->to,
                                       &path) == NAV_FOUND &&
                             fixed2_equal(path.points[path.count - 1], query->to),
                         "the router missed a goal");
        }
    }
}

static contest *load(const char *path) {
    arena *memory = bench_memory();
    thaw_error error;
    contest *on = ARENA_NEW(memory, contest, 1);
    bench_require(on ? nav_read_scenario(path, memory, &on->scenario, &error) : fail_memory(&error),
                  &error);
    const nav_grid *grid = &on->scenario.grid;
    on->router = (nav_router){.grid = grid, .steps = NAV_UNLIMITED};
    bench_require(nav_router_prepare(&on->router, nav_body_of(0), &error), &error);
    const int32_t stride = grid->width + 2, count = stride * (grid->height + 2);
    on->peer = (a_star){stride, ARENA_NEW(memory, bool, count), ARENA_NEW(memory, cell, count),
                        .heap = ARENA_NEW(memory, candidate, count)};
    require_that(on->peer.open && on->peer.cells && on->peer.heap, "out of memory");
    for (int32_t at = 0; at < count; at++) {
        const int32_t x = at % stride - 1, y = at / stride - 1;
        on->peer.open[at] = nav_cells_open(grid, x, y, x, y);
    }
    return on;
}

/* A structure of 5 by 5 cells is built and lost at the goal of one query in `every`. */
static void repair(contest *on, uint32_t every) {
    thaw_error error;
    for (uint32_t i = 0; i < on->scenario.queries.count; i += every) {
        const fixed2 at = on->scenario.queries.items[i].to;
        for (int lost = 0; lost < 2; lost++) {
            for (int part = 0; part < 25; part++) {
                (lost ? nav_unblock : nav_block)(&on->scenario.grid, fixed_floor(at.x) + part % 5,
                                                 fixed_floor(at.y) + part / 5);
            }
            bench_require(nav_router_prepare(&on->router, nav_body_of(0), &error), &error);
        }
    }
}

static void repair_few(void *context) {
    repair(context, EVERY * EVERY);
}

/* Enough that the router's occasional fresh builds count at both sizes. */
static void repair_many(void *context) {
    contest *on = context;
    repair(on, on->every);
}

static void rebuild(void *context) {
    contest *on = context;
    thaw_error error;
    for (uint32_t i = 0; i < on->scenario.queries.count; i += EVERY * EVERY) {
        for (int lost = 0; lost < 2; lost++) {
            nav_router fresh = {.grid = &on->scenario.grid};
            bench_require(nav_router_prepare(&fresh, nav_body_of(0), &error), &error);
            nav_router_free(&fresh);
        }
    }
}

static void measure(int scale) {
    const char *folder = bench_corpus("pathfinding");
    const text_list files = file_names_in(folder, bench_memory());
    contest_list all = {0};
    for (uint32_t i = 0; i < files.count; i++) {
        if (text_ends_nocase(files.items[i], ".scen")) {
            contest *on = load(arena_format(bench_memory(), "%s/%s", folder, files.items[i]));
            on->every = EVERY / (uint32_t)scale;
            require_that(ARRAY_PUSH(bench_memory(), &all, on), "out of memory");
        }
    }
    require_that(all.count > 0, "the corpus has no .scen file");
    bench_time(&(bench_figure){"path: every tenth query", run_router, "binary-heap A*", run_peer,
                               &all, .target = 1.0 / 50, .rounds = ROUNDS});
    if (scale == 1) {
        bench_time(&(bench_figure){"path: obstacles come and go", repair_few, "building afresh",
                                   rebuild, all.items[0], .rounds = ROUNDS});
    }
    bench_time(&(bench_figure){"path: ten times as many obstacles", repair_many,
                               .context = all.items[0], .rounds = ROUNDS});
    for (uint32_t i = 0; i < all.count; i++) {
        nav_router_free(&all.items[i]->router);
    }
}

int main(void) {
    return bench_main(measure);
}
