/* The public questions of thaw/data.h. */
#include <string.h>

#include "sc2/catalog/node_json.h"
#include "sc2/catalog/resolve.h"

static bool fail_no_record(const catalog *source, const char *catalog_name, const char *id,
                           thaw_error *error) {
    for (uint32_t i = 0; i < catalog_count(source); i++) {
        const char *other = catalog_at(source, i)->id;
        if (text_equal_nocase(other, id)) {
            return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE,
                        "the %s catalog has no \"%s\"; did you mean \"%s\"?", catalog_name, id,
                        other);
        }
    }
    return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "the %s catalog has no \"%s\"", catalog_name,
                id);
}

static json_t *path_json(const catalog_node *root, const char *path) {
    if (!path) {
        return catalog_node_json(root);
    }
    const catalog_node *node = catalog_path(root, path); /* also checks how it is written */
    if (text_ends_nocase(path, "]")) {
        return catalog_node_json(node);
    }
    const char *name;
    const catalog_node *parent = catalog_path_parent(root, path, &name);
    return catalog_field_json(parent, name);
}

char *thaw_data_get_json(const thaw_data *data, const char *catalog_name, const char *id,
                         const char *field_path, thaw_error *error) {
    const catalog *source = catalog_load(data, catalog_name, error);
    const catalog_record *record = source ? catalog_find(source, id) : NULL;
    if (!source || (!record && !fail_no_record(source, catalog_name, id, error))) {
        return NULL;
    }
    catalog_reader in = {.error = error};
    json_t *value = path_json(catalog_read(&in, record), field_path);
    const char *key = json_string_value(value);
    const char *text = NULL;
    /* Every key has a slash; other values need not load the strings. */
    if (!catalog_reader_close(&in) ||
        (key && strchr(key, '/') && !data_find_text(data, key, &text, error))) {
        json_decref(value);
        return NULL;
    }
    return json_take_text(json_pack("{s:o, s:o, s:o, s:o, s:o*}", "catalog",
                                    json_text(catalog_name), "id", json_text(id), "field",
                                    json_text(field_path), "value", value, "text",
                                    text ? json_text(text) : NULL),
                          error);
}

static bool resolve_either(const catalog_decoder *decoder, const char *id, appearance *out) {
    const catalog *units = catalog_load(decoder->data, "Unit", decoder->error);
    const catalog *actors = units ? catalog_load(decoder->data, "Actor", decoder->error) : NULL;
    if (!actors) {
        return false;
    }
    if (catalog_find(units, id)) {
        return resolve_unit(decoder, id, out);
    }
    if (!resolve_doodad(decoder, id, out)) {
        return false;
    }
    /* With no base data, a doodad is known only by the files that a map brings for it. */
    const catalog_record *actor = catalog_find(actors, id);
    const bool exists =
        actor ? catalog_record_is(actor, "CActorDoodad")
              : out->path && vfs_has(data_assets(decoder->data), appearance_file(out, 0));
    return exists || fail_no_record(units, "Unit", id, decoder->error);
}

char *thaw_data_resolve_json(const thaw_data *data, const char *id, thaw_findings *findings,
                             thaw_error *error) {
    arena memory = {0};
    const catalog_decoder decoder = {data, &memory, findings, error};
    appearance look;
    char *text =
        resolve_either(&decoder, id, &look) ? json_take_text(appearance_json(&look), error) : NULL;
    arena_free(&memory);
    return text;
}
