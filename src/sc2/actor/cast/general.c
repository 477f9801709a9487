/* The sends and terms that suit an actor of any class. */
#include "sc2/actor/cast/cast.h"

static float random_fraction(stage *actors) {
    enum {
        STEPS = 1 << 24
    };
    return (float)random_below(&actors->random, STEPS) / STEPS;
}

static void create(stage *actors, actor *target, arguments given, const message *cause) {
    const word id = word_argument(given, 0);
    const blueprint *plan = blueprint_of(actors, id);
    if (!plan) {
        stage_trace(actors, NULL, "  there is no actor %s in the catalog", word_text(actors, id));
    }
    actor_create(actors,
                 &(actor_desc){plan, target->scope, target, word_argument(given, 1), cause});
}

static void destroy(stage *actors, actor *target, UNUSED arguments given,
                    UNUSED const message *cause) {
    actor_destroy(actors, target);
}

static void send_signal(stage *actors, actor *target, arguments given,
                        UNUSED const message *cause) {
    const actor *sender = actors->cast->speaker ? actors->cast->speaker : target;
    actor_tell(
        actors, target,
        &(message){WORD_SIGNAL, sender->plan->id, word_argument(given, 0), .sender = sender->id});
}

/* "2,0.5" is two seconds and up to half a second more. */
static void set_timer(stage *actors, actor *target, arguments given, UNUSED const message *cause) {
    float seconds = number_argument(given, 0, 0);
    if (given.count && given.items[0].number_count > 1) {
        seconds += given.items[0].numbers[1] * random_fraction(actors);
    }
    timer_start(actors, target, word_argument(given, 1), 1000 * seconds);
}

static void kill_timer(stage *actors, actor *target, arguments given, UNUSED const message *cause) {
    timers_stop(actors, target, word_argument(given, 0));
}

static float status_of(const actor *self, word name) {
    const note *kept = self ? note_find(member_of(self)->notes, NOTE_STATUS, name) : NULL;
    return kept ? kept->status : 0;
}

static void change_status(stage *actors, actor *target, word name, float value) {
    const bool was_on = status_of(target, name) != 0;
    note *kept = note_find_or_add(actors, &member_of(target)->notes, NOTE_STATUS, name);
    if (kept) {
        kept->status = value;
    }
    if (was_on != (value != 0)) {
        actor_tell(actors, target,
                   &(message){was_on ? WORD_STATUS_OFF : WORD_STATUS_ON, .moment = name});
    }
}

static void set_status(stage *actors, actor *target, arguments given, UNUSED const message *cause) {
    change_status(actors, target, word_argument(given, 0), number_argument(given, 1, 0));
}

static void raise_status(stage *actors, actor *target, arguments given,
                         UNUSED const message *cause) {
    const word name = word_argument(given, 0);
    change_status(actors, target, name, status_of(target, name) + 1);
}

static void lower_status(stage *actors, actor *target, arguments given,
                         UNUSED const message *cause) {
    const word name = word_argument(given, 0);
    const float status = status_of(target, name);
    change_status(actors, target, name, status > 1 ? status - 1 : 0);
}

static void change_alias(stage *actors, actor *target, word name, bool has_alias) {
    note *kept = note_find_or_add(actors, &member_of(target)->notes, NOTE_ALIAS, name);
    if (kept) {
        kept->has_alias = has_alias;
    }
}

static void add_alias(stage *actors, actor *target, arguments given, UNUSED const message *cause) {
    change_alias(actors, target, word_argument(given, 0), true);
}

static void remove_alias(stage *actors, actor *target, arguments given,
                         UNUSED const message *cause) {
    change_alias(actors, target, word_argument(given, 0), false);
}

static void set_reference(stage *actors, actor *target, arguments given,
                          UNUSED const message *cause) {
    reference_set(actors, target, word_argument(given, 0),
                  actor_find(actors, target, word_argument(given, 1)));
}

/* The second name is looked up as the sender of the message would. */
static void set_reference_from_message(stage *actors, actor *target, arguments given,
                                       const message *cause) {
    reference_set(actors, target, word_argument(given, 0),
                  actor_find(actors, actor_by_id(actors, cause->sender), word_argument(given, 1)));
}

/* The second name is looked up in the scope that the third gives. */
static void set_reference_from_request(stage *actors, actor *target, arguments given,
                                       const message *cause) {
    const message *about = cause->caster || cause->other ? cause : &target->cause;
    const word where = word_argument(given, 2);
    const actor_scope *scope = target->scope;
    if (where == WORD_TARGET || where == WORD_CASTER) {
        scope = scope_of_unit(actors, where == WORD_TARGET ? about->other : about->caster);
    }
    const actor *from = scope == target->scope ? target : scope ? scope->first : NULL;
    reference_set(actors, target, word_argument(given, 0),
                  actor_find(actors, from, word_argument(given, 1)));
}

static void clear_reference(stage *actors, actor *target, arguments given,
                            UNUSED const message *cause) {
    reference_set(actors, target, word_argument(given, 0), NULL);
}

static bool compare(float left, word relation, float right) {
    switch (relation) {
    case WORD_UNEQUAL:
        return left != right;
    case WORD_LESS:
        return left < right;
    case WORD_AT_MOST:
        return left <= right;
    case WORD_GREATER:
        return left > right;
    case WORD_AT_LEAST:
        return left >= right;
    default:
        return left == right;
    }
}

static bool is_status(UNUSED stage *actors, UNUSED const actor_scope *scope, const actor *self,
                      arguments given, UNUSED const message *cause) {
    return compare(status_of(self, word_argument(given, 0)), word_argument(given, 2),
                   number_argument(given, 1, 0));
}

static bool has_status(UNUSED stage *actors, UNUSED const actor_scope *scope, const actor *self,
                       arguments given, UNUSED const message *cause) {
    return status_of(self, word_argument(given, 0)) != 0;
}

static bool timer_is_named(UNUSED stage *actors, UNUSED const actor_scope *scope,
                           UNUSED const actor *self, arguments given, const message *cause) {
    return cause->subject == word_argument(given, 0);
}

static bool passes_chance(stage *actors, UNUSED const actor_scope *scope, UNUSED const actor *self,
                          arguments given, UNUSED const message *cause) {
    return 100 * random_fraction(actors) < number_argument(given, 0, 100);
}

static bool scope_contains(UNUSED stage *actors, const actor_scope *scope, UNUSED const actor *self,
                           arguments given, UNUSED const message *cause) {
    return scope_find(scope, word_argument(given, 0));
}

static bool is_under_cap(stage *actors, const actor_scope *scope, UNUSED const actor *self,
                         arguments given, UNUSED const message *cause) {
    float count = 0;
    for (const actor *at = scope->first; at; at = at->next) {
        count += at->plan->id == actors->cast->speaking_for ? 1 : 0;
    }
    return count < number_argument(given, 0, 1);
}

static bool is_at(UNUSED stage *actors, const actor_scope *scope, UNUSED const actor *self,
                  arguments given, const message *cause) {
    const bool is_caster = scope->unit && scope->unit == cause->caster;
    switch (word_argument(given, 0)) {
    case WORD_CASTER:
        return is_caster;
    case WORD_SOURCE:
        return cause->missile ? scope->missile == cause->missile : is_caster;
    case WORD_TARGET:
        return cause->other ? scope->unit == cause->other : !scope->unit && !scope->missile;
    default:
        return !scope->unit && !scope->missile;
    }
}

static bool game_time_is(stage *actors, UNUSED const actor_scope *scope, UNUSED const actor *self,
                         arguments given, UNUSED const message *cause) {
    const uint32_t tick = actors->history ? actors->history->later.tick : 0;
    return compare((float)tick / TICKS_PER_SECOND, word_argument(given, 0),
                   number_argument(given, 1, 0));
}

/* Every graphics option is at High, or else every one at Low. */
static bool option_is(stage *actors, UNUSED const actor_scope *scope, UNUSED const actor *self,
                      arguments given, UNUSED const message *cause) {
    return word_argument(given, 1) == (stage_is_low_quality(actors) ? WORD_LOW : WORD_HIGH);
}

/* A stage shows only a game in play. */
static bool is_outside_play(UNUSED stage *actors, UNUSED const actor_scope *scope,
                            UNUSED const actor *self, UNUSED arguments given,
                            UNUSED const message *cause) {
    return false;
}

static const actor_class simple_class = {"CActorSimple"};

const actor_vocabulary general_vocabulary = {
    (const actor_class *const[]){&simple_class, NULL},
    (const instruction_kind[]){
        {"Create", create},
        {"Destroy", destroy},
        {"DestroyImmediate", destroy},
        {"Signal", send_signal},
        {"TimerSet", set_timer},
        {"TimerKill", kill_timer},
        {"StatusSet", set_status},
        {"StatusIncrement", raise_status},
        {"StatusDecrement", lower_status},
        {"AliasAdd", add_alias},
        {"AliasRemove", remove_alias},
        {"RefSet", set_reference},
        {"RefSetFromMsg", set_reference_from_message},
        {"RefSetFromRequest", set_reference_from_request},
        {"RefClear", clear_reference},
        {NULL},
    },
    (const term_kind[]){
        {"IsStatus", is_status},
        {"HasStatus", has_status},
        {"TimerName", timer_is_named},
        {"PassChance", passes_chance},
        {"ScopeContains", scope_contains},
        {"Cap", is_under_cap},
        {"At", is_at},
        {"GameTime", game_time_is},
        {"Option", option_is},
        {"IsInEditor", is_outside_play},
        {"IsDuringReplay", is_outside_play},
        {NULL},
    },
    (const char *const[]){"ActorCreation", "ActorDestruction", "ActorOrphan",
                          "SupporterDestruction", "TimerExpired", "Signal", "StatusOn", "StatusOff",
                          NULL},
};
