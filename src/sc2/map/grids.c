#include "sc2/map/grids.h"

#include "sc2/map/cell_parts.h"
#include "sc2/map/fills.h"
#include "sc2/map/ground.h"
#include "sc2/map/map.h"
#include "sc2/map/obstacles.h"

thaw_map_area grids_area(const thaw_map *map) {
    const thaw_map_area area = thaw_map_playable(map);
    return (thaw_map_area){(area.left + 1) & ~1U, (area.bottom + 1) & ~1U, area.right & ~1U,
                           area.top & ~1U};
}

static void open_ground(map_grids *grids, thaw_map_area area, const map_terrain *terrain,
                        const uint8_t *kinds, uint8_t *closed_parts) {
    memset(closed_parts, WHOLE_CELL, (size_t)grids->width * grids->height);
    for (uint32_t y = area.bottom; y < area.top; y++) {
        for (uint32_t x = area.left; x < area.right; x++) {
            const size_t i = y * grids->width + x;
            const uint8_t paint = terrain->paint.cells[i];
            const uint8_t closed =
                terrain->paint.no_pathing_parts[i] |
                (paint & PAINT_GROUND ? 0 : ground_closed_parts(terrain, x, y, kinds[i]));
            const bool can_build =
                !closed && kinds[i] == GROUND_FLAT && !(paint & PAINT_NO_BUILDING);
            closed_parts[i] = closed;
            grids->pathing[i] = closed ? GRID_CLOSED : GRID_OPEN;
            grids->placement[i] = can_build ? GRID_OPEN : GRID_CLOSED;
        }
    }
}

bool map_derive_grids(const thaw_map *map, const thaw_data *data, arena *memory, map_grids *out,
                      thaw_findings *findings, thaw_error *error) {
    const map_terrain *terrain = map_load_terrain(map, findings, error);
    const map_objects *objects = terrain ? map_load_objects(map, findings, error) : NULL;
    if (!objects) {
        return false;
    }
    const uint32_t width = terrain->width;
    const uint32_t height = terrain->height;
    *out = (map_grids){width, height, arena_alloc(memory, width, height),
                       arena_alloc(memory, width, height)};
    arena scratch = {0};
    uint8_t *closed_parts = arena_alloc_raw(&scratch, width, height);
    uint8_t *kinds = arena_alloc_raw(&scratch, width, height);
    bool ok = (kinds && closed_parts && out->pathing && out->placement) || fail_memory(error);
    if (ok) {
        ground_classify(terrain, kinds);
        open_ground(out, grids_area(map), terrain, kinds, closed_parts);
        const catalog_decoder decoder = {data, &scratch, findings, error};
        ok = (!data || obstacles_add_doodads(out, objects, &decoder)) &&
             (fills_apply(out, closed_parts, objects, &scratch, findings) || fail_memory(error));
    }
    arena_free(&scratch);
    return ok;
}
