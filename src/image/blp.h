/* Blizzard's BLP textures. Use them through image/image.h. */
#ifndef IMAGE_BLP_H
#define IMAGE_BLP_H

#include "image/image.h"

#define BLP_MAGIC "BLP" /* and the version's digit */

bool blp_read(const char *file, bytes contents, arena *memory, image_levels *out,
              thaw_error *error);

#endif
