#include "landscape.h"

#include <cglm/util.h>
#include <stdio.h>
#include <stdlib.h>

#include "noise.h"
#include "sc2/map/terrain.h"
#include "sc2/map/texture_masks.h"

enum {
    FIRST_LEVEL_HEIGHT = 8,
    LEVEL_HEIGHT = 2,
    RAMP_LENGTH = 2 * CLIFF_TILE_SIDE,
    BORDER = 2, /* cells outside the playable area */
    NOISE_PERIOD = 1 << 16,
};

enum seed {
    SEED_SHORE,
    SEED_WARP_X,
    SEED_WARP_Y,
};

/* As the map's t3Terrain.xml says. */
static const height_quantization quantization = {1.0F / 1024, 1};
static const float lake_depth = 1.3F;
/* A little less than the drop from the first level to the water in WaterData.xml. */
static const float wading_depth = 0.4F;

static int map_width(const sketch *drawn) {
    return (drawn->columns - 1) * CLIFF_TILE_SIDE;
}

static int map_height(const sketch *drawn) {
    return (drawn->rows - 1) * CLIFF_TILE_SIDE;
}

/* Corner 0 to 3 of the tile around a point, and its share of that point. */
static const sketch_corner *corner_near(const sketch *drawn, float x, float y, int index,
                                        float *share) {
    const float column = floorf(x / CLIFF_TILE_SIDE) + (index & 1);
    const float row = floorf(y / CLIFF_TILE_SIDE) + (index >> 1);
    *share = (1 - fabsf(x / CLIFF_TILE_SIDE - column)) * (1 - fabsf(y / CLIFF_TILE_SIDE - row));
    return sketch_at(drawn, (int)column, (int)row);
}

/* A ramp is a tile wide, and reaches from the corner before it to the one after. Gives the level
 * at a point on one, and 0 elsewhere. */
static float ramp_level(const sketch *drawn, float x, float y) {
    for (int i = 0; i < 4; i++) {
        const int column = (int)x / CLIFF_TILE_SIDE + (i & 1);
        const int row = (int)y / CLIFF_TILE_SIDE + (i >> 1);
        const sketch_corner *ramp = sketch_at(drawn, column, row);
        const float dx = x - column * CLIFF_TILE_SIDE;
        const float dy = y - row * CLIFF_TILE_SIDE;
        if (ramp->uphill[0] != ramp->uphill[1] && fabsf(ramp->uphill[0] ? dy : dx) <= 1) {
            return ramp->level - 0.5F + (dx * ramp->uphill[0] + dy * ramp->uphill[1]) / RAMP_LENGTH;
        }
    }
    return 0;
}

/* The upper level reaches the middle of a tile, since that far it can be walked on. A lone high
 * corner does not, which rounds the cliff off. */
static int vertex_level(const sketch *drawn, int x, int y) {
    int highest = 0;
    int second = 0;
    for (int i = 0; i < 4; i++) {
        const int level = sketch_at(drawn, (x + (i & 1)) / 2, (y + (i >> 1)) / 2)->level;
        second = MAX_OF(second, MIN_OF(level, highest));
        highest = MAX_OF(highest, level);
    }
    return second;
}

static float depth_at(const sketch *drawn, float x, float y) {
    float wetness = 0;
    for (int i = 0; i < 4; i++) {
        float share;
        wetness += corner_near(drawn, x, y, i, &share)->wet ? share : 0;
    }
    return lake_depth * wetness * (1 + 0.3F * noise_smooth(SEED_SHORE, x / 2, y / 2, NOISE_PERIOD));
}

static uint16_t quantize(float height) {
    return (uint16_t)lroundf((height + quantization.bias) / quantization.scale);
}

static bool save_heights(const sketch *drawn, const output *map) {
    const layer_header size = {.width = map_width(drawn) + 1, .height = map_height(drawn) + 1};
    height_map drawing = {size, ARENA_NEW(map->memory, height_sample, layer_samples(&size))};
    sync_height_map logic = {size,
                             ARENA_NEW(map->memory, sync_height_sample, layer_samples(&size))};
    if (!drawing.samples || !logic.samples) {
        return fail_memory(map->error);
    }
    for (size_t i = 0; i < layer_samples(&size); i++) {
        const int x = (int)(i % size.width);
        const int y = (int)(i / size.width);
        const int level = vertex_level(drawn, x, y);
        const float on_ramp = ramp_level(drawn, x, y);
        const float height = FIRST_LEVEL_HEIGHT - depth_at(drawn, x, y) +
                             LEVEL_HEIGHT * ((on_ramp > 0 ? on_ramp : level) - 1);
        drawing.samples[i] = (height_sample){quantize(0), quantize(height), (uint16_t)level};
        logic.samples[i] =
            (sync_height_sample){(int16_t)(height * SYNC_HEIGHT_ONE), (uint16_t)level};
    }
    writer file = {0};
    height_map_write(&file, &drawing);
    if (!output_save(map, &file, HEIGHT_MAP_MEMBER)) {
        return false;
    }
    sync_height_map_write(&file, &logic);
    return output_save(map, &file, SYNC_HEIGHT_MAP_MEMBER);
}

static bool is_cliff_tile(const sketch *drawn, int column, int row) {
    bool differs = false;
    for (int i = 1; i < 4; i++) {
        differs |= sketch_at(drawn, column + (i & 1), row + (i >> 1))->level !=
                   sketch_at(drawn, column, row)->level;
    }
    return differs;
}

static bool save_cells(const sketch *drawn, const output *map) {
    const layer_header size = {.width = map_width(drawn), .height = map_height(drawn)};
    const size_t count = layer_samples(&size);
    cliff_levels cliffs = {size, ARENA_NEW(map->memory, uint16_t, count)};
    cell_flags flags = {size, ARENA_NEW(map->memory, uint8_t, count)};
    painted_pathing paint = {size.width, size.height, ARENA_NEW(map->memory, uint8_t, count)};
    if (!cliffs.cells || !flags.cells || !paint.cells) {
        return fail_memory(map->error);
    }
    for (size_t i = 0; i < count; i++) {
        const int x = (int)(i % size.width);
        const int y = (int)(i / size.width);
        const float on_ramp = ramp_level(drawn, x + 0.5F, y + 0.5F);
        const int level = sketch_at(drawn, (x + 1) / 2, (y + 1) / 2)->level;
        cliffs.cells[i] = (uint16_t)((on_ramp > 0 ? on_ramp : level) * CLIFF_LEVEL_ONE);
        flags.cells[i] = on_ramp == 0 && is_cliff_tile(drawn, x / 2, y / 2) ? CELL_FLAG_CLIFF : 0;
        paint.cells[i] = depth_at(drawn, x + 0.5F, y + 0.5F) > wading_depth ? PAINT_NO_PATHING : 0;
    }
    writer file = {0};
    cliff_levels_write(&file, &cliffs);
    if (!output_save(map, &file, CLIFF_LEVELS_MEMBER)) {
        return false;
    }
    cell_flags_write(&file, &flags);
    if (!output_save(map, &file, CELL_FLAGS_MEMBER)) {
        return false;
    }
    cell_attribute_write(&file, PAINT_NO_PATHING, &paint);
    return output_save(map, &file, NO_PATHING_MEMBER);
}

/* Noise bends the borders between layers, and a power narrows the band in which they blend. */
static void blend_layers(const sketch *drawn, float x, float y, uint8_t weights[MASK_LAYERS]) {
    const float bent_x = x + 0.6F * noise_smooth(SEED_WARP_X, x * 0.7F, y * 0.7F, NOISE_PERIOD);
    const float bent_y = y + 0.6F * noise_smooth(SEED_WARP_Y, x * 0.7F, y * 0.7F, NOISE_PERIOD);
    float shares[MASK_LAYERS] = {0};
    for (int i = 0; i < 4; i++) {
        float share;
        const int layer = corner_near(drawn, bent_x, bent_y, i, &share)->layer;
        shares[layer] += share;
    }
    float total = 0;
    for (int layer = 0; layer < MASK_LAYERS; layer++) {
        shares[layer] = powf(shares[layer], 5);
        total += shares[layer];
    }
    /* Rounding the running sum keeps the weights' total exact. */
    float sum = 0;
    long given = 0;
    for (int layer = 0; layer < MASK_LAYERS; layer++) {
        sum += shares[layer];
        weights[layer] = (uint8_t)(lroundf(sum / total * MASK_FULL_WEIGHT) - given);
        given += weights[layer];
    }
}

static bool save_masks(const sketch *drawn, const output *map) {
    const uint32_t width = map_width(drawn) * MASK_TEXELS_PER_CELL;
    const uint32_t height = map_height(drawn) * MASK_TEXELS_PER_CELL;
    uint8_t *weights = arena_alloc(map->memory, (size_t)width * height, MASK_LAYERS);
    if (!weights) {
        return fail_memory(map->error);
    }
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            blend_layers(drawn, (x + 0.5F) / MASK_TEXELS_PER_CELL,
                         (y + 0.5F) / MASK_TEXELS_PER_CELL,
                         &weights[((size_t)y * width + x) * MASK_LAYERS]);
        }
    }
    writer file = {0};
    texture_masks_write(&file, width, height, weights);
    return output_save(map, &file, TEXTURE_MASKS_MEMBER);
}

/* One sheet lies under the whole map, and shows wherever the ground dips below it. */
static bool save_water(const sketch *drawn, const output *map) {
    water_area sheet = {.right = map_width(drawn), .top = map_height(drawn)};
    (void)snprintf(sheet.name, sizeof sheet.name, "%s", drawn->water);
    writer file = {0};
    water_write(&file, &(map_water){.areas = {&sheet, *drawn->water != '\0'}});
    return output_save(map, &file, WATER_MEMBER);
}

static bool save_info(const sketch *drawn, const output *map) {
    enum {
        RED = 1,
        BLUE = 2,
        UNSET = -1,
        PLAYERS = 4
    };
    /* A start point is the id of a StartLoc in Objects. */
    map_player *players = (map_player[PLAYERS]){
        {MAP_PLAYER_NEUTRAL, MAP_CONTROL_NEUTRAL, UNSET},
        {1, MAP_CONTROL_USER, BLUE, "Terr", .start_point = 1},
        {2, MAP_CONTROL_COMPUTER, RED, "Zerg", .start_point = 2},
        {MAP_PLAYER_HOSTILE, MAP_CONTROL_HOSTILE, UNSET},
    };
    const map_info info = {
        .version = MAP_INFO_VERSION,
        .width = map_width(drawn),
        .height = map_height(drawn),
        .theme = "Dark",
        .planet = "Thaw",
        .playable = {BORDER, BORDER, map_width(drawn) - BORDER, map_height(drawn) - BORDER},
        .base_height = FIRST_LEVEL_HEIGHT * FIXED_ONE,
        .players = {players, PLAYERS},
    };
    writer file = {0};
    map_info_write(&file, &info);
    return output_save(map, &file, MAP_INFO_MEMBER);
}

bool landscape_save(const sketch *drawn, const output *map) {
    return save_info(drawn, map) && save_heights(drawn, map) && save_cells(drawn, map) &&
           save_masks(drawn, map) && save_water(drawn, map);
}
