#include "sc2/catalog/actor_events.h"

#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/layered.h"

typedef struct event_search {
    catalog_reader *in;
    const char *trigger, *send;
    ARRAY(const catalog_record *) visited;
    actor_event_list found;
} event_search;

static const char *text_or_empty(const catalog_node *node, const char *name) {
    const char *text = catalog_member_text(node, name);
    return text ? text : "";
}

static uint32_t last_rank(const catalog_node *node) {
    return node->steps.count > 0 ? node->steps.items[node->steps.count - 1].rank : 0;
}

static bool equal_but_for_blanks(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " \t");
        b += strspn(b, " \t");
        if (!*a || *a != *b) {
            return *a == *b;
        }
    }
}

static actor_event read_event(const catalog_node *node, const char *terms) {
    return (actor_event){terms, text_or_empty(node, "Send"), text_or_empty(node, "Target"),
                         catalog_place(node), node};
}

/* A <Remove>: a part that it leaves out matches anything. */
typedef struct removal {
    actor_event pattern;
    uint32_t rank;
} removal;

typedef ARRAY(removal) removal_list;

static removal_list read_removals(catalog_reader *in, const catalog_node *actor) {
    removal_list removals = {0};
    const catalog_list nodes = catalog_array(actor, "Remove");
    if (nodes.count > LIMIT_ACTOR_REMOVALS) {
        scope_fail(actor->scope, THAW_ERROR_LIMIT, catalog_place(actor),
                   "the actor removes more than %d events", LIMIT_ACTOR_REMOVALS);
    }
    for (uint32_t i = 0; i < nodes.count && !in->failed; i++) {
        const catalog_node *node = &nodes.items[i];
        const removal found = {read_event(node, text_or_empty(node, "Terms")), last_rank(node)};
        if (*found.pattern.terms || *found.pattern.send || *found.pattern.target) {
            (void)ARRAY_PUSH(&in->memory, &removals, found);
        }
    }
    return removals;
}

static bool part_matches(const char *pattern, const char *part) {
    return !*pattern || equal_but_for_blanks(pattern, part);
}

static bool is_removed(const removal_list *removals, const actor_event *event, uint32_t rank) {
    for (uint32_t i = 0; i < removals->count; i++) {
        const actor_event *pattern = &removals->items[i].pattern;
        if (removals->items[i].rank > rank && part_matches(pattern->terms, event->terms) &&
            part_matches(pattern->send, event->send) &&
            part_matches(pattern->target, event->target)) {
            return true;
        }
    }
    return false;
}

/* Drops found events, from `first` on, that came from an entry below a <Remove> that fits them. */
static void apply_removals(actor_event_list *found, const removal_list *removals, uint32_t first,
                           uint32_t rank) {
    uint32_t kept = first;
    for (uint32_t i = first; i < found->count; i++) {
        if (!is_removed(removals, &found->items[i], rank)) {
            found->items[kept++] = found->items[i];
        }
    }
    found->count = kept;
}

/* False for a macro that the actor has already, or past the limit. */
static bool enter(event_search *search, const catalog_record *actor) {
    for (uint32_t i = 0; i < search->visited.count; i++) {
        if (search->visited.items[i] == actor) {
            return false;
        }
    }
    if (search->visited.count > LIMIT_ACTOR_MACROS && !search->in->failed) {
        search->in->failed = true;
        error_set(search->in->error, THAW_ERROR_LIMIT, IN_FILE(actor->entries.items[0]->file),
                  "the actor %s has more than %d macros", search->visited.items[0]->id,
                  LIMIT_ACTOR_MACROS);
    }
    return !search->in->failed && ARRAY_PUSH(&search->in->memory, &search->visited, actor);
}

static void add_written_events(event_search *search, const catalog_node *root,
                               const removal_list *removals) {
    const catalog_list events = catalog_array(root, "On");
    for (uint32_t i = 0; i < events.count; i++) {
        const catalog_node *on = &events.items[i];
        if (search->send &&
            !span_equal_nocase(span_trim(span_of(text_or_empty(on, "Send"))), search->send)) {
            continue;
        }
        const char *terms = text_or_empty(on, "Terms");
        terms += strspn(terms, " \t");
        if (!*terms || (search->trigger && !text_starts_nocase(terms, search->trigger))) {
            continue;
        }
        actor_event event = read_event(on, terms);
        event.position = i;
        if (!is_removed(removals, &event, last_rank(on))) {
            (void)ARRAY_PUSH(&search->in->memory, &search->found, event);
        }
    }
}

static void add_events_of(event_search *search, const catalog_record *actor) {
    if (!actor || !enter(search, actor)) {
        return;
    }
    const catalog_node *root = catalog_read(search->in, actor);
    const removal_list removals = read_removals(search->in, root);
    const catalog_list macros = catalog_array(root, "Macros");
    for (uint32_t i = 0; i < macros.count; i++) {
        const uint32_t first = search->found.count;
        add_events_of(search, catalog_find(actor->owner, catalog_text(&macros.items[i])));
        apply_removals(&search->found, &removals, first, last_rank(&macros.items[i]));
    }
    add_written_events(search, root, &removals);
}

actor_event_list actor_events_read(catalog_reader *in, const catalog_record *actor,
                                   const char *trigger) {
    event_search search = {.in = in, .trigger = trigger};
    add_events_of(&search, actor);
    return search.found;
}

actor_event_list actor_events_sending(catalog_reader *in, const catalog_record *actor,
                                      const char *send) {
    event_search search = {.in = in, .send = send};
    add_events_of(&search, actor);
    return search.found;
}

actor_event_list actor_events_without_macros(catalog_reader *in, const catalog_node *actor) {
    event_search search = {.in = in};
    const removal_list removals = read_removals(in, actor);
    add_written_events(&search, actor, &removals);
    return search.found;
}
