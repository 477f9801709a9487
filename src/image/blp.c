#include "image/blp.h"

#include <inttypes.h>

#include "base/reader.h"
#include "image/blocks.h"

enum encoding {
    JPEG,
    PALETTE,
    BLOCKS,
    BGRA,
    BGRA_AGAIN,
};

enum {
    PREFERS_BC2 = 1,
    PREFERS_BC3 = 7,
    PREFERS_BC5 = 11,
    LEVEL_SLOTS = 16,
    PALETTE_COLORS = 256,
    ENCODING_AT = 4,
};

typedef struct header {
    uint32_t encoding, alpha_bits, preferred, width, height;
    bool has_levels;
    uint32_t offsets[LEVEL_SLOTS];
    const uint8_t *palette; /* BGRA, whose alpha is not used */
} header;

static bool read_header(reader *in, header *out) {
    reader_expect(in, BLP_MAGIC, "a BLP file");
    const uint8_t version = read_u8(in);
    if (reader_ok(in) && version != '1' && version != '2') {
        return READER_FAIL(in, 0, THAW_ERROR_UNSUPPORTED, "only BLP1 and BLP2 are supported");
    }
    out->encoding = read_u32(in);
    if (version == '2') {
        const uint8_t encoding = read_u8(in);
        out->encoding = out->encoding == JPEG ? JPEG : encoding;
        out->alpha_bits = read_u8(in);
        out->preferred = read_u8(in);
        out->has_levels = read_u8(in);
    } else {
        out->alpha_bits = read_u32(in);
    }
    out->width = read_u32(in);
    out->height = read_u32(in);
    if (version == '1') {
        read_u32(in); /* what the picture is for */
        out->has_levels = read_u32(in);
    }
    read_into(in, out->offsets, sizeof out->offsets);
    read_view(in, sizeof out->offsets); /* the sizes, which are often wrong for small levels */
    if (!reader_ok(in)) {
        return false;
    }
    if (out->encoding == JPEG) {
        return READER_FAIL(in, ENCODING_AT, THAW_ERROR_UNSUPPORTED,
                           "a BLP that holds a JPEG is not supported");
    }
    if (out->encoding > (version == '1' ? PALETTE : BGRA_AGAIN)) {
        return READER_FAIL(in, ENCODING_AT, THAW_ERROR_UNSUPPORTED,
                           "BLP encoding %" PRIu32 " is not supported", out->encoding);
    }
    const uint32_t bits = out->alpha_bits;
    if (out->encoding == PALETTE && bits != 0 && bits != 1 && bits != 4 && bits != 8) {
        return READER_FAIL(in, ENCODING_AT, THAW_ERROR_FORMAT,
                           "alpha takes 0, 1, 4 or 8 bits, not %" PRIu32, bits);
    }
    out->palette = out->encoding == PALETTE ? read_view(in, PALETTE_COLORS * sizeof(rgba)) : NULL;
    return reader_ok(in);
}

static image_format format_of(const header *from) {
    if (from->encoding != BLOCKS) {
        return IMAGE_RGBA8;
    }
    switch (from->preferred) {
    case PREFERS_BC2:
        return IMAGE_BC2;
    case PREFERS_BC3:
        return IMAGE_BC3;
    case PREFERS_BC5:
        return IMAGE_BC5;
    default:
        return from->alpha_bits > 1 && from->preferred ? IMAGE_BC2 : IMAGE_BC1;
    }
}

static size_t level_size(const header *from, uint32_t width, uint32_t height) {
    const size_t count = (size_t)width * height;
    switch (from->encoding) {
    case PALETTE:
        return count + (count * from->alpha_bits + 7) / 8;
    case BLOCKS:
        return blocks_across(width) * blocks_across(height) * block_size(format_of(from));
    default:
        return count * sizeof(rgba);
    }
}

/* Alpha follows all the indices, with the first pixel in a byte's low bits. */
static uint8_t packed_alpha(const uint8_t *plane, uint32_t bits, size_t pixel) {
    const unsigned most = (1U << bits) - 1;
    return bits ? (uint8_t)((plane[pixel * bits / 8] >> pixel * bits % 8 & most) * UINT8_MAX / most)
                : UINT8_MAX;
}

/* Replaces a level of `count` indexed or BGRA pixels with RGBA8. */
static bool unpack(const header *from, size_t count, bytes *level, arena *memory) {
    rgba *pixels = arena_alloc_raw(memory, count, sizeof *pixels);
    for (size_t i = 0; pixels && i < count; i++) {
        const uint8_t *bgra = from->palette ? from->palette + level->data[i] * sizeof(rgba)
                                            : level->data + i * sizeof(rgba);
        const uint8_t alpha = from->palette ? packed_alpha(level->data + count, from->alpha_bits, i)
                              : from->alpha_bits ? bgra[3]
                                                 : UINT8_MAX;
        pixels[i] = (rgba){bgra[2], bgra[1], bgra[0], alpha};
    }
    *level = (bytes){(const uint8_t *)pixels, count * sizeof *pixels};
    return pixels;
}

bool blp_read(const char *file, bytes contents, arena *memory, image_levels *out,
              thaw_error *error) {
    reader in = reader_open(file, contents, error);
    header from = {0};
    if (!read_header(&in, &from) || !image_check_size(file, from.width, from.height, error)) {
        return false;
    }
    *out = (image_levels){format_of(&from), from.width, from.height};
    const uint32_t longer = from.has_levels ? MAX_OF(from.width, from.height) : 1;
    for (uint32_t level = 0; longer >> level; level++) {
        const uint32_t width = image_level_side(from.width, level);
        const uint32_t height = image_level_side(from.height, level);
        const size_t size = level_size(&from, width, height), offset = from.offsets[level];
        if (level > 0 && (offset == 0 || offset + size > contents.size)) {
            break;
        }
        out->levels[level] = (bytes){reader_seek(&in, offset) ? read_view(&in, size) : NULL, size};
        if (!out->levels[level].data) {
            return false;
        }
        if (from.encoding != BLOCKS &&
            !unpack(&from, (size_t)width * height, &out->levels[level], memory)) {
            return fail_memory(error);
        }
        out->count++;
    }
    return true;
}
