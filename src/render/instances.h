/* A frame's model instances, posed as they arrive and then drawn batch by batch. */
#ifndef RENDER_INSTANCES_H
#define RENDER_INSTANCES_H

#include "render/model.h"
#include "render/occlusion.h"

typedef enum instance_pass {
    PASS_HIDING, /* opaque too */
    PASS_SILHOUETTE,
    PASS_OPAQUE,
    PASS_BLENDED,
} instance_pass;

/* Where, in the buffer texture, one instance of one batch finds its data. */
typedef struct instance_offsets {
    int32_t matrices, values;
} instance_offsets;

typedef struct instance_queue {
    ARRAY(vec4s) texels;
    ARRAY(struct instance_draw) draws, sorted; /* as many of each */
    ARRAY(struct draw_key) keys;
    ARRAY(instance_offsets) offsets;
    occlusion_list hiding, showing;
    GLuint texel_buffer, texel_texture, offset_buffer;
} instance_queue;

void instances_init(instance_queue *queue);
void instances_free(instance_queue *queue);

/* A layer as shaders take it: gain; the U row of its transform, and its bias; the V row. */
void instances_layer_values(const scene_layer *layer, const pose *current, vec4s out[3]);

/* Sorts and uploads what was added; it comes before any pass. */
bool instances_upload(renderer *drawer, thaw_error *error);
bool instances_draw_casters(renderer *drawer, thaw_error *error);
bool instances_draw_silhouettes(renderer *drawer, thaw_error *error);
bool instances_draw(renderer *drawer, instance_pass pass, thaw_error *error);

#endif
