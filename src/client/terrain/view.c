#include "client/terrain/view.h"

#include <cglm/struct.h>
#include <string.h>

#include "base/findings.h"
#include "client/terrain/art.h"
#include "client/terrain/cliffs.h"
#include "client/terrain/light.h"
#include "client/terrain/pattern.h"
#include "client/terrain/roads.h"
#include "sc2/catalog/data.h"
#include "sc2/map/grids.h"
#include "sc2/map/map.h"
#include "sc2/map/terrain_tiling.h"

_Static_assert((int)MASK_LAYERS == GROUND_LAYERS &&
                   (int)MASK_TEXELS_PER_CELL == GROUND_WEIGHTS_PER_CELL,
               "the masks pass to the renderer as they are");

enum {
    SHARPEST_TEXTURE_SIDE = 1024
};

struct terrain_view {
    arena memory;
    model_cache models;
    render_terrain *terrain;
    render_light light;
    rgba haze;
    const fog_veil *fog; /* may be NULL */
};

static void read_weights(const void *context, uint32_t x, uint32_t y, uint8_t out[GROUND_LAYERS]) {
    const texture_masks *masks = context;
    texture_masks_texel(masks, MIN_OF(x, masks->header.width - 1),
                        MIN_OF(y, masks->header.height - 1), out);
}

/* The ground is also switched off under cliffs and ramps, but there something else is drawn. */
static bool is_hole(const map_terrain *terrain, uint32_t x, uint32_t y) {
    const uint8_t flags = terrain->flags.cells[(size_t)y * terrain->width + x];
    return (flags & CELL_FLAG_HIDDEN) ||
           ((flags & CELL_FLAG_CLIFF) &&
            terrain_tile_levels(terrain, x / CLIFF_TILE_SIDE, y / CLIFF_TILE_SIDE) == 0);
}

static void describe_cells(const map_terrain *terrain, ground_cell *cells) {
    const uint32_t width = terrain->width, height = terrain->height;
    for (uint32_t i = 0; i < width * height; i++) {
        cells[i].palette = (uint8_t)terrain_texture_set(terrain, i % width, i / width);
        cells[i].ramp = cliff_is_ramp(terrain->cliffs.cells[i]);
        cells[i].hole = is_hole(terrain, i % width, i / width);
    }
    const uint32_t across = (width + CLIFF_TILE_SIDE - 1) / CLIFF_TILE_SIDE;
    for (uint32_t i = 0; i < terrain->description.cliff_tiles.count; i++) {
        const cliff_tile *tile = &terrain->description.cliff_tiles.items[i];
        for (uint32_t part = 0; part < CLIFF_TILE_SIDE * CLIFF_TILE_SIDE; part++) {
            const size_t x =
                (size_t)(tile->index % across) * CLIFF_TILE_SIDE + part % CLIFF_TILE_SIDE;
            const size_t y =
                (size_t)(tile->index / across) * CLIFF_TILE_SIDE + part / CLIFF_TILE_SIDE;
            if (x < width && y < height) {
                cells[y * width + x].wall_style = (uint8_t)tile->cliff_set;
            }
        }
    }
}

/* A hole that can be walked on lies under a bridge. Without the game's art there is no bridge. */
static bool fill_walkable_holes(const terrain_art *art, ground_cell *cells) {
    map_grids grids = {0};
    for (size_t i = 0; i < (size_t)art->terrain->width * art->terrain->height; i++) {
        if (!cells[i].hole) {
            continue;
        }
        if (!grids.pathing &&
            !map_derive_grids(art->map, NULL, art->scratch, &grids, NULL, art->error)) {
            return false;
        }
        cells[i].hole = grids.pathing[i] == GRID_CLOSED;
    }
    return true;
}

/* The mean height of the playable ground, without the chasms. */
static float usual_height(const map_terrain *terrain, thaw_map_area area) {
    double sum = 0, count = 0;
    for (uint32_t y = area.bottom; y < area.top; y++) {
        for (uint32_t x = area.left; x < area.right; x++) {
            if (terrain->cliffs.cells[(size_t)y * terrain->width + x] >= CLIFF_LEVEL_ONE) {
                sum += terrain->heights[(size_t)y * (terrain->width + 1) + x];
                count++;
            }
        }
    }
    return count > 0 ? (float)(sum / count) : terrain->heights[0];
}

/* The game keeps shininess in a ground texture's alpha, where the renderer wants relief. */
static void alpha_from_brightness(const image *out) {
    const size_t count = (size_t)out->width * out->height;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += out->pixels[i].g;
    }
    for (size_t i = 0; i < count; i++) {
        const int relief = 128 + 2 * (out->pixels[i].g - (int)(total / count));
        out->pixels[i].a = (uint8_t)CLAMP(relief, 32, 224);
    }
}

/* Stand-ins keep their own repeat, which lines their paving up with the cells. */
static bool load_layer(terrain_art *art, const texture_look *look, uint32_t seed,
                       ground_tiling tiling, ground_palette *palette, uint32_t layer) {
    image *out = &palette->layers[layer];
    if (!terrain_art_picture(art, look->file, SHARPEST_TEXTURE_SIDE, art->scratch, out)) {
        return terrain_pattern_paint(look, seed, art->scratch, out, art->error);
    }
    alpha_from_brightness(out);
    palette->tilings[layer] = tiling;
    return true;
}

/* Fills the palettes that some cell uses. A texture in several sets is made once. */
static bool load_palettes(terrain_art *art, const ground_cell *cells, ground_palette *palettes) {
    const map_terrain *terrain = art->terrain;
    const terrain_look *look = &art->look;
    terrain_tiling repeats;
    if (!terrain_tiling_read(map_archive(art->map), terrain, &repeats, art->error)) {
        return false;
    }
    const ground_tiling tiling = {{{repeats.cells[0], repeats.cells[1]}},
                                  {{repeats.offset[0], repeats.offset[1]}}};
    bool used[TERRAIN_TEXTURE_SETS] = {0};
    for (size_t i = 0; i < (size_t)terrain->width * terrain->height; i++) {
        used[cells[i].palette] = true;
    }
    const char *const *ids = terrain->description.textures;
    uint32_t stand_ins = 0;
    for (uint32_t i = 0; i < TERRAIN_TEXTURES; i++) {
        if (!used[i / GROUND_LAYERS]) {
            continue;
        }
        uint32_t same = 0;
        while (!used[same / GROUND_LAYERS] || strcmp(ids[same], ids[i]) != 0) {
            same++;
        }
        ground_palette *palette = &palettes[i / GROUND_LAYERS];
        const uint32_t layer = i % GROUND_LAYERS;
        if (same < i) {
            palette->layers[layer] = palettes[same / GROUND_LAYERS].layers[same % GROUND_LAYERS];
            palette->tilings[layer] = palettes[same / GROUND_LAYERS].tilings[same % GROUND_LAYERS];
        } else if (load_layer(art, &look->textures[i], i * 5, tiling, palette, layer)) {
            stand_ins += *ids[i] && !look->textures[i].file;
        } else {
            return false;
        }
    }
    if (stand_ins > 0) {
        report(art->findings, THAW_SEVERITY_NOTE, "missing-terrain-textures", NOWHERE,
               "painted stand-ins show for ground textures that were not found: %u", stand_ins);
    }
    return true;
}

static const water_plane *describe_waters(const terrain_art *art) {
    const map_water *water = &art->terrain->water;
    water_plane *planes = ARENA_NEW(art->memory, water_plane, water->areas.count);
    for (uint32_t i = 0; planes && i < water->areas.count; i++) {
        const water_area *area = &water->areas.items[i];
        const water_look *look = &art->look.waters[i];
        planes[i] = (water_plane){{area->left, area->bottom, area->right, area->top},
                                  look->height,
                                  look->color,
                                  look->lava};
    }
    return planes;
}

static bool build(terrain_view *view, renderer *drawer, terrain_art *art, const thaw_data *data) {
    thaw_error *error = art->error;
    const map_terrain *terrain = art->terrain = map_load_terrain(art->map, art->findings, error);
    const texture_masks *masks =
        terrain ? map_load_texture_masks(art->map, art->findings, error) : NULL;
    if (!masks || !terrain_look_choose(terrain, data, art->scratch, &art->look, error)) {
        return false;
    }
    ground_cell *cells =
        ARENA_NEW(&view->memory, ground_cell, (size_t)terrain->width * terrain->height);
    const water_plane *waters = describe_waters(art);
    if (!cells || !waters) {
        return fail_memory(error);
    }
    describe_cells(terrain, cells);
    if (!art->look.textures[0].file && !fill_walkable_holes(art, cells)) {
        return false;
    }
    const thaw_map_area playable = thaw_map_playable(art->map);
    view->light = terrain_light(&art->look.light);
    view->haze = art->look.haze;
    ground_palette palettes[TERRAIN_TEXTURE_SETS] = {0};
    render_terrain_desc desc = {
        .width = terrain->width,
        .height = terrain->height,
        .heights = terrain->heights,
        .cells = cells,
        .palettes = palettes,
        .palette_count = TERRAIN_TEXTURE_SETS,
        .waters = waters,
        .water_count = terrain->water.areas.count,
        .read_weights = read_weights,
        .context = masks,
        .lit_area = {playable.left, playable.bottom, playable.right, playable.top},
        .usual_height = usual_height(terrain, playable),
        .light = view->light,
        .haze = view->haze,
    };
    if (!load_palettes(art, cells, palettes) || !terrain_cliffs_load(art, &desc) ||
        !terrain_roads_load(art, data, &desc)) {
        return false;
    }
    terrain_art_report(art);
    view->terrain = render_terrain_new(drawer, &desc, error);
    return view->terrain != NULL;
}

terrain_view *terrain_view_new(renderer *drawer, const thaw_map *map, const thaw_data *data,
                               thaw_findings *findings, thaw_error *error) {
    arena memory = {0}, scratch = {0};
    terrain_view *view = ARENA_NEW(&memory, terrain_view, 1);
    if (!view) {
        fail_memory(error);
        return NULL;
    }
    view->memory = memory;
    view->models = (model_cache){
        .files = data ? data_assets(data) : NULL, .findings = findings, .paths.loose = true};
    terrain_art art = {.map = map,
                       .models = &view->models,
                       .memory = &view->memory,
                       .scratch = &scratch,
                       .findings = findings,
                       .error = error};
    if (!build(view, drawer, &art, data)) {
        terrain_view_free(view);
        view = NULL;
    }
    arena_free(&scratch);
    return view;
}

void terrain_view_free(terrain_view *view) {
    if (view) {
        render_terrain_free(view->terrain);
        model_cache_free(&view->models);
        arena_free(&view->memory);
    }
}

render_light terrain_view_light(const terrain_view *view) {
    return view->light;
}

rgba terrain_view_background(const terrain_view *view) {
    return view->haze;
}

void terrain_view_set_fog(terrain_view *view, const fog_veil *fog) {
    view->fog = fog;
    render_terrain_set_veil(view->terrain, &fog->picture, FOG_TILE, fog->revision);
}

rgba terrain_view_dim(const terrain_view *view, vec3s spot, rgba tint) {
    const vec3s left = glms_vec3_scale(render_terrain_dimming(view->terrain, spot),
                                       view->fog ? fog_veil_light(view->fog, spot.x, spot.y) : 1);
    return (rgba){(uint8_t)((float)tint.r * left.x), (uint8_t)((float)tint.g * left.y),
                  (uint8_t)((float)tint.b * left.z), tint.a};
}

void terrain_view_draw(terrain_view *view) {
    render_add_terrain(view->terrain);
}
