#include "sc2/map/obstacles.h"

#include "sc2/map/footprint_cells.h"

typedef struct doodad_type {
    bool is_loaded;
    const char *footprint_id;
    footprint shape;
} doodad_type;

static void close_cells(const map_grids *grids, uint8_t *layer, footprint_cells walk) {
    for (uint32_t cell; footprint_cells_next(&walk);) {
        if (grids_find_cell(grids, walk.x, walk.y, &cell)) {
            layer[cell] = GRID_CLOSED;
        }
    }
}

static void close_footprint(map_grids *grids, const footprint_mask *mask, fixed2 at) {
    close_cells(grids, grids->pathing, footprint_cells_at(mask, at, FOOTPRINT_BLOCKS_GROUND));
    close_cells(grids, grids->placement,
                footprint_cells_at(mask, at, FOOTPRINT_BLOCKS_GROUND | FOOTPRINT_BLOCKS_BUILDING));
}

/* A doodad can stand anywhere. Its footprint goes to the nearest half cell, and from there up to
 * where its sides lie on the grid. */
static fixed snapped(fixed position, int32_t side) {
    const int32_t halves = (int32_t)(((int64_t)position + FIXED_HALF / 2) >> (FIXED_BITS - 1));
    return fixed_from_int((halves + (side % 2 == 0)) >> 1);
}

static bool load_doodad_type(const catalog_decoder *decoder, const char *id, doodad_type *type) {
    static const catalog_field fields[] = {
        CATALOG_FIELD(doodad_type, "Footprint", footprint_id, CATALOG_TEXT),
    };
    type->is_loaded = true;
    return catalog_decode(decoder, "Actor", id, CATALOG_TABLE(fields), type, NULL) &&
           footprint_load(decoder, type->footprint_id, &type->shape);
}

bool obstacles_add_doodads(map_grids *grids, const map_objects *objects,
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
        const footprint_mask *mask = footprint_turned(&type->shape, doodad->rotation);
        close_footprint(
            grids, mask,
            (fixed2){snapped(doodad->x, mask->width), snapped(doodad->y, mask->height)});
    }
    return true;
}

const unit_type *obstacles_load_unit_types(const map_objects *objects,
                                           const catalog_decoder *decoder) {
    unit_type *types = ARENA_NEW(decoder->memory, unit_type, objects->type_count);
    bool ok = types || fail_memory(decoder->error);
    for (uint32_t i = 0; ok && i < objects->units.count; i++) {
        const map_object *unit = &objects->units.items[i];
        unit_type *type = &types[unit->type_number];
        ok = type->id || unit_type_load(decoder, unit->type, type);
    }
    return ok ? types : NULL;
}

void obstacles_add_units(map_grids *grids, const map_objects *objects, const unit_type *types) {
    for (uint32_t i = 0; i < objects->units.count; i++) {
        const map_object *unit = &objects->units.items[i];
        const unit_type *type = &types[unit->type_number];
        if (object_is_present(unit) && !(unit->flags & OBJECT_NO_FOOTPRINT) && !type_moves(type)) {
            close_footprint(grids, &type->footprint.turns[0], (fixed2){unit->x, unit->y});
        }
    }
}
