#include "sc2/lint/diff_terrain.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "sc2/map/texture_masks.h"

typedef struct layer_pair {
    const map_terrain *before, *after;
    const loaded_file *files;
    texture_masks masks[2];
} layer_pair;

typedef struct terrain_layer {
    const char *member, *name;
    bool (*differs)(const layer_pair *pair, uint32_t x, uint32_t y);
    bool at_vertices;
} terrain_layer;

static size_t cell_at(const layer_pair *pair, uint32_t x, uint32_t y) {
    return (size_t)y * pair->before->width + x;
}

/* Saving may quantise the heights anew, which moves each of a height's two parts by a step. */
static bool height_differs(const layer_pair *pair, uint32_t x, uint32_t y) {
    const size_t at = cell_at(pair, x, y) + y;
    const height_quantization old = pair->before->description.quantization;
    const height_quantization new = pair->after->description.quantization;
    const float slack = old.scale == new.scale ? old.scale / 2 : old.scale + new.scale;
    return fabsf(pair->before->heights[at] - pair->after->heights[at]) > fabsf(slack) ||
           terrain_level(pair->before, x, y) != terrain_level(pair->after, x, y);
}

static bool sync_height_differs(const layer_pair *pair, uint32_t x, uint32_t y) {
    const size_t at = cell_at(pair, x, y) + y;
    const sync_height_sample old = pair->before->sync_heights.samples[at];
    const sync_height_sample new = pair->after->sync_heights.samples[at];
    return old.height != new.height || old.level != new.level;
}

static bool cliff_differs(const layer_pair *pair, uint32_t x, uint32_t y) {
    const size_t at = cell_at(pair, x, y);
    return pair->before->cliffs.cells[at] != pair->after->cliffs.cells[at];
}

static bool flags_differ(const layer_pair *pair, uint32_t x, uint32_t y) {
    const size_t at = cell_at(pair, x, y);
    return pair->before->flags.cells[at] != pair->after->flags.cells[at];
}

static bool paint_differs(const layer_pair *pair, uint32_t x, uint32_t y) {
    const size_t at = cell_at(pair, x, y);
    return pair->before->paint.cells[at] != pair->after->paint.cells[at];
}

static uint8_t attribute_at(bytes member, size_t cell) {
    const size_t at = sizeof(uint32_t) + cell;
    return at < member.size ? member.data[at] : 0;
}

static bool attribute_differs(const layer_pair *pair, uint32_t x, uint32_t y) {
    const size_t at = cell_at(pair, x, y);
    return attribute_at(pair->files[0].contents, at) != attribute_at(pair->files[1].contents, at);
}

static bool textures_differ(const layer_pair *pair, uint32_t x, uint32_t y) {
    for (uint32_t i = 0; i < MASK_TEXELS_PER_CELL * MASK_TEXELS_PER_CELL; i++) {
        const uint32_t across = x * MASK_TEXELS_PER_CELL + i % MASK_TEXELS_PER_CELL;
        const uint32_t up = y * MASK_TEXELS_PER_CELL + i / MASK_TEXELS_PER_CELL;
        uint8_t weights[2][MASK_LAYERS] = {0};
        for (int side = 0; side < 2; side++) {
            const texture_masks *masks = &pair->masks[side];
            if (across < masks->header.width && up < masks->header.height) {
                texture_masks_texel(masks, across, up, weights[side]);
            }
        }
        if (memcmp(weights[0], weights[1], MASK_LAYERS) != 0) {
            return true;
        }
    }
    return false;
}

static const terrain_layer *find_layer(const char *member) {
    static const terrain_layer layers[] = {
        {HEIGHT_MAP_MEMBER, "height", height_differs, true},
        {SYNC_HEIGHT_MAP_MEMBER, "game height", sync_height_differs, true},
        {CLIFF_LEVELS_MEMBER, "cliff levels", cliff_differs},
        {CELL_FLAGS_MEMBER, "cell flags", flags_differ},
        {TEXTURE_MASKS_MEMBER, "textures", textures_differ},
        {PAINTED_LAYER_MEMBER, "paint", paint_differs},
        {"CellAttribute_", "paint", attribute_differs},
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (layers[i].differs == attribute_differs
                ? text_starts_nocase(member, layers[i].member) && !strpbrk(member, "./")
                : text_equal_nocase(member, layers[i].member)) {
            return &layers[i];
        }
    }
    return NULL;
}

bool terrain_diff_knows(const char *member) {
    return find_layer(member) != NULL;
}

bool terrain_diff(const terrain_pair *pair, const char *member, const loaded_file files[2],
                  json_t *changes, thaw_error *error) {
    const terrain_layer *layer = find_layer(member);
    layer_pair both = {&pair->sides[0], &pair->sides[1], files};
    if (layer->differs == textures_differ &&
        !(texture_masks_read(&files[0], &both.masks[0], error) &&
          texture_masks_read(&files[1], &both.masks[1], error))) {
        return false;
    }
    thaw_map_area area = {UINT32_MAX, UINT32_MAX};
    int count = 0;
    for (uint32_t y = 0; y < both.before->height + layer->at_vertices; y++) {
        for (uint32_t x = 0; x < both.before->width + layer->at_vertices; x++) {
            if (layer->differs(&both, x, y)) {
                area = (thaw_map_area){MIN_OF(area.left, x), MIN_OF(area.bottom, y),
                                       MAX_OF(area.right, x + 1), y + 1};
                count++;
            }
        }
    }
    return !count ||
           json_array_append_new(
               changes, json_pack("{ss ss so ss s[] si s[iiii]}", "section", "terrain", "change",
                                  "changed", "member", json_text(member), "item", layer->name,
                                  "fields", "cells", count, "area", (int)area.left,
                                  (int)area.bottom, (int)area.right, (int)area.top)) == 0 ||
           fail_memory(error);
}
