/* The block-compressed formats, in which each 4 by 4 pixels take 8 or 16 bytes. */
#ifndef IMAGE_BLOCKS_H
#define IMAGE_BLOCKS_H

#include "image/image.h"

enum {
    BLOCK_SIDE = 4,
    BLOCK_PIXELS = 16
};

static inline size_t block_size(image_format format) {
    return format == IMAGE_BC1 || format == IMAGE_BC4 ? 8 : 16;
}

static inline size_t blocks_across(uint32_t side) {
    return ((size_t)side + BLOCK_SIDE - 1) / BLOCK_SIDE;
}

void block_decode(image_format format, const uint8_t *block, rgba out[BLOCK_PIXELS]);
void block_decode_bc7(const uint8_t *block, rgba out[BLOCK_PIXELS]);

#endif
