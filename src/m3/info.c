/* A model's summary. */
#include "m3/walk.h"

#include "base/table.h"

/* Also counts records in a version that was kept unread. */
static json_int_t count_records(const m3_model *model, uint32_t count, uint32_t kept) {
    const m3_kept_chunk *chunk = m3_find_kept(model, kept);
    return chunk ? chunk->count : count;
}
#define COUNT(model, list) count_records(model, (list).count, (list).kept)

typedef struct texture_set {
    arena memory;
    text_table paths;
} texture_set;

static void note_texture(void *context, const m3_trail *at) {
    texture_set *set = context;
    const char *path = m3_texture_at(at);
    if (path[0]) {
        table_add(&set->paths, &set->memory, span_of(path));
    }
}

static json_t *textures_json(const m3_model *model) {
    texture_set set = {0};
    m3_walk(model, note_texture, &set);
    json_t *textures = set.memory.failed ? NULL : json_array();
    for (uint32_t i = 0; i < set.paths.entries.count; i++) {
        textures = json_add(textures, json_text(table_text(&set.paths, i)));
    }
    arena_free(&set.memory);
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
