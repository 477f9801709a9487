/* Messages, and the events that they set off. Each is handled to its end before the next. */
#include "base/findings.h"
#include "base/limits.h"
#include "sc2/actor/cast/cast.h"

void report_runaway(stage *actors, const char *what, int limit) {
    cast *all = actors->cast;
    event *rule = all->running;
    stage_trace(actors, NULL, "cut off: more than %d %s", limit, what);
    bool *is_reported = rule ? &rule->is_reported : &all->is_reported;
    if (*is_reported) {
        return;
    }
    *is_reported = true;
    if (rule) {
        report(actors->desc.findings, THAW_SEVERITY_WARNING, "runaway-actor",
               AT_LINE(rule->file, rule->line),
               "the actor %s is cut off at \"%s\": its events make more than %d %s",
               word_text(actors, all->speaking_for), word_text(actors, rule->send->text), limit,
               what);
    } else {
        report(actors->desc.findings, THAW_SEVERITY_WARNING, "runaway-actor", NOWHERE,
               "actors are cut off at %d %s", limit, what);
    }
}

/* Drops the rest of the exchange. The event never fires again, or each unit would run the loop
 * anew.
 */
static void cut_off(stage *actors, const char *what, int limit) {
    cast *all = actors->cast;
    report_runaway(actors, what, limit);
    all->is_cut_off = true;
    if (all->running) {
        all->running->is_silenced = true;
    }
}

bool exchange_enter(stage *actors) {
    cast *all = actors->cast;
    if (!all->depth) {
        all->sends = 0;
        all->is_cut_off = false;
    } else if (all->depth >= LIMIT_ACTOR_DEPTH && !all->is_cut_off) {
        cut_off(actors, "messages in answer to one another", LIMIT_ACTOR_DEPTH);
    }
    if (all->is_cut_off || actors->failed) {
        return false;
    }
    all->depth++;
    return true;
}

static void obey(stage *actors, actor *target, const order *send, const message *cause) {
    cast *all = actors->cast;
    if (all->is_cut_off || target->is_destroyed || actors->failed) {
        return;
    }
    if (++all->sends > LIMIT_ACTOR_SENDS) {
        cut_off(actors, "sends for one message", LIMIT_ACTOR_SENDS);
    } else if (send->kind) {
        actor_wake(actors, target);
        send->kind->obey(actors, target, send->given, cause);
    } else if (send->name) {
        meet_gap(actors, send->name);
    }
}

static void send_to_target(stage *actors, actor *self, const event *rule, const message *news) {
    const order *send = rule->send;
    if (send->name == WORD_CREATE && !send->given.count) {
        obey(actors, self, &(order){send->kind, .given = {&(argument){rule->target}, 1}}, news);
        return;
    }
    actor *referent = reference_get(actors, self, rule->target);
    if (referent) {
        obey(actors, referent, send, news);
        return;
    }
    const actor_id newest = actors->cast->newest;
    bool is_found = false;
    for (actor *at = self->scope->first; at && at->id <= newest; at = at->next) {
        if (actor_answers_to(at, rule->target)) {
            is_found = true;
            obey(actors, at, send, news);
        }
    }
    if (!is_found && actors->desc.trace) {
        stage_trace(actors, NULL, "  there is no %s", word_text(actors, rule->target));
    }
}

/* An effect is heard by its caster and its target too, but only where an At asks for that. */
static bool is_elsewhere(const event *rule, const actor_scope *scope) {
    return rule->name == WORD_EFFECT && !rule->says_where && (scope->unit || scope->missile);
}

/* `self` is NULL for an opening, which is tested on the scope's main actor. */
static void run_event(stage *actors, event *rule, word record, actor_scope *scope, actor *self,
                      const message *news) {
    cast *all = actors->cast;
    event *const outer = all->running;
    const word outer_record = all->speaking_for;
    const actor *const outer_speaker = all->speaker;
    const message *const outer_cause = all->cause;
    all->running = rule;
    all->speaking_for = record;
    all->speaker = self;
    all->cause = news;

    const term *obstacle = terms_test(actors, rule->terms, scope, self ? self : scope->main, news);
    if (actors->desc.trace) {
        trace_event(actors, self, record, rule, obstacle);
    }
    if (obstacle) {
        /* Nothing is sent. */
    } else if (!self) {
        actor_create(actors, &(actor_desc){blueprint_of(actors, record), scope,
                                           actor_by_id(actors, news->sender), .cause = news});
    } else if (rule->target) {
        send_to_target(actors, self, rule, news);
    } else {
        obey(actors, self, rule->send, news);
    }

    all->running = outer;
    all->speaking_for = outer_record;
    all->speaker = outer_speaker;
    all->cause = outer_cause;
}

static uint32_t first_awaiting(const event_table *table, word name) {
    uint32_t low = 0;
    for (uint32_t high = table->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (table->events[middle].name < name) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void run_events(stage *actors, actor *self, const message *news, bool source_is_needed) {
    const event_table *table = self->plan->reactions;
    if (!(table->names & name_bit(news->name))) {
        return;
    }
    for (uint32_t i = first_awaiting(table, news->name);
         i < table->count && table->events[i].name == news->name && !self->is_destroyed &&
         !actors->cast->is_cut_off;
         i++) {
        event *rule = &table->events[i];
        if (event_awaits(rule, news) && !rule->is_silenced && (rule->source || !source_is_needed) &&
            !(table->is_main && is_elsewhere(rule, self->scope))) {
            run_event(actors, rule, self->plan->id, self->scope, self, news);
        }
    }
}

static void run_opening_list(stage *actors, opening *first, bool of_mains, actor_scope *scope,
                             const message *news) {
    word created = 0; /* a record's openings are neighbours, and one of them is enough */
    for (opening *at = first; at && !actors->cast->is_cut_off; at = at->next) {
        event *rule = &at->trigger;
        if (event_awaits(rule, news) && at->is_main == of_mains && at->record != created &&
            !rule->is_silenced && !is_elsewhere(rule, scope)) {
            const actor_id newest = actors->cast->newest;
            run_event(actors, rule, at->record, scope, NULL, news);
            created = actors->cast->newest == newest ? 0 : at->record;
        }
    }
}

/* Main actors come first, so that the others find their host. */
static void run_openings(stage *actors, actor_scope *scope, const message *news) {
    opening *const named = meaning_of(actors, news->source)->by_source;
    opening *const general = meaning_of(actors, news->name)->by_any_source;
    for (int of_mains = 1; of_mains >= 0 && (named || general); of_mains--) {
        run_opening_list(actors, named, of_mains, scope, news);
        run_opening_list(actors, general, of_mains, scope, news);
    }
}

static void let_class_hear(stage *actors, actor *self, const message *news) {
    if (self->plan->kind->hear && !self->is_destroyed && !actors->failed) {
        self->plan->kind->hear(actors, self, news);
    }
}

void broadcast(stage *actors, actor_scope *scope, const message *news) {
    if (!scope || !exchange_enter(actors)) {
        return;
    }
    if (actors->desc.trace) {
        trace_message(actors, scope, NULL, news);
    }
    run_openings(actors, scope, news);
    const actor_id newest = actors->cast->newest;
    for (actor *at = scope->first; at && at->id <= newest; at = at->next) {
        run_events(actors, at, news, false);
    }
    for (actor *at = scope->first; at && at->id <= newest; at = at->next) {
        let_class_hear(actors, at, news);
    }
    exchange_leave(actors);
}

static void deliver(stage *actors, actor *target, const message *news, bool is_overheard) {
    if (!target || target->is_destroyed || !exchange_enter(actors)) {
        return;
    }
    message told = *news;
    told.source = told.source ? told.source : target->plan->id;
    told.sender = told.sender ? told.sender : target->id;
    if (actors->desc.trace && !is_overheard) { /* "created" and "destroyed" say as much */
        trace_message(actors, target->scope, target, &told);
    }
    run_openings(actors, target->scope, &told);
    run_events(actors, target, &told, false);
    let_class_hear(actors, target, &told);
    const actor_id newest = actors->cast->newest;
    for (actor *at = target->scope->first; is_overheard && at && at->id <= newest; at = at->next) {
        if (at != target) {
            run_events(actors, at, &told, true);
        }
    }
    exchange_leave(actors);
}

void actor_tell(stage *actors, actor *target, const message *news) {
    deliver(actors, target, news, false);
}

void actor_announce(stage *actors, actor *about, word name) {
    deliver(actors, about, &(message){name}, true);
}

void actor_instruct(stage *actors, actor *target, const char *send, const message *cause) {
    if (target && exchange_enter(actors)) {
        obey(actors, target, order_compile(actors, span_of(send)), cause ? cause : &(message){0});
        exchange_leave(actors);
    }
}
