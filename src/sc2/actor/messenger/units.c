/* Units that come, change and go, found by comparing a snapshot with what their actors were told.
 */
#include <cglm/util.h>
#include <stdlib.h>

#include "sc2/actor/messenger/state.h"
#include "sc2/actor/types/unit.h"
#include "sc2/map/map.h"
#include "sc2/protocol/filter_words.h"

/* Ids rise by at least 1, so a unit is no further from either end than its id is. */
static followed_unit *search(const followed_units *list, unit_id unit) {
    const uint32_t last = list->count - 1;
    if (!list->count || unit < list->items[0].id || unit > list->items[last].id) {
        return NULL;
    }
    const uint32_t from = last - MIN_OF(list->items[last].id - unit, last);
    const uint32_t to = MIN_OF(unit - list->items[0].id, last);
    return bsearch(&unit, list->items + from, to - from + 1, sizeof *list->items, compare_unit_ids);
}

followed_unit *followed(const messenger *post, unit_id unit) {
    followed_unit *found = unit ? search(&post->units, unit) : NULL;
    return found || !unit ? found : search(&post->leavers, unit);
}

static followed_unit meet(stage *actors, const snapshot_unit *state) {
    actor_scope *scope = scope_create(actors);
    const map_objects *objects = map_load_objects(actors->desc.map, NULL, actors->error);
    if (!scope || !objects) {
        stage_check(actors, false);
        return (followed_unit){0};
    }
    scope->unit = state->id;
    scope->type = actors->messenger->types.items[state->type];
    scope->placed =
        state->object < objects->units.count ? &objects->units.items[state->object] : NULL;
    scope->state = *state;
    const shown_place at = {fixed_to_float(state->position.x), fixed_to_float(state->position.y),
                            fixed_to_float(state->height), glm_rad(fixed_to_float(state->facing))};
    place_scope(actors, scope, at);
    return (followed_unit){state->id,
                           scope,
                           .place = at,
                           .gait = actors->messenger->says.Stand,
                           .is_aloft = state->height > 0,
                           .is_unfinished = state->flags & SNAPSHOT_UNDER_CONSTRUCTION,
                           .is_new = true};
}

static void note_births_and_deaths(messenger *post, const snapshot *latest) {
    for (uint32_t i = 0; i < latest->happening_count; i++) {
        const snapshot_happening *news = &latest->happenings[i];
        const bool matters = news->kind == HAPPENING_BIRTH || news->kind == HAPPENING_DEATH;
        followed_unit *unit = matters ? followed(post, news->unit) : NULL;
        if (unit && news->kind == HAPPENING_BIRTH) {
            unit->is_born = true;
        } else if (unit) {
            unit->death = news;
        }
    }
}

static void take_state(followed_unit *unit, const snapshot_unit *state, bool is_same_tick) {
    const snapshot_unit *old = &unit->scope->state;
    const bool has_turned = state->facing != old->facing || (unit->has_turned && is_same_tick);
    unit->is_stirred = unit->is_new || has_turned != unit->has_turned || state->type != old->type ||
                       state->flags != old->flags || state->height != old->height;
    unit->has_turned = has_turned;
    unit->scope->state = *state;
    unit->scope->owner = state->owner;
}

void follow_units(stage *actors) {
    messenger *post = actors->messenger;
    const snapshot *latest = &actors->history->later;
    const followed_units before = post->units;
    followed_units *after = &post->spare_units;
    if (!stage_check(actors, ARRAY_RESERVE(&actors->memory, after, latest->unit_count) &&
                                 ARRAY_RESERVE(&actors->memory, &post->leavers, before.count))) {
        return;
    }
    uint32_t old = 0;
    for (after->count = 0; after->count < latest->unit_count; after->count++) {
        const snapshot_unit *state = &latest->units[after->count];
        while (old < before.count && before.items[old].id < state->id) {
            post->leavers.items[post->leavers.count++] = before.items[old++];
        }
        if (old + UNITS_AHEAD < before.count) {
            prefetch(before.items[old + UNITS_AHEAD].scope, offsetof(actor_scope, flight));
        }
        followed_unit *unit = &after->items[after->count];
        *unit = old < before.count && before.items[old].id == state->id ? before.items[old++]
                                                                        : meet(actors, state);
        if (!unit->scope) {
            post->leavers.count = 0;
            return;
        }
        take_state(unit, state, latest->tick == post->tick);
    }
    while (old < before.count) {
        post->leavers.items[post->leavers.count++] = before.items[old++];
    }
    post->units = *after;
    *after = before;
    note_births_and_deaths(post, latest);
}

static void tell(stage *actors, actor_scope *scope, word name, word moment) {
    broadcast(actors, scope, &(message){name, scope->type, moment});
}

void rebuild_actors(stage *actors, actor_scope *scope) {
    const messenger_words *says = &actors->messenger->says;
    tell(actors, scope, says->UnitBirth, says->Suppressed);
    unit_ensure_actor(actors, scope);
}

static void tell_arrival(stage *actors, const followed_unit *unit) {
    const messenger_words *says = &actors->messenger->says;
    actor_scope *scope = unit->scope;
    if (unit->is_unfinished) {
        tell(actors, scope, says->UnitConstruction, says->Start);
    } else {
        tell(actors, scope, says->UnitBirth, unit->is_born ? says->Normal : says->Suppressed);
    }
    tell(actors, scope, says->UnitCreation, 0);
    unit_ensure_actor(actors, scope);
    tell_upgrades_to_newcomer(actors, scope);
}

void tell_arrivals(stage *actors) {
    const followed_units *units = &actors->messenger->units;
    for (uint32_t i = 0; i < units->count; i++) {
        if (units->items[i].is_new) {
            tell_arrival(actors, &units->items[i]);
        }
    }
}

void stop_weapon(stage *actors, followed_unit *unit) {
    const messenger_words *says = &actors->messenger->says;
    if (unit->weapon) {
        broadcast(actors, unit->scope,
                  &(message){says->WeaponStop, unit->weapon, says->AttackStop, .caster = unit->id});
        unit->weapon = 0;
    }
}

static void destroy_actors(stage *actors, const actor_scope *scope) {
    for (actor *member = scope->first, *next; member; member = next) {
        next = member->next;
        actor_destroy(actors, member);
    }
}

/* True if `told` had to change. */
static bool becomes(bool *told, bool now) {
    const bool differs = *told != now;
    *told = now;
    return differs;
}

void tell_readiness(stage *actors, followed_unit *unit, bool is_ready) {
    const messenger_words *says = &actors->messenger->says;
    if (becomes(&unit->is_ready, is_ready)) {
        broadcast(actors, unit->scope,
                  &(message){says->Abil, says->attack,
                             is_ready ? says->ReadyStart : says->ReadyStop, .caster = unit->id,
                             .other = unit->scope->state.target});
    }
}

static void tell_form(stage *actors, followed_unit *unit) {
    const messenger *post = actors->messenger;
    actor_scope *scope = unit->scope;
    const word type = post->types.items[scope->state.type];
    if (type != scope->type) { /* by a morph that the player missed */
        destroy_actors(actors, scope);
        scope->type = type;
        unit->morphs_to = 0;
        rebuild_actors(actors, scope);
    }
    if (becomes(&unit->is_unfinished, scope->state.flags & SNAPSHOT_UNDER_CONSTRUCTION)) {
        tell(actors, scope, post->says.UnitConstruction, post->says.Finish);
        tell(actors, scope, post->says.UnitBirth, post->says.Normal);
    }
}

static void tell_conduct(stage *actors, followed_unit *unit) {
    const messenger_words *says = &actors->messenger->says;
    actor_scope *scope = unit->scope;
    const uint32_t flags = scope->state.flags;
    if (!(flags & SNAPSHOT_SWINGING)) {
        stop_weapon(actors, unit);
    }
    tell_readiness(actors, unit, flags & (SNAPSHOT_ATTACKING | SNAPSHOT_SWINGING));
    const word gait = flags & SNAPSHOT_MOVING ? says->Walk
                      : unit->has_turned      ? says->Turn
                                              : says->Stand;
    if (gait != unit->gait) {
        unit->gait = gait;
        tell(actors, scope, says->UnitMovementUpdate, gait);
    }
    if (becomes(&unit->is_aloft, scope->state.height > 0)) {
        tell(actors, scope, says->UnitHeightUpdate, unit->is_aloft ? says->Lift : says->Land);
    }
}

static void list_stirred(stage *actors) {
    messenger *post = actors->messenger;
    post->stirred.count = 0;
    if (stage_check(actors, ARRAY_RESERVE(&actors->memory, &post->stirred, post->units.count))) {
        for (uint32_t i = 0; i < post->units.count; i++) {
            post->stirred.items[post->stirred.count] = post->units.items[i].id;
            post->stirred.count += post->units.items[i].is_stirred;
        }
    }
}

static void fetch_stirred(const stage *actors, uint32_t reached) {
    const messenger *post = actors->messenger;
    for (int depth = 0; depth < SCOPE_FETCH_DEPTHS; depth++) {
        const uint32_t ahead = reached + scope_fetch_lead(depth);
        if (ahead < post->stirred.count) {
            scope_prefetch(actors, post->stirred.items[ahead], depth);
        }
    }
}

void tell_changes(stage *actors) {
    const messenger *post = actors->messenger;
    const unit_ids selection = actors->history->later.selection;
    uint32_t chosen = 0, stirred = 0;
    list_stirred(actors);
    for (uint32_t i = 0; i < post->units.count; i++) {
        followed_unit *unit = &post->units.items[i];
        if (unit->is_stirred) {
            fetch_stirred(actors, ++stirred);
            tell_form(actors, unit);
            tell_conduct(actors, unit);
        }
        while (chosen < selection.count && selection.items[chosen] < unit->id) {
            chosen++;
        }
        if (becomes(&unit->is_selected,
                    chosen < selection.count && selection.items[chosen] == unit->id)) {
            tell(actors, unit->scope, post->says.SelectionLocalUpdate,
                 unit->is_selected ? post->says.Start : post->says.Stop);
        }
        unit->is_new = unit->is_born = unit->has_boarded = false;
        unit->death = NULL;
    }
}

static void tell_death(stage *actors, followed_unit *unit) {
    messenger *post = actors->messenger;
    const snapshot_happening *news = unit->death;
    stop_weapon(actors, unit);
    unit->scope->state.life = 0;
    unit->scope->state.traits |= FILTER_BIT(FILTER_DEAD);
    const message death = {post->says.UnitDeath, unit->scope->type,
                           .subject = post->names.items[news->detail],
                           .from = post->names.items[news->name], .caster = news->other};
    post->death = &death;
    broadcast(actors, unit->scope, &death);
    post->death = NULL;
    end_behaviors(actors, unit);
}

void tell_departures(stage *actors) {
    messenger *post = actors->messenger;
    for (uint32_t i = 0; i < post->leavers.count; i++) {
        followed_unit *unit = &post->leavers.items[i];
        if (unit->is_selected) {
            tell(actors, unit->scope, post->says.SelectionLocalUpdate, post->says.Stop);
        }
        if (unit->death) {
            tell_death(actors, unit);
        }
    }
    for (uint32_t i = 0; i < post->leavers.count; i++) {
        const followed_unit *unit = &post->leavers.items[i];
        scope_orphan(actors, unit->scope);
        if (!unit->death && !unit->has_boarded) { /* nothing of it may linger in the fog */
            destroy_actors(actors, unit->scope);
        }
    }
    post->leavers.count = 0;
}
