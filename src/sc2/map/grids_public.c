/* thaw_grids: the three layers in one handle, and their files. */
#include "thaw/grid.h"

#include "base/file.h"
#include "image/image.h"
#include "sc2/map/map.h"
#include "sc2/map/obstacles.h"

enum {
    HEIGHT_LIMIT = 16, /* the bytes span this far below zero, and above */
    NPY_ALIGNMENT = 64,
};

struct thaw_grids {
    arena memory;
    map_grids ground;
    uint8_t *heights;
};

/* A cell has the height of its lower left vertex. */
static void quantize_heights(const map_terrain *terrain, thaw_map_area area, uint8_t *out) {
    for (uint32_t y = area.bottom; y < area.top; y++) {
        const float *row = &terrain->heights[y * (terrain->width + 1)];
        for (uint32_t x = area.left; x < area.right; x++) {
            const float steps = (row[x] + HEIGHT_LIMIT) * UINT8_MAX / (2 * HEIGHT_LIMIT);
            out[y * terrain->width + x] = (uint8_t)CLAMP(steps + 0.5F, 0, UINT8_MAX);
        }
    }
}

static bool add_units(map_grids *grids, const thaw_grids_desc *desc, thaw_error *error) {
    arena scratch = {0};
    const map_objects *objects = map_load_objects(desc->map, NULL, error);
    const unit_type *types = obstacles_load_unit_types(
        objects, &(catalog_decoder){desc->data, &scratch, desc->findings, error});
    if (types) {
        obstacles_add_units(grids, objects, types);
    }
    arena_free(&scratch);
    return types != NULL;
}

static bool derive(const thaw_grids_desc *desc, arena *memory, thaw_grids *out, thaw_error *error) {
    if (!desc->map) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "grids need a map");
    }
    if (desc->units && !desc->data) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "the footprints of units need game data");
    }
    if (!map_derive_grids(desc->map, desc->data, memory, &out->ground, desc->findings, error)) {
        return false;
    }
    out->heights = arena_alloc(memory, out->ground.width, out->ground.height);
    if (!out->heights) {
        return fail_memory(error);
    }
    quantize_heights(map_load_terrain(desc->map, NULL, error), grids_area(desc->map), out->heights);
    return !desc->units || add_units(&out->ground, desc, error);
}

thaw_grids *thaw_grids_derive(const thaw_grids_desc *desc, thaw_error *error) {
    thaw_grids_desc own = {0};
    arena memory = {0};
    thaw_grids *grids = ARENA_NEW(&memory, thaw_grids, 1);
    if (!(grids || fail_memory(error)) || !desc_copy(&own, sizeof own, desc, error) ||
        !derive(&own, &memory, grids, error)) {
        arena_free(&memory);
        return NULL;
    }
    grids->memory = memory;
    return grids;
}

void thaw_grids_free(thaw_grids *grids) {
    if (grids) {
        arena_free(&grids->memory);
    }
}

uint32_t thaw_grids_width(const thaw_grids *grids) {
    return grids->ground.width;
}

uint32_t thaw_grids_height(const thaw_grids *grids) {
    return grids->ground.height;
}

const uint8_t *thaw_grids_cells(const thaw_grids *grids, thaw_grid_layer layer) {
    const uint8_t *layers[] = {grids->ground.pathing, grids->ground.placement, grids->heights};
    return (size_t)layer < COUNT_OF(layers) ? layers[layer] : NULL;
}

static void write_npy_header(writer *out, uint32_t width, uint32_t height) {
    write_bytes(out, "\x93NUMPY\1\0", 8);
    const size_t length_at = out->size;
    write_u16(out, 0);
    write_format(out, "{'descr': '|u1', 'fortran_order': False, 'shape': (%u, %u), }", height,
                 width);
    write_fill(out, ' ', NPY_ALIGNMENT - 1 - out->size % NPY_ALIGNMENT);
    write_u8(out, '\n');
    const uint16_t length = (uint16_t)(out->size - length_at - sizeof length);
    writer_patch(out, length_at, &length, sizeof length);
}

static bool save_png(const uint8_t *cells, uint32_t width, uint32_t height, const char *path,
                     thaw_error *error) {
    arena scratch = {0};
    image picture;
    bool ok = image_new(&picture, width, height, &scratch, error);
    for (uint32_t i = 0; ok && i < width * height; i++) {
        *image_pixel(&picture, i % width, height - 1 - i / width) =
            (rgba){cells[i], cells[i], cells[i], UINT8_MAX};
    }
    ok = ok && image_save_png(&picture, path, error);
    arena_free(&scratch);
    return ok;
}

bool thaw_grids_save(const thaw_grids *grids, thaw_grid_layer layer, const char *path,
                     thaw_error *error) {
    const uint8_t *cells = thaw_grids_cells(grids, layer);
    const uint32_t width = grids->ground.width;
    const uint32_t height = grids->ground.height;
    if (!cells) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no grid layer %d", (int)layer);
    }
    if (text_ends_nocase(path, ".png")) {
        return save_png(cells, width, height, path, error);
    }
    writer out = {0};
    if (text_ends_nocase(path, ".pgm")) {
        write_format(&out, "P5\n%u %u\n255\n", width, height);
    } else if (text_ends_nocase(path, ".npy")) {
        write_npy_header(&out, width, height);
    } else {
        return FAIL(error, THAW_ERROR_ARGUMENT, IN_FILE(path),
                    "a grid's file name must end in .pgm, .png or .npy");
    }
    write_bytes(&out, cells, (size_t)width * height);
    const bool ok = writer_ok(&out, error) && file_write(path, writer_bytes(&out), error);
    writer_free(&out);
    return ok;
}
