/* BC7: a block splits its pixels into up to three subsets, each with its own pair of colours. */
#include "image/blocks.h"

#include <string.h>

/* Everything but `subsets` is a width in bits. */
typedef struct bc7_mode {
    uint8_t subsets, partition, rotation, index_swap;
    uint8_t color, alpha;
    uint8_t end_low_bit, subset_low_bit; /* one more bit for all channels of one or both ends */
    uint8_t index, second_index;
} bc7_mode;

static const bc7_mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

/* Each pixel's subset, in one bit or two, with the first pixel lowest. */
static const uint16_t halves[64] = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22,
};
static const uint32_t thirds[64] = {
    0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
    0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
    0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
    0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
    0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
    0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
    0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
    0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254,
};

/* One pixel of each subset, its anchor, stores an index one bit shorter. The first subset's is
 * pixel 0; these are the second half's, the second third's and the last third's. */
static const uint8_t anchors[3][64] = {
    {15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
     8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
     2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15},
    {3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
     6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
     15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3},
    {15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
     15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
     3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8},
};

typedef struct bit_stream {
    uint64_t low, high;
} bit_stream;

static unsigned take(bit_stream *bits, unsigned count) {
    if (count == 0) {
        return 0;
    }
    const unsigned value = bits->low & ((1U << count) - 1);
    bits->low = bits->low >> count | bits->high << (64 - count);
    bits->high >>= count;
    return value;
}

static void take_ends(bit_stream *bits, const bc7_mode *mode, uint8_t ends[6][4]) {
    const unsigned end_count = MIN_OF(mode->subsets, 3U) * 2;
    const unsigned widths[4] = {mode->color, mode->color, mode->color, mode->alpha};
    for (unsigned channel = 0; channel < 4; channel++) {
        for (unsigned end = 0; end < end_count; end++) {
            ends[end][channel] = take(bits, widths[channel]);
        }
    }
    const unsigned extra = mode->end_low_bit | mode->subset_low_bit;
    unsigned low_bit = 0;
    for (unsigned end = 0; end < end_count; end++) {
        if (mode->end_low_bit || end % 2 == 0) {
            low_bit = take(bits, extra);
        }
        for (unsigned channel = 0; channel < 4; channel++) {
            const unsigned width = widths[channel] + extra;
            const unsigned value = (ends[end][channel] << extra | low_bit) << (8 - width);
            ends[end][channel] = widths[channel] ? value | value >> width : 255;
        }
    }
}

/* Turns indices of `width` bits into weights out of 64. */
static void take_weights(bit_stream *bits, unsigned width, unsigned anchor_mask,
                         uint8_t weights[BLOCK_PIXELS]) {
    const unsigned last = (1U << width) - 1;
    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        weights[i] = (take(bits, width - (anchor_mask >> i & 1)) * 64 + last / 2) / last;
    }
}

void block_decode_bc7(const uint8_t *block, rgba out[BLOCK_PIXELS]) {
    if (block[0] == 0) { /* a reserved mode */
        memset(out, 0, BLOCK_PIXELS * sizeof *out);
        return;
    }
    bit_stream bits;
    memcpy(&bits, block, sizeof bits);
    const unsigned number = __builtin_ctz(block[0]);
    const bc7_mode *mode = &modes[number];
    take(&bits, number + 1);
    const unsigned partition = take(&bits, mode->partition);
    const unsigned rotation = take(&bits, mode->rotation);
    const unsigned swap = take(&bits, mode->index_swap);
    uint8_t ends[6][4] = {0};
    take_ends(&bits, mode, ends);

    unsigned anchor_mask = 1;
    if (mode->subsets == 2) {
        anchor_mask |= 1U << anchors[0][partition];
    } else if (mode->subsets == 3) {
        anchor_mask |= 1U << anchors[1][partition] | 1U << anchors[2][partition];
    }
    uint8_t weights[2][BLOCK_PIXELS];
    take_weights(&bits, mode->index, anchor_mask, weights[0]);
    if (mode->second_index) {
        take_weights(&bits, mode->second_index, anchor_mask, weights[1]);
    } else {
        memcpy(weights[1], weights[0], BLOCK_PIXELS);
    }

    for (unsigned i = 0; i < BLOCK_PIXELS; i++) {
        const unsigned subset = mode->subsets == 3   ? thirds[partition] >> 2 * i & 3
                                : mode->subsets == 2 ? halves[partition] >> i & 1
                                                     : 0;
        uint8_t pixel[4];
        for (unsigned channel = 0; channel < 4; channel++) {
            const unsigned weight = weights[(channel == 3) ^ swap][i];
            const unsigned from = ends[2 * subset][channel], to = ends[2 * subset + 1][channel];
            pixel[channel] = (from * (64 - weight) + to * weight + 32) / 64;
        }
        const unsigned alpha_at = (rotation + 3) % 4; /* trades places with alpha */
        const uint8_t alpha = pixel[alpha_at];
        pixel[alpha_at] = pixel[3];
        out[i] = (rgba){pixel[0], pixel[1], pixel[2], alpha};
    }
}
