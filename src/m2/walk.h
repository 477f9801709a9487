/* Visits every track of a model, found through the field tables of its version. */
#ifndef M2_WALK_H
#define M2_WALK_H

#include "m2/m2.h"

typedef struct m2_track_visit {
    m2_track *track;         /* may be changed by whoever may change the model */
    const record_type *type; /* such as m2_vec3_track */
    const char *path;        /* such as "bones[3].rotation"; lasts for the visit only */
    const field *family;     /* the root's list: "bones" */
    uint32_t index;          /* in that list */
    const field *member;     /* "rotation" */
} m2_track_visit;

typedef bool m2_track_visitor(void *context, const m2_track_visit *visit);

/* In file order. Stops, and returns false, when the visitor does. */
bool m2_walk_tracks(const m2_model *model, m2_track_visitor *visitor, void *context);

#endif
