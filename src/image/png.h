/* PNG encoding over libdeflate, which is several times as fast as stb's own compressor. */
#ifndef IMAGE_PNG_H
#define IMAGE_PNG_H

#include "image/image.h"

/* Appends the file. Without memory, `out` is marked as failed. */
void png_write(const image *picture, writer *out);

#endif
