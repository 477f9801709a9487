/* A model's summary. */
#include "m3/m3.h"

#include "base/table.h"

/* Also counts records in a version that was kept unread. */
static json_int_t count_records(const m3_model *model, uint32_t count, uint32_t kept) {
    const m3_kept_chunk *chunk = m3_find_kept(model, kept);
    return chunk ? chunk->count : count;
}
#define COUNT(model, list) count_records(model, (list).count, (list).kept)

static void note_texture(text_table *paths, arena *memory, m3_text path) {
    if (m3_string(path)[0]) {
        table_add(paths, memory, span_of(path.items));
    }
}

/* Finds the layers of every kind of material through the tables. */
static void gather_layers(text_table *paths, arena *memory, const record_type *type,
                          const record_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        const uint8_t *item = list_item(list, type, i);
        for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
            if (at->record == &m3_layer_type.record) {
                const record_list layers = member_list(at, list->version, item + at->offset);
                for (size_t layer = 0; layer < layers.count; layer++) {
                    note_texture(paths, memory, ((const m3_layer *)layers.items)[layer].texture);
                }
            }
        }
    }
}

static json_t *textures_json(const m3_model *model) {
    arena memory = {0};
    text_table paths = {0};
    const record_type *root = &m3_root_type.record;
    for (const field *at = root->fields; at < root->fields + root->field_count; at++) {
        if (at->type == FIELD_REFERENCE && !record_is_bare(at->record)) {
            const record_list list =
                member_list(at, model->version, (const uint8_t *)&model->root + at->offset);
            gather_layers(&paths, &memory, at->record, &list);
        }
    }
    for (uint32_t i = 0; i < model->root.buffer_materials.count; i++) {
        const m3_buffer_material *material = &model->root.buffer_materials.items[i];
        for (uint32_t texture = 0; texture < material->textures.count; texture++) {
            note_texture(&paths, &memory, material->textures.items[texture].path);
        }
    }
    json_t *textures = memory.failed ? NULL : json_array();
    for (uint32_t i = 0; i < paths.entries.count; i++) {
        textures = json_add(textures, json_text(table_text(&paths, i)));
    }
    arena_free(&memory);
    return textures;
}

static json_t *sequences_json(const m3_root *root) {
    json_t *sequences = json_array();
    for (uint32_t i = 0; i < root->sequences.count; i++) {
        const m3_sequence *sequence = &root->sequences.items[i];
        sequences =
            json_add(sequences, json_pack("{so sI}", "name", json_text(m3_string(sequence->name)),
                                          "duration", (json_int_t)m3_duration(sequence)));
    }
    return sequences;
}

json_t *m3_info(const m3_model *model) {
    const m3_root *root = &model->root;
    const uint32_t indices = root->divisions.count ? root->divisions.items->indices.count : 0;
    json_t *info = json_pack("{so ss}", "file", json_text(model->file), "format", "m3");
    info = json_put(info, "version", json_integer(model->version));
    info = json_put(info, "vertices", json_integer(m3_vertex_count(root)));
    info = json_put(info, "triangles", json_integer(indices / 3));
    info = json_put(info, "bones", json_integer(COUNT(model, root->bones)));
    info = json_put(info, "sequences", sequences_json(root));
    info = json_put(info, "materials", json_integer(COUNT(model, root->materials)));
    info = json_put(info, "textures", textures_json(model));
    info = json_put(info, "attachments", json_integer(COUNT(model, root->attachments)));
    info = json_put(info, "particles", json_integer(COUNT(model, root->particles)));
    return json_put(info, "ribbons", json_integer(COUNT(model, root->ribbons)));
}
