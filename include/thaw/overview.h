/* A picture of a map's playable area from straight above, with y upward. It needs no OpenGL. */
#ifndef THAW_OVERVIEW_H
#define THAW_OVERVIEW_H

#include "thaw/map.h"

/* What can be drawn over the ground. */
typedef enum thaw_overlay {
    THAW_OVERLAY_PATHING = 1 << 0,
    THAW_OVERLAY_CLIFFS = 1 << 1,
    THAW_OVERLAY_RESOURCES = 1 << 2,
    THAW_OVERLAY_STARTS = 1 << 3,
} thaw_overlay;

#define THAW_OVERVIEW_DEFAULT_SCALE 8
#define THAW_OVERVIEW_MAX_SCALE 32

/* What to draw. */
typedef struct thaw_overview_desc {
    size_t size; /* sizeof(thaw_overview_desc) */
    const thaw_map *map;
    const struct thaw_data *data; /* opened for this map */
    thaw_findings *findings;
    uint32_t scale;    /* pixels along a cell */
    uint32_t overlays; /* thaw_overlay bits */
} thaw_overview_desc;

/* Writes a PNG file. Keeps no pointer into `desc`. */
THAW_API bool thaw_overview_save(const thaw_overview_desc *desc, const char *path,
                                 thaw_error *error);
/* The same file in memory: `size` bytes, for thaw_text_free. */
THAW_API char *thaw_overview_png(const thaw_overview_desc *desc, size_t *size, thaw_error *error);

#endif
