#include "client/terrain_view.h"

#include <string.h>

#include "base/findings.h"
#include "client/terrain_pattern.h"
#include "render/terrain.h"
#include "sc2/catalog/data.h"
#include "sc2/map/map.h"

_Static_assert((int)MASK_LAYERS == GROUND_LAYERS &&
                   (int)MASK_TEXELS_PER_CELL == GROUND_WEIGHTS_PER_CELL,
               "the masks pass to the renderer as they are");

struct terrain_view {
    arena memory;
    render_terrain *terrain;
    render_light light;
    rgba haze;
    wall_style walls[TERRAIN_CLIFF_SETS];
};

static void read_weights(const void *context, uint32_t x, uint32_t y, uint8_t out[GROUND_LAYERS]) {
    const texture_masks *masks = context;
    texture_masks_texel(masks, MIN_OF(x, masks->header.width - 1),
                        MIN_OF(y, masks->header.height - 1), out);
}

static void describe_cells(const map_terrain *terrain, ground_cell *cells) {
    const uint32_t width = terrain->width, height = terrain->height;
    for (uint32_t i = 0; i < width * height; i++) {
        cells[i].palette = (uint8_t)terrain_texture_set(terrain, i % width, i / width);
        cells[i].ramp = cliff_is_ramp(terrain->cliffs.cells[i]);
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
static bool read_texture(const thaw_data *data, const char *path, arena *memory, image *out,
                         thaw_error *error) {
    loaded_file file;
    image_levels stored;
    if (!vfs_read(data_assets(data), path, memory, &file, error) ||
        !image_read_levels(file.name, file.contents, memory, &stored, error)) {
        return false;
    }
    uint32_t level = 0;
    while (level + 1 < stored.count && stored.width >> level > GROUND_TEXTURE_SIDE) {
        level++;
    }
    if (!image_decode_level(&stored, level, memory, out, error)) {
        return false;
    }
    const size_t count = (size_t)out->width * out->height;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += out->pixels[i].g;
    }
    for (size_t i = 0; i < count; i++) {
        const int relief = 128 + 2 * (out->pixels[i].g - (int)(total / count));
        out->pixels[i].a = (uint8_t)CLAMP(relief, 32, 224);
    }
    return true;
}

static bool load_layer(const texture_look *look, uint32_t seed, const thaw_data *data,
                       arena *memory, image *out, thaw_findings *findings, thaw_error *error) {
    thaw_error problem;
    if (look->file) {
        if (read_texture(data, look->file, memory, out, &problem)) {
            return true;
        }
        report_error(findings, THAW_SEVERITY_WARNING, "bad-texture", &problem);
    }
    return terrain_pattern_paint(look, seed, memory, out, error);
}

/* Fills the palettes that some cell uses. A texture in several sets is made once. */
static bool load_palettes(const map_terrain *terrain, const ground_cell *cells,
                          const terrain_look *look, const thaw_data *data, arena *memory,
                          ground_palette *palettes, thaw_findings *findings, thaw_error *error) {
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
        image *layer = &palettes[i / GROUND_LAYERS].layers[i % GROUND_LAYERS];
        if (same < i) {
            *layer = palettes[same / GROUND_LAYERS].layers[same % GROUND_LAYERS];
        } else if (load_layer(&look->textures[i], i * 5, data, memory, layer, findings, error)) {
            stand_ins += *ids[i] && !look->textures[i].file;
        } else {
            return false;
        }
    }
    if (stand_ins > 0) {
        report(findings, THAW_SEVERITY_NOTE, "missing-terrain-textures", NOWHERE,
               "painted stand-ins show for ground textures that were not found: %u", stand_ins);
    }
    return true;
}

static bool build(terrain_view *view, renderer *drawer, const thaw_map *map, const thaw_data *data,
                  arena *scratch, thaw_findings *findings, thaw_error *error) {
    const map_terrain *terrain = map_load_terrain(map, findings, error);
    const texture_masks *masks = terrain ? map_load_texture_masks(map, findings, error) : NULL;
    terrain_look look;
    if (!masks || !terrain_look_choose(terrain, data, scratch, &look, error)) {
        return false;
    }
    const uint32_t water_count = terrain->water.areas.count;
    ground_cell *cells =
        ARENA_NEW(&view->memory, ground_cell, (size_t)terrain->width * terrain->height);
    water_plane *waters = ARENA_NEW(&view->memory, water_plane, water_count);
    if (!cells || !waters) {
        return fail_memory(error);
    }
    describe_cells(terrain, cells);
    for (uint32_t i = 0; i < water_count; i++) {
        const water_area *area = &terrain->water.areas.items[i];
        waters[i] = (water_plane){{area->left, area->bottom, area->right, area->top},
                                  look.waters[i].height,
                                  look.waters[i].color};
    }
    for (int i = 0; i < TERRAIN_CLIFF_SETS; i++) {
        view->walls[i] = (wall_style){look.cliffs[i].color, look.cliffs[i].built ? 0 : 1};
    }
    ground_palette palettes[TERRAIN_TEXTURE_SETS] = {0};
    if (!load_palettes(terrain, cells, &look, data, scratch, palettes, findings, error)) {
        return false;
    }
    const thaw_map_area playable = thaw_map_playable(map);
    view->light = render_daylight();
    view->haze = look.haze;
    const render_terrain_desc desc = {
        .width = terrain->width,
        .height = terrain->height,
        .heights = terrain->heights,
        .cells = cells,
        .palettes = palettes,
        .palette_count = TERRAIN_TEXTURE_SETS,
        .wall_styles = view->walls,
        .waters = waters,
        .water_count = water_count,
        .read_weights = read_weights,
        .context = masks,
        .lit_area = {playable.left, playable.bottom, playable.right, playable.top},
        .usual_height = usual_height(terrain, playable),
        .light = view->light,
        .haze = view->haze,
    };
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
    if (!build(view, drawer, map, data, &scratch, findings, error)) {
        terrain_view_free(view);
        view = NULL;
    }
    arena_free(&scratch);
    return view;
}

void terrain_view_free(terrain_view *view) {
    if (view) {
        render_terrain_free(view->terrain);
        arena_free(&view->memory);
    }
}

render_light terrain_view_light(const terrain_view *view) {
    return view->light;
}

rgba terrain_view_background(const terrain_view *view) {
    return view->haze;
}

void terrain_view_draw(terrain_view *view) {
    render_add_terrain(view->terrain);
}
