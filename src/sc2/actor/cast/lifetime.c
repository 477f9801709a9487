/* Creating and destroying actors. Their memory goes back to their record, for the next of them. */
#include <cglm/struct.h>
#include <string.h>

#include "base/limits.h"
#include "base/prefetch.h"
#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"
#include "sc2/actor/sites.h"

enum {
    FIRST_ID_PLACES = 1024,
    FETCH_AHEAD = 16,
};

actor *actor_by_id(const stage *actors, actor_id id) {
    const cast *all = actors->cast;
    cast_member *found = id && all->by_id ? all->by_id[id & all->id_mask] : NULL;
    return found && found->self.id == id ? &found->self : NULL;
}

/* Ids that differ in their low bits go on differing with more of them, so nothing collides. */
static bool make_room_for_id(stage *actors) {
    cast *all = actors->cast;
    if (all->alive < all->id_mask / 2) {
        return true;
    }
    const uint32_t places = all->by_id ? 2 * (all->id_mask + 1) : FIRST_ID_PLACES;
    cast_member **wider = ARENA_NEW(&actors->memory, cast_member *, places);
    if (!stage_check(actors, wider)) {
        return false;
    }
    for (uint32_t i = 0; all->by_id && i <= all->id_mask; i++) {
        if (all->by_id[i]) {
            wider[all->by_id[i]->self.id & (places - 1)] = all->by_id[i];
        }
    }
    all->by_id = wider;
    all->id_mask = places - 1;
    return true;
}

static actor_id next_id(cast *all) {
    do {
        all->newest++;
    } while (!all->newest || all->by_id[all->newest & all->id_mask]);
    return all->newest;
}

static bool may_create(stage *actors, const actor_desc *desc, const message *cause) {
    cast *all = actors->cast;
    if (all->alive >= LIMIT_ACTORS) {
        report_runaway(actors, "actors alive", LIMIT_ACTORS);
        return false;
    }
    if (troupe_of(desc->scope)->size >= LIMIT_SCOPE_ACTORS) {
        report_runaway(actors, "actors in one scope", LIMIT_SCOPE_ACTORS);
        return false;
    }
    const word before = all->speaking_for;
    all->speaking_for = desc->plan->id;
    const term *obstacle = terms_test(actors, desc->plan->reactions->conditions, desc->scope,
                                      desc->scope->main, cause);
    all->speaking_for = before;
    if (obstacle) {
        stage_trace(actors, NULL, "%s is not created: its own term \"%s\" fails",
                    word_text(actors, desc->plan->id), word_text(actors, obstacle->text));
    }
    return !obstacle && !troupe_of(desc->scope)->is_closed;
}

static void join_scope(actor *self) {
    troupe *group = troupe_of(self->scope);
    actor **end = &self->scope->first;
    while (*end) {
        end = &(*end)->next;
    }
    *end = self;
    if (!group->size++ && !group->creator) {
        group->creator = self->creator;
    }
    if (self->plan->reactions->is_main) {
        self->scope->main = self;
    }
}

/* It keeps its `next`, for those who are walking the scope. */
static void leave_scope(actor *self) {
    actor_scope *scope = self->scope;
    scope->main = NULL;
    for (actor **at = &scope->first; *at;) {
        if (*at == self) {
            *at = self->next;
        } else {
            scope->main = (*at)->plan->reactions->is_main ? *at : scope->main;
            at = &(*at)->next;
        }
    }
    troupe_of(scope)->size--;
}

static void start(stage *actors, actor *self, struct body *used) {
    const blueprint *plan = self->plan;
    if (plan->reactions->missing_class) {
        meet_gap(actors, plan->reactions->missing_class);
    }
    if (actors->desc.trace) {
        trace_creation(actors, self);
    }
    site_create(actors, self);
    if (plan->reactions->supporter) {
        reference_set(actors, self, WORD_SUPPORTER,
                      actor_find(actors, self, plan->reactions->supporter));
    }
    if (plan->kind->has_body) {
        body_create(actors, self, used);
    }
    if (plan->kind->create && !actors->failed) {
        plan->kind->create(actors, self);
    }
    actor_announce(actors, self, WORD_ACTOR_CREATION);
}

actor *actor_create(stage *actors, const actor_desc *desc) {
    const message *cause = desc->cause ? desc->cause : &(message){0};
    if (!desc->plan || !desc->scope || actors->failed || !may_create(actors, desc, cause) ||
        !make_room_for_id(actors) || !exchange_enter(actors)) {
        return NULL;
    }
    cast *all = actors->cast;
    uint32_t number;
    cast_member *made = pool_take(&desc->plan->reactions->members, &actors->memory, &number);
    if (!stage_check(actors, made)) {
        exchange_leave(actors);
        return NULL;
    }
    struct body *used = made->self.body;
    if (used) {
        body_prefetch(used);
    }
    *made = (cast_member){.self = {next_id(all), desc->creator ? desc->creator->id : 0,
                                   .content = desc->content, .plan = desc->plan,
                                   .scope = desc->scope, .state = made + 1,
                                   .bearings = GLMS_MAT4_IDENTITY_INIT, .cause = *cause},
                          .number = number,
                          .next_due = INFINITY,
                          .kept_figure = NO_FIGURE,
                          .updated_at = actors->now};
    actor *self = &made->self;
    memset(self->state, 0, desc->plan->kind->state_size);
    all->by_id[self->id & all->id_mask] = made;
    all->alive++;
    join_scope(self);
    actor_wake(actors, self);
    start(actors, self, used);
    exchange_leave(actors);
    return actors->failed ? NULL : self;
}

void actor_destroy(stage *actors, actor *target) {
    if (!target || target->is_leaving) {
        return;
    }
    cast *all = actors->cast;
    target->is_leaving = true;
    actor_announce(actors, target, WORD_ACTOR_DESTRUCTION);
    if (target->plan->kind->destroy && !actors->failed) {
        target->plan->kind->destroy(actors, target);
    }
    stage_trace(actors, target, "destroyed");
    actor_wake(actors, target);
    target->is_destroyed = true;
    leave_scope(target);
    all->by_id[target->id & all->id_mask] = NULL;
    all->alive--;
    stage_check(actors, ARRAY_PUSH(&actors->memory, &all->departed, member_of(target)));
    for (actor *at = target->scope->first; at; at = at->next) {
        if (at->supporter == target->id) {
            actor_tell(actors, at, &(message){WORD_SUPPORTER_DESTRUCTION});
        }
    }
}

void cast_sweep(stage *actors) {
    cast *all = actors->cast;
    for (uint32_t i = 0; i < all->departed.count; i++) {
        if (i + FETCH_AHEAD < all->departed.count) {
            const cast_member *soon = all->departed.items[i + FETCH_AHEAD];
            prefetch(soon, offsetof(cast_member, self.scope));
            prefetch(&soon->number, sizeof soon->number);
        }
        cast_member *gone = all->departed.items[i];
        notes_release(actors, &gone->notes);
        pool_give(&gone->self.plan->reactions->members, gone->number);
    }
    all->departed.count = 0;
}
