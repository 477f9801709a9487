#include <math.h>

#include "base/limits.h"
#include "sc2/actor/cast/cast.h"

void timer_start(stage *actors, actor *self, word name, float ms) {
    cast_member *owner = member_of(self);
    uint32_t running = 0;
    for (const note *at = owner->notes; at; at = at->next) {
        running += at->kind == NOTE_TIMER;
    }
    if (running >= LIMIT_ACTOR_TIMERS) {
        report_runaway(actors, "timers in one actor", LIMIT_ACTOR_TIMERS);
        return;
    }
    note *timer = note_add(actors, &owner->notes, NOTE_TIMER, name);
    if (timer) {
        /* Never now, or one that sets itself again would hold up the frame. */
        timer->due = actors->now + fmaxf(ms, 0.001F);
        owner->next_due = fmin(owner->next_due, timer->due);
    }
}

void timers_stop(stage *actors, actor *self, word name) {
    for (note **at = &member_of(self)->notes; *at;) {
        if ((*at)->kind == NOTE_TIMER && (!name || (*at)->name == name)) {
            note_remove(actors, at, *at);
        } else {
            at = &(*at)->next;
        }
    }
}

/* Of two that are due together, the one that was set first. */
static note *soonest_timer(note *first) {
    note *soonest = NULL;
    for (note *at = first; at; at = at->next) {
        if (at->kind == NOTE_TIMER && (!soonest || at->due <= soonest->due)) {
            soonest = at;
        }
    }
    return soonest;
}

void timers_expire(stage *actors, actor *self) {
    cast_member *owner = member_of(self);
    note *timer;
    while ((timer = soonest_timer(owner->notes)) && timer->due <= actors->now) {
        const message news = {WORD_TIMER_EXPIRED, .subject = timer->name};
        note_remove(actors, &owner->notes, timer);
        actor_tell(actors, self, &news);
    }
    owner->next_due = timer ? timer->due : INFINITY;
}
