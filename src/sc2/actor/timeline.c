#include "sc2/actor/timeline.h"

#include <cglm/util.h>
#include <stdlib.h>

#define COPY(memory, items, count) ((items) = arena_copy(memory, items, (count) * sizeof *(items)))

/* Such a table only grows. */
static const char *const *keep_names(arena *memory, text_list *kept, const char *const *names,
                                     uint32_t count) {
    while (kept->count < count && !memory->failed) {
        const char *name = arena_text(memory, names[kept->count]);
        (void)ARRAY_PUSH(memory, kept, name);
    }
    return kept->items;
}

static void keep_display(arena *memory, display *shown) {
    widget *widgets = arena_copy(memory, shown->widgets, shown->widget_count * sizeof *widgets);
    for (uint32_t i = 0; widgets && i < shown->widget_count; i++) {
        widgets[i].text = arena_text(memory, widgets[i].text);
        widgets[i].detail = arena_text(memory, widgets[i].detail);
    }
    shown->widgets = widgets;
}

bool timeline_receive(timeline *history, const snapshot *latest, thaw_error *error) {
    if (latest->tick != history->later.tick) {
        const arena spare = history->earlier_memory;
        history->earlier_memory = history->later_memory;
        history->later_memory = spare;
        history->earlier = history->later;
    }
    if (latest->began_at != history->earlier.began_at) {
        timeline_forget_earlier(history);
    }
    arena *memory = &history->later_memory;
    arena_reset(memory);
    snapshot kept = *latest;
    kept.type_ids =
        keep_names(&history->memory, &history->type_ids, kept.type_ids, kept.type_count);
    kept.names = keep_names(&history->memory, &history->names, kept.names, kept.name_count);
    COPY(memory, kept.units, kept.unit_count);
    COPY(memory, kept.missiles, kept.missile_count);
    COPY(memory, kept.lasting, kept.lasting_count);
    COPY(memory, kept.marks, kept.mark_count);
    COPY(memory, kept.happenings, kept.happening_count);
    COPY(memory, kept.selection.items, kept.selection.count);
    COPY(memory, kept.selected.buttons, kept.selected.button_count);
    COPY(memory, kept.selected.waypoints, kept.selected.waypoint_count);
    COPY(memory, kept.selected.contents, kept.selected.content_count);
    COPY(memory, kept.fog.bits, ((size_t)kept.fog.width * kept.fog.height + 7) / 8);
    keep_display(memory, &kept.shown);
    history->strides.count = 0;
    const bool is_kept = ARRAY_RESERVE(&history->memory, &history->units, kept.unit_count) &&
                         ARRAY_RESERVE(&history->memory, &history->strides, kept.unit_count) &&
                         ARRAY_RESERVE(&history->memory, &history->missiles, kept.missile_count) &&
                         !memory->failed && !history->memory.failed;
    history->later = is_kept ? kept : (snapshot){0};
    return is_kept || fail_memory(error);
}

static float between(fixed from, fixed to, float phase) {
    return glm_lerp(fixed_to_float(from), fixed_to_float(to), phase);
}

static shown_place place_of(const snapshot_unit *unit, fixed facing) {
    return (shown_place){fixed_to_float(unit->position.x), fixed_to_float(unit->position.y),
                         fixed_to_float(unit->height), fixed_to_float(facing)};
}

static void pair_units(timeline *history) {
    const snapshot *earlier = &history->earlier, *later = &history->later;
    uint32_t old = 0;
    for (uint32_t i = 0; i < later->unit_count; i++) {
        const snapshot_unit *to = &later->units[i];
        while (old < earlier->unit_count && earlier->units[old].id < to->id) {
            old++;
        }
        const bool was_there = old < earlier->unit_count && earlier->units[old].id == to->id;
        const snapshot_unit *from = was_there ? &earlier->units[old] : to;
        history->strides.items[i] =
            (stride){place_of(from, from->facing),
                     place_of(to, from->facing + angle_between(from->facing, to->facing))};
    }
    history->strides.count = later->unit_count;
}

static void show_units(timeline *history, float phase) {
    if (!history->strides.count) {
        pair_units(history);
    }
    history->units.count = history->strides.count;
    for (uint32_t i = 0; i < history->units.count; i++) {
        const shown_place from = history->strides.items[i].from, to = history->strides.items[i].to;
        history->units.items[i] =
            (shown_place){glm_lerp(from.x, to.x, phase), glm_lerp(from.y, to.y, phase),
                          glm_lerp(from.height, to.height, phase),
                          glm_rad(glm_lerp(from.facing, to.facing, phase))};
    }
}

/* A new one comes from where it was launched, if there is an earlier snapshot. Its height is its
 * actor's to choose. */
static void show_missiles(timeline *history, float phase) {
    const snapshot *earlier = &history->earlier, *later = &history->later;
    uint32_t old = 0;
    for (uint32_t i = 0; i < later->missile_count; i++) {
        const snapshot_missile *to = &later->missiles[i];
        while (old < earlier->missile_count && earlier->missiles[old].id < to->id) {
            old++;
        }
        const bool was_there = old < earlier->missile_count && earlier->missiles[old].id == to->id;
        const fixed2 start = earlier->unit_count ? to->from : to->position;
        const fixed2 from = was_there ? earlier->missiles[old].position : start;
        const float x = between(from.x, to->position.x, phase),
                    y = between(from.y, to->position.y, phase);
        history->missiles.items[i] = (shown_place){
            x, y, .facing = atan2f(fixed_to_float(to->to.y) - y, fixed_to_float(to->to.x) - x)};
    }
    history->missiles.count = later->missile_count;
}

void timeline_show(timeline *history, float phase) {
    show_units(history, phase);
    show_missiles(history, phase);
}

void timeline_forget_earlier(timeline *history) {
    history->earlier = (snapshot){0};
    history->strides.count = 0;
}

const snapshot_unit *timeline_find(const timeline *history, unit_id unit) {
    const snapshot *later = &history->later;
    return later->unit_count ? bsearch(&unit, later->units, later->unit_count, sizeof *later->units,
                                       compare_unit_ids)
                             : NULL;
}

bool timeline_is_selected(const timeline *history, unit_id unit) {
    const unit_ids selection = history->later.selection;
    return selection.count &&
           bsearch(&unit, selection.items, selection.count, sizeof unit, compare_unit_ids);
}

void timeline_free(timeline *history) {
    arena_free(&history->memory);
    arena_free(&history->earlier_memory);
    arena_free(&history->later_memory);
}
