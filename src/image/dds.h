/* The DirectDraw Surface container. Use it through image/image.h. */
#ifndef IMAGE_DDS_H
#define IMAGE_DDS_H

#include "image/image.h"

#define DDS_MAGIC "DDS "
#define FOUR_CC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

/* The words that follow the magic, by number. */
enum dds_word {
    DDS_HEADER_SIZE,
    DDS_FLAGS,
    DDS_HEIGHT,
    DDS_WIDTH,
    DDS_LINEAR_SIZE,
    DDS_DEPTH,
    DDS_LEVEL_COUNT,
    DDS_FORMAT_SIZE = 18,
    DDS_FORMAT_FLAGS,
    DDS_FOUR_CC,
    DDS_PIXEL_BITS,
    DDS_MASKS, /* red, green, blue, alpha */
    DDS_CAPS = DDS_MASKS + 4,
    DDS_MORE_CAPS,
    DDS_WORD_COUNT = 31,
};

enum dds_format_flag {
    DDS_HAS_ALPHA = 0x1,
    DDS_ONLY_ALPHA = 0x2,
    DDS_HAS_FOUR_CC = 0x4,
    DDS_RGB = 0x40,
    DDS_LUMINANCE = 0x20000,
};

bool dds_read(const char *file, bytes contents, arena *memory, image_levels *out,
              thaw_error *error);

#endif
