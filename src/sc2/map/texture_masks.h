/* The t3TextureMasks member: how much of each of eight textures shows at each texel. */
#ifndef SC2_MAP_TEXTURE_MASKS_H
#define SC2_MAP_TEXTURE_MASKS_H

#include "sc2/map/layer.h"

#define TEXTURE_MASKS_MEMBER "t3TextureMasks"

enum {
    MASK_LAYERS = 8,
    MASK_TEXELS_PER_CELL = 8,
    MASK_BLOCK_SIDE = 64, /* texels */
    MASK_FULL_WEIGHT = 15,
};

/* The header's size is in texels. Where the map has no masks, layer 0 has the full weight. */
typedef struct texture_masks {
    layer_header header;
    uint32_t layer_count;  /* at most MASK_LAYERS; the others weigh nothing */
    const uint8_t *packed; /* as in the file */
} texture_masks;

/* Borrows the file's contents. */
bool texture_masks_read(const loaded_file *file, texture_masks *out, thaw_error *error);

/* The weights of one texel, which lies inside the header's size. They add up to the full weight. */
void texture_masks_texel(const texture_masks *masks, uint32_t x, uint32_t y,
                         uint8_t weights[MASK_LAYERS]);
/* The same for a whole row, and faster: MASK_LAYERS bytes for each texel. */
void texture_masks_row(const texture_masks *masks, uint32_t y, uint8_t *weights);

/* `weights` holds `height` rows as texture_masks_row gives them. */
void texture_masks_write(writer *out, uint32_t width, uint32_t height, const uint8_t *weights);
json_t *texture_masks_to_json(const texture_masks *masks);

#endif
