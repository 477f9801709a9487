/* Who uses an id. */
#include <string.h>

#include "base/json.h"
#include "sc2/catalog/links.h"
#include "sc2/catalog/lookup.h"
#include "thaw/check.h"

typedef struct ref_search {
    const thaw_data *data;
    int target_kind; /* NO_KIND for any */
    const char *id;
    json_t *found;
    thaw_error *error;
} ref_search;

/* What heirs take over unchanged is listed once, for the record that wrote it. A default such as
 * ##id## is no use of a record that is not there, or of the heir itself. */
static bool is_a_use(const catalog_link *link, const catalog_record *target) {
    return !link->is_inherited || (link->is_pattern && target && target != link->record);
}

static bool add_ref(void *context, const catalog_link *link) {
    ref_search *search = context;
    if (strcmp(link->id, search->id) != 0 ||
        (search->target_kind != NO_KIND && link->target_kind != search->target_kind)) {
        return true;
    }
    const catalog *target =
        catalog_load(search->data, catalog_kind_name(link->target_kind), search->error);
    if (!target || !is_a_use(link, catalog_find(target, link->id))) {
        return target != NULL;
    }
    const char *owner = catalog_kind_name(link->record->entries.items[0]->kind);
    search->found = json_add(
        search->found,
        json_pack("{s:s, s:o, s:o, s:o, s:I, s:s, s:b}", "catalog", owner, "id",
                  json_text(link->record->id), "field", json_text(link->field), "file",
                  json_text(link->where.file), "line", (json_int_t)link->where.line, "target",
                  catalog_kind_name(link->target_kind), "inherited", link->is_inherited));
    return search->found || fail_memory(search->error);
}

static bool search_all(ref_search *search) {
    link_walk walk = {.visit = add_ref, .context = search, .in.error = search->error};
    bool going = true;
    for (int kind = 0; going && kind < CATALOG_KIND_COUNT; kind++) {
        const catalog *source = catalog_load(search->data, catalog_kind_name(kind), search->error);
        going = source != NULL;
        for (uint32_t i = 0; going && i < catalog_count(source); i++) {
            going = links_walk(&walk, catalog_at(source, i));
        }
    }
    return links_close(&walk) && going;
}

char *thaw_data_refs_json(const thaw_data *data, const char *catalog_name, const char *id,
                          thaw_error *error) {
    if (catalog_name && !catalog_require(data, catalog_name, error)) {
        return NULL;
    }
    const int kind = catalog_name ? catalog_kind_named(catalog_name) : NO_KIND;
    ref_search search = {data, kind, id, json_array(), error};
    if (!search_all(&search)) {
        json_decref(search.found);
        return NULL;
    }
    return json_take_text(json_pack("{s:s?, s:o, s:o}", "catalog",
                                    catalog_name ? catalog_kind_name(kind) : NULL, "id",
                                    json_text(id), "refs", search.found),
                          error);
}
