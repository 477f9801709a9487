/* The model that is looked at: its scene, where its textures lie, and the room that it takes. */
#ifndef CLIENT_VIEWER_SUBJECT_H
#define CLIENT_VIEWER_SUBJECT_H

#include "model/model.h"
#include "scene/pose.h"

enum {
    USUAL_TEAM = 2 /* the lobby's blue */
};

typedef struct subject {
    arena memory;
    const char *path;
    text_list anims;
    const thaw_data *data;
    scene *shape;
    surroundings around;
    pose posed; /* as whoever last evaluated it left it */
} subject;

/* Keeps no pointer into `desc` but its `data`. */
subject *subject_open(const thaw_model_desc *desc, thaw_error *error);
void subject_free(subject *shown);

/* For NULL, Stand or else the first, and SCENE_NONE if there are none. Fails for a name that fits
 * none, and lists those that there are. */
bool subject_find_sequence(const subject *shown, const char *name, uint32_t *out,
                           thaw_error *error);

static inline pose_request moment_of(uint32_t sequence, float time) {
    return (pose_request){.sequence = sequence, .time = time, .global_time = time};
}

typedef ARRAY(vec3s) point_list;

/* Appends the places of all that shows at that moment; false when memory runs out. */
bool subject_add_outline(const subject *shown, const pose_request *moment, arena *memory,
                         point_list *points);

#endif
