/* The second step: the entries of all layers, grouped by id. It knows no field. */
#include "sc2/catalog/catalog.h"

#include <string.h>

#include "sc2/catalog/handle.h"
#include "sc2/catalog/layered.h"

const catalog_record *record_map_find(const record_map *map, span name) {
    const uint32_t at = table_find(&map->names, name);
    return at != NO_ENTRY && map->records.items[at].entries.count > 0 ? &map->records.items[at]
                                                                      : NULL;
}

static bool add_entry(const catalog *owner, record_map *map, const char *name,
                      const catalog_entry *entry, arena *memory) {
    const uint32_t at = table_add(&map->names, memory, span_of(name));
    const catalog_record fresh = {.owner = owner, .id = name};
    if (at == NO_ENTRY || (at == map->records.count && !ARRAY_PUSH(memory, &map->records, fresh))) {
        return false;
    }
    catalog_record *record = &map->records.items[at];
    if (entry->root->removed) {
        *record = fresh;
        return true;
    }
    record->class_name = entry->root->name;
    if (entry->parent) {
        record->parent = *entry->parent ? entry->parent : NULL;
    }
    if (entry->default_value) {
        record->is_template = strcmp(entry->default_value, "0") != 0;
    }
    return ARRAY_PUSH(memory, &record->entries, entry);
}

/* With a path such as "CUnit.Collide.index", a constant renames an index. */
static bool add_constant(catalog *out, int kind, const catalog_entry *entry, arena *memory) {
    const char *path = NULL;
    FOR_EACH_CHILD(child, entry->root) {
        path = text_equal_nocase(child->name, "path") ? child->value : path;
    }
    if (!path) {
        return add_entry(out, &out->constants, entry->id + (entry->id[0] == '$'), entry, memory);
    }
    span rest = span_of(path), class_name, field_name;
    if (!span_split(&rest, '.', &class_name) || !span_split(&rest, '.', &field_name) ||
        !span_equal_nocase(rest, "index") || catalog_kind_of_class(class_name) != kind) {
        return true;
    }
    const index_alias alias = {arena_text_n(memory, field_name.data, field_name.size), entry->id,
                               entry->root->value};
    return alias.field_name && ARRAY_PUSH(memory, &out->aliases, alias);
}

static bool place_entry(catalog *out, int kind, const catalog_entry *entry, arena *memory) {
    switch (entry->type) {
    case ENTRY_RECORD:
        return add_entry(out, &out->records, entry->id, entry, memory);
    case ENTRY_CONSTANT:
        return add_constant(out, kind, entry, memory);
    default:
        return add_entry(out, &out->defaults, entry->root->name, entry, memory);
    }
}

/* False when memory runs out. */
static bool layer_entries(catalog *out, int kind, const entry_pointers *entries, arena *memory) {
    out->defaults.names.loose = true;
    if (!ARRAY_RESERVE(memory, &out->records.records, entries->count) ||
        !ARRAY_RESERVE(memory, &out->listed, entries->count)) {
        return false;
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        if (!place_entry(out, kind, entries->items[i], memory)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < out->records.records.count; i++) {
        const catalog_record *record = &out->records.records.items[i];
        if (record->entries.count > 0) {
            out->listed.items[out->listed.count++] = record;
        }
    }
    for (const struct_field *use = catalog_struct_fields; use->field_name; use++) {
        const struct_default found = {use->field_name,
                                      record_map_find(&out->defaults, span_of(use->type_name))};
        if (found.defaults && strcmp(use->catalog_name, catalog_kind_name(kind)) == 0 &&
            !ARRAY_PUSH(memory, &out->struct_defaults, found)) {
            return false;
        }
    }
    return true;
}

static const catalog *build_catalog(const thaw_data *data, int kind, thaw_error *error) {
    arena *memory = &data->cache->memory;
    arena scratch = {0};
    entry_pointers entries = {0};
    catalog *built = ARENA_NEW(memory, catalog, 1);
    const bool succeeded = (built || fail_memory(error)) &&
                           sources_gather(data, kind, &scratch, &entries, error) &&
                           (layer_entries(built, kind, &entries, memory) || fail_memory(error));
    arena_free(&scratch);
    return succeeded ? built : NULL;
}

const catalog *catalog_load(const thaw_data *data, const char *name, thaw_error *error) {
    const int kind = catalog_kind_named(name);
    if (kind == NO_KIND) {
        error_set(error, THAW_ERROR_NOT_FOUND, NOWHERE,
                  "there is no catalog \"%s\"; catalogs have names such as Unit, Actor and Model",
                  name);
        return NULL;
    }
    data_cache *cache = data->cache;
    pthread_mutex_lock(&cache->lock);
    if (!cache->catalogs[kind]) {
        cache->catalogs[kind] = build_catalog(data, kind, error);
    }
    const catalog *loaded = cache->catalogs[kind];
    pthread_mutex_unlock(&cache->lock);
    return loaded;
}

const catalog_record *catalog_find(const catalog *source, const char *id) {
    return id ? record_map_find(&source->records, span_of(id)) : NULL;
}

uint32_t catalog_count(const catalog *source) {
    return source->listed.count;
}

const catalog_record *catalog_at(const catalog *source, uint32_t index) {
    return source->listed.items[index];
}

bool catalog_record_is(const catalog_record *record, const char *class_name) {
    for (span name = span_of(record->class_name); name.size > 0; name = catalog_base_class(name)) {
        if (span_equal_nocase(name, class_name)) {
            return true;
        }
    }
    return false;
}

const data_layer *catalog_record_layer(const catalog_record *record) {
    return record->entries.items[record->entries.count - 1]->layer;
}
