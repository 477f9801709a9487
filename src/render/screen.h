/* A frame's rectangles, lines, text and pictures: one list of quads, drawn last and in order, in
 * one call unless a portrait comes between them. */
#ifndef RENDER_SCREEN_H
#define RENDER_SCREEN_H

#include "render/font.h"
#include "render/render.h"

#define SCREEN_FRONT (-1.0F) /* the depth that nothing hides */

/* As in screen.glsl. */
typedef struct screen_vertex {
    vec3s position;
    rgba color;
    vec2s offset;
    float shape[4];
} screen_vertex;

typedef struct screen_queue {
    ARRAY(screen_vertex) vertices;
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
bool screen_draw(renderer *drawer, thaw_error *error);

#endif
