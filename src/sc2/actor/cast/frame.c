/* Each frame's walk over the actors that are awake. The figures of those that rest follow the
 * scenery in the show, and stay there from frame to frame. */
#include <math.h>

#include "base/limits.h"
#include "base/prefetch.h"
#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/sites.h"
#include "sc2/actor/types/types.h"

enum {
    SETTLING_MS = 1000, /* a mark fades in, or grows, within this */
    FETCH_AHEAD = 4     /* entries of the awake list */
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
    sleeper->is_resting = all->has_rested = true;
}

void actor_wake(stage *actors, actor *self) {
    cast *all = actors->cast;
    cast_member *sleeper = member_of(self);
    if (sleeper->kept_figure != NO_FIGURE) {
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
        sleeper->is_listed =
            stage_check(actors, ARRAY_PUSH(&actors->memory, &all->awake, (awake_entry){sleeper}));
    }
}

static void update_member(stage *actors, cast_member *player, float frame_ms, uint32_t guests) {
    cast *all = actors->cast;
    actor *self = &player->self;
    if (player->frame == all->frame || player->is_resting || self->is_destroyed) {
        return;
    }
    player->frame = all->frame;
    actor *host = self->host && guests < LIMIT_ACTOR_DEPTH ? actor_by_id(actors, self->host) : NULL;
    if (host) {
        update_member(actors, member_of(host), frame_ms, guests + 1);
    }
    /* No time has passed for one that this very frame created. */
    float elapsed_ms = player->created_at < actors->now ? frame_ms : 0;
    if (player->is_dozing) {
        elapsed_ms = (float)(actors->now - player->updated_at);
    }
    player->updated_at = actors->now;
    const actor_class *kind = self->plan->kind;
    if (player->next_due <= actors->now) {
        timers_expire(actors, self);
    }
    if (!self->is_destroyed) {
        site_update(actors, self, elapsed_ms);
    }
    if (self->body && !self->is_destroyed) {
        body_advance(actors, self, elapsed_ms);
    }
    if (kind->update && !self->is_destroyed && !actors->failed) {
        all->figures_before = actors->shown.figures.count;
        kind->update(actors, self, elapsed_ms);
    }
}

/* Where frames are long, as in a trace, it would end noticeably late. */
static bool may_doze(const stage *actors, const cast_member *player, float frame_ms) {
    const actor *self = &player->self;
    const bool is_old_mark = self->plan->kind == &splat_class && !self->host &&
                             actors->now - player->created_at > SETTLING_MS;
    return !self->is_destroyed && self->scope->is_orphan && frame_ms < 1000.0F / 30 &&
           (is_old_mark || (self->plan->kind == &model_class && !body_scene(self)));
}

/* NULL past the end, and for one that dozes. */
static const cast_member *member_due(const cast *all, uint32_t entry) {
    return entry < all->awake.count && all->awake.items[entry].dozes_until <= all->frame
               ? all->awake.items[entry].member
               : NULL;
}

/* Actors lie in no order. Each is fetched first, and some entries later what it points to. */
static void fetch_ahead(const cast *all, uint32_t entry) {
    const cast_member *later = member_due(all, entry + 2 * FETCH_AHEAD);
    const cast_member *sooner = member_due(all, entry + FETCH_AHEAD);
    if (later) {
        prefetch(later, sizeof *later);
    }
    if (sooner) {
        prefetch(sooner->self.state, sooner->self.plan->kind->state_size);
        prefetch(sooner->self.scope, sizeof(actor_scope));
        if (sooner->self.body) {
            body_prefetch(sooner->self.body);
        }
    }
}

/* By its number, since the list may move meanwhile. */
static void update_entry(stage *actors, uint32_t number, float elapsed_ms) {
    cast *all = actors->cast;
    cast_member *player = all->awake.items[number].member;
    const uint32_t splats_before = actors->shown.splats.count;
    update_member(actors, player, elapsed_ms, 0);
    all->has_destroyed |= player->self.is_destroyed; /* the sweep passes over one that dozes */
    player->is_dozing = may_doze(actors, player, elapsed_ms);
    awake_entry *entry = &all->awake.items[number];
    entry->dozes_until = player->is_dozing ? all->frame + DOZE_FRAMES : 0;
    if (player->is_dozing) {
        const bool shows = actors->shown.splats.count > splats_before;
        entry->mark = shows ? actors->shown.splats.items[splats_before] : (splat){0};
    }
}

void cast_update(stage *actors, float elapsed_ms) {
    cast *all = actors->cast;
    show *shown = &actors->shown;
    shown->figures.count = all->scenery_count + all->resting.count;
    shown->splats.count = shown->lamps.count = shown->voices.count = 0;
    shown->portrait = (figure){0};
    all->frame++;
    scopes_expel_orphans(actors);
    /* Those that are created meanwhile are shown at once, but only up to a point. */
    const uint32_t end = all->awake.count + LIMIT_ACTOR_SENDS;
    for (uint32_t i = 0; i < all->awake.count && i < end && !actors->failed; i++) {
        fetch_ahead(all, i);
        const awake_entry *entry = &all->awake.items[i];
        if (entry->dozes_until <= all->frame) {
            update_entry(actors, i, elapsed_ms);
        } else if (entry->mark.texture) {
            stage_check(actors, ARRAY_PUSH(&actors->memory, &shown->splats, entry->mark));
        }
    }
}
