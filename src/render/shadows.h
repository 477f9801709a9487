/* The sun's shadow map: where it lies, the pass that fills it, and what its readers need. */
#ifndef RENDER_SHADOWS_H
#define RENDER_SHADOWS_H

#include "render/programs.h"
#include "render/render.h"

typedef struct shadow_map {
    GLuint framebuffer, depths; /* 0 until a frame has shadows */
    mat4s to_sun;               /* turns the world so that the sun is along +Z */
    vec3s box[2];               /* around the frame's casters, so turned */
    mat4s to_clip;
    float texel_side; /* in the world */
    bool in_use;      /* this frame has a caster */
} shadow_map;

void shadows_begin(shadow_map *map, vec3s toward_sun);
void shadows_free(shadow_map *map);

/* Widens a box in the world to hold the shadow that it casts at the height of its base. */
void shadows_widen(vec3s box[2], vec3s toward_sun);
/* Makes the map cover a box in a model's space. */
void shadows_cover(shadow_map *map, vec3s box[2], mat4s world);

/* Fills the map, if it is in use. It changes the viewport. */
bool shadows_draw(renderer *drawer, thaw_error *error);

/* The ground is most of the pixels, so there the software renderer does not filter the map. */
typedef enum shadow_receiver {
    SHADOWS_ON_MODELS,
    SHADOWS_ON_GROUND,
} shadow_receiver;

/* For a shader that reads the map: what to define for sunlight.glsl, and its uniforms. */
const char *shadows_definition(const renderer *drawer);
void shadows_set_uniforms(const renderer *drawer, GLuint program, shadow_receiver receiver);

#endif
