/* A scene's material as OpenGL draws it: its textures, its shader variant and its blending. */
#ifndef RENDER_MATERIAL_H
#define RENDER_MATERIAL_H

#include "render/programs.h"
#include "render/textures.h"
#include "scene/scene.h"

typedef struct material_layer {
    const scene_layer *source;
    scene_layer_role role;
    const struct layer_step *step;
    GLuint texture; /* 0 for a plain colour */
} material_layer;

typedef struct material {
    const scene_material *source;
    material_layer layers[SCENE_LAYER_ROLES]; /* those that are drawn, in the order they apply */
    uint32_t layer_count;
    bool lacks_diffuse; /* its texture is missing, so the team's colour stands in */
    bool lacks_shape;   /* it is blended, and without its textures would be a bare sheet */
} material;

bool material_init(material *out, const scene_material *source, texture_cache *textures,
                   const vfs *files, thaw_findings *findings, thaw_error *error);

/* Whether it is opaque, one-sided and whole, and has no layer that needs a pixel's own normal. */
bool material_is_simple(const material *surface);

/* The variant for `influences` bones to a vertex, where 0 is a still model, with `extra`
 * definitions; 0 on failure. */
GLuint material_program(const material *surface, uint32_t influences, const char *extra,
                        program_cache *programs, thaw_error *error);

/* Sets the state for a draw with `program`, which is in use. Layer n takes texture unit n + 1.
 * `fading` blends even an opaque material. */
void material_bind(const material *surface, GLuint program, const texture_cache *textures,
                   bool fading);

#endif
