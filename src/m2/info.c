/* A model's summary. */
#include "m2/m2.h"

#include <inttypes.h>

static json_t *sequences_json(const m2_model *model) {
    json_t *sequences = json_array();
    for (uint32_t i = 0; i < model->root.sequences.count; i++) {
        const m2_sequence *sequence = &model->root.sequences.items[i];
        const uint32_t window = sequence->end - MIN_OF(sequence->start, sequence->end);
        const json_int_t duration = model->version < M2_WRATH ? window : sequence->duration;
        json_t *name = sequence->variation
                           ? json_sprintf("%d.%d", sequence->id, sequence->variation)
                           : json_sprintf("%d", sequence->id);
        sequences = json_add(sequences, json_pack("{so sI}", "name", name, "duration", duration));
    }
    return sequences;
}

/* Empty for one that the game chooses. */
static json_t *texture_json(const m2_model *model, const gateway *files, uint32_t index) {
    const m2_texture *texture = &model->root.textures.items[index];
    const size_t length =
        texture->path.count ? strnlen(texture->path.items, texture->path.count) : 0;
    const uint32_t id = m2_id_at(&model->texture_ids, index);
    if (length || !id) {
        return json_text_n(length ? texture->path.items : "", length);
    }
    const char *listed = gateway_path_of(files, id);
    return listed ? json_text(listed) : json_sprintf("%" PRIu32 ".blp", id);
}

/* Null where a partial model lacks its first skin. */
static json_t *triangles_json(const m2_model *model) {
    const uint32_t indices = model->root.skins.count ? model->root.skins.items->indices.count : 0;
    return !indices && model->missing.count ? json_null() : json_integer(indices / 3);
}

json_t *m2_info(const m2_model *model, const gateway *files) {
    const m2_root *root = &model->root;
    json_t *textures = json_array();
    for (uint32_t i = 0; i < root->textures.count; i++) {
        textures = json_add(textures, texture_json(model, files, i));
    }
    json_t *info = json_pack("{so ss}", "file", json_text(model->file), "format", "m2");
    info = json_put(info, "version", json_integer(model->version));
    info = json_put(info, "era", json_text(thaw_m2_era_name(model->era)));
    info = json_put(info, "vertices", json_integer(root->vertices.count));
    info = json_put(info, "triangles", triangles_json(model));
    info = json_put(info, "bones", json_integer(root->bones.count));
    info = json_put(info, "sequences", sequences_json(model));
    info = json_put(info, "materials", json_integer(root->materials.count));
    info = json_put(info, "textures", textures);
    info = json_put(info, "attachments", json_integer(root->attachments.count));
    info = json_put(info, "particles", json_integer(root->particles.count));
    info = json_put(info, "ribbons", json_integer(root->ribbons.count));
    info = json_put(info, "skins", json_integer(root->skins.count));
    return json_put(info, "missing", json_texts(&model->missing));
}
