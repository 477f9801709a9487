/* Each frame's walk over the actors that are awake. The figures of those that rest follow the
 * scenery in the show, and stay there from frame to frame. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/prefetch.h"
#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/sites.h"

enum {
    FETCH_AHEAD = 4 /* entries of a roster */
};

void actor_rest(stage *actors, actor *self) {
    cast *all = actors->cast;
    cast_member *sleeper = member_of(self);
    figure_list *figures = &actors->shown.figures;
    const uint32_t added = figures->count - all->figures_before;
    if (sleeper->is_resting || self->is_destroyed || isfinite(sleeper->next_due) || added > 1) {
        return;
    }
    if (added) {
        const uint32_t slot = all->resting.count;
        figure *kept_figures = figures->items + all->scenery_count;
        if (!stage_check(actors, ARRAY_PUSH(&actors->memory, &all->resting, sleeper))) {
            return;
        }
        const figure kept = figures->items[figures->count - 1];
        figures->items[figures->count - 1] = kept_figures[slot];
        kept_figures[slot] = kept;
        sleeper->kept_figure = slot;
    }
    sleeper->is_resting = true;
}

void actor_wake(stage *actors, actor *self) {
    cast *all = actors->cast;
    cast_member *sleeper = member_of(self);
    if (sleeper->is_resting && sleeper->kept_figure != NO_FIGURE) {
        figure_list *figures = &actors->shown.figures;
        const uint32_t slot = sleeper->kept_figure, last = --all->resting.count;
        all->resting.items[slot] = all->resting.items[last];
        all->resting.items[slot]->kept_figure = slot;
        figure *kept_figures = figures->items + all->scenery_count;
        kept_figures[slot] = kept_figures[last];
        kept_figures[last] = figures->items[--figures->count];
        all->figures_before--;
        sleeper->kept_figure = NO_FIGURE;
        sleeper->frame = 0; /* it must add its figure again, even in this frame */
    }
    sleeper->is_resting = false;
    if (!sleeper->is_listed) {
        sleeper->is_listed = stage_check(
            actors, ARRAY_PUSH(&actors->memory, &all->awake, ((roster_entry){sleeper, self->id})));
    }
}

static void update_member(stage *actors, cast_member *player, float frame_ms, uint32_t guests) {
    cast *all = actors->cast;
    actor *self = &player->self;
    if (player->frame == all->frame || player->is_resting || self->is_destroyed) {
        return;
    }
    player->frame = all->frame;
    const bool lags = self->host && player->is_dozing; /* nothing of it is seen */
    actor *host = lags ? NULL : actor_by_id(actors, self->host);
    if (host && guests < LIMIT_ACTOR_DEPTH) {
        member_of(host)->has_guests = true;
        if (!member_of(host)->is_dozing) { /* or else from its next turn on */
            update_member(actors, member_of(host), frame_ms, guests + 1);
        }
    }
    /* No time has passed for one that this very frame created. */
    float elapsed_ms = player->updated_at < actors->now ? frame_ms : 0;
    if (player->is_dozing) {
        elapsed_ms = (float)(actors->now - player->updated_at);
    }
    player->updated_at = actors->now;
    const actor_class *kind = self->plan->kind;
    if (player->next_due <= actors->now) {
        timers_expire(actors, self);
    }
    if (!self->is_destroyed && !lags) {
        site_update(actors, self, elapsed_ms);
    }
    if (self->body && !self->is_destroyed) {
        body_advance(actors, self, host && !host->is_destroyed ? host : NULL, elapsed_ms);
    }
    if (kind->update && !self->is_destroyed && !actors->failed) {
        all->figures_before = actors->shown.figures.count;
        kind->update(actors, self, elapsed_ms);
    }
}

/* Where frames are long, as in a trace, it would end noticeably late. */
static bool may_doze(const actor *self, float frame_ms) {
    const actor_class *kind = self->plan->kind;
    return kind->is_idle && self->scope->is_orphan && !member_of(self)->has_guests &&
           frame_ms < 1000.0F / 30 && kind->is_idle(self);
}

static const actor *actor_at(const roster *list, uint32_t entry) {
    return entry < list->count ? &list->items[entry].member->self : NULL;
}

/* Or whoever has its place, which is as good for a fetch. NULL for none. */
static const cast_member *likely_host(const cast *all, const actor *guest) {
    return guest && guest->host && !member_of(guest)->is_dozing
               ? all->by_id[guest->host & all->id_mask]
               : NULL;
}

static void fetch_belongings(const cast *all, const actor *owner) {
    if (owner->host && !member_of(owner)->is_dozing) {
        prefetch(&all->by_id[owner->host & all->id_mask], 1);
        prefetch(&owner->site.anchor, sizeof owner->site.anchor);
    }
    if (owner->plan->kind->state_size) {
        prefetch(owner->state, 1);
    }
    prefetch(owner->scope, owner->host ? 1 : offsetof(actor_scope, state.life));
    if (owner->body) {
        body_prefetch(owner->body);
    }
}

/* Actors lie in no order. Each pointer is followed some entries after what holds it is fetched. */
static void fetch_ahead(const cast *all, const roster *list, uint32_t entry) {
    const actor *later = actor_at(list, entry + 4 * FETCH_AHEAD);
    if (later) {
        prefetch(member_of(later), offsetof(cast_member, self.site.anchor));
    }
    later = actor_at(list, entry + 3 * FETCH_AHEAD);
    if (later) {
        fetch_belongings(all, later);
    }
    const cast_member *host = likely_host(all, actor_at(list, entry + 2 * FETCH_AHEAD));
    if (host) {
        prefetch(host, offsetof(cast_member, self.site));
    }
    later = actor_at(list, entry + FETCH_AHEAD);
    if (later && later->body) {
        host = likely_host(all, later);
        body_prefetch_related(later->body, host ? &host->self : NULL);
    }
}

/* Gives the roster that it belongs in now, if any. The splat of one that dozes goes to its shift.
 */
static roster *update_entry(stage *actors, roster_entry entry, float elapsed_ms) {
    cast *all = actors->cast;
    cast_member *player = entry.member;
    if (player->self.id != entry.id) {
        return NULL;
    }
    show *shown = &actors->shown;
    const uint32_t splats_before = shown->splats.count;
    update_member(actors, player, elapsed_ms, 0);
    player->is_listed = !player->self.is_destroyed && !player->is_resting;
    player->is_dozing = player->is_listed && may_doze(&player->self, elapsed_ms);
    if (!player->is_dozing) {
        return player->is_listed ? &all->awake : NULL;
    }
    doze_shift *shift = &all->shifts[all->frame % DOZE_FRAMES];
    if (shown->splats.count > splats_before) {
        const splat mark = shown->splats.items[--shown->splats.count];
        stage_check(actors, ARRAY_PUSH(&actors->memory, &shift->marks, mark));
    }
    return &shift->members;
}

/* Those that join it meanwhile are shown at once, but only up to a point. */
static void update_roster(stage *actors, roster *list, float elapsed_ms) {
    const uint32_t end = list->count + LIMIT_ACTOR_SENDS;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        fetch_ahead(actors->cast, list, i);
        const roster_entry entry = list->items[i];
        roster *home = i < end && !actors->failed ? update_entry(actors, entry, elapsed_ms) : list;
        if (home == list) {
            list->items[kept++] = entry;
        } else if (home) {
            stage_check(actors, ARRAY_PUSH(&actors->memory, home,
                                           ((roster_entry){entry.member, entry.id})));
        }
    }
    list->count = kept;
}

static int compare_leaders(const void *a, const void *b) {
    const roster_entry *first = a, *second = b;
    return first->leader != second->leader ? (first->leader > second->leader ? 1 : -1)
                                           : (first->id > second->id) - (first->id < second->id);
}

static actor_id leader_of(const actor *self) {
    const actor *main = self->scope->main;
    return self->host ? self->host : (main ? main : self)->id;
}

/* An actor is updated just after its leader, while that is still in the cache. */
static void sort_in_newcomers(stage *actors) {
    roster *awake = &actors->cast->awake, *newcomers = &actors->cast->newcomers;
    uint32_t old = awake->count;
    for (newcomers->count = 0; old > 0 && !awake->items[old - 1].leader; old--) {
        roster_entry entry = awake->items[old - 1];
        entry.leader = leader_of(&entry.member->self);
        if (!stage_check(actors, ARRAY_PUSH(&actors->memory, newcomers, entry))) {
            return;
        }
    }
    if (newcomers->count > 1) {
        qsort(newcomers->items, newcomers->count, sizeof *newcomers->items, compare_leaders);
    }
    for (uint32_t left = newcomers->count; left > 0;) {
        roster_entry *last = &awake->items[old + left - 1];
        const bool is_old =
            old > 0 && awake->items[old - 1].leader > newcomers->items[left - 1].leader;
        *last = is_old ? awake->items[--old] : newcomers->items[--left];
    }
}

/* They are the oldest, and so go under the other splats. */
static void show_marks(stage *actors) {
    const doze_shift *shifts = actors->cast->shifts;
    show *shown = &actors->shown;
    uint32_t count = 0;
    for (int i = 0; i < DOZE_FRAMES; i++) {
        count += shifts[i].marks.count;
    }
    if (!count || !stage_check(actors, ARRAY_RESERVE(&actors->memory, &shown->splats,
                                                     shown->splats.count + count))) {
        return;
    }
    splat *next = shown->splats.items;
    memmove(next + count, next, shown->splats.count * sizeof *next);
    shown->splats.count += count;
    for (int i = 0; i < DOZE_FRAMES; i++) {
        for (uint32_t mark = 0; mark < shifts[i].marks.count; mark++) {
            *next++ = shifts[i].marks.items[mark];
        }
    }
}

void cast_update(stage *actors, float elapsed_ms) {
    cast *all = actors->cast;
    show *shown = &actors->shown;
    shown->figures.count = all->scenery_count + all->resting.count;
    shown->splats.count = shown->lamps.count = shown->voices.count = 0;
    shown->portrait = (figure){0};
    if (all->frame++ % DOZE_FRAMES == 0) {
        scopes_sweep(actors);
    }
    scopes_expel_orphans(actors);
    doze_shift *due = &all->shifts[all->frame % DOZE_FRAMES];
    due->marks.count = 0;
    update_roster(actors, &due->members, elapsed_ms);
    sort_in_newcomers(actors);
    update_roster(actors, &all->awake, elapsed_ms);
    show_marks(actors);
}
