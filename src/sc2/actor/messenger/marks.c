/* Behaviours and upgrades, found by comparing a snapshot's marks with the last one's. */
#include <string.h>

#include "sc2/actor/messenger/state.h"

typedef struct mark_run {
    const snapshot_mark *items;
    uint32_t count;
} mark_run;

static uint64_t holder_of(unit_id unit, player_id player) {
    return (uint64_t)unit << 8 | (unit ? 0 : player);
}

static int compare_marks(const snapshot_mark *a, const snapshot_mark *b) {
    const uint64_t first = holder_of(a->unit, a->player), second = holder_of(b->unit, b->player);
    return first != second ? (first > second) - (first < second)
                           : (a->name > b->name) - (a->name < b->name);
}

static mark_run marks_held(const snapshot_mark *all, uint32_t count, uint64_t holder) {
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (holder_of(all[middle].unit, all[middle].player) < holder) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    uint32_t end = low;
    while (end < count && holder_of(all[end].unit, all[end].player) == holder) {
        end++;
    }
    return (mark_run){end > low ? all + low : NULL, end - low};
}

static mark_run earlier_marks(const messenger *post, unit_id unit, player_id player) {
    return marks_held(post->marks.items, post->marks.count, holder_of(unit, player));
}

static uint32_t count_in(const messenger *post, mark_run run, word name) {
    for (uint32_t i = 0; i < run.count; i++) {
        if (post->names.items[run.items[i].name] == name) {
            return run.items[i].count;
        }
    }
    return 0;
}

/* A unit that is dying has what it last had, and so has its owner, who may have no other in sight.
 */
uint32_t mark_count(const stage *actors, unit_id unit, player_id player, word name) {
    const messenger *post = actors->messenger;
    if (!actors->history) {
        return 0;
    }
    const snapshot *latest = &actors->history->later;
    const uint32_t now = count_in(
        post, marks_held(latest->marks, latest->mark_count, holder_of(unit, player)), name);
    return now || !post->death ? now : count_in(post, earlier_marks(post, unit, player), name);
}

/* A mark that is not there has a count of 0. */
static void tell_behavior(stage *actors, actor_scope *scope, snapshot_mark was, snapshot_mark is) {
    const messenger_words *says = &actors->messenger->says;
    const word id = actors->messenger->names.items[is.name];
    const bool was_on = was.count && !was.is_disabled, is_on = is.count && !is.is_disabled;
    const struct {
        bool applies;
        word name, moment;
        int32_t level;
    } steps[] = {
        {!was.count, says->Behavior, says->Create},
        {is_on != was_on, says->Behavior, is_on ? says->On : says->Off},
        {was.count && was.count != is.count, says->BehaviorLevel, says->Stop, was.count},
        {is.count && was.count != is.count, says->BehaviorLevel, says->Start, is.count},
        {!is.count, says->Behavior, says->Destroy},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i].applies) {
            broadcast(actors, scope,
                      &(message){steps[i].name, id, steps[i].moment, .amount = steps[i].level});
        }
    }
}

static void tell_upgrade(stage *actors, actor_scope *scope, snapshot_mark is, word moment) {
    const messenger *post = actors->messenger;
    broadcast(
        actors, scope,
        &(message){post->says.Upgrade, post->names.items[is.name], moment, .amount = is.count});
}

/* What has been gained in this snapshot, everybody hears of later. */
void tell_upgrades_to_newcomer(stage *actors, actor_scope *scope) {
    const mark_run upgrades = earlier_marks(actors->messenger, NO_UNIT, scope->owner);
    for (uint32_t i = 0; i < upgrades.count; i++) {
        tell_upgrade(actors, scope, upgrades.items[i], actors->messenger->says.Add);
    }
}

void end_behaviors(stage *actors, const followed_unit *unit) {
    const mark_run held = earlier_marks(actors->messenger, unit->id, 0);
    for (uint32_t i = 0; i < held.count; i++) {
        tell_behavior(actors, unit->scope, held.items[i],
                      (snapshot_mark){unit->id, held.items[i].name});
    }
}

static void tell_change(stage *actors, snapshot_mark was, snapshot_mark is) {
    const messenger *post = actors->messenger;
    if (was.count == is.count && was.is_disabled == is.is_disabled) {
        return;
    }
    const followed_unit *holder = followed(post, is.unit);
    if (holder) {
        tell_behavior(actors, holder->scope, was, is);
    }
    for (uint32_t i = 0; !is.unit && i < post->units.count; i++) {
        actor_scope *scope = post->units.items[i].scope;
        if (scope->owner == is.player) {
            tell_upgrade(actors, scope, is,
                         is.count > was.count ? post->says.Add : post->says.Remove);
        }
    }
}

static snapshot_mark without(snapshot_mark mark) {
    return (snapshot_mark){mark.unit, mark.name, .player = mark.player};
}

void tell_marks(stage *actors) {
    messenger *post = actors->messenger;
    const snapshot *latest = &actors->history->later;
    const snapshot_mark *before = post->marks.items, *after = latest->marks;
    for (uint32_t old = 0, now = 0; old < post->marks.count || now < latest->mark_count;) {
        const int order = old == post->marks.count    ? 1
                          : now == latest->mark_count ? -1
                                                      : compare_marks(&before[old], &after[now]);
        tell_change(actors, order <= 0 ? before[old] : without(after[now]),
                    order >= 0 ? after[now] : without(before[old]));
        old += order <= 0;
        now += order >= 0;
    }
    post->marks.count = 0;
    if (latest->mark_count &&
        stage_check(actors, ARRAY_RESERVE(&actors->memory, &post->marks, latest->mark_count))) {
        post->marks.count = latest->mark_count;
        memcpy(post->marks.items, after, latest->mark_count * sizeof *after);
    }
}
