/* A picture of a model, or a contact sheet of one of its sequences, drawn with no display. */
#ifndef CLIENT_VIEWER_STILL_H
#define CLIENT_VIEWER_STILL_H

#include "base/limits.h"
#include "client/viewer/subject.h"

typedef struct still_desc {
    const char *output;
    uint32_t width, height; /* of the whole picture */
    uint32_t sequence;      /* or SCENE_NONE */
    float time;             /* of the first frame; the others share the rest of the sequence */
    bool time_given;        /* if not, one frame of an effect is taken once it has grown */
    uint32_t frames;        /* 1 to LIMIT_SHEET_FRAMES */
    float yaw, pitch;       /* as for orbit_facing */
    rgba team;
    thaw_findings *findings;
} still_desc;

/* Returns what it drew, or NULL on failure. */
json_t *still_save(const subject *shown, const still_desc *desc, thaw_error *error);

#endif
