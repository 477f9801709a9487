/* Which files of each layer can hold a catalog. Each is parsed at most once. */
#include <stdio.h>
#include <string.h>

#include "base/findings.h"
#include "base/limits.h"
#include "base/xml.h"
#include "sc2/catalog/handle.h"

#define DATA_FOLDER "Base.SC2Data/"
#define INCLUDES_MEMBER DATA_FOLDER "GameData.xml"

typedef struct source_file {
    const char *member;
    int kind;           /* the catalog that it is the standard file of, or NO_KIND */
    uint32_t listed_at; /* its line in GameData.xml, or 0 */
    bool included, skimmed, parsed;
    bool may_hold[CATALOG_KIND_COUNT];
    entry_list entries;
} source_file;

/* The standard files by kind, whether they exist or not, and then the included ones. */
typedef struct layer_files {
    ARRAY(source_file) list;
    text_table members; /* numbered as `list` */
} layer_files;

static bool add_file(layer_files *files, arena *memory, const char *path, int kind,
                     uint32_t listed_at, thaw_error *error) {
    char member[LIMIT_PATH_BYTES];
    snprintf(member, sizeof member, DATA_FOLDER "%s", path);
    const uint32_t at = table_add(&files->members, memory, span_of(member));
    if (at == NO_ENTRY) {
        return fail_memory(error);
    }
    const source_file file = {.member = table_text(&files->members, at), .kind = kind};
    if (at == files->list.count && !ARRAY_PUSH(memory, &files->list, file)) {
        return fail_memory(error);
    }
    files->list.items[at].included |= kind == NO_KIND;
    files->list.items[at].listed_at = listed_at ? listed_at : files->list.items[at].listed_at;
    return true;
}

static bool add_includes(const archive *source, layer_files *files, arena *memory, arena *scratch,
                         thaw_error *error) {
    if (!archive_has(source, INCLUDES_MEMBER)) {
        return true;
    }
    loaded_file list;
    if (!archive_read(source, INCLUDES_MEMBER, scratch, &list, error)) {
        return false;
    }
    const xml_node *root = xml_read_tree(list.name, list.contents, scratch, error);
    for (const xml_node *node = xml_child(root, "Catalog"); node; node = xml_next(node)) {
        if (files->list.count >= CATALOG_KIND_COUNT + LIMIT_INCLUDES) {
            return FAIL(error, THAW_ERROR_LIMIT, AT_LINE(list.name, node->line),
                        "more than %d included files", LIMIT_INCLUDES);
        }
        const char *path = xml_attribute(node->attributes, "path");
        if (path && !add_file(files, memory, path, NO_KIND, node->line, error)) {
            return false;
        }
    }
    return root != NULL;
}

/* In a folder, a name that is absent or spelled in another letter case is slow to look up, so one
 * listing settles them all. A mapmaker's MPQ may leave files out of its list. */
static bool match_listing(const data_layer *layer, layer_files *files, arena *memory,
                          thaw_error *error) {
    text_list listed = {0};
    if (!archive_list(layer->source, DATA_FOLDER "GameData", memory, &listed, error)) {
        return false;
    }
    const bool is_complete = layer->origin == LAYER_BASE && listed.count > 0;
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        files->list.items[kind].parsed = is_complete;
    }
    for (uint32_t i = 0; i < listed.count; i++) {
        const uint32_t at = table_find(&files->members, span_of(listed.items[i]));
        if (at != NO_ENTRY) {
            files->list.items[at].member = listed.items[i];
            files->list.items[at].parsed = false;
        }
    }
    return true;
}

static bool list_files(const data_layer *layer, layer_files *files, arena *memory, arena *scratch,
                       thaw_error *error) {
    files->members.loose = true;
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        char path[64];
        snprintf(path, sizeof path, "GameData/%sData.xml", catalog_kind_name(kind));
        if (!add_file(files, memory, path, kind, 0, error)) {
            return false;
        }
    }
    /* SC2Data.xml has a standard file's name, but belongs to no one catalog. */
    return add_file(files, memory, "GameData/SC2Data.xml", NO_KIND, 0, error) &&
           add_includes(layer->source, files, memory, scratch, error) &&
           match_listing(layer, files, memory, error);
}

/* Blizzard keeps a constant in the file of the catalog that uses it; a mapmaker may not. */
static bool shares_constants(const data_layer *layer, const source_file *file) {
    return file->included || layer->origin != LAYER_BASE;
}

/* Mapmakers put records into any standard file. Searching all of Blizzard's would take longer than
 * parsing most catalogs, and only their actor files are known to hold strays. */
static bool may_hold_others(const data_layer *layer, const source_file *file) {
    return shares_constants(layer, file) || strcmp(catalog_kind_name(file->kind), "Actor") == 0;
}

/* NO_KIND needs every file. */
static bool is_needed(const source_file *file, int kind) {
    return kind == NO_KIND || file->kind == kind || file->may_hold[kind];
}

/* Afterwards the file is parsed if the catalog needs it. */
static bool prepare_file(const data_layer *layer, source_file *file, int kind, arena *memory,
                         arena *scratch, thaw_error *error) {
    if (file->parsed || (file->skimmed && !is_needed(file, kind))) {
        return true;
    }
    if (!archive_has(layer->source, file->member)) {
        file->parsed = true;
        return true;
    }
    loaded_file text;
    arena_reset(scratch);
    if (!archive_read(layer->source, file->member, scratch, &text, error)) {
        return false;
    }
    if (!file->skimmed && may_hold_others(layer, file)) {
        entries_skim(text.contents, shares_constants(layer, file), file->may_hold);
    }
    file->skimmed = true;
    if (!is_needed(file, kind)) {
        return true;
    }
    file->entries.count = 0;
    file->parsed =
        text.contents.size == 0 || entries_parse(&text, layer, memory, &file->entries, error);
    return file->parsed;
}

static bool bears_on(const source_file *file, const catalog_entry *entry, int kind) {
    if (kind == NO_KIND) {
        return entry->type == ENTRY_RECORD && entry->kind == NO_KIND;
    }
    if (entry->type == ENTRY_STRUCT_DEFAULT) {
        return file->kind == kind || file->kind == NO_KIND;
    }
    return entry->type == ENTRY_CONSTANT || entry->kind == kind;
}

static bool gather_layer(const thaw_data *data, uint32_t layer_index, int kind, arena *scratch,
                         arena *memory, entry_pointers *out, thaw_error *error) {
    const data_layer *layer = &data->layers.items[layer_index];
    layer_files *files = &data->cache->files[layer_index];
    if (files->list.count == 0 && !list_files(layer, files, &data->cache->memory, scratch, error)) {
        *files = (layer_files){0};
        return false;
    }
    for (uint32_t i = 0; i < files->list.count; i++) {
        source_file *file = &files->list.items[i];
        if (!is_needed(file, kind) && !may_hold_others(layer, file)) {
            continue;
        }
        if (!prepare_file(layer, file, kind, &data->cache->memory, scratch, error)) {
            return false;
        }
        for (uint32_t j = 0; is_needed(file, kind) && j < file->entries.count; j++) {
            const catalog_entry *entry = &file->entries.items[j];
            if (bears_on(file, entry, kind) && !ARRAY_PUSH(memory, out, entry)) {
                return fail_memory(error);
            }
        }
    }
    return true;
}

bool sources_gather(const thaw_data *data, int kind, arena *memory, entry_pointers *out,
                    thaw_error *error) {
    data_cache *cache = data->cache;
    if (!cache->files) {
        cache->files = ARENA_NEW(&cache->memory, layer_files, data->layers.count);
    }
    arena scratch = {0};
    bool gathered = cache->files || fail_memory(error);
    for (uint32_t i = 0; gathered && i < data->layers.count; i++) {
        gathered = gather_layer(data, i, kind, &scratch, memory, out, error);
    }
    arena_free(&scratch);
    return gathered;
}

static void report_ignored(thaw_findings *findings, const catalog_entry *entry) {
    const char *name = entry->root->name;
    const place where = AT_LINE(entry->file, entry->root->line);
    if (catalog_kind_of_class(span_of(name)) != NO_KIND || text_equal_nocase(name, "const")) {
        report(findings, THAW_SEVERITY_WARNING, "incomplete-record", where,
               "this <%s> is ignored, as it has no %s", name,
               entry->id && *entry->id ? "value" : "id");
    } else {
        report(findings, THAW_SEVERITY_WARNING, "unknown-class", where,
               "this <%s> is ignored, as no catalog has such a class", name);
    }
}

static void report_missing_includes(const data_layer *layer, const layer_files *files,
                                    arena *scratch, thaw_findings *findings) {
    const char *list = arena_format(scratch, "%s/" INCLUDES_MEMBER, archive_name(layer->source));
    for (uint32_t i = 0; i < files->list.count; i++) {
        const source_file *file = &files->list.items[i];
        if (file->listed_at && !archive_has(layer->source, file->member)) {
            report(findings, THAW_SEVERITY_WARNING, "missing-include",
                   AT_LINE(list, file->listed_at), "there is no %s", file->member);
        }
    }
}

bool data_report_ignored(const thaw_data *data, layer_origin lowest, thaw_findings *findings,
                         thaw_error *error) {
    arena scratch = {0};
    entry_pointers ignored = {0};
    pthread_mutex_lock(&data->cache->lock);
    const bool gathered = sources_gather(data, NO_KIND, &scratch, &ignored, error);
    for (uint32_t i = 0; gathered && i < data->layers.count; i++) {
        if (layer_is_own(&data->layers.items[i])) {
            report_missing_includes(&data->layers.items[i], &data->cache->files[i], &scratch,
                                    findings);
        }
    }
    pthread_mutex_unlock(&data->cache->lock);
    for (uint32_t i = 0; i < ignored.count; i++) {
        if (ignored.items[i]->layer->origin >= lowest) {
            report_ignored(findings, ignored.items[i]);
        }
    }
    arena_free(&scratch);
    return gathered;
}
