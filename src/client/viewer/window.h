/* The loop that joins a viewer to a window. */
#ifndef CLIENT_VIEWER_WINDOW_H
#define CLIENT_VIEWER_WINDOW_H

#include "client/viewer/subject.h"

typedef struct viewer_desc {
    subject *shown; /* the viewer frees it; may be NULL */
    uint32_t sequence;
    rgba team;
    uint32_t width, height;
    const thaw_data *data;   /* for the models that are dropped; may be NULL */
    const thaw_files *files; /* likewise */
    const char *screenshot;  /* of the last frame; may be NULL */
    thaw_findings *findings;
    void (*show_findings)(void *context); /* called whenever there may be new ones */
    void *context;
} viewer_desc;

/* Runs until the window closes. Returns what it then showed, or NULL on failure. */
json_t *viewer_run(const viewer_desc *desc, thaw_error *error);

#endif
