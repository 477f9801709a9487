#include "nav/landmarks.h"

#include "base/relocate.h"
#include "nav/frontier.h"

enum {
    UNMEASURED = 1 << 30, /* more than any route costs */
    MARK_QUEUED = 1 << 0,
    MARK_MOVED = 1 << 1,
};

static void forget(nav_bearings *bearings) {
    for (int i = 0; i < NAV_LANDMARKS; i++) {
        bearings->to[i] = UNMEASURED;
    }
}

/* Returns whether any fell. */
static inline bool lower(nav_bearings *bearings, nav_bearings neighbour, int32_t cost) {
    int32_t fallen = 0;
    for (int i = 0; i < NAV_LANDMARKS; i++) {
        const int32_t least = MIN_OF(bearings->to[i], neighbour.to[i] + cost);
        fallen |= least ^ bearings->to[i];
        bearings->to[i] = least;
    }
    return fallen != 0;
}

typedef struct survey {
    const nav_graph *graph;
    nav_frontier frontier;
    nav_bearings *bearings;
    int32_t *nearest; /* each corner's distance to the nearest landmark so far */
} survey;

/* Measures a whole region from `origin`. Returns its corner farthest from every landmark. */
static uint32_t measure_from(survey *work, uint32_t origin, int landmark) {
    const nav_graph *graph = work->graph;
    nav_frontier *frontier = &work->frontier;
    nav_frontier_restart(frontier);
    nav_frontier_add(frontier, origin, NAV_NO_CORNER, 0, 0);
    uint32_t farthest = origin;
    while (frontier->waiting > 0) {
        const uint32_t corner = nav_frontier_take(frontier);
        const int32_t cost = frontier->visits[corner].cost;
        work->bearings[corner].to[landmark] = cost;
        if (landmark == 0 || cost < work->nearest[corner]) {
            work->nearest[corner] = cost;
        }
        if (work->nearest[corner] > work->nearest[farthest]) {
            farthest = corner;
        }
        for (uint32_t i = 0; i < graph->corners[corner].link_count; i++) {
            const nav_link link = nav_graph_links(graph, corner)[i];
            if (!nav_frontier_reached(frontier, link.corner)) {
                nav_frontier_add(frontier, link.corner, corner, cost + link.cost, 0);
            } else if (cost + link.cost < frontier->visits[link.corner].cost) {
                nav_frontier_improve(frontier, link.corner, corner, cost + link.cost);
            }
        }
    }
    return farthest;
}

bool nav_landmarks_survey(nav_landmarks *landmarks, const nav_graph *graph, arena *memory) {
    const uint32_t count = graph->corner_count, room = graph->corner_room;
    *landmarks = (nav_landmarks){.bearings = ARENA_NEW(memory, nav_bearings, room),
                                 .queue = ARENA_NEW(memory, uint32_t, room),
                                 .marks = ARENA_NEW(memory, uint8_t, room)};
    arena scratch = {0};
    survey work = {.graph = graph,
                   .bearings = landmarks->bearings,
                   .nearest = ARENA_NEW(&scratch, int32_t, count)};
    const bool ready = work.bearings && landmarks->queue && landmarks->marks && work.nearest &&
                       ARRAY_RESERVE(memory, &landmarks->moved, room) &&
                       nav_frontier_init(&work.frontier, &scratch, count);
    for (uint32_t corner = count; ready && corner < room; corner++) {
        forget(&work.bearings[corner]);
    }
    for (uint32_t corner = 0; ready && corner < count; corner++) {
        if (work.frontier.visits[corner].search != 0) {
            continue; /* its region is done */
        }
        /* This corner is arbitrary: it serves only to find one on the region's rim. */
        uint32_t origin = measure_from(&work, corner, 0);
        for (int landmark = 0; landmark < NAV_LANDMARKS; landmark++) {
            origin = measure_from(&work, origin, landmark);
        }
    }
    arena_free(&scratch);
    return ready;
}

void nav_landmarks_relocate(nav_landmarks *landmarks, const nav_graph *graph, arena *memory) {
    RELOCATE(memory, landmarks->bearings, graph->corner_room);
    RELOCATE_ARRAY(memory, landmarks->moved);
    RELOCATE_SCRATCH(memory, landmarks->queue, graph->corner_room);
    RELOCATE(memory, landmarks->marks, graph->corner_room);
}

/* A ring, which holds each corner at most once. */
typedef struct waiting_line {
    nav_landmarks *landmarks;
    uint32_t first, count, room;
} waiting_line;

static void enqueue(waiting_line *line, uint32_t corner) {
    nav_landmarks *landmarks = line->landmarks;
    if (!(landmarks->marks[corner] & MARK_MOVED)) {
        landmarks->moved.items[landmarks->moved.count++] = corner;
    }
    if (!(landmarks->marks[corner] & MARK_QUEUED)) {
        landmarks->queue[(line->first + line->count++) % line->room] = corner;
    }
    landmarks->marks[corner] = MARK_QUEUED | MARK_MOVED;
}

void nav_landmarks_repair(nav_landmarks *landmarks, const nav_graph *graph) {
    nav_bearings *bearings = landmarks->bearings;
    waiting_line line = {landmarks, .room = graph->corner_room};
    landmarks->moved.count = 0;
    for (uint32_t i = 0; i < graph->touched.count; i++) {
        enqueue(&line, graph->touched.items[i]);
    }
    while (line.count > 0) {
        const uint32_t corner = landmarks->queue[line.first];
        line.first = (line.first + 1) % line.room;
        line.count--;
        landmarks->marks[corner] = MARK_MOVED;
        const nav_link *links = nav_graph_links(graph, corner);
        const uint32_t count = graph->corners[corner].link_count;
        if (count == 0) {
            forget(&bearings[corner]); /* its number may go to a corner anywhere */
        }
        for (uint32_t i = 0; i < count; i++) {
            if (lower(&bearings[links[i].corner], bearings[corner], links[i].cost)) {
                enqueue(&line, links[i].corner);
            }
        }
    }
    for (uint32_t i = 0; i < landmarks->moved.count; i++) {
        landmarks->marks[landmarks->moved.items[i]] = 0;
    }
}

nav_bearings nav_bearings_through(const nav_bearings *corners, const nav_link *links,
                                  uint32_t count) {
    nav_bearings best;
    forget(&best);
    for (const nav_link *link = links; link < links + count; link++) {
        lower(&best, corners[link->corner], link->cost);
    }
    return best;
}
