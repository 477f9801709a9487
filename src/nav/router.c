#include "nav/router.h"

#include "base/relocate.h"
#include "base/share.h"
#include "nav/field.h"
#include "nav/spiral.h"

enum {
    /* A step is about the work of visiting one corner. */
    STEPS_PER_PATH = 16,
    PROBES_PER_STEP = 8,
    /* Repairs leave the landmarks true but ever less telling. */
    REPAIRS_PER_BUILD = 256,
};

/* All that is derived from the grid for one size of body. */
typedef struct nav_layer {
    arena memory;
    /* The graph and the landmarks lie in `survey`, or in that of a layer that this is a copy of. */
    arena survey;
    legacy *heirs;
    uint32_t revision, repairs;
    nav_graph graph;
    nav_fields fields;
    fixed2 *points;
    /* The last unreachable goal, since a group asks about the same one many times. */
    struct {
        fixed2 goal;
        uint32_t region;
        nav_node nearest;
    } detour;
} nav_layer;

static void free_layer(nav_layer **layer) {
    if (*layer) {
        legacy_leave((*layer)->heirs, &(*layer)->survey);
        arena_free(&(*layer)->memory);
        *layer = NULL;
    }
}

void nav_router_free(nav_router *router) {
    for (int i = 0; i < NAV_LARGEST_SIZE; i++) {
        free_layer(&router->layers[i]);
    }
}

static size_t point_room(const nav_layer *layer) {
    return layer->graph.corner_room + 3; /* every corner, the nodes at either end, and the end */
}

static nav_layer *copy_layer(const nav_layer *from) {
    arena memory = {0};
    nav_layer *layer = arena_copy(&memory, from, sizeof *from);
    if (!layer) {
        return NULL;
    }
    nav_fields_relocate(&layer->fields, &memory, &layer->graph);
    RELOCATE_SCRATCH(&memory, layer->points, point_room(layer));
    layer->memory = memory;
    layer->survey = (arena){0};
    layer->heirs = legacy_new(from->heirs, &from->survey);
    if (memory.failed || !layer->heirs) {
        free_layer(&layer);
    }
    return layer;
}

bool nav_router_copy(nav_router *copy, const nav_router *from, const nav_grid *grid) {
    *copy = (nav_router){grid, from->steps};
    for (int i = 0; i < NAV_LARGEST_SIZE; i++) {
        copy->layers[i] = from->layers[i] ? copy_layer(from->layers[i]) : NULL;
        if (from->layers[i] && !copy->layers[i]) {
            return false;
        }
    }
    return true;
}

/* Copies share a survey until one of them has to repair it. False when memory runs out. */
static bool own_survey(nav_layer *layer) {
    if (layer->survey.blocks && !legacy_has_heirs(layer->heirs)) {
        return true;
    }
    arena survey = {0};
    nav_graph_relocate(&layer->graph, &survey);
    nav_landmarks_relocate(&layer->fields.landmarks, &layer->graph, &survey);
    legacy_leave(layer->heirs, &layer->survey);
    layer->survey = survey;
    layer->heirs = legacy_new(NULL, NULL);
    return layer->heirs && !survey.failed;
}

static nav_layer *prepared_layer(const nav_router *router, nav_body body) {
    nav_layer *layer = router->layers[body.size - 1];
    return layer && layer->revision == router->grid->revision ? layer : NULL;
}

/* False if the layer must be built afresh instead. */
static bool repair_layer(nav_layer *layer, const nav_grid *grid) {
    if (!nav_remembers(grid, layer->revision)) {
        return false;
    }
    for (nav_change change; nav_next_change(grid, &layer->revision, &change);) {
        nav_area nodes;
        if (++layer->repairs > REPAIRS_PER_BUILD ||
            !nav_graph_repair(&layer->graph, grid, change.area, &nodes)) {
            return false;
        }
        nav_fields_repair(&layer->fields, nodes);
        layer->detour.region = NAV_NO_REGION;
    }
    return true;
}

static nav_layer *build_layer(const nav_grid *grid, int32_t size) {
    arena memory = {0};
    nav_layer *layer = ARENA_NEW(&memory, nav_layer, 1);
    if (!layer) {
        return NULL;
    }
    layer->heirs = legacy_new(NULL, NULL);
    if (layer->heirs && nav_graph_build(&layer->graph, &layer->survey, grid, size) &&
        nav_fields_init(&layer->fields, &memory, &layer->graph) &&
        nav_landmarks_survey(&layer->fields.landmarks, &layer->graph, &layer->survey)) {
        layer->points = ARENA_NEW(&memory, fixed2, point_room(layer));
    }
    layer->revision = grid->revision;
    layer->memory = memory;
    if (!layer->points) {
        free_layer(&layer);
    }
    return layer;
}

bool nav_router_prepare(nav_router *router, nav_body body, thaw_error *error) {
    nav_layer **layer = &router->layers[body.size - 1];
    if (prepared_layer(router, body)) {
        return true;
    }
    if (*layer && !own_survey(*layer)) {
        free_layer(layer);
        return fail_memory(error);
    }
    if (*layer && repair_layer(*layer, router->grid)) {
        return true;
    }
    free_layer(layer);
    *layer = build_layer(router->grid, body.size);
    return *layer || fail_memory(error);
}

static uint32_t region_at(const nav_graph *graph, fixed2 at) {
    return nav_graph_region(graph, nav_graph_node(graph, at));
}

bool nav_connected(const nav_router *router, nav_body body, fixed2 from, fixed2 to) {
    const nav_graph *graph = &router->layers[body.size - 1]->graph;
    return nav_fits(router->grid, body, to) && region_at(graph, from) == region_at(graph, to);
}

/* A body whose cut corner lies against an obstacle may be nearest to a blocked node. */
static bool find_start(const nav_grid *grid, const nav_graph *graph, nav_body body, fixed2 from,
                       nav_node *out) {
    *out = nav_graph_node(graph, from);
    if (nav_fits(grid, body, from)) {
        return true;
    }
    const fixed2 lean = fixed2_sub(from, nav_graph_centre(graph, *out));
    const nav_node nearest = *out;
    for (int i = 0; i < 4; i++) {
        out->x = (int16_t)(nearest.x + (i & 1) * (lean.x < 0 ? -1 : 1));
        out->y = (int16_t)(nearest.y + (i >> 1) * (lean.y < 0 ? -1 : 1));
        if (nav_graph_region(graph, *out) != NAV_NO_REGION &&
            nav_line_clear(grid, body, from, nav_graph_centre(graph, *out))) {
            return true;
        }
    }
    return false;
}

static nav_node nearest_node(nav_router *router, const nav_graph *graph, uint32_t region,
                             fixed2 goal) {
    const fixed2 centre = nav_graph_centre(graph, nav_graph_node(graph, goal));
    /* Stay on the lattice of nodes, but inside the grid. */
    const fixed2 beyond = fixed2_sub(centre, nav_clamp(router->grid, centre));
    const fixed2 origin = {centre.x - fixed_from_int(fixed_floor(beyond.x + FIXED_ONE - 1)),
                           centre.y - fixed_from_int(fixed_floor(beyond.y + FIXED_ONE - 1))};
    /* Rings are counted from the origin, so a later one may still hold a nearer node. */
    const int32_t margin = 2 * fixed_floor(fixed2_distance(origin, goal)) + 2;
    nav_spiral spiral = nav_spiral_around(router->grid, origin, FIXED_ONE);
    nav_node best = {0};
    int64_t best_distance = INT64_MAX, probes = 0;
    for (fixed2 at; nav_spiral_next(&spiral, &at); probes++) {
        const nav_node node = nav_graph_node(graph, at);
        if (nav_graph_region(graph, node) != region) {
            continue;
        }
        const int64_t distance = fixed2_distance_squared(nav_graph_centre(graph, node), goal);
        if (distance < best_distance) {
            best = node;
            best_distance = distance;
            spiral.last_ring = MIN_OF(spiral.last_ring, spiral.ring + margin);
        }
    }
    router->steps -= probes / PROBES_PER_STEP;
    return best;
}

static fixed2 nearest_reachable(nav_router *router, nav_layer *layer, nav_body body, nav_node start,
                                fixed2 goal) {
    const uint32_t region = nav_graph_region(&layer->graph, start);
    if (nav_fits(router->grid, body, goal) && region_at(&layer->graph, goal) == region) {
        return goal;
    }
    if (layer->detour.region != region || !fixed2_equal(layer->detour.goal, goal)) {
        layer->detour.goal = goal;
        layer->detour.region = region;
        layer->detour.nearest = nearest_node(router, &layer->graph, region, goal);
    }
    /* The body is smaller than the node's block, and can edge toward the goal within it. */
    const fixed2 centre = nav_graph_centre(&layer->graph, layer->detour.nearest);
    const fixed room = MIN_OF(body.size * FIXED_HALF - body.half, FIXED_HALF - 1);
    return (fixed2){CLAMP(goal.x, centre.x - room, centre.x + room),
                    CLAMP(goal.y, centre.y - room, centre.y + room)};
}

/* Lists points that each see the next: `start`, corners, a node by `end`, and `end`.
 * Returns 0 when the steps run out. */
static uint32_t trace_corners(nav_router *router, nav_layer *layer, nav_body body, nav_node start,
                              fixed2 end) {
    const nav_graph *graph = &layer->graph;
    const nav_node goal = nav_graph_node(graph, end);
    const fixed2 first = nav_graph_centre(graph, start), last = nav_graph_centre(graph, goal);
    uint32_t count = 0;
    layer->points[count++] = first;
    if (!nav_line_clear(router->grid, body, first, last)) {
        nav_flow flow;
        if (!nav_fields_ask(&layer->fields, start, goal, &router->steps, &flow)) {
            return 0;
        }
        for (uint32_t at = flow.first; at != NAV_NO_CORNER; at = flow.visits[at].parent) {
            layer->points[count++] = nav_graph_centre(graph, graph->places[at]);
        }
    }
    layer->points[count++] = last;
    layer->points[count++] = end;
    return count;
}

/* Drops every point that the one kept before it can see past. */
static nav_path pull_tight(const nav_grid *grid, nav_body body, fixed2 from, fixed2 *points,
                           uint32_t count) {
    nav_path path = {.points = points};
    for (uint32_t i = 0; i < count; i++) {
        if (i + 1 == count || !nav_line_clear(grid, body, from, points[i + 1])) {
            path.length += fixed2_distance(from, points[i]);
            from = points[path.count++] = points[i];
        }
    }
    return path;
}

nav_answer nav_find_path(nav_router *router, nav_body body, fixed2 from, fixed2 goal,
                         nav_path *out) {
    goal = nav_clamp(router->grid, goal);
    if (nav_line_clear(router->grid, body, from, goal)) {
        router->direct = goal;
        *out = (nav_path){&router->direct, 1, fixed2_distance(from, goal)};
        return NAV_FOUND;
    }
    nav_layer *layer = prepared_layer(router, body);
    if (!layer || router->steps <= 0) {
        return NAV_PENDING;
    }
    nav_node start;
    if (!find_start(router->grid, &layer->graph, body, from, &start)) {
        return NAV_STRANDED;
    }
    const fixed2 end = nearest_reachable(router, layer, body, start, goal);
    const uint32_t count = trace_corners(router, layer, body, start, end);
    if (count == 0) {
        return NAV_PENDING;
    }
    router->steps -= STEPS_PER_PATH + count;
    *out = pull_tight(router->grid, body, from, layer->points, count);
    return NAV_FOUND;
}
