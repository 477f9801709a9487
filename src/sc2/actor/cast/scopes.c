#include "base/limits.h"
#include "base/prefetch.h"
#include "sc2/actor/body.h"
#include "sc2/actor/cast/cast.h"

static troupe **bucket_of(cast *all, unit_id unit, uint32_t missile) {
    const uint32_t key = unit ? unit : ~missile;
    return &all->buckets[key % COUNT_OF(all->buckets)];
}

static void file_newest(cast *all) {
    troupe *group = all->unfiled;
    all->unfiled = NULL;
    if (group && (group->scope.unit || group->scope.missile)) {
        group->bucket = bucket_of(all, group->scope.unit, group->scope.missile);
        group->next = *group->bucket;
        *group->bucket = group;
    }
}

actor_scope *scope_create(stage *actors) {
    cast *all = actors->cast;
    file_newest(all);
    uint32_t number;
    troupe *made = pool_take(&all->scopes, &actors->memory, &number);
    if (!stage_check(actors, made)) {
        return NULL;
    }
    *made = (troupe){.number = number};
    all->unfiled = made;
    return &made->scope;
}

static actor_scope *find_scope(cast *all, unit_id unit, uint32_t missile) {
    troupe *at = all->unfiled;
    if (at && (at->scope.unit || at->scope.missile)) {
        file_newest(all);
    }
    at = unit || missile ? *bucket_of(all, unit, missile) : NULL;
    while (at && (unit ? at->scope.unit != unit : at->scope.missile != missile)) {
        at = at->next;
    }
    return at ? &at->scope : NULL;
}

actor_scope *scope_of_unit(const stage *actors, unit_id unit) {
    return find_scope(actors->cast, unit, 0);
}

actor_scope *scope_of_missile(const stage *actors, uint32_t missile) {
    return find_scope(actors->cast, NO_UNIT, missile);
}

void scope_prefetch(const stage *actors, unit_id unit, int depth) {
    troupe *const *bucket = bucket_of(actors->cast, unit, 0);
    if (depth == 0) {
        prefetch(bucket, 1);
        return;
    }
    const troupe *group = unit ? *bucket : NULL;
    const actor *main = group && depth > 1 ? group->scope.main : NULL;
    if (group && depth == 1) {
        prefetch(group, offsetof(actor_scope, flight));
    } else if (main && depth == 2) {
        prefetch(member_of(main), offsetof(cast_member, self.site));
    } else if (main && main->body && depth == 3) {
        body_prefetch(main->body);
        if (main->next) {
            prefetch(member_of(main->next), offsetof(cast_member, self.bearings));
        }
    } else if (main && main->body) {
        body_prefetch_related(main->body, NULL);
    }
}

void scope_orphan(stage *actors, actor_scope *scope) {
    if (!scope || scope->is_orphan) {
        return;
    }
    cast *all = actors->cast;
    troupe *group = troupe_of(scope);
    if (all->unfiled == group) {
        all->unfiled = NULL;
    }
    if (group->bucket) {
        troupe **at = group->bucket;
        while (*at != group) {
            at = &(*at)->next;
        }
        *at = group->next;
    }
    scope->is_orphan = true;
    group->orphaned_at = actors->now;
    stage_check(actors, ARRAY_PUSH(&actors->memory, &all->orphans, group));
    const actor_id newest = all->newest;
    for (actor *at = scope->first; at && at->id <= newest; at = at->next) {
        actor_tell(actors, at, &(message){WORD_ACTOR_ORPHAN});
    }
}

void scopes_expel_orphans(stage *actors) {
    cast *all = actors->cast;
    for (uint32_t i = 0; i < all->orphans.count; i++) {
        troupe *group = all->orphans.items[i];
        if (actors->now - group->orphaned_at <= LIMIT_ORPHAN_MS) {
            return; /* the rest are younger */
        }
        group->is_closed = true;
        while (group->scope.first) {
            stage_trace(actors, group->scope.first, "has been an orphan for %d s",
                        LIMIT_ORPHAN_MS / 1000);
            actor_destroy(actors, group->scope.first);
        }
    }
}

void scopes_sweep(stage *actors) {
    cast *all = actors->cast;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->orphans.count; i++) {
        troupe *group = all->orphans.items[i];
        if (group->size) {
            all->orphans.items[kept++] = group;
        } else {
            notes_release(actors, &group->notes);
            pool_give(&all->scopes, group->number);
        }
    }
    all->orphans.count = kept;
}
