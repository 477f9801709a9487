/* A frame's rectangles, lines, text and pictures: one list of quads, drawn last and in order, in
 * one call unless a portrait comes between them. On the software renderer, where a pixel pays for
 * all that its shader could do, the boxes that can go first have a call of their own.
 *
 * The inside of a large opaque rectangle is a cover. Covers are drawn before the world, each at a
 * depth nearer than all that was added before it, so that nothing is shaded only to be hidden. */
#ifndef RENDER_SCREEN_H
#define RENDER_SCREEN_H

#include "render/font.h"
#include "render/render.h"

/* As in screen.glsl. */
typedef struct screen_vertex {
    vec3s position;
    rgba color;
    vec2s offset;
    float shape[4];
} screen_vertex;

typedef ARRAY(screen_vertex) screen_vertices;

typedef struct screen_queue {
    screen_vertices vertices, covers, spare;
    float front; /* the depth that nothing hides so far */
    ARRAY(struct screen_portrait) portraits;
    bool has_pictures;
    font letters;
    GLuint array, buffer;
} screen_queue;

void screen_init(screen_queue *queue);
void screen_free(screen_queue *queue);
void screen_begin(screen_queue *queue);

/* Corners 0 and 3 are opposite. */
void screen_add_quad(renderer *drawer, const screen_vertex corners[4]);
bool screen_draw_covers(renderer *drawer, thaw_error *error);
bool screen_draw(renderer *drawer, thaw_error *error);

#endif
