/* The model viewer's state, and what input does to it. It knows of no window and no OpenGL. */
#ifndef CLIENT_VIEWER_VIEWER_H
#define CLIENT_VIEWER_VIEWER_H

#include "client/input.h"
#include "client/viewer/orbit.h"

typedef enum viewer_mark {
    MARK_BONES,
    MARK_ATTACHMENTS,
    MARK_BOUNDS,
    MARK_KINDS
} viewer_mark;

typedef enum viewer_drag {
    DRAG_NOTHING,
    DRAG_TURN,
    DRAG_PAN,
    DRAG_TIME,
    DRAG_LIST,
} viewer_drag;

/* Set the first five members and `team`, and zero the rest. */
typedef struct viewer {
    const thaw_data *data; /* may be NULL */
    thaw_findings *findings;
    vec2s screen;            /* in pixels */
    float density;           /* pixels to a point */
    const thaw_files *files; /* may be NULL */

    subject *shown;         /* NULL until a model has opened */
    uint32_t openings;      /* changes whenever `shown` does */
    uint32_t lost_textures; /* missing or damaged; whoever draws it says */
    orbit camera;
    pose_request moment;
    float fade_time; /* of the blend that is under way */
    bool paused;
    uint32_t team; /* a lobby colour, or PLAYER_COLORS for the one that it started with */
    bool marks[MARK_KINDS];

    float scroll; /* rows of the sequence list that are above its top */
    vec2s cursor;
    viewer_drag drag;
    thaw_error notice; /* why the last file did not open, until a key or a click */
    bool quit;
} viewer;

/* Takes over `shown`, and frames it in that sequence. */
void viewer_show(viewer *state, subject *shown, uint32_t sequence);
void viewer_close(viewer *state);

void viewer_handle(viewer *state, const input_event *event);
void viewer_advance(viewer *state, float elapsed_ms);

/* NULL in the rest pose. */
const scene_sequence *viewer_sequence(const viewer *state);
/* Where the scrubber stands, in ms. */
float viewer_playhead(const viewer *state);

#endif
