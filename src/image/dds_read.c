#include "image/dds.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/reader.h"
#include "image/blocks.h"

#define WORD_OFFSET(word) (sizeof(uint32_t) * ((word) + 1))

enum {
    CAPS_WHOLE_CUBE = 0xfe00,
    CAPS_VOLUME = 0x200000,
    EXTENSION_SIZE = 20
};

typedef struct pixel_layout {
    image_format format;
    uint32_t size; /* of an uncompressed pixel, in bytes */
    uint32_t masks[4];
} pixel_layout;

/* By four-character code, or by DXGI number where that code is DX10. sRGB variants read alike. */
static const struct {
    uint32_t codes[3];
    pixel_layout layout;
} known_layouts[] = {
    {{FOUR_CC('D', 'X', 'T', '1')}, {IMAGE_BC1}},
    {{FOUR_CC('D', 'X', 'T', '2'), FOUR_CC('D', 'X', 'T', '3')}, {IMAGE_BC2}},
    {{FOUR_CC('D', 'X', 'T', '4'), FOUR_CC('D', 'X', 'T', '5')}, {IMAGE_BC3}},
    {{FOUR_CC('A', 'T', 'I', '1'), FOUR_CC('B', 'C', '4', 'U')}, {IMAGE_BC4}},
    {{FOUR_CC('A', 'T', 'I', '2'), FOUR_CC('B', 'C', '5', 'U')}, {IMAGE_BC5}},
    {{70, 71, 72}, {IMAGE_BC1}},
    {{73, 74, 75}, {IMAGE_BC2}},
    {{76, 77, 78}, {IMAGE_BC3}},
    {{79, 80}, {IMAGE_BC4}},
    {{82, 83}, {IMAGE_BC5}},
    {{97, 98, 99}, {IMAGE_BC7}},
    {{27, 28, 29}, {IMAGE_RGBA8, 4, {0xff, 0xff00, 0xff0000, 0xff000000}}},
    {{87, 90, 91}, {IMAGE_RGBA8, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {{88, 92, 93}, {IMAGE_RGBA8, 4, {0xff0000, 0xff00, 0xff}}},
};

static bool find_layout(uint32_t code, pixel_layout *out) {
    for (size_t i = 0; i < COUNT_OF(known_layouts); i++) {
        for (size_t j = 0; j < COUNT_OF(known_layouts[i].codes); j++) {
            if (code != 0 && known_layouts[i].codes[j] == code) {
                *out = known_layouts[i].layout;
                return true;
            }
        }
    }
    return false;
}

static bool read_coded_layout(reader *in, uint32_t code, pixel_layout *out) {
    if (code == FOUR_CC('D', 'X', '1', '0')) {
        const size_t at = reader_tell(in);
        const uint32_t number = read_u32(in);
        return read_view(in, EXTENSION_SIZE - sizeof number) &&
               (find_layout(number, out) ||
                READER_FAIL(in, at, THAW_ERROR_UNSUPPORTED,
                            "DXGI format %" PRIu32 " is not supported", number));
    }
    if (code <= UINT8_MAX) { /* Direct3D 9's own numbering, which is not DXGI's */
        return READER_FAIL(in, WORD_OFFSET(DDS_FOUR_CC), THAW_ERROR_UNSUPPORTED,
                           "Direct3D format %" PRIu32 " is not supported", code);
    }
    char name[5] = {0};
    for (unsigned i = 0; i < 4; i++) {
        const uint8_t letter = code >> 8 * i;
        name[i] = letter >= ' ' && letter <= '~' ? (char)letter : '?';
    }
    return find_layout(code, out) ||
           READER_FAIL(in, WORD_OFFSET(DDS_FOUR_CC), THAW_ERROR_UNSUPPORTED,
                       "the DDS format %s is not supported", name);
}

static bool read_layout(reader *in, const uint32_t *header, pixel_layout *out) {
    const uint32_t flags = header[DDS_FORMAT_FLAGS], bits = header[DDS_PIXEL_BITS];
    if (flags & DDS_HAS_FOUR_CC) {
        return read_coded_layout(in, header[DDS_FOUR_CC], out);
    }
    if (!(flags & (DDS_RGB | DDS_LUMINANCE | DDS_ONLY_ALPHA)) || bits == 0 || bits > 32 ||
        bits % 8 != 0) {
        return READER_FAIL(in, WORD_OFFSET(DDS_FORMAT_FLAGS), THAW_ERROR_UNSUPPORTED,
                           "%" PRIu32 "-bit pixels with flags 0x%" PRIx32 " are not supported",
                           bits, flags);
    }
    *out = (pixel_layout){IMAGE_RGBA8, bits / 8};
    for (unsigned channel = 0; channel < 3; channel++) {
        out->masks[channel] = header[DDS_MASKS + (flags & DDS_LUMINANCE ? 0 : channel)];
    }
    out->masks[3] = flags & (DDS_HAS_ALPHA | DDS_ONLY_ALPHA) ? header[DDS_MASKS + 3] : 0;
    return true;
}

static uint8_t masked_channel(uint32_t pixel, uint32_t mask, uint8_t absent) {
    return mask ? (uint8_t)(((uint64_t)(pixel & mask) * 255 + mask / 2) / mask) : absent;
}

/* Replaces a level of masked pixels with RGBA8. */
static bool unpack(const pixel_layout *layout, bytes *level, arena *memory) {
    const size_t count = level->size / layout->size;
    const uint32_t *masks = layout->masks;
    rgba *pixels = arena_alloc_raw(memory, count, sizeof *pixels);
    if (!pixels) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        memcpy(&pixel, level->data + i * layout->size, layout->size);
        pixels[i] =
            (rgba){masked_channel(pixel, masks[0], 0), masked_channel(pixel, masks[1], 0),
                   masked_channel(pixel, masks[2], 0), masked_channel(pixel, masks[3], 255)};
    }
    *level = (bytes){(const uint8_t *)pixels, count * sizeof *pixels};
    return true;
}

static size_t level_size(const pixel_layout *layout, uint32_t width, uint32_t height) {
    return layout->format == IMAGE_RGBA8
               ? (size_t)width * height * layout->size
               : blocks_across(width) * blocks_across(height) * block_size(layout->format);
}

static bool read_face(reader *in, const uint32_t *header, const pixel_layout *layout, arena *memory,
                      image_levels *out, thaw_error *error) {
    const uint32_t width = header[DDS_WIDTH], height = header[DDS_HEIGHT];
    /* A volume's second level lies beyond all of its slices. */
    const uint32_t claimed = header[DDS_MORE_CAPS] & CAPS_VOLUME ? 1 : header[DDS_LEVEL_COUNT];

    *out = (image_levels){layout->format, width, height};
    for (uint32_t level = 0; level < MAX_OF(claimed, 1U) && MAX_OF(width, height) >> level;
         level++) {
        const size_t size =
            level_size(layout, image_level_side(width, level), image_level_side(height, level));
        if (level > 0 && size > reader_left(in)) {
            break; /* some exporters count small levels that they do not write */
        }
        out->levels[level] = (bytes){read_view(in, size), size};
        if (!out->levels[level].data) {
            return false;
        }
        if (layout->format == IMAGE_RGBA8 && !unpack(layout, &out->levels[level], memory)) {
            return fail_memory(error);
        }
        out->count++;
    }
    return true;
}

static bool read_header(reader *in, uint32_t header[DDS_WORD_COUNT], pixel_layout *layout) {
    if (!reader_expect(in, DDS_MAGIC, "a DDS file") ||
        !read_into(in, header, sizeof(uint32_t[DDS_WORD_COUNT])) ||
        !read_layout(in, header, layout)) {
        return false;
    }
    const uint32_t width = header[DDS_WIDTH], height = header[DDS_HEIGHT];
    const uint32_t longer = MAX_OF(width, height);
    if (width == 0 || height == 0 || longer > LIMIT_IMAGE_SIDE) {
        return READER_FAIL(in, WORD_OFFSET(DDS_HEIGHT),
                           longer > LIMIT_IMAGE_SIDE ? THAW_ERROR_LIMIT : THAW_ERROR_FORMAT,
                           "the picture is %" PRIu32 " by %" PRIu32 ", but a side must be 1 to %d",
                           width, height, LIMIT_IMAGE_SIDE);
    }
    return true;
}

bool dds_read(const char *file, bytes contents, arena *memory, image_levels *out,
              thaw_error *error) {
    reader in = reader_open(file, contents, error);
    uint32_t header[DDS_WORD_COUNT];
    pixel_layout layout;
    return read_header(&in, header, &layout) && read_face(&in, header, &layout, memory, out, error);
}

bool image_read_cube(const char *file, bytes contents, arena *memory, image_levels *faces,
                     thaw_error *error) {
    reader in = reader_open(file, contents, error);
    uint32_t header[DDS_WORD_COUNT];
    pixel_layout layout;
    if (!read_header(&in, header, &layout)) {
        return false;
    }
    if ((header[DDS_MORE_CAPS] & CAPS_WHOLE_CUBE) != CAPS_WHOLE_CUBE ||
        header[DDS_WIDTH] != header[DDS_HEIGHT]) {
        return READER_FAIL(&in, WORD_OFFSET(DDS_MORE_CAPS), THAW_ERROR_FORMAT,
                           "not a cube map of six square faces");
    }
    for (int i = 0; i < IMAGE_CUBE_FACES; i++) {
        if (!read_face(&in, header, &layout, memory, &faces[i], error)) {
            return false;
        }
        if (faces[i].count != faces[0].count) {
            return READER_FAIL(&in, reader_tell(&in), THAW_ERROR_TRUNCATED,
                               "the cube map ends within a face");
        }
    }
    return true;
}
