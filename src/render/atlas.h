/* One texture that holds the pictures of splats and of the screen, with alpha multiplied in. */
#ifndef RENDER_ATLAS_H
#define RENDER_ATLAS_H

#include "render/programs.h"
#include "render/render.h"

typedef struct atlas_cell {
    uint32_t x, y, width, height; /* in texels; the width is 0 until it has a place */
    uint32_t revision;
    bool missing;
} atlas_cell;

/* A zeroed atlas is empty, and has no texture until a picture is asked for. */
typedef struct picture_atlas {
    arena memory, scratch;
    const vfs *files;
    thaw_findings *findings;
    text_table names;
    ARRAY(atlas_cell) cells; /* by the names' numbers */
    uint32_t shelf_x, shelf_y, shelf_height;
    bool full;
    GLuint texture;
} picture_atlas;

void atlas_free(picture_atlas *atlas);
/* Between frames: starts again if a picture found no room. */
void atlas_make_room(picture_atlas *atlas);

/* Gives the picture's top left and bottom right corners in the texture; false if it has none. */
bool atlas_find(renderer *drawer, const render_picture *picture, vec2s corners[2]);
/* For the sampler `pictures` of the program in use. */
void atlas_set_uniform(GLuint program);

#endif
