#include "sc2/map/grids.h"

#include "sc2/catalog/footprint.h"
#include "sc2/map/cell_parts.h"
#include "sc2/map/fills.h"
#include "sc2/map/ground.h"
#include "sc2/map/map.h"

/* The game moves an odd bound inward, to the edge of a cliff tile. */
static thaw_map_area walkable_area(const thaw_map *map) {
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

/* A doodad can stand anywhere. Its footprint goes to the nearest half cell, and from there up to
 * where its sides lie on the grid. */
static int32_t footprint_origin(fixed position, int32_t side) {
    const int32_t halves = (int32_t)(((int64_t)position + FIXED_HALF / 2) >> (FIXED_BITS - 1));
    return (halves + (side % 2 == 0)) >> 1;
}

static void stamp_footprint(map_grids *grids, const footprint_mask *mask, const map_object *at) {
    const int32_t left = footprint_origin(at->x, mask->width) + mask->left;
    const int32_t bottom = footprint_origin(at->y, mask->height) + mask->bottom;
    for (int32_t i = 0; i < mask->width * mask->height; i++) {
        uint32_t cell;
        if (!grids_find_cell(grids, left + i % mask->width, bottom + i / mask->width, &cell)) {
            continue;
        }
        if (mask->cells[i] & FOOTPRINT_BLOCKS_GROUND) {
            grids->pathing[cell] = GRID_CLOSED;
        }
        if (mask->cells[i] & (FOOTPRINT_BLOCKS_GROUND | FOOTPRINT_BLOCKS_BUILDING)) {
            grids->placement[cell] = GRID_CLOSED;
        }
    }
}

typedef struct doodad_type {
    bool is_loaded;
    const char *footprint_id;
    footprint shape;
} doodad_type;

static bool load_doodad_type(const catalog_decoder *decoder, const char *id, doodad_type *type) {
    static const catalog_field fields[] = {
        CATALOG_FIELD(doodad_type, "Footprint", footprint_id, CATALOG_TEXT),
    };
    type->is_loaded = true;
    return catalog_decode(decoder, "Actor", id, CATALOG_TABLE(fields), type, NULL) &&
           footprint_load(decoder, type->footprint_id, &type->shape);
}

static bool stamp_doodads(map_grids *grids, const map_objects *objects,
                          const catalog_decoder *decoder) {
    doodad_type *types = ARENA_NEW(decoder->memory, doodad_type, objects->type_count);
    if (!types) {
        return fail_memory(decoder->error);
    }
    for (uint32_t i = 0; i < objects->doodads.count; i++) {
        const map_object *doodad = &objects->doodads.items[i];
        doodad_type *type = &types[doodad->type_number];
        if (doodad->flags & OBJECT_NO_FOOTPRINT) {
            continue;
        }
        if (!type->is_loaded && !load_doodad_type(decoder, doodad->type, type)) {
            return false;
        }
        stamp_footprint(grids, footprint_turned(&type->shape, doodad->rotation), doodad);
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
        open_ground(out, walkable_area(map), terrain, kinds, closed_parts);
        const catalog_decoder decoder = {data, &scratch, findings, error};
        ok = (!data || stamp_doodads(out, objects, &decoder)) &&
             (fills_apply(out, closed_parts, objects, &scratch, findings) || fail_memory(error));
    }
    arena_free(&scratch);
    return ok;
}
