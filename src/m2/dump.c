/* A whole model as JSON. */
#include "m2/companions.h"

static const field file_id_fields[] = {
    FIELD(m2_model, skin_ids, FIELD_LIST, .record = &u32_record),
    FIELD(m2_model, texture_ids, FIELD_LIST, .record = &u32_record),
    FIELD(m2_model, bone_file_ids, FIELD_LIST, .record = &u32_record),
    FIELD(m2_model, anim_ids, FIELD_LIST, .record = &m2_anim_id_record),
    FIELD(m2_model, physics_id, FIELD_U32),
};
static const record_type file_ids_record = {RECORD(m2_model, file_id_fields)};

static const field skeleton_fields[] = {
    FIELD(m2_skeleton, file_id, FIELD_U32),
    FIELD(m2_skeleton, flags, FIELD_U32),
    FIELD(m2_skeleton, name, FIELD_LIST, .record = &char_record),
};
static const record_type skeleton_record = {RECORD(m2_skeleton, skeleton_fields)};

static json_t *kept_json(bytes contents) {
    return contents.data ? json_hex(contents) : json_null();
}

static json_t *put_chunks(json_t *holder, const m2_chunks *chunks) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < chunks->count; i++) {
        const m2_chunk *chunk = &chunks->items[i];
        list = json_add(list, json_pack("{so so}", "tag", json_text(chunk->tag), "bytes",
                                        kept_json(chunk->contents)));
    }
    return json_put(holder, "chunks", list);
}

static json_t *skins_json(const m2_skin *skins, uint32_t count, uint32_t version) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        list = json_add(list, record_to_json(&m2_skin_record, version, &skins[i]));
    }
    return list;
}

static json_t *skeleton_json(const m2_skeleton *skeleton, uint32_t version) {
    if (!skeleton) {
        return json_null();
    }
    json_t *out =
        put_chunks(record_to_json(&skeleton_record, version, skeleton), &skeleton->chunks);
    return json_put(out, "parent", skeleton_json(skeleton->parent, version));
}

static json_t *bone_files_json(const m2_model *model) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < model->bone_files.count; i++) {
        const m2_bone_file *file = &model->bone_files.items[i];
        json_t *values = record_to_json(&m2_bone_file_record, model->version, file);
        list = json_add(list, put_chunks(values, &file->chunks));
    }
    return list;
}

json_t *m2_dump(const m2_model *model, const gateway *files) {
    const m2_root *root = &model->root;
    const uint32_t version = model->version;
    json_t *records = record_to_json(&m2_root_record, version, root);
    if (version >= M2_WRATH) {
        records =
            json_put(records, "skins", skins_json(root->skins.items, root->skins.count, version));
    }
    json_t *dump = json_put(m2_info(model, files), "records", records);
    dump = json_put(dump, "lod_skins",
                    skins_json(model->lod_skins.items, model->lod_skins.count, version));
    dump = json_put(dump, "file_ids", record_to_json(&file_ids_record, version, model));
    dump = json_put(dump, "skeleton", skeleton_json(model->skeleton, version));
    dump = json_put(dump, "bone_files", bone_files_json(model));
    dump = json_put(dump, "physics", kept_json(model->physics));
    return put_chunks(dump, &model->chunks);
}
