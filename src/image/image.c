#include "image/image.h"

#include <inttypes.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/reader.h"
#include "image/blocks.h"
#include "image/blp.h"
#include "image/dds.h"
#include "image/png.h"

#define PNG_MAGIC "\x89PNG"
#define JPEG_MAGIC "\xFF\xD8\xFF"

enum {
    CHANNELS = 4
};

bool image_check_size(const char *file, uint32_t width, uint32_t height, thaw_error *error) {
    const bool too_large = MAX_OF(width, height) > LIMIT_IMAGE_SIDE;
    return (width > 0 && height > 0 && !too_large) ||
           FAIL(error, too_large ? THAW_ERROR_LIMIT : THAW_ERROR_FORMAT, IN_FILE(file),
                "the picture is %" PRIu32 " by %" PRIu32 ", but a side must be 1 to %d", width,
                height, LIMIT_IMAGE_SIDE);
}

/* Also refuses past LIMIT_DECODED_PIXELS, since a small file can hold any number. */
static bool check_decoded_size(const char *file, uint32_t width, uint32_t height,
                               thaw_error *error) {
    return image_check_size(file, width, height, error) &&
           (width * height <= LIMIT_DECODED_PIXELS ||
            FAIL(error, THAW_ERROR_LIMIT, IN_FILE(file),
                 "the picture is %" PRIu32 " by %" PRIu32 ", past the limit of %d pixels", width,
                 height, LIMIT_DECODED_PIXELS));
}

bool image_new(image *out, uint32_t width, uint32_t height, arena *memory, thaw_error *error) {
    if (!image_check_size(NULL, width, height, error)) {
        return false;
    }
    *out = (image){width, height, ARENA_NEW(memory, rgba, (size_t)width * height)};
    return out->pixels || fail_memory(error);
}

bool image_resize(const image *picture, uint32_t width, uint32_t height, arena *memory, image *out,
                  thaw_error *error) {
    if (!image_new(out, width, height, memory, error)) {
        return false;
    }
    /* A box keeps the patches of an atlas from bleeding into each other as it shrinks. */
    const stbir_filter filter = width > picture->width ? STBIR_FILTER_TRIANGLE : STBIR_FILTER_BOX;
    return stbir_resize_uint8_generic((const uint8_t *)picture->pixels, (int)picture->width,
                                      (int)picture->height, 0, (uint8_t *)out->pixels, (int)width,
                                      (int)height, 0, CHANNELS, STBIR_ALPHA_CHANNEL_NONE, 0,
                                      STBIR_EDGE_CLAMP, filter, STBIR_COLORSPACE_LINEAR, NULL) ||
           fail_memory(error);
}

static bool starts_with(bytes contents, const char *magic) {
    return contents.size >= strlen(magic) && memcmp(contents.data, magic, strlen(magic)) == 0;
}

/* TGA has no magic, and stb takes the missing end of a cut file for pixels, so look first. */
static bool check_tga(const char *file, bytes contents, thaw_error *error) {
    enum {
        RUN_LENGTH_CODED = 8,
        PACKET_IS_RUN = 0x80
    };
    reader in = reader_open(file, contents, error);
    const uint8_t id_size = read_u8(&in), has_palette = read_u8(&in), type = read_u8(&in);
    const unsigned kind = type & ~RUN_LENGTH_CODED;
    if (has_palette > 1 || kind < 1 || kind > 3) {
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(file),
                    "not a BLP, DDS, PNG, JPEG or TGA picture");
    }
    read_u16(&in); /* the palette's first index */
    const size_t palette_count = read_u16(&in), palette_bits = read_u8(&in);
    read_u32(&in); /* the origin */
    const size_t width = read_u16(&in), height = read_u16(&in);
    const size_t pixel_size = (read_u8(&in) + 7U) / 8;
    read_u8(&in); /* the direction of rows */
    read_view(&in, id_size + has_palette * palette_count * ((palette_bits + 7) / 8));
    if (!(type & RUN_LENGTH_CODED)) {
        return read_view(&in, width * height * pixel_size) != NULL;
    }
    for (size_t done = 0; done < width * height && reader_ok(&in);) {
        const uint8_t packet = read_u8(&in);
        const size_t count = (packet & ~PACKET_IS_RUN) + 1U;
        read_view(&in, packet & PACKET_IS_RUN ? pixel_size : count * pixel_size);
        done += count;
    }
    return reader_ok(&in);
}

static bool read_single_level(const char *file, bytes contents, arena *memory, image_levels *out,
                              thaw_error *error) {
    const char *kind = starts_with(contents, PNG_MAGIC)    ? "PNG"
                       : starts_with(contents, JPEG_MAGIC) ? "JPEG"
                                                           : NULL;
    if (!kind && !check_tga(file, contents, error)) {
        return false;
    }
    const int size = (int)MIN_OF(contents.size, (size_t)LIMIT_FILE_BYTES);
    int width, height, channels;
    uint8_t *pixels = NULL;
    if (stbi_info_from_memory(contents.data, size, &width, &height, &channels)) {
        if (!check_decoded_size(file, width, height, error)) {
            return false;
        }
        pixels = stbi_load_from_memory(contents.data, size, &width, &height, &channels, CHANNELS);
    }
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        return FAIL(error, THAW_ERROR_FORMAT, IN_FILE(file), "a damaged %s picture: %s",
                    kind ? kind : "TGA", reason ? reason : "it does not decode");
    }
    const size_t decoded_size = (size_t)width * height * CHANNELS;
    *out = (image_levels){IMAGE_RGBA8, width, height, 1};
    out->levels[0] = (bytes){arena_copy(memory, pixels, decoded_size), decoded_size};
    stbi_image_free(pixels);
    return out->levels[0].data || fail_memory(error);
}

bool image_read_levels(const char *file, bytes contents, arena *memory, image_levels *out,
                       thaw_error *error) {
    if (starts_with(contents, BLP_MAGIC)) {
        return blp_read(file, contents, memory, out, error);
    }
    return starts_with(contents, DDS_MAGIC) ? dds_read(file, contents, memory, out, error)
                                            : read_single_level(file, contents, memory, out, error);
}

bool image_decode_level(const image_levels *stored, uint32_t level, arena *memory, image *out,
                        thaw_error *error) {
    if (level >= stored->count) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "the picture has no level %" PRIu32,
                    level);
    }
    const uint32_t width = image_level_side(stored->width, level),
                   height = image_level_side(stored->height, level);
    if (!check_decoded_size(NULL, width, height, error) ||
        !image_new(out, width, height, memory, error)) {
        return false;
    }
    const uint8_t *next = stored->levels[level].data;
    if (stored->format == IMAGE_RGBA8) {
        memcpy(out->pixels, next, stored->levels[level].size);
        return true;
    }
    for (uint32_t top = 0; top < out->height; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < out->width; left += BLOCK_SIDE) {
            rgba pixels[BLOCK_PIXELS];
            block_decode(stored->format, next, pixels);
            next += block_size(stored->format);
            const size_t row_size = MIN_OF(out->width - left, (uint32_t)BLOCK_SIDE) * sizeof(rgba);
            for (uint32_t row = 0; row < BLOCK_SIDE && top + row < out->height; row++) {
                memcpy(image_pixel(out, left, top + row), &pixels[row * BLOCK_SIDE], row_size);
            }
        }
    }
    return true;
}

bool image_read(const char *file, bytes contents, arena *memory, image *out, thaw_error *error) {
    image_levels stored;
    return image_read_levels(file, contents, memory, &stored, error) &&
           image_decode_level(&stored, 0, memory, out, error);
}

bool image_save_png(const image *picture, const char *path, thaw_error *error) {
    writer png = {0};
    png_write(picture, &png);
    const bool saved = writer_ok(&png, error) && file_write(path, writer_bytes(&png), error);
    writer_free(&png);
    return saved;
}
