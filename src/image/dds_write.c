#include "image/dds.h"

#include <stb_dxt.h>

#include "image/blocks.h"

enum {
    FLAGS_REQUIRED = 0x1007,
    FLAGS_PITCH = 0x8,
    FLAGS_LEVEL_COUNT = 0x20000,
    FLAGS_LINEAR_SIZE = 0x80000,
    CAPS_TEXTURE_WITH_LEVELS = 0x401008,
    FORMAT_SIZE = 32,
};

static void write_header(const image *picture, image_format format, uint32_t level_count,
                         writer *out) {
    uint32_t header[DDS_WORD_COUNT] = {
        [DDS_HEADER_SIZE] = sizeof header,     [DDS_FLAGS] = FLAGS_REQUIRED | FLAGS_LEVEL_COUNT,
        [DDS_HEIGHT] = picture->height,        [DDS_WIDTH] = picture->width,
        [DDS_LEVEL_COUNT] = level_count,       [DDS_FORMAT_SIZE] = FORMAT_SIZE,
        [DDS_CAPS] = CAPS_TEXTURE_WITH_LEVELS,
    };
    if (format == IMAGE_RGBA8) {
        header[DDS_FLAGS] |= FLAGS_PITCH;
        header[DDS_LINEAR_SIZE] = picture->width * sizeof(rgba);
        header[DDS_FORMAT_FLAGS] = DDS_RGB | DDS_HAS_ALPHA;
        header[DDS_PIXEL_BITS] = 32;
        for (unsigned channel = 0; channel < 4; channel++) {
            header[DDS_MASKS + channel] = 0xffU << 8 * channel;
        }
    } else {
        header[DDS_FLAGS] |= FLAGS_LINEAR_SIZE;
        header[DDS_LINEAR_SIZE] =
            blocks_across(picture->width) * blocks_across(picture->height) * block_size(format);
        header[DDS_FORMAT_FLAGS] = DDS_HAS_FOUR_CC;
        header[DDS_FOUR_CC] = FOUR_CC('D', 'X', 'T', format == IMAGE_BC1 ? '1' : '5');
    }
    write_text(out, DDS_MAGIC);
    write_bytes(out, header, sizeof header);
}

static void write_level(const image *level, image_format format, writer *out) {
    if (format == IMAGE_RGBA8) {
        write_bytes(out, level->pixels, (size_t)level->width * level->height * sizeof(rgba));
        return;
    }
    for (uint32_t top = 0; top < level->height; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < level->width; left += BLOCK_SIDE) {
            rgba pixels[BLOCK_PIXELS];
            for (uint32_t i = 0; i < BLOCK_PIXELS; i++) {
                pixels[i] = *image_pixel(level, MIN_OF(left + i % BLOCK_SIDE, level->width - 1),
                                         MIN_OF(top + i / BLOCK_SIDE, level->height - 1));
                pixels[i].a = format == IMAGE_BC1 ? 255 : pixels[i].a;
            }
            uint8_t block[16];
            stb_compress_dxt_block(block, (const uint8_t *)pixels, format == IMAGE_BC3,
                                   STB_DXT_HIGHQUAL);
            write_bytes(out, block, block_size(format));
        }
    }
}

bool image_write_dds(const image *picture, image_format format, writer *out, thaw_error *error) {
    if (format != IMAGE_RGBA8 && format != IMAGE_BC1 && format != IMAGE_BC3) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, NOWHERE,
                    "a DDS file can be written only as RGBA8, BC1 or BC3");
    }
    uint32_t level_count = 1;
    while (MAX_OF(picture->width, picture->height) >> level_count) {
        level_count++;
    }
    write_header(picture, format, level_count, out);
    write_level(picture, format, out);

    arena scratch = {0};
    image level = *picture;
    bool resized = true;
    for (uint32_t i = 1; resized && i < level_count; i++) {
        const image larger = level;
        resized = image_resize(&larger, image_level_side(picture->width, i),
                               image_level_side(picture->height, i), &scratch, &level, error);
        if (resized) {
            write_level(&level, format, out);
        }
    }
    arena_free(&scratch);
    return resized && writer_ok(out, error);
}
