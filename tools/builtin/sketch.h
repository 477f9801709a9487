/* A map drawn in text: one character for each corner of the 2 by 2 cell cliff tiles. */
#ifndef BUILTIN_SKETCH_H
#define BUILTIN_SKETCH_H

#include "base/array.h"
#include "statement.h"

typedef struct sketch_corner {
    int level;     /* the cliff level; of a ramp, the upper one */
    int uphill[2]; /* a step in x and y; zero but on a ramp */
    bool wet;
    int layer; /* of the ground's texture */
} sketch_corner;

typedef struct sketch {
    int columns, rows;
    ARRAY(sketch_corner) corners; /* from the top row down */
    const char *water;            /* a CWater id */
} sketch;

bool sketch_read(const char *path, arena *memory, sketch *out, thaw_error *error);

/* Row 0 is the bottom one, as on the map. Past an edge, gives the corner on that edge. */
const sketch_corner *sketch_at(const sketch *drawn, int column, int row);

#endif
