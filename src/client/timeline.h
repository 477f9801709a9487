/* The last two snapshots, and the units at any moment between them. A zeroed one is empty. */
#ifndef CLIENT_TIMELINE_H
#define CLIENT_TIMELINE_H

#include "sc2/actor/stage.h"

typedef ARRAY(snapshot_unit) snapshot_units;

typedef struct timeline {
    arena memory;
    snapshot_units earlier, later;
    text_list type_ids;
    ARRAY(unit_id) selection;
    shown_units shown;
    uint32_t tick; /* of the later snapshot */
} timeline;

/* Copies a snapshot. A second one of the same tick replaces the first, as after a command. */
bool timeline_receive(timeline *history, const snapshot *latest, thaw_error *error);

/* `phase` is 0 at the earlier snapshot and 1 at the later. Valid until the next call of either. */
const shown_units *timeline_show(timeline *history, float phase);

/* Makes every phase show the later snapshot, until another arrives. */
void timeline_forget_earlier(timeline *history);

bool timeline_is_selected(const timeline *history, unit_id unit);
void timeline_free(timeline *history);

#endif
