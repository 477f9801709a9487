/* What a script calls, and how much of that is supported. */
#include <string.h>

#include "base/build_info.h"
#include "base/json.h"
#include "sc2/catalog/data.h"
#include "sc2/scripting/loaded_script.h"

enum {
    FROM_LIBRARY = NATIVE_MISSING + 1,
    SUPPORT_KINDS
};

static const char *const support_names[SUPPORT_KINDS] = {"implemented", "recorded", "missing",
                                                         "library"};

typedef struct call_census {
    const loaded_script *script;
    json_t *functions;
    int counts[SUPPORT_KINDS];
} call_census;

static bool lies_in(const char *file, const char *folder) {
    return !strncmp(file, folder, strlen(folder)) && file[strlen(folder)] == '/';
}

static bool is_own_file(void *context, const char *file) {
    const loaded_script *script = ((const call_census *)context)->script;
    if (!strcmp(file, script->source_name)) {
        return true;
    }
    if (!script->data) {
        return false;
    }
    for (size_t i = data_layer_count(script->data); i--;) {
        const data_layer *layer = data_layer_at(script->data, i);
        if (lies_in(file, archive_name(layer->source))) {
            return layer->origin == LAYER_MAP;
        }
    }
    return !script->is_map && !lies_in(file, builtin_folder());
}

static void count_function(void *context, const called_function *function) {
    call_census *census = context;
    if (function->file && is_own_file(census, function->file)) {
        return;
    }
    const int support = function->file ? FROM_LIBRARY : (int)function->support;
    json_t *row = json_pack("{s:o, s:s, s:I}", "name", json_text(function->name), "support",
                            support_names[support], "calls", (json_int_t)function->call_sites);
    if (function->file) {
        row = json_put(row, "file", json_text(function->file));
    }
    census->functions = json_add(census->functions, row);
    census->counts[support]++;
}

static char *list_calls(const loaded_script *script, thaw_error *error) {
    call_census census = {script, json_array()};
    if (script->program &&
        !script_list_calls(script->program, is_own_file, count_function, &census, error)) {
        json_decref(census.functions);
        return NULL;
    }
    json_t *answer = json_pack("{s:o}", "file", json_text(script->desc.path));
    for (int support = 0; support < SUPPORT_KINDS; support++) {
        answer = json_put(answer, support_names[support], json_integer(census.counts[support]));
    }
    return json_take_text(json_put(answer, "functions", census.functions), error);
}

char *thaw_script_natives_json(const thaw_script_desc *desc, thaw_error *error) {
    loaded_script script;
    char *text = script_load(desc, &script, error) ? list_calls(&script, error) : NULL;
    script_unload(&script);
    return text;
}
