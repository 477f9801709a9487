/* The pictures that a map names: its minimap, loading screen, previews and icon. */
#ifndef SC2_MAP_PICTURES_H
#define SC2_MAP_PICTURES_H

#include "image/image.h"
#include "sc2/map/map.h"

#define MINIMAP_MEMBER "Minimap.tga"

/* Decodes the DDS, TGA, PNG or JPEG at `path` in the map, or else in `data`, which may be NULL.
 * A picture that neither has is THAW_ERROR_NOT_FOUND. */
bool map_read_picture(const thaw_map *map, const struct thaw_data *data, const char *path,
                      arena *memory, image *out, thaw_error *error);

#endif
