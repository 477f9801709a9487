/* Who calls whom, as the checker saw it. A program keeps this for script_list_calls. */
#ifndef SCRIPT_CALL_GRAPH_H
#define SCRIPT_CALL_GRAPH_H

#include "base/array.h"
#include "script/program.h"

/* A function's name, as a value or in a string given to a native, leads to it without a call. */
typedef struct call_edge {
    uint32_t file;
    uint32_t callee; /* a function's place, or after all of those a native's */
    bool is_call;
} call_edge;

typedef struct call_target {
    called_function about;
    uint32_t first_edge, edge_count; /* those in its body */
} call_target;

typedef struct call_graph {
    const char **files;
    call_target *targets;
    call_edge *edges;
    uint32_t file_count, target_count, edge_count;
} call_graph;

struct compilation;

/* Copies all that it needs into `memory`. False when that runs out. */
bool call_graph_build(call_graph *graph, const struct compilation *unit, arena *memory);
bool call_graph_list(const call_graph *graph, bool (*counts)(void *, const char *file),
                     void (*each)(void *, const called_function *), void *context);

#endif
