#include "image/blocks.h"

#include <string.h>

static rgba expand_565(unsigned packed) {
    const unsigned r = packed >> 11, g = packed >> 5 & 63, b = packed & 31;
    return (rgba){r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2, 255};
}

static rgba weigh(rgba a, unsigned a_parts, rgba b, unsigned b_parts) {
    const unsigned parts = a_parts + b_parts;
    return (rgba){(a.r * a_parts + b.r * b_parts) / parts, (a.g * a_parts + b.g * b_parts) / parts,
                  (a.b * a_parts + b.b * b_parts) / parts, 255};
}

/* Two colours and 2-bit indices. In BC1 alone, the colours' order can make index 3 a hole. */
static void decode_colors(const uint8_t *block, bool may_have_holes, rgba out[BLOCK_PIXELS]) {
    uint16_t ends[2];
    uint32_t indices;
    memcpy(ends, block, sizeof ends);
    memcpy(&indices, block + sizeof ends, sizeof indices);

    rgba palette[4] = {expand_565(ends[0]), expand_565(ends[1])};
    if (may_have_holes && ends[0] <= ends[1]) {
        palette[2] = weigh(palette[0], 1, palette[1], 1);
    } else {
        palette[2] = weigh(palette[0], 2, palette[1], 1);
        palette[3] = weigh(palette[0], 1, palette[1], 2);
    }
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        out[i] = palette[indices >> 2 * i & 3];
    }
}

/* Two values and 3-bit indices, into the member of each pixel at offset `channel`. */
static void decode_channel(const uint8_t *block, size_t channel, rgba out[BLOCK_PIXELS]) {
    uint8_t palette[8] = {block[0], block[1], [7] = 255};
    const unsigned steps = block[0] > block[1] ? 7 : 5;
    for (unsigned i = 1; i < steps; i++) {
        palette[i + 1] = (block[0] * (steps - i) + block[1] * i) / steps;
    }
    uint64_t indices = 0;
    memcpy(&indices, block + 2, 6);
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        ((uint8_t *)&out[i])[channel] = palette[indices >> 3 * i & 7];
    }
}

void block_decode(image_format format, const uint8_t *block, rgba out[BLOCK_PIXELS]) {
    if (format == IMAGE_BC1) {
        decode_colors(block, true, out);
    } else if (format == IMAGE_BC2) {
        decode_colors(block + 8, false, out);
        for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
            out[i].a = (block[i / 2] >> i % 2 * 4 & 15) * 17;
        }
    } else if (format == IMAGE_BC3) {
        decode_colors(block + 8, false, out);
        decode_channel(block, offsetof(rgba, a), out);
    } else if (format == IMAGE_BC7) {
        block_decode_bc7(block, out);
    } else {
        for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
            out[i] = (rgba){.a = 255};
        }
        decode_channel(block, offsetof(rgba, r), out);
        if (format == IMAGE_BC5) {
            decode_channel(block + 8, offsetof(rgba, g), out);
        }
    }
}
