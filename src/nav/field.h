/* Flow fields: for one goal, the way on from each corner.
 *
 * A field is an A* search that starts at the goal and is never thrown away. It grows toward whoever
 * asked first, and only as far as each question needs, so one unit pays for one narrow search and
 * the rest of its group find their answers waiting. Growth stops when the steps run out and goes on
 * at the next question. */
#ifndef NAV_FIELD_H
#define NAV_FIELD_H

#include "nav/frontier.h"
#include "nav/landmarks.h"

enum {
    NAV_FIELDS = 16 /* kept for each size of body; the one longest unused makes way */
};

typedef struct nav_field {
    nav_frontier frontier; /* a corner's parent is the next corner toward the goal */
    nav_node goal, aim;
    nav_area sight; /* of the goal */
    nav_bearings aim_bearings;
    uint64_t last_asked; /* 0 when it is empty */
} nav_field;

typedef struct nav_fields {
    const nav_graph *graph;
    nav_landmarks landmarks;
    nav_field kept[NAV_FIELDS];
    uint64_t questions;
    /* Scratch, with room for every corner. */
    nav_link *start_links, *goal_links;
    int32_t *cost_to_start; /* plus one; zero for a corner that the start is not linked to */
} nav_fields;

/* Borrows the graph, and leaves the landmarks for the caller to survey. False when memory runs out.
 */
bool nav_fields_init(nav_fields *fields, arena *memory, const nav_graph *graph);
/* Gives a copy its own storage, as base/relocate.h describes, for all but the landmarks. */
void nav_fields_relocate(nav_fields *fields, arena *memory, const nav_graph *graph);

/* Follows nav_graph_repair, and drops only the fields that have met what it changed. */
void nav_fields_repair(nav_fields *fields, nav_area nodes);

/* A route's corners are `first` and then each one's parent in `visits`. */
typedef struct nav_flow {
    const nav_visit *visits;
    uint32_t first;
} nav_flow;

/* Finds the shortest way between two nodes of one region that do not see each other. Takes its work
 * off `steps`, and returns false if they ran out first. */
bool nav_fields_ask(nav_fields *fields, nav_node start, nav_node goal, int64_t *steps,
                    nav_flow *out);

#endif
