/* Compiling Galaxy with the game's natives, and finding what it includes. */
#include "sc2/catalog/data.h"
#include "sc2/natives/family.h"
#include "script/library/library.h"

typedef struct include_search {
    const thaw_data *data;
    const char *folder;
    archive *opened; /* the folder, once something is included */
} include_search;

/* NULL if no layer has it. A member's name never leads out of its archive. */
static const archive *find_in_layers(const thaw_data *data, const char *path, const char *in_base,
                                     const char **member) {
    for (size_t i = data ? data_layer_count(data) : 0; i-- > 0;) {
        const data_layer *layer = data_layer_at(data, i);
        *member = layer->origin == LAYER_MAP && archive_has(layer->source, path) ? path : in_base;
        if (layer->origin != LAYER_BUILTIN && archive_has(layer->source, *member)) {
            return layer->source;
        }
    }
    *member = in_base;
    const archive *builtin = data ? data_builtin(data) : NULL;
    return builtin && archive_has(builtin, in_base) ? builtin : NULL;
}

static bool read_include(void *context, const char *path, arena *memory, script_source *out,
                         thaw_error *error) {
    include_search *search = context;
    if (search->folder && !search->opened) {
        search->opened = archive_open_fenced(search->folder, error);
        if (!search->opened) {
            return false;
        }
    }
    const char *member = path, *in_base = arena_format(memory, "Base.SC2Data/%s", path);
    if (!in_base) {
        return fail_memory(error);
    }
    const archive *source = search->opened && archive_has(search->opened, path)
                                ? search->opened
                                : find_in_layers(search->data, path, in_base, &member);
    if (!source) {
        return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE,
                    "neither the map nor a mod that it depends on has \"%s\"", path);
    }
    loaded_file file;
    if (!archive_read(source, member, memory, &file, error)) {
        return false;
    }
    *out = (script_source){file.name, file.contents};
    return true;
}

script_program *mission_compile(const script_source *source, const thaw_data *data,
                                const char *folder, thaw_findings *findings, thaw_error *error) {
#define FAMILY(id, name) (name).natives,
    const native_list natives[] = {
        galaxy_maths,
        galaxy_conversions,
        galaxy_strings,
#include "sc2/natives/families.h"
    };
#undef FAMILY
    include_search search = {data, folder};
    const program_desc desc = {&galaxy_language,  source,       1,       natives,
                               COUNT_OF(natives), read_include, &search, findings};
    script_program *program = script_compile(&desc, error);
    archive_free(search.opened);
    return program;
}
