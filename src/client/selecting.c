#include "client/selecting.h"

static bool is_own(const game_sight *sight, unit_id id) {
    const snapshot_unit *unit = timeline_find(sight->history, id);
    return unit && unit->owner == sight->player;
}

static bool stands_for(const selecting *how, unit_id clicked, unit_id other) {
    const snapshot_unit *a = timeline_find(how->sight->history, clicked);
    const snapshot_unit *b = timeline_find(how->sight->history, other);
    return clicked == other ||
           (how->whole_type && a && b && a->type == b->type && a->owner == b->owner);
}

/* Room for every figure and the whole selection. */
static unit_id *new_ids(const selecting *how) {
    const game_sight *sight = how->sight;
    return ARENA_NEW(how->memory, unit_id,
                     sight->figures->count + sight->history->later.selection.count + 1);
}

/* Another player's unit is only ever selected alone. */
static game_command take(const selecting *how, unit_id *ids, uint32_t count) {
    const unit_ids before = how->sight->history->later.selection;
    if (how->toggles && (count == 0 || (before.count && is_own(how->sight, before.items[0])))) {
        if (count == 0 || !is_own(how->sight, ids[0])) {
            return (game_command){COMMAND_NOTHING};
        }
        for (uint32_t i = 0; i < before.count; i++) {
            ids[count++] = before.items[i];
        }
    }
    return (game_command){COMMAND_SELECT, .units = {ids, count}};
}

game_command select_in_box(const selecting *how, screen_box box) {
    const game_sight *sight = how->sight;
    unit_id *ids = new_ids(how);
    return take(how, ids,
                ids ? pick_in_box(sight->figures, sight->camera, box, sight->player, ids) : 0);
}

game_command select_in_grid(const selecting *how, unit_id unit) {
    const unit_ids before = how->sight->history->later.selection;
    unit_id *ids = new_ids(how);
    uint32_t count = 0;
    for (uint32_t i = 0; ids && i < before.count; i++) {
        if (stands_for(how, unit, before.items[i]) != how->toggles) {
            ids[count++] = before.items[i];
        }
    }
    return (game_command){COMMAND_SELECT, .units = {ids, count}};
}

game_command select_in_world(const selecting *how, unit_id unit) {
    const game_sight *sight = how->sight;
    unit_id *ids = new_ids(how);
    if (!ids || unit == NO_UNIT) {
        return take(how, ids, 0);
    }
    /* The first half of a double click has just selected it, so a type is always added. */
    if (how->toggles && !how->whole_type && timeline_is_selected(sight->history, unit)) {
        return select_in_grid(how, unit);
    }
    uint32_t count = 0;
    ids[count++] = unit;
    const screen_box screen = {.max = sight->camera->screen};
    const bool spreads = how->whole_type && is_own(sight, unit);
    for (uint32_t i = 0; spreads && i < sight->figures->count; i++) {
        const figure *shown = &sight->figures->items[i];
        if (shown->unit != unit && pick_touches(shown, sight->camera, screen) &&
            stands_for(how, unit, shown->unit)) {
            ids[count++] = shown->unit;
        }
    }
    return take(how, ids, count);
}
