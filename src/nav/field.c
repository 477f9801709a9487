#include "nav/field.h"

#include "base/relocate.h"

bool nav_fields_init(nav_fields *fields, arena *memory, const nav_graph *graph) {
    const uint32_t count = graph->corner_room;
    *fields = (nav_fields){.graph = graph,
                           .start_links = ARENA_NEW(memory, nav_link, count),
                           .goal_links = ARENA_NEW(memory, nav_link, count),
                           .cost_to_start = ARENA_NEW(memory, int32_t, count)};
    for (int i = 0; i < NAV_FIELDS; i++) {
        if (!nav_frontier_init(&fields->kept[i].frontier, memory, count)) {
            return false;
        }
    }
    return fields->start_links && fields->goal_links && fields->cost_to_start;
}

void nav_fields_relocate(nav_fields *fields, arena *memory, const nav_graph *graph) {
    const uint32_t count = graph->corner_room;
    fields->graph = graph;
    RELOCATE_SCRATCH(memory, fields->start_links, count);
    RELOCATE_SCRATCH(memory, fields->goal_links, count);
    RELOCATE(memory, fields->cost_to_start, count);
    for (nav_field *kept = fields->kept; kept < fields->kept + NAV_FIELDS; kept++) {
        nav_frontier *frontier = &kept->frontier;
        if (!kept->last_asked) {
            frontier->waiting = 0;
            frontier->search = UINT32_MAX; /* the next restart so clears the visits */
        }
        RELOCATE_SOME(memory, frontier->visits, kept->last_asked ? count : 0, count);
        RELOCATE_SOME(memory, frontier->heap, frontier->waiting, count);
    }
}

void nav_fields_repair(nav_fields *fields, nav_area nodes) {
    const nav_landmarks *landmarks = &fields->landmarks;
    nav_landmarks_repair(&fields->landmarks, fields->graph);
    for (nav_field *kept = fields->kept; kept < fields->kept + NAV_FIELDS; kept++) {
        bool stale = !kept->last_asked || nav_areas_meet(kept->sight, nodes);
        for (uint32_t i = 0; !stale && i < landmarks->moved.count; i++) {
            stale = nav_frontier_reached(&kept->frontier, landmarks->moved.items[i]);
        }
        kept->last_asked = stale ? 0 : kept->last_asked;
    }
}

static inline int32_t estimate(const nav_fields *fields, const nav_field *flow, uint32_t corner) {
    const int32_t direct = nav_open_cost(fields->graph->places[corner], flow->aim);
    const int32_t round = nav_least_cost(&fields->landmarks.bearings[corner], &flow->aim_bearings);
    return MAX_OF(direct, round);
}

static inline void offer_links(const nav_fields *fields, nav_field *flow, const nav_link *links,
                               uint32_t count, uint32_t parent, int32_t cost) {
    nav_frontier *frontier = &flow->frontier;
    for (const nav_link *link = links; link < links + count; link++) {
        if (!nav_frontier_reached(frontier, link->corner)) {
            nav_frontier_add(frontier, link->corner, parent, cost + link->cost,
                             estimate(fields, flow, link->corner));
        } else if (cost + link->cost < frontier->visits[link->corner].cost) {
            nav_frontier_improve(frontier, link->corner, parent, cost + link->cost);
        }
    }
}

static nav_field *field_for(nav_fields *fields, nav_node goal, nav_node start,
                            uint32_t start_link_count) {
    nav_field *oldest = fields->kept;
    for (nav_field *kept = fields->kept; kept < fields->kept + NAV_FIELDS; kept++) {
        if (kept->last_asked != 0 && kept->goal.x == goal.x && kept->goal.y == goal.y) {
            return kept;
        }
        if (kept->last_asked < oldest->last_asked) {
            oldest = kept;
        }
    }
    oldest->goal = goal;
    oldest->aim = start;
    oldest->aim_bearings =
        nav_bearings_through(fields->landmarks.bearings, fields->start_links, start_link_count);
    nav_frontier_restart(&oldest->frontier);
    const uint32_t count = nav_graph_join(fields->graph, goal, fields->goal_links, &oldest->sight);
    offer_links(fields, oldest, fields->goal_links, count, NAV_NO_CORNER, 0);
    return oldest;
}

/* The best way into the field that is known so far. */
typedef struct entrance {
    uint32_t corner;
    int64_t cost;
} entrance;

static void consider(const nav_fields *fields, const nav_field *flow, uint32_t corner,
                     entrance *best) {
    const int64_t cost =
        (int64_t)flow->frontier.visits[corner].cost + fields->cost_to_start[corner] - 1;
    if (cost < best->cost) {
        *best = (entrance){corner, cost};
    }
}

/* The heap is ordered for the field's aim, which need not be this start. A way in by a corner that
 * is still to come costs at least the heap's bound less `lead`, so growth can stop there. */
static bool grow(nav_fields *fields, nav_field *flow, int32_t lead, int64_t *steps,
                 entrance *best) {
    const nav_graph *graph = fields->graph;
    nav_frontier *frontier = &flow->frontier;
    while (frontier->waiting > 0 && nav_frontier_bound(frontier) - lead < best->cost) {
        if (*steps <= 0) {
            return false;
        }
        --*steps;
        const uint32_t corner = nav_frontier_take(frontier);
        if (fields->cost_to_start[corner] != 0) {
            consider(fields, flow, corner, best);
        }
        offer_links(fields, flow, nav_graph_links(graph, corner), graph->corners[corner].link_count,
                    corner, frontier->visits[corner].cost);
    }
    return true;
}

bool nav_fields_ask(nav_fields *fields, nav_node start, nav_node goal, int64_t *steps,
                    nav_flow *out) {
    nav_area sight;
    const uint32_t count = nav_graph_join(fields->graph, start, fields->start_links, &sight);
    nav_field *flow = field_for(fields, goal, start, count);
    flow->last_asked = ++fields->questions;

    entrance best = {NAV_NO_CORNER, INT64_MAX};
    int32_t lead = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        const nav_link link = fields->start_links[i];
        const int32_t link_lead = estimate(fields, flow, link.corner) - link.cost;
        lead = MAX_OF(lead, link_lead);
        fields->cost_to_start[link.corner] = link.cost + 1;
        if (nav_frontier_reached(&flow->frontier, link.corner)) {
            consider(fields, flow, link.corner, &best);
        }
    }
    const bool finished = grow(fields, flow, lead, steps, &best);
    for (uint32_t i = 0; i < count; i++) {
        fields->cost_to_start[fields->start_links[i].corner] = 0;
    }
    *steps -= count;
    *out = (nav_flow){flow->frontier.visits, best.corner};
    return finished;
}
