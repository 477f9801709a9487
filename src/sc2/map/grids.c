#include "sc2/map/grids.h"

#include "base/findings.h"
#include "sc2/catalog/footprint.h"
#include "sc2/catalog/resolve.h"
#include "sc2/map/ground.h"
#include "sc2/map/map.h"

typedef struct grid_builder {
    map_grids *grids;
    const map_objects *objects;
    arena scratch;
    bool lacks_footprints; /* some doodad's type is unknown */
    thaw_findings *findings;
    thaw_error *error;
} grid_builder;

/* The game moves an odd bound inward, to the edge of a cliff tile. */
static thaw_map_area walkable_area(const thaw_map *map) {
    const thaw_map_area area = thaw_map_playable(map);
    return (thaw_map_area){(area.left + 1) & ~1U, (area.bottom + 1) & ~1U, area.right & ~1U,
                           area.top & ~1U};
}

static void open_ground(map_grids *grids, thaw_map_area area, const uint8_t *kinds,
                        const uint8_t *paint) {
    for (uint32_t y = area.bottom; y < area.top; y++) {
        for (size_t i = y * grids->width + area.left; i < y * grids->width + area.right; i++) {
            const bool is_level = kinds[i] == GROUND_FLAT;
            const bool can_walk = !(paint[i] & PAINT_NO_PATHING) &&
                                  (is_level || kinds[i] == GROUND_RAMP || paint[i] & PAINT_GROUND);
            const bool can_build = can_walk && is_level && !(paint[i] & PAINT_NO_BUILDING);
            grids->pathing[i] = can_walk ? GRID_OPEN : GRID_CLOSED;
            grids->placement[i] = can_build ? GRID_OPEN : GRID_CLOSED;
        }
    }
}

static void close_cell(map_grids *grids, size_t cell) {
    grids->pathing[cell] = GRID_CLOSED;
    grids->placement[cell] = GRID_CLOSED;
}

static bool find_cell(const map_grids *grids, int32_t x, int32_t y, uint32_t *cell) {
    *cell = (uint32_t)y * grids->width + (uint32_t)x;
    return (uint32_t)x < grids->width && (uint32_t)y < grids->height;
}

static void stamp_footprint(map_grids *grids, const footprint_mask *mask, const map_object *at) {
    const int32_t left = fixed_floor(at->x) + mask->left;
    const int32_t bottom = fixed_floor(at->y) + mask->bottom;
    for (int32_t i = 0; i < mask->width * mask->height; i++) {
        uint32_t cell;
        if (!find_cell(grids, left + i % mask->width, bottom + i / mask->width, &cell)) {
            continue;
        }
        if (mask->cells[i] & FOOTPRINT_BLOCKS_GROUND) {
            close_cell(grids, cell);
        } else if (mask->cells[i] & FOOTPRINT_BLOCKS_BUILDING) {
            grids->placement[cell] = GRID_CLOSED;
        }
    }
}

static const footprint *load_doodad_footprint(grid_builder *builder, const thaw_data *data,
                                              const char *type) {
    const catalog_decoder decoder = {data, &builder->scratch, builder->findings, builder->error};
    footprint *shape = ARENA_NEW(&builder->scratch, footprint, 1);
    if (!shape) {
        fail_memory(builder->error);
        return NULL;
    }
    appearance look = {0};
    if (data && (!resolve_doodad(&decoder, type, &look) ||
                 !footprint_load(&decoder, look.footprint, shape))) {
        return NULL;
    }
    builder->lacks_footprints = builder->lacks_footprints || !look.known;
    return shape;
}

static bool stamp_doodads(grid_builder *builder, const thaw_data *data) {
    const map_objects *objects = builder->objects;
    const footprint **shapes = ARENA_NEW(&builder->scratch, const footprint *, objects->type_count);
    if (!shapes) {
        return fail_memory(builder->error);
    }
    for (uint32_t i = 0; i < objects->doodads.count; i++) {
        const map_object *doodad = &objects->doodads.items[i];
        if (doodad->flags & OBJECT_NO_FOOTPRINT) {
            continue;
        }
        const footprint **shape = &shapes[doodad->type_number];
        if (!*shape) {
            *shape = load_doodad_footprint(builder, data, doodad->type);
        }
        if (!*shape) {
            return false;
        }
        stamp_footprint(builder->grids, footprint_turned(*shape, doodad->rotation), doodad);
    }
    return true;
}

static bool find_point(const map_grids *grids, const map_object *point, const char *type,
                       uint32_t *cell) {
    return text_equal_nocase(point->type, type) &&
           find_cell(grids, fixed_floor(point->x), fixed_floor(point->y), cell);
}

/* Moves the cells joined to `seed` by their sides out of `unvisited` and into `region`. */
static uint32_t flood(const map_grids *grids, uint8_t *unvisited, uint32_t seed, uint32_t *region) {
    uint32_t count = 0;
    region[count++] = seed;
    unvisited[seed] = GRID_CLOSED;
    for (uint32_t next = 0; next < count; next++) {
        const int32_t x = (int32_t)(region[next] % grids->width);
        const int32_t y = (int32_t)(region[next] / grids->width);
        const int32_t sides[4][2] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            uint32_t cell;
            if (find_cell(grids, sides[i][0], sides[i][1], &cell) && unvisited[cell]) {
                unvisited[cell] = GRID_CLOSED;
                region[count++] = cell;
            }
        }
    }
    return count;
}

/* Each BlockPathing point closes the whole region that it stands in. Where doodads are unknown,
 * the wall of them around a region may be missing; a fill that then escapes to a start location
 * would close the playing field, so it is left out. */
static bool apply_fills(grid_builder *builder) {
    map_grids *grids = builder->grids;
    const map_object_list *points = &builder->objects->points;
    const size_t cells = (size_t)grids->width * grids->height;
    uint8_t *unvisited = arena_copy(&builder->scratch, grids->pathing, cells);
    uint32_t *region = arena_alloc_raw(&builder->scratch, cells, sizeof *region);
    if (!unvisited || !region) {
        return fail_memory(builder->error);
    }
    uint32_t seed;
    for (uint32_t i = 0; builder->lacks_footprints && i < points->count; i++) {
        if (find_point(grids, &points->items[i], POINT_START_LOCATION, &seed) && unvisited[seed]) {
            flood(grids, unvisited, seed, region);
        }
    }
    for (uint32_t i = 0; i < points->count; i++) {
        if (!find_point(grids, &points->items[i], POINT_BLOCK_PATHING, &seed)) {
            continue;
        }
        if (unvisited[seed]) {
            const uint32_t count = flood(grids, unvisited, seed, region);
            for (uint32_t k = 0; k < count; k++) {
                close_cell(grids, region[k]);
            }
        } else if (grids->pathing[seed]) {
            report(builder->findings, THAW_SEVERITY_NOTE, "pathing-fill-skipped",
                   AT_LINE(builder->objects->file, points->items[i].line),
                   "this pathing fill is left out: some doodads' footprints are unknown, and "
                   "without them it reaches a start location");
        }
    }
    return true;
}

bool map_derive_grids(const thaw_map *map, const thaw_data *data, arena *memory, map_grids *out,
                      thaw_findings *findings, thaw_error *error) {
    const map_terrain *terrain = map_load_terrain(map, findings, error);
    const map_objects *objects = terrain ? map_load_objects(map, findings, error) : NULL;
    if (!objects) {
        return false;
    }
    grid_builder builder = {.grids = out, .objects = objects, .findings = findings, .error = error};
    const uint32_t width = terrain->width;
    const uint32_t height = terrain->height;
    *out = (map_grids){width, height, arena_alloc(memory, width, height),
                       arena_alloc(memory, width, height)};
    uint8_t *kinds = arena_alloc_raw(&builder.scratch, width, height);
    bool ok = (kinds && out->pathing && out->placement) || fail_memory(error);
    if (ok) {
        ground_classify(terrain, kinds);
        open_ground(out, walkable_area(map), kinds, terrain->paint.cells);
        ok = stamp_doodads(&builder, data) && apply_fills(&builder);
    }
    arena_free(&builder.scratch);
    return ok;
}
