#include "sc2/actor/messenger.h"

#include "sc2/actor/messenger/state.h"
#include "sc2/map/terrain.h"

static void learn_names(stage *actors, word_list *known, const char *const *names, uint32_t count) {
    while (known->count < count && !actors->failed) {
        const word name = word_of(actors, span_of(names[known->count]));
        stage_check(actors, ARRAY_PUSH(&actors->memory, known, name));
    }
}

static void tell_news(stage *actors) {
    /* Those who leave are still there for what happened to them. */
    static void (*const steps[])(stage *) = {follow_units,    tell_arrivals, follow_effects,
                                             tell_happenings, tell_changes,  tell_effect_ends,
                                             tell_departures, tell_marks};
    for (size_t i = 0; i < COUNT_OF(steps) && !actors->failed; i++) {
        steps[i](actors);
    }
}

/* After a restart the old ids are other units', so all of the old game leaves before they come. */
static void dismiss_everyone(stage *actors) {
    const timeline *history = actors->history;
    const timeline nobody = {.later.tick = history->later.tick};
    actors->history = &nobody;
    tell_news(actors);
    actors->history = history;
}

bool messenger_hear(stage *actors) {
    messenger *post = messenger_of(actors);
    if (!post) {
        return false;
    }
    const snapshot *latest = &actors->history->later;
    learn_names(actors, &post->types, latest->type_ids, latest->type_count);
    learn_names(actors, &post->names, latest->names, latest->name_count);
    if (latest->began_at != post->began_at) {
        post->began_at = latest->began_at;
        dismiss_everyone(actors);
    }
    tell_news(actors);
    post->tick = latest->tick;
    return !actors->failed;
}

/* A flyer that comes down to the ground changes over to the ground's own height on the way. */
static float floor_under(stage *actors, const actor_scope *scope, shown_place at) {
    const float ground = terrain_height_at(actors->terrain, at.x, at.y), full_height = 2;
    airspace *air = &actors->messenger->air;
    if (at.height <= 0 || !(scope->state.flags & SNAPSHOT_FLYING) ||
        (!air->nodes &&
         !stage_check(actors, airspace_init(air, &actors->memory, actors->terrain)))) {
        return ground;
    }
    const float aloft = CLAMP(at.height / full_height, 0.0F, 1.0F);
    return ground + aloft * (airspace_floor_at(air, at.x, at.y) - ground);
}

void place_scope(stage *actors, actor_scope *scope, shown_place at) {
    scope->position = (vec3s){{at.x, at.y, floor_under(actors, scope, at) + at.height}};
    scope->facing = at.facing;
}

/* The floor under a flyer depends on more than its place. */
static bool has_moved(const followed_unit *unit, shown_place to) {
    const shown_place from = unit->place;
    return to.height > 0 || from.x != to.x || from.y != to.y || from.height != to.height ||
           from.facing != to.facing;
}

void messenger_place(stage *actors) {
    const messenger *post = actors->messenger;
    const timeline *history = actors->history;
    if (!post || !history) {
        return;
    }
    const uint32_t count = MIN_OF(post->units.count, history->units.count);
    for (uint32_t i = 0; i < count; i++) {
        followed_unit *unit = &post->units.items[i];
        const shown_place *at = &history->units.items[i];
        if (i + UNITS_AHEAD < count && has_moved(&unit[UNITS_AHEAD], at[UNITS_AHEAD])) {
            terrain_prefetch_height(actors->terrain, at[UNITS_AHEAD].x, at[UNITS_AHEAD].y);
            prefetch(&unit[UNITS_AHEAD].scope->position, sizeof(vec3s));
        }
        if (has_moved(unit, *at)) {
            place_scope(actors, unit->scope, *at);
            unit->place = *at;
        }
    }
    for (uint32_t i = 0; i < MIN_OF(post->missiles.present.count, history->missiles.count); i++) {
        place_scope(actors, post->missiles.present.items[i].scope, history->missiles.items[i]);
    }
}
