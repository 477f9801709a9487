#include "thaw/overview.h"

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
    player_colors_of(desc->map, work->players);
    work->unit_types = obstacles_load_unit_types(
        work->objects, &(catalog_decoder){desc->data, memory, desc->findings, error});
    return work->unit_types != NULL;
}

static bool paint(const thaw_overview_desc *desc, arena *memory, painter *work, thaw_error *error) {
    if (!paint_textures(work, memory) || !paint_relief(work, memory)) {
        return fail_memory(error);
    }
    paint_doodads(work);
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

bool thaw_overview_save(const thaw_overview_desc *desc, const char *path, thaw_error *error) {
    thaw_overview_desc own = {0};
    if (!desc_copy(&own, sizeof own, desc, error)) {
        return false;
    }
    if (!own.map || !own.data || own.scale > THAW_OVERVIEW_MAX_SCALE) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "an overview needs a map, its game data and a scale of at most %d",
                    THAW_OVERVIEW_MAX_SCALE);
    }
    const uint32_t scale = own.scale ? own.scale : THAW_OVERVIEW_DEFAULT_SCALE;
    const thaw_map_area area = thaw_map_playable(own.map);
    painter work = {.paper = {.area = area, .scale = scale}};
    arena memory = {0};
    const bool saved = load_map(&own, &memory, &work, error) &&
                       image_new(&work.paper.picture, (area.right - area.left) * scale,
                                 (area.top - area.bottom) * scale, &memory, error) &&
                       paint(&own, &memory, &work, error) &&
                       image_save_png(&work.paper.picture, path, error);
    arena_free(&memory);
    return saved;
}
