/* A scene on the GPU, twice over: for skinning, and fixed in its still pose. */
#ifndef RENDER_MODEL_H
#define RENDER_MODEL_H

#include "render/material.h"
#include "render/render.h"

/* The inputs of model.glsl. */
enum model_attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_BONES,
    ATTRIBUTE_WEIGHTS,
    ATTRIBUTE_OFFSETS,
    ATTRIBUTE_UV,
    ATTRIBUTE_TANGENT = ATTRIBUTE_UV + SCENE_UV_SETS,
};

typedef enum model_form {
    MODEL_STILL,
    MODEL_SKINNED,
    MODEL_FORMS
} model_form;

typedef enum model_purpose {
    MODEL_SUNLIT,
    MODEL_SHADOWED,
    MODEL_CASTING,
    MODEL_SILHOUETTE,
    MODEL_PURPOSES
} model_purpose;

typedef struct model_batch {
    const render_model *model;
    const scene_batch *source;
    const material *surface;
    uint32_t serial;     /* rises in order of upload, to sort by */
    uint32_t influences; /* the most bones that move one of its vertices */
    float opacity;
    bool shaded_by_vertex;
    GLuint programs[MODEL_FORMS][MODEL_PURPOSES]; /* each is 0 until it is first drawn */
} model_batch;

struct render_model {
    const scene *source;
    model_batch *batches;
    uint32_t batch_count;
    GLuint arrays[MODEL_FORMS];
    GLuint vertices, still_vertices, indices;
    vec3s box[2];                  /* for culling */
    struct model_effects *effects; /* NULL without emitters */
    pose still, working;
    uint32_t still_sequence;
    bool still_sequence_moves;
};

void model_free(render_model *model);

#endif
