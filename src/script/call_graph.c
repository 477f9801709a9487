#include "script/call_graph.h"

#include <stdlib.h>
#include <string.h>

#include "script/compilation.h"

static called_function describe(const call_graph *graph, const compilation *unit,
                                const symbol *function, arena *memory) {
    called_function about = {.name = arena_text(memory, table_text(&unit->names, function->name))};
    if (function->kind == SYMBOL_NATIVE) {
        about.support = function->native ? function->native->support : NATIVE_MISSING;
    } else {
        const source_spot spot = function->definition ? function->definition->spot : function->spot;
        about.file = graph->files[spot.file];
    }
    return about;
}

bool call_graph_build(call_graph *graph, const compilation *unit, arena *memory) {
    const uint32_t functions = unit->functions.count;
    *graph = (call_graph){.file_count = unit->files.count,
                          .target_count = functions + unit->natives.count,
                          .edge_count = unit->mentions.count};
    graph->files = ARENA_NEW(memory, const char *, graph->file_count);
    graph->targets = ARENA_NEW(memory, call_target, graph->target_count);
    graph->edges = ARENA_NEW(memory, call_edge, graph->edge_count);
    if (!graph->files || !graph->targets || !graph->edges) {
        return false;
    }
    for (uint32_t i = 0; i < graph->file_count; i++) {
        graph->files[i] = arena_text(memory, unit->files.items[i].name);
    }
    for (uint32_t i = 0; i < graph->target_count; i++) {
        const symbol *function =
            i < functions ? unit->functions.items[i] : unit->natives.items[i - functions];
        graph->targets[i].about = describe(graph, unit, function, memory);
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const function_mention *mention = &unit->mentions.items[i];
        const uint32_t before = mention->callee->kind == SYMBOL_NATIVE ? functions : 0;
        graph->edges[i] = (call_edge){mention->spot.file,
                                      before + (uint32_t)mention->callee->number, mention->is_call};
        if (mention->caller) {
            call_target *caller = &graph->targets[mention->caller->number];
            if (!caller->edge_count++) {
                caller->first_edge = i;
            }
        }
    }
    return !memory->failed;
}

typedef struct call_search {
    bool *reached;
    uint32_t *queue;
    uint32_t count;
} call_search;

static void reach(call_search *search, uint32_t target) {
    if (!search->reached[target]) {
        search->reached[target] = true;
        search->queue[search->count++] = target;
    }
}

static int compare_names(const void *a, const void *b) {
    const called_function *left = a, *right = b;
    const int order = strcmp(left->name, right->name);
    return order ? order : strcmp(left->file ? left->file : "", right->file ? right->file : "");
}

static void list_reached(const call_graph *graph, const call_search *search, const uint32_t *sites,
                         called_function *list, void (*each)(void *, const called_function *),
                         void *context) {
    uint32_t listed = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        called_function about = graph->targets[search->queue[i]].about;
        about.call_sites = sites[search->queue[i]];
        if (about.call_sites || !about.file) {
            list[listed++] = about;
        }
    }
    qsort(list, listed, sizeof *list, compare_names);
    for (uint32_t i = 0; i < listed; i++) {
        each(context, &list[i]);
    }
}

bool call_graph_list(const call_graph *graph, bool (*counts)(void *, const char *file),
                     void (*each)(void *, const called_function *), void *context) {
    arena scratch = {0};
    bool *counted = ARENA_NEW(&scratch, bool, graph->file_count);
    uint32_t *sites = ARENA_NEW(&scratch, uint32_t, graph->target_count);
    called_function *list = ARENA_NEW(&scratch, called_function, graph->target_count);
    call_search search = {.reached = ARENA_NEW(&scratch, bool, graph->target_count)};
    search.queue = ARENA_NEW(&scratch, uint32_t, graph->target_count);
    const bool ready = counted && sites && list && search.reached && search.queue;
    if (ready) {
        for (uint32_t i = 0; i < graph->file_count; i++) {
            counted[i] = counts(context, graph->files[i]);
        }
        for (uint32_t i = 0; i < graph->edge_count; i++) {
            const call_edge *edge = &graph->edges[i];
            if (counted[edge->file]) {
                sites[edge->callee] += edge->is_call;
                reach(&search, edge->callee);
            }
        }
        for (uint32_t next = 0; next < search.count; next++) {
            const call_target *caller = &graph->targets[search.queue[next]];
            for (uint32_t i = 0; i < caller->edge_count; i++) {
                reach(&search, graph->edges[caller->first_edge + i].callee);
            }
        }
        list_reached(graph, &search, sites, list, each, context);
    }
    arena_free(&scratch);
    return ready;
}
