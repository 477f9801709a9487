/* Finds the mods that a map or mod depends on, and puts them in load order. */
#include <string.h>
#include <unistd.h>

#include "base/build_info.h"
#include "base/findings.h"
#include "base/limits.h"
#include "sc2/catalog/document.h"
#include "sc2/catalog/handle.h"
#include "sc2/catalog/old_client.h"
#include "vfs/casc.h"

#define CORE_MOD "Mods/Core.SC2Mod"
#define COOP_FOLDER "Mods/StarCoop/"
#define BUILTIN_MOD "Mods/Thaw.SC2Mod"

/* Dumps of Blizzard's mods do not say what they depend on. Core lies under them all. */
static const struct base_mod {
    const char *name, *needs[2];
} base_mods[] = {
    {CORE_MOD},
    {"Mods/Liberty.SC2Mod"},
    {"Mods/LibertyMulti.SC2Mod", {"Mods/Liberty.SC2Mod"}},
    {"Mods/Swarm.SC2Mod", {"Mods/Liberty.SC2Mod"}},
    {"Mods/SwarmMulti.SC2Mod", {"Mods/Swarm.SC2Mod"}},
    {"Mods/Void.SC2Mod", {"Mods/Swarm.SC2Mod"}},
    {"Mods/VoidMulti.SC2Mod", {"Mods/Void.SC2Mod"}},
    {"Mods/BalanceMulti.SC2Mod", {"Mods/Void.SC2Mod"}},
    {"Mods/StarCoop/StarCoop.SC2Mod", {"Campaigns/Void.SC2Campaign"}},
    {"Campaigns/Liberty.SC2Campaign", {"Mods/Liberty.SC2Mod"}},
    {"Campaigns/LibertyStory.SC2Campaign", {"Campaigns/Liberty.SC2Campaign"}},
    {"Campaigns/Swarm.SC2Campaign", {"Campaigns/Liberty.SC2Campaign", "Mods/Swarm.SC2Mod"}},
    {"Campaigns/SwarmStory.SC2Campaign", {"Campaigns/Swarm.SC2Campaign"}},
    {"Campaigns/Void.SC2Campaign", {"Campaigns/Swarm.SC2Campaign", "Mods/Void.SC2Mod"}},
    {"Campaigns/VoidStory.SC2Campaign", {"Campaigns/Void.SC2Campaign"}},
};

/* With no map and no mod, the first of these that the data folders have. */
static const char *const default_mods[] = {
    "Mods/VoidMulti.SC2Mod", "Mods/Void.SC2Mod",         "Mods/SwarmMulti.SC2Mod",
    "Mods/Swarm.SC2Mod",     "Mods/LibertyMulti.SC2Mod", "Mods/Liberty.SC2Mod",
};

typedef struct layer_search {
    thaw_data *data;
    thaw_findings *findings;
    thaw_error *error;
    const archive *map;
    const archive *core;
    bool wants_base;
    text_table seen;
    bool
        finished[LIMIT_DEPENDENCIES]; /* numbered as `seen`; meeting an unfinished one is a cycle */
} layer_search;

static bool add_dependency(layer_search *search, span name, const archive *asker);

/* Hands an archive that was just opened, or NULL, to the handle. */
static const archive *keep(layer_search *search, archive *opened, thaw_error *error) {
    if (opened && !ARRAY_PUSH(&search->data->memory, &search->data->archives, opened)) {
        archive_free(opened);
        fail_memory(error);
        return NULL;
    }
    return opened;
}

/* NULL when it is not there; one that is there but unreadable is also reported. */
static const archive *open_inside(layer_search *search, const archive *parent, const char *name) {
    thaw_error error = {0};
    const archive *found = keep(search, old_client_open_mod(parent, name, &error), &error);
    if (!found && error.code != THAW_ERROR_NOT_FOUND) {
        report_error(search->findings, THAW_SEVERITY_WARNING, "unreadable-dependency", &error);
    }
    return found;
}

static const archive *find_mod(layer_search *search, const char *name) {
    const thaw_data *data = search->data;
    if (text_equal_nocase(name, BUILTIN_MOD)) {
        return data->builtin;
    }
    const archive *found = search->map ? open_inside(search, search->map, name) : NULL;
    for (uint32_t i = 0; !found && i < data->folders.count; i++) {
        found = open_inside(search, data->folders.items[i], name);
    }
    /* A data folder may also be a Mods folder itself. */
    for (uint32_t i = 0; !found && path_name(name) != name && i < data->folders.count; i++) {
        found = open_inside(search, data->folders.items[i], path_name(name));
    }
    return found;
}

static const struct base_mod *find_base_mod(const char *name) {
    for (size_t i = 0; i < COUNT_OF(base_mods); i++) {
        if (text_equal_nocase(base_mods[i].name, name)) {
            return &base_mods[i];
        }
    }
    return NULL;
}

static bool add_layer(layer_search *search, const char *name, const archive *source,
                      layer_origin origin) {
    thaw_data *data = search->data;
    const data_layer layer = {arena_text(&data->memory, name), source, origin};
    return (layer.name && ARRAY_PUSH(&data->memory, &data->layers, layer)) ||
           fail_memory(search->error);
}

static bool add_dependencies_of(layer_search *search, const archive *source) {
    document found;
    thaw_error error;
    if (!document_read(source, &search->data->memory, &found, &error)) {
        report_error(search->findings, THAW_SEVERITY_WARNING, "unreadable-dependency", &error);
        search->data->has_unread_dependencies = true;
        return true;
    }
    for (uint32_t i = 0; i < found.dependencies.count; i++) {
        const char *dependency = found.dependencies.items[i];
        const span file = document_dependency_file(dependency);
        if (!add_dependency(search, file.size > 0 ? file : span_of(dependency), source)) {
            return false;
        }
    }
    return true;
}

/* Adds what the mod depends on and then, if `source` is not NULL, the mod. */
static bool add_mod(layer_search *search, const char *name, const archive *source,
                    const archive *asker) {
    const struct base_mod *base = find_base_mod(name);
    search->wants_base |= base != NULL;
    for (size_t i = 0; base && i < COUNT_OF(base->needs) && base->needs[i]; i++) {
        if (!add_dependency(search, span_of(base->needs[i]), asker)) {
            return false;
        }
    }
    if (source) {
        const layer_origin origin = base ? LAYER_BASE : LAYER_MOD;
        return add_dependencies_of(search, source) &&
               add_layer(search, name, source,
                         source == search->data->builtin ? LAYER_BUILTIN : origin);
    }
    /* With no base data at all, one note says so. */
    if (base && !search->core) {
        return true;
    }
    report(search->findings, THAW_SEVERITY_WARNING, "missing-dependency",
           IN_FILE(asker ? archive_name(asker) : NULL),
           "the dependency %s is neither in the map nor in a data folder", name);
    const absent_dependency absent = {name, asker, base || text_starts_nocase(name, COOP_FOLDER)};
    return ARRAY_PUSH(&search->data->memory, &search->data->absent, absent) ||
           fail_memory(search->error);
}

/* Adds a mod unless it has been met before. Looks for it if `source` is NULL. */
static bool visit(layer_search *search, const char *name, const archive *source,
                  const archive *asker) {
    const place where = IN_FILE(asker ? archive_name(asker) : NULL);
    uint32_t at = table_find(&search->seen, span_of(name));
    if (at != NO_ENTRY) {
        if (!search->finished[at]) {
            report(search->findings, THAW_SEVERITY_WARNING, "circular-dependency", where,
                   "depends on %s, which in turn depends on it", name);
        }
        return true;
    }
    if (search->seen.entries.count == LIMIT_DEPENDENCIES) {
        return FAIL(search->error, THAW_ERROR_LIMIT, where, "more than %d dependencies",
                    LIMIT_DEPENDENCIES);
    }
    at = table_add(&search->seen, &search->data->memory, span_of(name));
    if (at == NO_ENTRY) {
        return fail_memory(search->error);
    }
    search->finished[at] = add_mod(search, name, source ? source : find_mod(search, name), asker);
    return search->finished[at];
}

static bool add_dependency(layer_search *search, span name, const archive *asker) {
    char *path = arena_text_n(&search->data->memory, name.data, name.size);
    if (!path) {
        return fail_memory(search->error);
    }
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    if (text_equal_nocase(path, CORE_MOD)) {
        search->wants_base = true;
        return true;
    }
    return visit(search, path, NULL, asker);
}

/* A mod as the user names it: "VoidMulti", "Campaigns/Liberty.SC2Campaign", or a path on disk. */
static bool add_named_mod(layer_search *search, const char *given) {
    static const char *const patterns[] = {"Mods/%s.SC2Mod", "Campaigns/%s.SC2Campaign", "Mods/%s",
                                           "Campaigns/%s", "%s"};
    /* Or else a namesake in a data folder would be taken for it. */
    const bool is_on_disk = given[0] == '/' || (strchr(given, '/') && access(given, F_OK) == 0);
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const char *name = arena_format(&search->data->memory, patterns[i], given);
        if (!name) {
            return fail_memory(search->error);
        }
        if (find_base_mod(name)) {
            return add_dependency(search, span_of(name), NULL);
        }
        const archive *source =
            !is_on_disk && *path_extension(name) ? find_mod(search, name) : NULL;
        if (source) {
            return visit(search, name, source, NULL);
        }
    }
    thaw_error error;
    const archive *source = keep(search, archive_open_fenced(given, &error), &error);
    if (source) {
        return visit(search, given, source, NULL);
    }
    if (error.code == THAW_ERROR_NOT_FOUND) {
        return FAIL(search->error, error.code, IN_FILE(given),
                    "no such mod, in a data folder or on disk");
    }
    return FAIL(search->error, error.code, ((place){error.file, error.line, error.offset}), "%s",
                error.message);
}

static bool add_default_mod(layer_search *search) {
    for (size_t i = 0; search->core && i < COUNT_OF(default_mods); i++) {
        const archive *source = find_mod(search, default_mods[i]);
        if (source) {
            return visit(search, default_mods[i], source, NULL);
        }
    }
    return true;
}

static bool add_folder(layer_search *search, archive *opened) {
    const archive *folder = keep(search, opened, search->error);
    return folder && (ARRAY_PUSH(&search->data->memory, &search->data->folders, folder) ||
                      fail_memory(search->error));
}

/* An installed game has Blizzard's mods in its storage, and the user's own beside it. */
static bool open_data_folder(layer_search *search, const char *path) {
    archive *storage;
    if (!casc_open(path, (casc_options){.storage_folder = "SC2Data"}, &storage, search->error) ||
        (storage && !add_folder(search, storage))) {
        return false;
    }
    archive *folder = archive_open(path, search->error);
    if (folder && !storage && old_client_has_updates(folder)) {
        report(search->findings, THAW_SEVERITY_WARNING, "unreadable-dependency", IN_FILE(path),
               "the binary differences in Updates/s2-update-*.MPQ are not implemented, so the "
               "mods are read as they were before them");
    }
    return add_folder(search, folder);
}

static bool open_inputs(layer_search *search, const thaw_data_desc *desc) {
    thaw_data *data = search->data;
    for (size_t i = 0; i < desc->folder_count; i++) {
        if (!open_data_folder(search, desc->folders[i])) {
            return false;
        }
    }
    const char *builtin = arena_format(&data->memory, "%s/" BUILTIN_MOD, builtin_folder());
    if (!builtin) {
        return fail_memory(search->error);
    }
    thaw_error error;
    data->builtin =
        builtin_present(&error) ? keep(search, archive_open(builtin, &error), &error) : NULL;
    if (!data->builtin) {
        report_error(search->findings, THAW_SEVERITY_WARNING, "unreadable-dependency", &error);
    }
    search->core = find_mod(search, CORE_MOD);
    if (desc->map) {
        search->map = keep(search, archive_open_fenced(desc->map, search->error), search->error);
    }
    return !desc->map || search->map;
}

/* Slips Core, or else the built-in mod, under the rest. A document that builds on the built-in mod
 * alone gets no Core, so that it is the same whatever data is at hand. */
static bool add_bottom_layer(layer_search *search) {
    thaw_data *data = search->data;
    const bool has_builtin = table_find(&search->seen, span_of(BUILTIN_MOD)) != NO_ENTRY;
    if (has_builtin && !search->wants_base) {
        return true;
    }
    if (!search->core) {
        data->lacks_base = true;
        report(search->findings, THAW_SEVERITY_NOTE, "no-base-data", NOWHERE,
               "%s, so the built-in mod stands in for StarCraft II's base mods",
               data->folders.count > 0 ? "no data folder has " CORE_MOD
                                       : "no data folder is given");
        if (has_builtin || !data->builtin) {
            return true;
        }
    }
    if (!(search->core ? add_layer(search, CORE_MOD, search->core, LAYER_BASE)
                       : add_layer(search, BUILTIN_MOD, data->builtin, LAYER_BUILTIN))) {
        return false;
    }
    data_layer *layers = data->layers.items;
    const data_layer bottom = layers[data->layers.count - 1];
    memmove(layers + 1, layers, (data->layers.count - 1) * sizeof *layers);
    layers[0] = bottom;
    return true;
}

bool layers_find(thaw_data *data, const thaw_data_desc *desc, thaw_error *error) {
    layer_search search = {
        .data = data, .findings = desc->findings, .error = error, .seen.loose = true};
    if (!open_inputs(&search, desc) || (search.map && !add_dependencies_of(&search, search.map))) {
        return false;
    }
    for (size_t i = 0; i < desc->mod_count; i++) {
        if (!add_named_mod(&search, desc->mods[i])) {
            return false;
        }
    }
    if (search.map ? !add_layer(&search, desc->map, search.map, LAYER_MAP)
                   : desc->mod_count == 0 && !add_default_mod(&search)) {
        return false;
    }
    return add_bottom_layer(&search);
}

const absent_dependency *data_absent_dependency(const thaw_data *data, size_t index) {
    return index < data->absent.count ? &data->absent.items[index] : NULL;
}

bool data_is_partial(const thaw_data *data, check_gap *gap) {
    if (data->lacks_base) {
        *gap = GAP_BASE_DATA;
    } else if (data->absent.count > 0 || data->has_unread_dependencies) {
        *gap = GAP_DEPENDENCY;
    } else {
        return false;
    }
    return true;
}
