/* From a sketch to a map's binary members: MapInfo, heights, cliffs, masks, water and pathing. */
#ifndef BUILTIN_LANDSCAPE_H
#define BUILTIN_LANDSCAPE_H

#include "output.h"
#include "sketch.h"

bool landscape_save(const sketch *drawn, const output *map);

#endif
