/* The inside of a renderer: what the passes of a frame share. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include <cglm/struct.h>

#include "render/atlas.h"
#include "render/instances.h"
#include "render/lamps.h"
#include "render/overlays.h"
#include "render/particles.h"
#include "render/screen.h"
#include "render/shadows.h"
#include "render/terrain.h"

struct renderer {
    arena memory; /* its `failed` is how a render_add_ call tells render_end */
    program_cache programs;
    texture_cache textures;
    picture_atlas atlas;
    ARRAY(render_model *) models;

    render_view view;
    mat4s to_clip;
    vec4s frustum[6];
    vec3s eye;
    uint32_t batch_count; /* of all the models */
    render_counts counts;

    render_terrain *terrain;
    render_floor floor;
    lamp_set lamps;
    instance_queue instances;
    particle_queue particles;
    overlay_queue overlays;
    screen_queue screen;
    shadow_map shadows;
};

/* Takes a camera, and empties the queues of all that is in the world. */
void frame_start_world(renderer *drawer, const render_view *view);

/* Whether a box in world space, as its two corners, may show. */
static inline bool frame_sees(renderer *drawer, vec3s box[2]) {
    return glms_aabb_frustum(box, drawer->frustum);
}

static inline void frame_count_draw(renderer *drawer, size_t vertex_count) {
    drawer->counts.draw_calls++;
    drawer->counts.triangles += vertex_count / 3;
}

static inline vec4s color_to_vec4(rgba color) {
    return glms_vec4_divs((vec4s){{color.r, color.g, color.b, color.a}}, 255);
}

static inline rgba tint_or_white(rgba given) {
    return given.r | given.g | given.b | given.a ? given : (rgba){255, 255, 255, 255};
}

static inline vec4s instance_tint(const render_instance *instance) {
    return color_to_vec4(tint_or_white(instance->tint));
}

/* For qsort's comparisons. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* The terrain's two passes. The first paints and builds whatever has newly come into view. */
bool terrain_draw_land(render_terrain *terrain, thaw_error *error);
bool terrain_draw_water(render_terrain *terrain, thaw_error *error);
/* The frame's terrain at a point, or 0 without one. */
float frame_ground_height(const renderer *drawer, float x, float y);

#endif
