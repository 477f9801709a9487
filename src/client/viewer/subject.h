/* The model that is looked at: its scene, where its textures lie, and the room that it takes. */
#ifndef CLIENT_VIEWER_SUBJECT_H
#define CLIENT_VIEWER_SUBJECT_H

#include "model/model.h"
#include "sc2/map/player_colors.h"
#include "scene/pose.h"

enum {
    SEQUENCE_LABEL_SIZE = 64
};

typedef struct subject {
    arena memory;
    const char *path;
    text_list anims;
    const thaw_data *data;
    thaw_model *source; /* holds what `around` shows */
    scene *shape;
    surroundings around;
    pose posed; /* as whoever last evaluated it left it */
} subject;

/* Keeps no pointer into `desc` but its `data` and `files`. */
subject *subject_open(const thaw_model_desc *desc, thaw_error *error);
/* The same model, opened again with one more file of animations. */
subject *subject_layer(const subject *shown, const char *anims, thaw_findings *findings,
                       thaw_error *error);
void subject_free(subject *shown);

/* Whether it is all particles and glows, with no solid part. */
bool subject_is_effect(const subject *shown);

/* Stand, or else the first; SCENE_NONE if there are none. */
uint32_t subject_usual_sequence(const subject *shown);
/* For NULL, the usual one. Fails for a name that fits none, and lists those that there are. */
bool subject_find_sequence(const subject *shown, const char *name, uint32_t *out,
                           thaw_error *error);

/* Its name, and any title after it. That may lie in `room`. */
const char *sequence_label(const scene_sequence *sequence, char room[SEQUENCE_LABEL_SIZE]);

static inline pose_request moment_of(uint32_t sequence, float time) {
    return (pose_request){.sequence = sequence, .time = time, .global_time = time};
}

typedef ARRAY(vec3s) point_list;

/* Fills an empty list with points around what shows at those times: the mesh, the particles of an
 * effect, and the bones if there is nothing else. */
bool subject_outline(const subject *shown, uint32_t sequence, const float *times, uint32_t count,
                     arena *memory, point_list *points, thaw_error *error);

/* Bits 0, 1 and 2 of `corner` choose the greater x, y and z. */
static inline vec3s corner_of(const scene_bounds *box, int corner) {
    return (vec3s){{corner & 1 ? box->max.x : box->min.x, corner & 2 ? box->max.y : box->min.y,
                    corner & 4 ? box->max.z : box->min.z}};
}

#endif
