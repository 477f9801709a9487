#include "sc2/map/overview/overview.h"

#include "image/png.h"
#include "sc2/map/ground.h"
#include "sc2/map/obstacles.h"
#include "sc2/map/overview/painter.h"

static bool load_map(const thaw_overview_desc *desc, arena *memory, painter *work,
                     thaw_error *error) {
    work->terrain = map_load_terrain(desc->map, desc->findings, error);
    work->masks = work->terrain ? map_load_texture_masks(desc->map, desc->findings, error) : NULL;
    work->objects = work->masks ? map_load_objects(desc->map, desc->findings, error) : NULL;
    if (!work->objects ||
        !terrain_look_choose(work->terrain, desc->data, memory, &work->look, error)) {
        return false;
    }
    uint8_t *kinds = arena_alloc_raw(memory, work->terrain->width, work->terrain->height);
    if (!kinds) {
        return fail_memory(error);
    }
    ground_classify(work->terrain, kinds);
    work->ground_kinds = kinds;
    return true;
}

/* The picture goes in `memory`, and all else in `scratch`. */
static bool paint_ground(const thaw_overview_desc *desc, arena *memory, arena *scratch,
                         painter *work, thaw_error *error) {
    const thaw_map_area area = thaw_map_playable(desc->map);
    work->paper = (canvas){.area = area, .scale = desc->scale};
    if (!load_map(desc, scratch, work, error) ||
        !image_new(&work->paper.picture, (area.right - area.left) * desc->scale,
                   (area.top - area.bottom) * desc->scale, memory, error)) {
        return false;
    }
    if (!paint_textures(work, scratch) || !paint_relief(work, scratch)) {
        return fail_memory(error);
    }
    paint_doodads(work);
    return true;
}

bool overview_paint_ground(const thaw_overview_desc *desc, arena *memory, image *out,
                           thaw_error *error) {
    painter work = {0};
    arena scratch = {0};
    const bool painted = paint_ground(desc, memory, &scratch, &work, error);
    *out = work.paper.picture;
    arena_free(&scratch);
    return painted;
}

static bool paint_over_ground(const thaw_overview_desc *desc, arena *memory, painter *work,
                              thaw_error *error) {
    player_colors_of(desc->map, work->players);
    work->unit_types = obstacles_load_unit_types(
        work->objects, &(catalog_decoder){desc->data, memory, desc->findings, error});
    if (!work->unit_types) {
        return false;
    }
    if (desc->overlays & THAW_OVERLAY_CLIFFS) {
        paint_cliff_levels(work);
    }
    if (desc->overlays & THAW_OVERLAY_PATHING) {
        if (!map_derive_grids(desc->map, desc->data, memory, &work->grids, desc->findings, error)) {
            return false;
        }
        obstacles_add_units(&work->grids, work->objects, work->unit_types);
        paint_pathing(work);
    }
    paint_units(work);
    if (desc->overlays & THAW_OVERLAY_RESOURCES) {
        paint_resources(work);
    }
    if (desc->overlays & THAW_OVERLAY_STARTS) {
        paint_starts(work);
    }
    return true;
}

static bool paint(const thaw_overview_desc *desc, arena *memory, image *out, thaw_error *error) {
    thaw_overview_desc own = {0};
    if (!desc_copy(&own, sizeof own, desc, error)) {
        return false;
    }
    if (!own.map || !own.data || own.scale > THAW_OVERVIEW_MAX_SCALE) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "an overview needs a map, its game data and a scale of at most %d",
                    THAW_OVERVIEW_MAX_SCALE);
    }
    own.scale = own.scale ? own.scale : THAW_OVERVIEW_DEFAULT_SCALE;
    painter work = {0};
    const bool painted = paint_ground(&own, memory, memory, &work, error) &&
                         paint_over_ground(&own, memory, &work, error);
    *out = work.paper.picture;
    return painted;
}

bool thaw_overview_save(const thaw_overview_desc *desc, const char *path, thaw_error *error) {
    arena memory = {0};
    image picture = {0};
    const bool saved =
        paint(desc, &memory, &picture, error) && image_save_png(&picture, path, error);
    arena_free(&memory);
    return saved;
}

char *thaw_overview_png(const thaw_overview_desc *desc, size_t *size, thaw_error *error) {
    arena memory = {0};
    image picture = {0};
    writer png = {0};
    const bool painted = paint(desc, &memory, &picture, error);
    if (painted) {
        png_write(&picture, &png);
    }
    arena_free(&memory);
    *size = png.size;
    return painted ? writer_take_text(&png, error) : NULL;
}
