#include "image/png.h"

#include <libdeflate.h>

enum {
    BITS_PER_CHANNEL = 8,
    COLOR_TYPE_RGBA = 6,
    FILTER_UP = 2,
    COMPRESSION_LEVEL = 2
};

static void write_chunk(writer *out, const char type[4], const void *data, size_t size) {
    write_u32(out, __builtin_bswap32((uint32_t)size));
    write_bytes(out, type, 4);
    write_bytes(out, data, size);
    write_u32(out, __builtin_bswap32(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size)));
}

/* Each row is its filter's number, then its difference from the row above. */
static void filter_rows(const image *picture, uint8_t *restrict out) {
    const size_t row_size = picture->width * sizeof(rgba);
    const uint8_t *row = (const uint8_t *)picture->pixels;
    for (uint32_t y = 0; y < picture->height; y++, row += row_size, out += row_size) {
        const uint8_t *above = y ? row - row_size : NULL;
        *out++ = FILTER_UP;
        for (size_t i = 0; i < row_size; i++) {
            out[i] = row[i] - (above ? above[i] : 0);
        }
    }
}

void png_write(const image *picture, writer *out) {
    const size_t size = (picture->width * sizeof(rgba) + 1) * picture->height;
    const size_t room = libdeflate_zlib_compress_bound(NULL, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    arena scratch = {0};
    uint8_t *rows = arena_alloc_raw(&scratch, size, 1),
            *packed = arena_alloc_raw(&scratch, room, 1);
    if (compressor && rows && packed) {
        const struct {
            uint32_t width, height;
            uint8_t bits, color_type, compression, filtering, interlacing;
        } header = {__builtin_bswap32(picture->width), __builtin_bswap32(picture->height),
                    BITS_PER_CHANNEL, COLOR_TYPE_RGBA};
        filter_rows(picture, rows);
        write_text(out, "\x89PNG\r\n\x1A\n");
        write_chunk(out, "IHDR", &header, 2 * sizeof(uint32_t) + 5);
        write_chunk(out, "IDAT", packed,
                    libdeflate_zlib_compress(compressor, rows, size, packed, room));
        write_chunk(out, "IEND", "", 0);
    } else {
        out->failed = true;
    }
    libdeflate_free_compressor(compressor);
    arena_free(&scratch);
}
