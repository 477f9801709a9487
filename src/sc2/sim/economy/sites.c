/* Where a structure may stand, and walking up to one. */
#include <string.h>

#include "sc2/map/footprint_cells.h"
#include "sc2/sim/economy/state.h"
#include "sc2/sim/ground.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/search.h"
#include "sc2/sim/spawn.h"

enum {
    TAKES_GROUND = FOOTPRINT_BLOCKS_GROUND | FOOTPRINT_BLOCKS_BUILDING,
    TOUCH = FIXED_ONE / 8,
    ARMS_LENGTH = FIXED_ONE * 3 / 2, /* enough for a worker that can get no nearer */
    RESOURCE_GAP = 3 * FIXED_ONE,    /* between a town hall and any resource */
    OVERHANG = 8 * FIXED_ONE,        /* how far a footprint may reach past its unit's disc */
    MOST_EVICTED = 64,
};

nav_area footprint_span(const unit_type *type) {
    nav_area cells = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    footprint_cells walk = footprint_cells_at(&type->footprint.turns[0], (fixed2){0}, TAKES_GROUND);
    while (footprint_cells_next(&walk)) {
        cells = (nav_area){MIN_OF(cells.left, walk.x), MIN_OF(cells.bottom, walk.y),
                           MAX_OF(cells.right, walk.x), MAX_OF(cells.top, walk.y)};
    }
    return cells.left <= cells.right ? cells : (nav_area){0};
}

site site_of(const simulation *sim, uint32_t type, fixed2 centre) {
    const nav_area cells = product_of(sim, type)->cells;
    const int32_t x = fixed_floor(centre.x), y = fixed_floor(centre.y);
    return (site){{fixed_from_int(x + cells.left), fixed_from_int(y + cells.bottom)},
                  {fixed_from_int(x + cells.right + 1), fixed_from_int(y + cells.top + 1)}};
}

fixed2 site_snap(const simulation *sim, uint32_t type, fixed2 near) {
    const nav_area cells = product_of(sim, type)->cells;
    return sim_snap_footprint(sim, near, cells.right - cells.left + 1,
                              cells.top - cells.bottom + 1);
}

static fixed2 nearest_in(site plot, fixed2 point) {
    return (fixed2){CLAMP(point.x, plot.low.x, plot.high.x),
                    CLAMP(point.y, plot.low.y, plot.high.y)};
}

static bool is_within(site plot, fixed2 point, fixed reach) {
    return fixed2_distance_squared(point, nearest_in(plot, point)) < fixed_square(reach);
}

fixed2 site_edge(site plot, fixed2 from, fixed margin) {
    const site outer = {{plot.low.x - margin, plot.low.y - margin},
                        {plot.high.x + margin, plot.high.y + margin}};
    const fixed2 at = nearest_in(outer, from);
    const fixed x = at.x - outer.low.x < outer.high.x - at.x ? outer.low.x : outer.high.x;
    const fixed y = at.y - outer.low.y < outer.high.y - at.y ? outer.low.y : outer.high.y;
    return fixed_square(x - at.x) < fixed_square(y - at.y) ? (fixed2){x, at.y} : (fixed2){at.x, y};
}

static unit_search search_site(const simulation *sim, site plot, fixed margin) {
    const fixed2 half = {(plot.high.x - plot.low.x) / 2, (plot.high.y - plot.low.y) / 2};
    return search_around(sim, fixed2_add(plot.low, half), fixed2_length(half) + margin, ANY_OWNER);
}

sim_unit *site_foundation(const simulation *sim, uint32_t type, fixed2 near) {
    const text_list kinds = product_of(sim, type)->built_on;
    unit_search search = search_around(sim, near, TOUCH, kinds.count ? ANY_OWNER : 0);
    for (sim_unit *unit; (unit = search_next(&search));) {
        for (uint32_t i = 0; i < kinds.count; i++) {
            if (strcmp(kinds.items[i], unit_type_of(sim, unit)->id) == 0) {
                return unit;
            }
        }
    }
    return NULL;
}

static const char *foundation_refusal(const simulation *sim, uint32_t type, fixed2 centre) {
    if (!site_foundation(sim, type, centre)) {
        return "must build that on a geyser";
    }
    unit_search search = search_around(sim, centre, TOUCH, ANY_OWNER);
    for (const sim_unit *unit; (unit = search_next(&search));) {
        if (product_of(sim, unit->type)->built_on.count) {
            return "cannot build on a geyser that is taken";
        }
    }
    return NULL;
}

static bool is_walker_on(const simulation *sim, const sim_unit *unit, site plot) {
    const nav_agent *agent = unit_agent(sim, unit);
    return agent->plane == NAV_GROUND && is_within(plot, agent->position, agent->body.reach);
}

bool site_has_stranger(const simulation *sim, uint32_t player, site plot) {
    unit_search search = search_site(sim, plot, 0);
    for (const sim_unit *unit; (unit = search_next(&search));) {
        if (unit->owner != player && is_walker_on(sim, unit, plot)) {
            return true;
        }
    }
    return false;
}

static bool has_footprint_on(const simulation *sim, const sim_unit *unit, site plot) {
    footprint_cells walk = footprint_cells_at(&unit_type_of(sim, unit)->footprint.turns[0],
                                              unit_position(sim, unit), TAKES_GROUND);
    while (!(unit->state & UNIT_NO_FOOTPRINT) && footprint_cells_next(&walk)) {
        const fixed2 cell = {fixed_from_int(walk.x) + FIXED_HALF,
                             fixed_from_int(walk.y) + FIXED_HALF};
        if (is_within(plot, cell, 1)) {
            return true;
        }
    }
    return false;
}

/* The kept ground's corner cells are cut off. */
static bool crowds_resource(const simulation *sim, const sim_unit *unit, site plot) {
    const site other = site_of(sim, unit->type, unit_position(sim, unit));
    const fixed x = MAX_OF(other.low.x - plot.high.x, plot.low.x - other.high.x);
    const fixed y = MAX_OF(other.low.y - plot.high.y, plot.low.y - other.high.y);
    return unit_type_of(sim, unit)->is_resource && MAX_OF(x, y) < RESOURCE_GAP &&
           MIN_OF(x, y) < RESOURCE_GAP - FIXED_ONE;
}

static bool is_buildable(const simulation *sim, site plot) {
    for (int32_t y = fixed_floor(plot.low.y); y < fixed_floor(plot.high.y); y++) {
        for (int32_t x = fixed_floor(plot.low.x); x < fixed_floor(plot.high.x); x++) {
            if (!ground_is_buildable(sim, x, y)) {
                return false;
            }
        }
    }
    return true;
}

const char *site_refusal(const simulation *sim, uint32_t player, uint32_t type, fixed2 centre) {
    if (product_of(sim, type)->built_on.count) {
        return foundation_refusal(sim, type, centre);
    }
    const site plot = site_of(sim, type, centre);
    if (!is_buildable(sim, plot)) {
        return "cannot build on that ground";
    }
    unit_search search = search_site(sim, plot, OVERHANG);
    for (const sim_unit *unit; (unit = search_next(&search));) {
        if (!type_moves(unit_type_of(sim, unit)) && has_footprint_on(sim, unit, plot)) {
            return "cannot build where something stands";
        }
        if (product_of(sim, type)->takes_in && crowds_resource(sim, unit, plot)) {
            return "cannot build that so near to resources";
        }
    }
    return site_has_stranger(sim, player, plot) ? "cannot build where something stands" : NULL;
}

void site_clear(simulation *sim, const sim_unit *structure) {
    const site plot = site_of(sim, structure->type, unit_position(sim, structure));
    sim_unit *inside[MOST_EVICTED];
    uint32_t count = 0;
    unit_search search = search_site(sim, plot, FIXED_ONE);
    for (sim_unit *unit; count < MOST_EVICTED && (unit = search_next(&search));) {
        const nav_agent *agent = unit_agent(sim, unit);
        if (agent->plane == NAV_GROUND && nav_in_wall(&sim->grid, agent->body, agent->position)) {
            inside[count++] = unit;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const nav_agent *agent = unit_agent(sim, inside[i]);
        fixed2 to = site_edge(plot, agent->position, agent->radius + TOUCH);
        if (sim_find_free_ground(sim, inside[i]->type, to, OVERHANG, &to)) {
            nav_crowd_put(&sim->crowd, unit_slot(sim, inside[i]), to);
            movement_halt(sim, inside[i]);
            search_update(sim, inside[i]);
        }
    }
}

approach site_approach(simulation *sim, sim_unit *unit, site plot) {
    const nav_agent *agent = unit_agent(sim, unit);
    const journey_status status = movement_status(sim, unit);
    const bool has_ended = status == JOURNEY_ARRIVED || status == JOURNEY_GAVE_UP;
    const bool is_there =
        is_within(plot, agent->position, agent->radius + (has_ended ? ARMS_LENGTH : 2 * TOUCH));
    if (is_there || has_ended) {
        movement_halt(sim, unit);
        return is_there ? APPROACH_THERE : APPROACH_FAILED;
    }
    if (status == JOURNEY_NONE) {
        const fixed2 edge = site_edge(plot, agent->position, agent->body.half + TOUCH / 2);
        movement_go(sim, unit, &(journey_goal){{TARGET_POINT, edge}, .party = NO_PARTY});
    }
    return APPROACH_UNDER_WAY;
}
