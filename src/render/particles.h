/* A frame's particles and ribbons. Emitters that look alike share a draw call. */
#ifndef RENDER_PARTICLES_H
#define RENDER_PARTICLES_H

#include "render/render.h"
#include "render/textures.h"

/* What a model needs for its effects. */
typedef struct model_effects model_effects;

typedef struct particle_queue {
    effect_quad *played; /* one instance's; made on first use */
    ARRAY(struct particle_quad) quads;
    ARRAY(struct particle_look) looks;
    ARRAY(struct particle_vertex) vertices;
    uint32_t style_count;
    GLuint array, buffer;
} particle_queue;

void particles_init(particle_queue *queue);
void particles_free(particle_queue *queue);

/* Leaves `out` NULL for a scene with no emitters. */
bool particles_prepare(renderer *drawer, const scene *source, const vfs *files, model_effects **out,
                       thaw_findings *findings, thaw_error *error);

void particles_add(renderer *drawer, const render_instance *instance);
bool particles_draw(renderer *drawer, thaw_error *error);

#endif
