/* Effects: each is told to a scope of its own, to its caster's and to its target's. */
#include <math.h>
#include <stdlib.h>

#include "sc2/actor/messenger/state.h"

static vec2s point_of(fixed2 point) {
    return (vec2s){{fixed_to_float(point.x), fixed_to_float(point.y)}};
}

static void stand_at(stage *actors, actor_scope *scope, fixed2 point, fixed2 from, fixed2 to) {
    const vec2s at = point_of(point), ahead = point_of(fixed2_sub(to, from));
    place_scope(actors, scope, (shown_place){at.x, at.y, .facing = atan2f(ahead.y, ahead.x)});
}

static void tell_party(stage *actors, unit_id unit, const message *news) {
    const followed_unit *party = followed(actors->messenger, unit);
    if (party) {
        broadcast(actors, party->scope, news);
    }
}

static void tell_moment(stage *actors, const followed_effect *going, word moment) {
    const snapshot_missile *flight = &going->scope->flight;
    const message news = {
        actors->messenger->says.Effect, going->effect,           moment,
        .caster = flight->launcher,     .other = flight->target, .missile = going->scope->missile,
        .point = point_of(flight->to)};
    tell_party(actors, news.caster, &news);
    tell_party(actors, news.other != news.caster ? news.other : NO_UNIT, &news);
    broadcast(actors, going->scope, &news);
    if (going->aim) {
        broadcast(actors, going->aim, &news);
    }
}

/* A scope with neither unit nor missile, where the effect is aimed. */
static actor_scope *scope_at_aim(stage *actors, const snapshot_missile *flight) {
    actor_scope *scope = scope_create(actors);
    if (stage_check(actors, scope)) {
        scope->owner = flight->owner;
        scope->flight = *flight;
        stand_at(actors, scope, flight->to, flight->from, flight->to);
    }
    return scope;
}

static void follow(stage *actors, effect_roll *roll, const snapshot_missile *latest,
                   uint32_t count) {
    const followed_effects before = roll->present;
    followed_effects *after = &roll->spare;
    if (!stage_check(actors, ARRAY_RESERVE(&actors->memory, after, count) &&
                                 ARRAY_RESERVE(&actors->memory, &roll->gone, before.count))) {
        return;
    }
    const word *names = actors->messenger->names.items;
    uint32_t old = 0;
    for (after->count = 0; after->count < count; after->count++) {
        const snapshot_missile *flight = &latest[after->count];
        while (old < before.count && before.items[old].id < flight->id) {
            roll->gone.items[roll->gone.count++] = before.items[old++];
        }
        followed_effect *going = &after->items[after->count];
        *going = old < before.count && before.items[old].id == flight->id
                     ? before.items[old++]
                     : (followed_effect){flight->id, scope_create(actors), names[flight->effect],
                                         .is_new = true};
        if (!stage_check(actors, going->scope)) {
            roll->gone.count = 0;
            return;
        }
        going->scope->missile = roll == &actors->messenger->missiles ? flight->id : 0;
        going->scope->type = names[flight->type];
        going->scope->owner = flight->owner;
        going->scope->flight = *flight;
    }
    while (old < before.count) {
        roll->gone.items[roll->gone.count++] = before.items[old++];
    }
    roll->present = *after;
    *after = before;
}

void follow_effects(stage *actors) {
    messenger *post = actors->messenger;
    const snapshot *latest = &actors->history->later;
    follow(actors, &post->missiles, latest->missiles, latest->missile_count);
    follow(actors, &post->lasting, latest->lasting, latest->lasting_count);
    for (uint32_t i = 0; i < post->missiles.present.count; i++) {
        followed_effect *missile = &post->missiles.present.items[i];
        actor_scope *scope = missile->scope;
        if (missile->is_new) {
            missile->is_new = false;
            stand_at(actors, scope, scope->flight.from, scope->flight.from, scope->flight.to);
            broadcast(actors, scope,
                      &(message){post->says.UnitBirth, scope->type, post->says.Normal,
                                 .caster = scope->flight.launcher, .other = scope->flight.target,
                                 .missile = missile->id, .point = point_of(scope->flight.to)});
        }
    }
    for (uint32_t i = 0; i < post->lasting.present.count; i++) {
        actor_scope *scope = post->lasting.present.items[i].scope;
        stand_at(actors, scope, scope->flight.position, scope->flight.from, scope->flight.to);
    }
}

static followed_effect *search(const effect_roll *roll, uint32_t id) {
    const followed_effects *list = &roll->present;
    return id && list->count
               ? bsearch(&id, list->items, list->count, sizeof *list->items, compare_unit_ids)
               : NULL;
}

static void start(stage *actors, followed_effect *going) {
    if (!going->has_started) {
        going->has_started = true;
        going->aim = going->scope->missile ? scope_at_aim(actors, &going->scope->flight) : NULL;
        tell_moment(actors, going, actors->messenger->says.Start);
    }
}

void tell_effect(stage *actors, const snapshot_happening *news) {
    const messenger *post = actors->messenger;
    followed_effect *going = search(&post->missiles, (uint32_t)news->amount);
    going = going ? going : search(&post->lasting, (uint32_t)news->amount);
    if (going) {
        start(actors, going);
        return;
    }
    const followed_unit *caster = followed(post, news->unit);
    const fixed2 from = caster ? caster->scope->state.position : news->point;
    actor_scope *scope =
        scope_at_aim(actors, &(snapshot_missile){0, 0, news->name, news->unit, news->other,
                                                 news->point, from, news->point, news->player});
    if (!scope) {
        return;
    }
    const followed_effect brief = {0, scope, post->names.items[news->name]};
    tell_moment(actors, &brief, post->says.Start);
    if (news->amount) { /* it took time, but is over or out of sight already */
        tell_moment(actors, &brief, post->says.Stop);
    }
    scope_orphan(actors, scope);
}

static void end(stage *actors, followed_effects *gone) {
    const messenger_words *says = &actors->messenger->says;
    for (uint32_t i = 0; i < gone->count; i++) {
        actor_scope *scope = gone->items[i].scope;
        if (gone->items[i].has_started) {
            tell_moment(actors, &gone->items[i], says->Stop);
        }
        if (scope->missile) {
            broadcast(actors, scope,
                      &(message){says->UnitDeath, scope->type, .missile = scope->missile});
        }
        scope_orphan(actors, scope);
        scope_orphan(actors, gone->items[i].aim);
    }
    gone->count = 0;
}

void tell_effect_ends(stage *actors) {
    messenger *post = actors->messenger;
    end(actors, &post->missiles.gone);
    end(actors, &post->lasting.gone);
    for (uint32_t i = 0; i < post->lasting.present.count; i++) {
        start(actors, &post->lasting.present.items[i]); /* those that began in the fog */
    }
}
