/* The mesh kit: flat-shaded shapes, each a stack of rings, and ways to place and repeat them. */
#ifndef BUILTIN_MESH_H
#define BUILTIN_MESH_H

#include "base/array.h"
#include "statement.h"

typedef struct triangle {
    vec3s corners[3]; /* counter-clockwise from outside */
    float light[3];   /* from 0 at the foot of its part to 1 at the top */
    uint32_t color, bone;
} triangle;

typedef ARRAY(triangle) mesh;

bool mesh_is_shape(const char *keyword);

/* These append to `out`. Running out of memory shows in `memory->failed`. */

/* The shape that `line` describes, in its place, less what lies below the height `ground`. `seed`
 * varies a rough one. */
void mesh_add_shape(mesh *out, arena *memory, const statement *line, float ground, uint32_t seed);
/* A copy of `source`, which may be `out`. */
void mesh_add_copy(mesh *out, arena *memory, mesh source, mat4s transform);

/* A line's size, then its turn, then its position. */
mat4s mesh_placement(const statement *line);
/* Degrees about X, then Y, then Z. */
versors mesh_rotation(vec3s turn);

#endif
