/* The part of an overview that never changes in a game. */
#ifndef SC2_MAP_OVERVIEW_OVERVIEW_H
#define SC2_MAP_OVERVIEW_OVERVIEW_H

#include "image/image.h"
#include "thaw/overview.h"

/* The playable area with its doodads, and no units or overlays. The scale is at least 1. */
bool overview_paint_ground(const thaw_overview_desc *desc, arena *memory, image *out,
                           thaw_error *error);

#endif
