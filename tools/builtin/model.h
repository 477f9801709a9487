/* Models as data/models describes them: rigid parts on bones, and the motions of each sequence. */
#ifndef BUILTIN_MODEL_H
#define BUILTIN_MODEL_H

#include "mesh.h"
#include "motion.h"
#include "palette.h"

typedef struct model_bone {
    const char *name;
    int parent;  /* an earlier bone; -1 for the root */
    vec3s pivot; /* in model space: at rest no bone is turned */
    bool paired; /* the next bone is its mirror image */
    bool attachment;
} model_bone;

typedef struct model {
    const char *name;
    const char *folder; /* NULL for a piece, which only other models use */
    bool is_picture;
    statement heading; /* its first line */
    mesh triangles;
    ARRAY(model_bone) bones;
    ARRAY(motion_sequence) sequences;
} model;

typedef ARRAY(model) model_list;

/* Appends the models of one file, which may use those already in the list. */
bool models_read(const char *path, const palette *colors, arena *memory, model_list *models,
                 thaw_error *error);

#endif
