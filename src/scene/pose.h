/* A scene at one moment: its properties' values and its bones' matrices.
 *
 * Evaluation allocates nothing and keeps no state, so one pose can serve many units in turn, and
 * several threads may pose one scene. */
#ifndef SCENE_POSE_H
#define SCENE_POSE_H

#include "scene/scene.h"

/* The caller's memory, 16-byte aligned. Any of the pointers may change between evaluations. */
typedef struct pose {
    vec4s *values;  /* property_count */
    vec4s *scratch; /* property_count; used only in a blend */
    mat4s *bones;   /* bone_count: from each bone's space to model space */
    mat4s *skin;    /* bone_count: from the bind pose to model space */
} pose;

enum {
    POSE_TURNS = 2
};

typedef struct pose_request {
    uint32_t sequence; /* SCENE_NONE for the rest pose */
    float time;        /* since it began; past its end it loops or holds, as authored */

    /* The sequence that is fading out. A weight of 0 ignores it, and 1 shows it alone. */
    uint32_t previous_sequence;
    float previous_time, previous_weight;

    /* A sequence that plays as well, as a walk does under an attack. Each property follows the clip
     * of the highest priority that drives it, and between equals, `sequence`. */
    bool has_companion;
    uint32_t companion;
    float companion_time;

    /* Bones that are turned about their own Z axis on top of all that, as a turret is. */
    struct pose_turn {
        uint32_t bone;
        float radians; /* 0 leaves it alone */
    } turns[POSE_TURNS];

    double global_time; /* the clock of the global loops */
    bool skip_global_loops;
} pose_request;

static inline bool pose_has_turns(const pose_request *request) {
    return request->turns[0].radians != 0 || request->turns[1].radians != 0;
}

/* Makes room for a pose of `model`; false when memory runs out. */
bool pose_init(pose *out, const scene *model, arena *memory);

void pose_evaluate(const scene *model, const pose_request *request, const pose *out);

/* What a bone with a parent hangs from: the parent's matrix, less what the bone ignores. */
mat4s pose_parent_matrix(const scene *model, const pose *current, uint32_t bone);

static inline vec4s pose_value(const pose *current, const scene_value *value) {
    return value->property ? current->values[value->property] : value->rest;
}

/* A layer samples its texture at u = dot(rows[0], (u, v, 1)), v = dot(rows[1], (u, v, 1)). */
typedef struct uv_transform {
    float rows[2][3];
} uv_transform;

uv_transform pose_uv_transform(const pose *current, const scene_layer *layer);

#endif
