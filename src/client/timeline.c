#include "client/timeline.h"

#include <cglm/util.h>
#include <stdlib.h>
#include <string.h>

#define COPY_INTO(array, source, length)                                                           \
    ((array).count = (length),                                                                     \
     (length) ? memcpy((array).items, source, (length) * sizeof *(array).items) : NULL)

bool timeline_receive(timeline *history, const snapshot *latest, thaw_error *error) {
    arena *memory = &history->memory;
    if (latest->tick != history->tick) {
        const snapshot_units spare = history->earlier;
        history->earlier = history->later;
        history->later = spare;
        history->tick = latest->tick;
    }
    if (!ARRAY_RESERVE(memory, &history->later, latest->unit_count) ||
        !ARRAY_RESERVE(memory, &history->shown, latest->unit_count) ||
        !ARRAY_RESERVE(memory, &history->type_ids, latest->type_count) ||
        !ARRAY_RESERVE(memory, &history->selection, latest->selection.count)) {
        return fail_memory(error);
    }
    COPY_INTO(history->later, latest->units, latest->unit_count);
    COPY_INTO(history->type_ids, latest->type_ids, latest->type_count);
    COPY_INTO(history->selection, latest->selection.items, latest->selection.count);
    return true;
}

static float between(fixed from, fixed to, float phase) {
    return glm_lerp(fixed_to_float(from), fixed_to_float(to), phase);
}

const shown_units *timeline_show(timeline *history, float phase) {
    const snapshot_units *earlier = &history->earlier;
    uint32_t old = 0;
    for (uint32_t i = 0; i < history->later.count; i++) {
        const snapshot_unit *to = &history->later.items[i];
        while (old < earlier->count && earlier->items[old].id < to->id) {
            old++;
        }
        const bool was_there = old < earlier->count && earlier->items[old].id == to->id;
        const snapshot_unit *from = was_there ? &earlier->items[old] : to;
        const fixed turned = from->facing + angle_between(from->facing, to->facing);
        history->shown.items[i] = (shown_unit){
            .state = to,
            .type = history->type_ids.items[to->type],
            .x = between(from->position.x, to->position.x, phase),
            .y = between(from->position.y, to->position.y, phase),
            .height = between(from->height, to->height, phase),
            .facing = glm_rad(between(from->facing, turned, phase)),
        };
    }
    history->shown.count = history->later.count;
    return &history->shown;
}

void timeline_forget_earlier(timeline *history) {
    history->earlier.count = 0;
}

bool timeline_is_selected(const timeline *history, unit_id unit) {
    return history->selection.count &&
           bsearch(&unit, history->selection.items, history->selection.count, sizeof unit,
                   compare_unit_ids);
}

void timeline_free(timeline *history) {
    arena_free(&history->memory);
}
