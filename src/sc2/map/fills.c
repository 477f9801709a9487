#include "sc2/map/fills.h"

#include <stdlib.h>

#include "base/findings.h"
#include "sc2/map/cell_parts.h"

typedef struct flood {
    const map_grids *grids;
    uint8_t *closed;   /* for each cell, the parts that are closed or have been reached */
    uint32_t *reached; /* each is cell * CELL_PARTS + part */
    uint32_t count;
} flood;

/* A part touches two others in its cell, and one in the next cell. */
static const struct {
    uint8_t beside[2];
    int8_t step_x, step_y;
    uint8_t across;
} touching[CELL_PARTS] = {
    {{1, 5}, -1, 0, 2}, {{0, 3}, 0, 1, 4},  {{3, 7}, 1, 0, 0},  {{1, 2}, 0, 1, 6},
    {{5, 6}, 0, -1, 1}, {{0, 4}, -1, 0, 7}, {{4, 7}, 0, -1, 3}, {{2, 6}, 1, 0, 5},
};

static void reach(flood *fill, int32_t x, int32_t y, uint32_t part) {
    uint32_t cell;
    if (grids_find_cell(fill->grids, x, y, &cell) && !(fill->closed[cell] >> part & 1)) {
        fill->closed[cell] |= (uint8_t)(1 << part);
        fill->reached[fill->count++] = cell * CELL_PARTS + part;
    }
}

static uint32_t part_under(const map_object *point) {
    const fixed x = (point->x & (FIXED_ONE - 1)) - FIXED_HALF;
    const fixed y = (point->y & (FIXED_ONE - 1)) - FIXED_HALF;
    return 4 * (y < 0) + 2 * (x >= 0) + ((abs(y) > abs(x)) != (y < 0));
}

static void spread_from(flood *fill, const map_object *point) {
    fill->count = 0;
    reach(fill, fixed_floor(point->x), fixed_floor(point->y), part_under(point));
    for (uint32_t next = 0; next < fill->count; next++) {
        const uint32_t cell = fill->reached[next] / CELL_PARTS;
        const uint32_t part = fill->reached[next] % CELL_PARTS;
        const int32_t x = (int32_t)(cell % fill->grids->width);
        const int32_t y = (int32_t)(cell / fill->grids->width);
        reach(fill, x, y, touching[part].beside[0]);
        reach(fill, x, y, touching[part].beside[1]);
        reach(fill, x + touching[part].step_x, y + touching[part].step_y, touching[part].across);
    }
}

static bool find_point(const map_grids *grids, const map_object *point, const char *type,
                       uint32_t *cell) {
    return text_equal_nocase(point->type, type) &&
           grids_find_cell(grids, fixed_floor(point->x), fixed_floor(point->y), cell);
}

static bool reached_a_start(const flood *fill, const bool *is_start) {
    for (uint32_t i = 0; i < fill->count; i++) {
        if (is_start[fill->reached[i] / CELL_PARTS]) {
            return true;
        }
    }
    return false;
}

bool fills_apply(map_grids *grids, uint8_t *closed_parts, const map_objects *objects,
                 arena *scratch, thaw_findings *findings) {
    const size_t cells = (size_t)grids->width * grids->height;
    flood fill = {grids, closed_parts,
                  arena_alloc_raw(scratch, cells * CELL_PARTS, sizeof *fill.reached)};
    bool *is_start = ARENA_NEW(scratch, bool, cells);
    if (!fill.reached || !is_start) {
        return false;
    }
    const map_object_list *points = &objects->points;
    uint32_t cell;
    for (uint32_t i = 0; i < points->count; i++) {
        if (find_point(grids, &points->items[i], POINT_START_LOCATION, &cell)) {
            is_start[cell] = true;
        }
    }
    for (uint32_t i = 0; i < points->count; i++) {
        if (!find_point(grids, &points->items[i], POINT_BLOCK_PATHING, &cell)) {
            continue;
        }
        spread_from(&fill, &points->items[i]);
        /* Something placed, such as rocks, must hold it in, or nobody could play the map. */
        if (reached_a_start(&fill, is_start)) {
            report(findings, THAW_SEVERITY_NOTE, "pathing-fill-skipped",
                   AT_LINE(objects->file, points->items[i].line),
                   "this pathing fill reaches a start location, and is left out");
            continue;
        }
        for (uint32_t k = 0; k < fill.count; k++) {
            grids->pathing[fill.reached[k] / CELL_PARTS] = GRID_CLOSED;
            grids->placement[fill.reached[k] / CELL_PARTS] = GRID_CLOSED;
        }
    }
    return true;
}
