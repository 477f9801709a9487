/* The last two snapshots, and the world at any moment between them. A zeroed one is empty. */
#ifndef SC2_ACTOR_TIMELINE_H
#define SC2_ACTOR_TIMELINE_H

#include "base/array.h"
#include "base/error.h"
#include "sc2/protocol/snapshot.h"

/* A unit or a missile at the moment that is shown. */
typedef struct shown_place {
    float x, y, height; /* the height is above the ground */
    float facing;       /* radians counter-clockwise from +X */
} shown_place;

/* A unit's places in the two snapshots, with its facing in degrees and the short way round. */
typedef struct stride {
    shown_place from, to;
} stride;

typedef struct timeline {
    /* Copies, which last until the next but one arrives. Names last as long as the timeline. */
    snapshot earlier, later;
    ARRAY(shown_place) units, missiles; /* beside those of `later`; timeline_show fills them */

    ARRAY(stride) strides; /* none until a frame needs them */
    arena memory, earlier_memory, later_memory;
    text_list type_ids, names;
} timeline;

/* Copies a snapshot. A second one of the same tick replaces the first, as after a command. */
bool timeline_receive(timeline *history, const snapshot *latest, thaw_error *error);

/* `phase` is 0 at the earlier snapshot and 1 at the later. */
void timeline_show(timeline *history, float phase);

/* Makes every phase show the later snapshot, until another arrives. */
void timeline_forget_earlier(timeline *history);

/* In the later snapshot; NULL if it is not there. */
const snapshot_unit *timeline_find(const timeline *history, unit_id unit);
bool timeline_is_selected(const timeline *history, unit_id unit);
void timeline_free(timeline *history);

#endif
