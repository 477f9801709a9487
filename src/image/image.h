/* Pictures: reading BLP, DDS, TGA, PNG and JPEG, and writing PNG and DDS. Rows run from the top
 * down. */
#ifndef IMAGE_IMAGE_H
#define IMAGE_IMAGE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/writer.h"

/* Alpha is straight, not multiplied in. */
typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

/* Also turns what is not a number into 0. */
static inline float saturate(float share) {
    return share > 0 ? MIN_OF(share, 1) : 0;
}

static inline uint8_t channel_of(float share) {
    return (uint8_t)(saturate(share) * UINT8_MAX + 0.5F);
}

typedef struct image {
    uint32_t width, height;
    rgba *pixels;
} image;

typedef enum image_format {
    IMAGE_RGBA8,
    IMAGE_BC1,
    IMAGE_BC2,
    IMAGE_BC3,
    IMAGE_BC4, /* decodes to red */
    IMAGE_BC5, /* decodes to red and green */
    IMAGE_BC7,
} image_format;

enum {
    IMAGE_MAX_LEVELS = 15,
    IMAGE_CUBE_FACES = 6,
};

/* A picture as its file stores it: compressed blocks stay compressed, ready for a GPU. */
typedef struct image_levels {
    image_format format;
    uint32_t width, height; /* of level 0; each next level halves them */
    uint32_t count;
    bytes levels[IMAGE_MAX_LEVELS];
} image_levels;

static inline uint32_t image_level_side(uint32_t side, uint32_t level) {
    return MAX_OF(side >> level, 1U);
}

static inline rgba *image_pixel(const image *picture, uint32_t x, uint32_t y) {
    return &picture->pixels[(size_t)y * picture->width + x];
}

/* Refuses a side of 0 or past LIMIT_IMAGE_SIDE. */
bool image_check_size(const char *file, uint32_t width, uint32_t height, thaw_error *error);
/* Transparent black. */
bool image_new(image *out, uint32_t width, uint32_t height, arena *memory, thaw_error *error);
/* A copy at another size. Channels are filtered apart, since alpha is often a mask. */
bool image_resize(const image *picture, uint32_t width, uint32_t height, arena *memory, image *out,
                  thaw_error *error);

/* The contents decide the kind of file, and `file` names it in errors. Of a cube map, an array or
 * a volume this is the first face. The levels may point into `contents`. */
bool image_read_levels(const char *file, bytes contents, arena *memory, image_levels *out,
                       thaw_error *error);
/* Six faces of a DDS cube map: +X, -X, +Y, -Y, +Z and -Z. */
bool image_read_cube(const char *file, bytes contents, arena *memory, image_levels *faces,
                     thaw_error *error);
bool image_decode_level(const image_levels *stored, uint32_t level, arena *memory, image *out,
                        thaw_error *error);
/* Both steps, for the largest level. */
bool image_read(const char *file, bytes contents, arena *memory, image *out, thaw_error *error);

/* Writes a temporary file and renames it. */
bool image_save_png(const image *picture, const char *path, thaw_error *error);
/* Appends a DDS file with every mip level, in RGBA8, BC1 (opaque) or BC3. */
bool image_write_dds(const image *picture, image_format format, writer *out, thaw_error *error);

#endif
