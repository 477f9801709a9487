#include "sc2/sim/spawn.h"

#include <stdlib.h>

#include "base/limits.h"
#include "nav/spiral.h"
#include "sc2/map/footprint_cells.h"
#include "sc2/protocol/snapshot.h"
#include "sc2/sim/economy/state.h"
#include "sc2/sim/units.h"

enum {
    FINEST_SPACING = FIXED_ONE / 4,
    ELBOW_ROOM = FIXED_ONE / 16,
    CELL_CORNER_DISTANCE = FIXED_ONE * 71 / 100, /* from its centre */
};

typedef struct spawner {
    simulation *sim;
    const unit_type *type;
    const footprint_mask *mask; /* NULL for a type that closes no ground */
    unit_desc desc;
    uint32_t left;
    unit_id *made; /* where the next id goes; may be NULL */
} spawner;

static bool known_type(simulation *sim, const char *id, uint32_t *out, thaw_error *error) {
    return sim_find_type(sim, id, out, error) &&
           (sim->types.items[*out].known ||
            FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "no catalog has the unit type \"%s\"", id));
}

static bool occupied(const simulation *sim, nav_plane plane, fixed2 at, fixed radius) {
    nav_nearby nearby = nav_crowd_near(&sim->crowd, plane, at, radius);
    uint32_t other;
    return nav_nearby_next(&nearby, &other);
}

static bool cell_is_free(const simulation *sim, int32_t x, int32_t y) {
    if (!nav_cells_open(&sim->grid, x, y, x, y)) {
        return false;
    }
    /* No body is wider than its disc, but its square's corners reach half as far again. */
    const fixed2 centre = {fixed_from_int(x) + FIXED_HALF, fixed_from_int(y) + FIXED_HALF};
    nav_nearby nearby = nav_crowd_near(&sim->crowd, NAV_GROUND, centre,
                                       CELL_CORNER_DISTANCE + sim->crowd.largest_radius / 2);
    for (uint32_t index; nav_nearby_next(&nearby, &index);) {
        const nav_agent *other = &sim->crowd.agents.items[index];
        const fixed2 apart = fixed2_sub(other->position, centre);
        if (MAX_OF(abs(apart.x), abs(apart.y)) < FIXED_HALF + other->body.half) {
            return false;
        }
    }
    return true;
}

static bool footprint_is_free(const simulation *sim, const footprint_mask *mask, fixed2 at) {
    footprint_cells walk = footprint_cells_at(mask, at, FOOTPRINT_BLOCKS_GROUND);
    while (footprint_cells_next(&walk)) {
        if (!cell_is_free(sim, walk.x, walk.y)) {
            return false;
        }
    }
    return true;
}

static bool has_room(simulation *sim, const unit_type *type, const footprint_mask *mask,
                     fixed2 at) {
    sim->spots_tried++;
    if (mask) {
        return footprint_is_free(sim, mask, at);
    }
    if (type->plane == PLANE_AIR) {
        return !occupied(sim, NAV_AIR, at, type->radius);
    }
    return nav_fits(&sim->grid, type_body(type), at) &&
           !occupied(sim, NAV_GROUND, at, type->radius);
}

static const footprint_mask *closing_mask(const unit_type *type) {
    const footprint_mask *mask = &type->footprint.turns[0];
    footprint_cells walk = footprint_cells_at(mask, (fixed2){0}, FOOTPRINT_BLOCKS_GROUND);
    return !type_moves(type) && footprint_cells_next(&walk) ? mask : NULL;
}

/* The middle of a footprint lies on a cell's centre or on its edge. */
static fixed snapped(fixed at, int32_t cells, int32_t grid_cells) {
    return cells % 2 ? fixed_from_int(fixed_floor(at)) + FIXED_HALF
                     : fixed_from_int(MIN_OF(fixed_floor(at + FIXED_HALF), grid_cells - 1));
}

fixed2 sim_snap_footprint(const simulation *sim, fixed2 near, int32_t width, int32_t height) {
    return (fixed2){snapped(near.x, width, sim->grid.width),
                    snapped(near.y, height, sim->grid.height)};
}

bool sim_find_free_ground(simulation *sim, uint32_t type, fixed2 near, fixed within, fixed2 *out) {
    const nav_grid *grid = &sim->grid;
    const footprint_mask *mask = closing_mask(&sim->types.items[type]);
    near = nav_clamp(grid, near);
    if (mask) {
        near = sim_snap_footprint(sim, near, mask->width, mask->height);
    }
    nav_spiral spiral = nav_spiral_around(grid, near, mask ? FIXED_ONE : FINEST_SPACING);
    spiral.last_ring = MIN_OF(spiral.last_ring, MAX_OF(within, 0) / spiral.spacing);
    while (nav_spiral_next(&spiral, out)) {
        if (has_room(sim, &sim->types.items[type], mask, *out)) {
            return true;
        }
    }
    return false;
}

static bool add_one(spawner *work, fixed2 at, thaw_error *error) {
    work->desc.position = at;
    const sim_unit *unit = sim_add_unit(work->sim, &work->desc, error);
    if (unit && work->made) {
        *work->made++ = unit->id;
    }
    if (unit && work->mask) {
        site_clear(work->sim, unit); /* a worker at work is in nobody's way, and so may be there */
    }
    work->left--;
    return unit != NULL;
}

/* With `together`, only on ground that connects to `centre`, rather than over a cliff's edge. */
static bool fill_around(spawner *work, fixed2 centre, bool together, thaw_error *error) {
    simulation *sim = work->sim;
    const nav_body body = type_body(work->type);
    if (together && !nav_router_prepare(&sim->router, body, error)) {
        return false;
    }
    const fixed apart = MAX_OF(2 * work->type->radius + ELBOW_ROOM, FINEST_SPACING);
    nav_spiral spiral = nav_spiral_around(&sim->grid, centre, work->mask ? FIXED_ONE : apart);
    for (fixed2 at; work->left > 0 && nav_spiral_next(&spiral, &at);) {
        if (has_room(sim, work->type, work->mask, at) &&
            (!together || nav_connected(&sim->router, body, centre, at)) &&
            !add_one(work, at, error)) {
            return false;
        }
    }
    return true;
}

static bool spread(spawner *work, fixed2 near, thaw_error *error) {
    work->type = &work->sim->types.items[work->desc.type];
    work->mask = closing_mask(work->type);
    const bool walks = type_moves(work->type) && work->type->plane == PLANE_GROUND;
    fixed2 centre;
    return !sim_find_free_ground(work->sim, work->desc.type, near, INT32_MAX, &centre) ||
           ((!walks || work->left == 1 || fill_around(work, centre, true, error)) &&
            fill_around(work, centre, false, error));
}

static bool is_within_limit(const simulation *sim, uint32_t more, thaw_error *error) {
    const uint32_t living = sim->units.count - sim->free_slots.count - sim->graves.count;
    return more <= LIMIT_UNITS - living ||
           FAIL(error, THAW_ERROR_LIMIT, NOWHERE,
                "a world holds at most %d units, and has %u already", LIMIT_UNITS, living);
}

bool sim_spawn_all(simulation *sim, const unit_desc *desc, uint32_t count, bool exactly,
                   unit_id *made, thaw_error *error) {
    spawner work = {.sim = sim, .desc = *desc, .left = count};
    work.made = made;
    const unit_type *type = &sim->types.items[desc->type];
    const bool takes_room = type_moves(type) || closing_mask(type);
    bool added = is_within_limit(sim, count, error) &&
                 (exactly || !takes_room || spread(&work, desc->position, error));
    while (added && work.left > 0) {
        added = add_one(&work, desc->position, error);
    }
    return added;
}

bool sim_spawn(simulation *sim, const char *type_id, player_id owner, fixed2 near, uint32_t count,
               unit_id *made, thaw_error *error) {
    if (!fixed2_equal(near, nav_clamp(&sim->grid, near))) {
        return FAIL(error, THAW_ERROR_FORMAT, NOWHERE, "(%g, %g) is off the map, which is %d by %d",
                    fixed_to_double(near.x), fixed_to_double(near.y), sim->grid.width,
                    sim->grid.height);
    }
    spawner work = {.sim = sim, .desc = {.owner = owner, .object = NOT_PLACED}, .left = count};
    work.made = made;
    if (!is_within_limit(sim, count, error) || !known_type(sim, type_id, &work.desc.type, error) ||
        !spread(&work, near, error)) {
        return false;
    }
    return work.left == 0 ||
           FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "there is free ground for only %u of %u %s",
                count - work.left, count, type_id);
}
