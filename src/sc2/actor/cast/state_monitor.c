/* CActorStateMonitor: is in the first of its states whose terms hold, and tells of each change. */
#include "sc2/actor/cast/cast.h"

typedef struct watched_state {
    word name;
    term_list terms;
} watched_state;

typedef struct monitor_settings {
    ARRAY(watched_state) states;
    float think_interval; /* in seconds */
} monitor_settings;

typedef struct monitor {
    word present, previous;
    double next_thought;
} monitor;

static const catalog_field monitor_fields[] = {
    CATALOG_FIELD(monitor_settings, "StateThinkInterval", think_interval, CATALOG_FLOAT),
};

static bool load_monitor(stage *actors, blueprint *plan, const catalog_node *root) {
    monitor_settings *settings = plan->settings;
    const catalog_list states = catalog_array(root, "StateArray");
    for (uint32_t i = 0; i < states.count; i++) {
        const char *name = catalog_member_text(&states.items[i], "Name");
        const char *terms = catalog_member_text(&states.items[i], "Terms");
        const watched_state state = {word_of(actors, span_of(name ? name : "")),
                                     terms_compile(actors, span_of(terms ? terms : ""))};
        stage_check(actors, ARRAY_PUSH(&actors->memory, &settings->states, state));
    }
    const catalog_decoder decoder = stage_decoder(actors);
    return catalog_decode_node(&decoder, root, CATALOG_TABLE(monitor_fields), settings);
}

static void update_monitor(stage *actors, actor *self, UNUSED float elapsed_ms) {
    const monitor_settings *settings = self->plan->settings;
    monitor *watch = self->state;
    if (actors->now < watch->next_thought) {
        return;
    }
    watch->next_thought = actors->now + 1000.0 * settings->think_interval;
    word found = 0;
    for (uint32_t i = 0; i < settings->states.count && !found; i++) {
        const watched_state *state = &settings->states.items[i];
        found = terms_test(actors, state->terms, self->scope, self, &self->cause) ? 0 : state->name;
    }
    if (found != watch->present) {
        watch->previous = watch->present;
        watch->present = found;
        actor_tell(actors, self, &(message){WORD_STATE_CHANGE, .subject = found});
    }
}

static const actor_class monitor_class = {"CActorStateMonitor", sizeof(monitor_settings),
                                          sizeof(monitor), .load = load_monitor,
                                          .update = update_monitor};

static const monitor *monitor_of(const actor *self) {
    return self && self->plan->kind == &monitor_class ? self->state : NULL;
}

static bool is_in_state(UNUSED stage *actors, UNUSED const actor_scope *scope, const actor *self,
                        arguments given, UNUSED const message *cause) {
    return monitor_of(self) && monitor_of(self)->present == word_argument(given, 0);
}

static bool has_left_state(UNUSED stage *actors, UNUSED const actor_scope *scope, const actor *self,
                           arguments given, UNUSED const message *cause) {
    return monitor_of(self) && monitor_of(self)->previous == word_argument(given, 0);
}

const actor_vocabulary state_monitor_vocabulary = {
    (const actor_class *const[]){&monitor_class, NULL},
    .terms =
        (const term_kind[]){{"StateValid", is_in_state}, {"StateChanged", has_left_state}, {NULL}},
    .messages = (const char *const[]){"StateChange", NULL},
};
