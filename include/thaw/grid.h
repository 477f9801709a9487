/* A map's pathing, placement and height grids, derived as the game derives them.
 *
 * Each covers the whole map, and is 0 outside the playable area.
 * Grids never change once made, and need neither the map nor the data after that. Several threads
 * may read them. */
#ifndef THAW_GRID_H
#define THAW_GRID_H

#include "thaw/map.h"

/* The three layers of one map. */
typedef struct thaw_grids thaw_grids;

/* Each has a byte for a cell. */
typedef enum thaw_grid_layer {
    THAW_GRID_PATHING,   /* 255 where ground units can walk, and otherwise 0 */
    THAW_GRID_PLACEMENT, /* 255 where structures can be built, and otherwise 0 */
    THAW_GRID_HEIGHT,    /* the game API's scale: 0 to 255 for heights from -16 to 16 */
} thaw_grid_layer;

/* What to derive the grids from. */
typedef struct thaw_grids_desc {
    size_t size; /* sizeof(thaw_grids_desc) */
    const thaw_map *map;
    const struct thaw_data *data; /* opened for this map; with NULL, doodads close nothing */
    thaw_findings *findings;      /* used during the call only */
    bool units;                   /* also close the footprints of placed units; needs `data` */
} thaw_grids_desc;

/* Keeps no pointer into `desc`. */
THAW_API thaw_grids *thaw_grids_derive(const thaw_grids_desc *desc, thaw_error *error);
THAW_API void thaw_grids_free(thaw_grids *grids);

/* Those of the whole map, in cells. */
THAW_API uint32_t thaw_grids_width(const thaw_grids *grids);
THAW_API uint32_t thaw_grids_height(const thaw_grids *grids);

/* Cell (x, y) is byte y * width + x. The bytes live as long as the grids. NULL for no such layer.
 */
THAW_API const uint8_t *thaw_grids_cells(const thaw_grids *grids, thaw_grid_layer layer);

/* The extension picks the format, and another is THAW_ERROR_ARGUMENT. A ".pgm" or ".npy" starts
 * with the row y = 0. A ".png" is for the eye, and has that row at the bottom. */
THAW_API bool thaw_grids_save(const thaw_grids *grids, thaw_grid_layer layer, const char *path,
                              thaw_error *error);

#endif
