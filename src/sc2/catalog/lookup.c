#include "sc2/catalog/lookup.h"

#include "sc2/catalog/layered.h"

const char *catalog_id_hint(const catalog *source, const char *id, spelling *near) {
    *near = (spelling){.typed = id};
    for (uint32_t i = 0; i < catalog_count(source); i++) {
        spelling_consider(near, catalog_at(source, i)->id);
    }
    return spelling_hint(near);
}

static void consider_fields(spelling *near, const catalog_node *owner) {
    const text_table names = node_field_names(owner);
    if (table_find(&names, span_of(near->typed)) != NO_ENTRY) {
        return; /* it was removed, and not mistyped */
    }
    for (uint32_t i = 0; i < names.entries.count; i++) {
        spelling_consider(near, table_text(&names, i));
    }
}

const char *catalog_path_hint(const catalog_node *root, const char *path, spelling *near) {
    char *rest = arena_text(&root->scope->reader->memory, path);
    const char *name, *index;
    *near = (spelling){0};
    for (const catalog_node *node = root; node && rest && path_cut_segment(&rest, &name, &index);) {
        const catalog_list list = index ? catalog_array(node, name) : (catalog_list){0};
        const catalog_node *next =
            index ? catalog_list_element(&list, name, index) : catalog_member(node, name);
        near->typed = list.count > 0 ? index : name;
        for (uint32_t i = 0; !next && i < list.count; i++) {
            if (list.items[i].index) {
                spelling_consider(near, list.items[i].index);
            }
        }
        if (!next && list.count == 0) {
            consider_fields(near, node);
        }
        node = next;
    }
    return spelling_hint(near);
}

const catalog *catalog_require(const thaw_data *data, const char *name, thaw_error *error) {
    if (catalog_kind_named(name) != NO_KIND) {
        return catalog_load(data, name, error);
    }
    spelling near = {.typed = name};
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        spelling_consider(&near, catalog_kind_name(kind));
    }
    if (near.count == 0) {
        return catalog_load(data, name, error);
    }
    error_set(error, THAW_ERROR_NOT_FOUND, NOWHERE, "there is no catalog \"%s\"%s", name,
              spelling_hint(&near));
    return NULL;
}

const catalog_record *catalog_require_record(const thaw_data *data, const char *catalog_name,
                                             const char *id, thaw_error *error) {
    const catalog *source = catalog_require(data, catalog_name, error);
    const catalog_record *record = source ? catalog_find(source, id) : NULL;
    if (source && !record) {
        spelling near;
        error_set(error, THAW_ERROR_NOT_FOUND, NOWHERE, "the %s catalog has no \"%s\"%s",
                  catalog_name, id, catalog_id_hint(source, id, &near));
    }
    return record;
}
