/* The public questions of thaw/data.h. */
#include <string.h>

#include "sc2/catalog/explain.h"
#include "sc2/catalog/lookup.h"
#include "sc2/catalog/node_json.h"
#include "sc2/catalog/resolve.h"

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

/* Adds "text" to the answer for the key of a string, and "suggestions" to that for a miss. */
static json_t *put_remarks(json_t *answer, const thaw_data *data, const catalog_node *root,
                           const char *path, catalog_reader *in) {
    const json_t *value = json_object_get(answer, "value");
    const char *key = json_string_value(value);
    const char *text = NULL;
    /* Every key has a slash; other values need not load the strings. */
    if (key && strchr(key, '/') && !data_find_text(data, key, &text, in->error)) {
        in->failed = true;
    }
    spelling near;
    if (json_is_null(value) && path && *catalog_path_hint(root, path, &near)) {
        json_t *names = json_array();
        for (uint32_t i = 0; i < near.count; i++) {
            names = json_add(names, json_text(near.choices[i]));
        }
        return json_put(answer, "suggestions", names);
    }
    return text ? json_put(answer, "text", json_text(text)) : answer;
}

/* Closes the reader and releases `answer`. */
static char *finish(catalog_reader *in, json_t *answer) {
    if (!catalog_reader_close(in)) {
        json_decref(answer);
        return NULL;
    }
    return json_take_text(answer, in->error);
}

static char *answer_query(const thaw_data *data, const char *catalog_name, const char *id,
                          const char *path, bool explains, thaw_error *error) {
    catalog_reader in = {.error = error};
    const catalog_record *record = catalog_require_record(data, catalog_name, id, error);
    if (!record) {
        return NULL;
    }
    const catalog_node *root = catalog_read(&in, record);
    if (!root) {
        return finish(&in, NULL);
    }
    json_t *answer = json_pack("{so so so}", "catalog", json_text(catalog_name), "id",
                               json_text(id), "field", json_text(path));
    if (path || !explains) {
        answer =
            put_remarks(json_put(answer, "value", path_json(root, path)), data, root, path, &in);
    }
    if (explains) {
        answer = json_put(answer, "entries", explain_entries(root));
        answer = json_put(answer, "fields", path ? explain_path(root, path) : json_array());
    }
    return finish(&in, answer);
}

char *thaw_data_get_json(const thaw_data *data, const char *catalog_name, const char *id,
                         const char *field_path, thaw_error *error) {
    return answer_query(data, catalog_name, id, field_path, false, error);
}

char *thaw_data_explain_json(const thaw_data *data, const char *catalog_name, const char *id,
                             const char *field_path, thaw_error *error) {
    return answer_query(data, catalog_name, id, field_path, true, error);
}

char *thaw_data_ids_json(const thaw_data *data, const char *catalog_name, thaw_error *error) {
    const catalog *source = catalog_require(data, catalog_name, error);
    if (!source) {
        return NULL;
    }
    json_t *ids = json_array();
    for (uint32_t i = 0; i < catalog_count(source); i++) {
        ids = json_add(ids, json_text(catalog_at(source, i)->id));
    }
    return json_take_text(ids, error);
}

char *thaw_data_dump_json(const thaw_data *data, const char *catalog_name, const char *id,
                          thaw_findings *findings, thaw_error *error) {
    const catalog_record *record = catalog_require_record(data, catalog_name, id, error);
    if (!record) {
        return NULL;
    }
    catalog_reader in = {.error = error, .findings = findings};
    // clang-format off
    return finish(&in, json_pack("{so so so sb so}",
                                 "id", json_text(id),
                                 "class", json_text(record->class_name),
                                 "parent", json_text(record->parent),
                                 "template", record->is_template,
                                 "fields", catalog_node_json(catalog_read(&in, record))));
    // clang-format on
}

/* Suggests units and doodads alike. */
static bool fail_no_type(const catalog *units, const catalog *actors, const char *id,
                         thaw_error *error) {
    spelling near;
    catalog_id_hint(units, id, &near);
    for (uint32_t i = 0; i < catalog_count(actors); i++) {
        if (catalog_record_is(catalog_at(actors, i), "CActorDoodad")) {
            spelling_consider(&near, catalog_at(actors, i)->id);
        }
    }
    return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "there is no unit or doodad \"%s\"%s", id,
                spelling_hint(&near));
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
    return exists || fail_no_type(units, actors, id, decoder->error);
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
