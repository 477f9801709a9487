#include "m2/write/encode.h"

static bool stands_for(const m2_chunk *chunk, const char *tag) {
    return !chunk->contents.size && memcmp(chunk->tag, tag, 4) == 0;
}

static bool has_place(const m2_chunks *chunks, const char *tag) {
    for (uint32_t i = 0; i < chunks->count; i++) {
        if (stands_for(&chunks->items[i], tag)) {
            return true;
        }
    }
    return false;
}

static bool in_skeleton(const m2_model *model, const char *tag) {
    const m2_skeleton *own = model->skeleton;
    return own &&
           (has_place(&own->chunks, tag) || (own->parent && has_place(&own->parent->chunks, tag)));
}

static void write_image(const m2_encoding *self, writer *out, const record_type *type,
                        const void *item, size_t padding, m2_key_set section) {
    const m2_model *model = self->model;
    const m2_image image = {out, model->version, self->homes, model->root.sequences.count,
                            model->chunked_anims ? section : M2_ROOT_KEYS};
    m2_image_write(&image, type, item, padding);
}

static void write_root(const m2_encoding *self, writer *out) {
    m2_root root = self->model->root;
    root.skin_count = root.skins.count;
    for (size_t i = 0; i < M2_KEY_SETS; i++) {
        const record_type *part = m2_skeleton_parts[i].type;
        if (in_skeleton(self->model, m2_skeleton_parts[i].tag)) {
            for (const field *at = part->fields; at < part->fields + part->field_count; at++) {
                memset((uint8_t *)&root + at->offset, 0, at->size);
            }
        }
    }
    write_text(out, "MD20");
    write_u32(out, self->model->version);
    const size_t combiners = 2 * sizeof(uint32_t); /* the one field that a flag switches on */
    write_image(self, out, &m2_root_record, &root, combiners, M2_ROOT_KEYS);
}

/* A file that has no id still takes a place, since the list also says how many there are. */
static void write_ids(writer *out, const m2_file_ids *ids, uint32_t file_count) {
    for (uint32_t i = 0; i < MAX_OF(ids->count, file_count); i++) {
        write_u32(out, m2_id_at(ids, i));
    }
}

/* Each kind of chunked file has one of these, to make what a chunk with no contents stands for. */
typedef void chunk_encoder(const m2_encoding *self, const void *owner, const m2_chunk *chunk,
                           writer *out);

static void encode_shared_chunk(const m2_model *model, const m2_chunk *chunk, writer *out) {
    if (stands_for(chunk, "AFID")) {
        write_bytes(out, model->anim_ids.items, model->anim_ids.count * sizeof(m2_anim_id));
    } else if (stands_for(chunk, "BFID")) {
        write_ids(out, &model->bone_file_ids, model->bone_files.count);
    }
}

static void encode_model_chunk(const m2_encoding *self, const void *owner, const m2_chunk *chunk,
                               writer *out) {
    const m2_model *model = owner;
    if (stands_for(chunk, "MD21")) {
        write_root(self, out);
    } else if (stands_for(chunk, "SFID")) {
        write_ids(out, &model->skin_ids, model->root.skins.count + model->lod_skins.count);
    } else if (stands_for(chunk, "TXID")) {
        write_ids(out, &model->texture_ids, model->root.textures.count);
    } else if (stands_for(chunk, "PFID")) {
        write_u32(out, model->physics_id);
    } else if (stands_for(chunk, "SKID")) {
        write_u32(out, model->skeleton ? model->skeleton->file_id : 0);
    } else {
        encode_shared_chunk(model, chunk, out);
    }
}

static void encode_skeleton_chunk(const m2_encoding *self, const void *owner, const m2_chunk *chunk,
                                  writer *out) {
    const m2_skeleton *skeleton = owner;
    if (stands_for(chunk, "SKL1")) {
        write_image(self, out, &m2_skeleton_identity_record, skeleton, 4, M2_ROOT_KEYS);
    } else if (stands_for(chunk, "SKPD")) {
        const uint32_t link[4] = {[2] = skeleton->parent ? skeleton->parent->file_id : 0};
        write_bytes(out, link, sizeof link);
    } else {
        encode_shared_chunk(self->model, chunk, out);
    }
    for (size_t i = 0; i < M2_KEY_SETS; i++) {
        const m2_skeleton_part *part = &m2_skeleton_parts[i];
        if (stands_for(chunk, part->tag)) {
            write_image(self, out, part->type, &self->model->root, part->padding, part->key_set);
        }
    }
}

static void encode_bone_chunk(const m2_encoding *self, const void *owner, const m2_chunk *chunk,
                              writer *out) {
    (void)self;
    const m2_bone_file *pose = owner;
    if (stands_for(chunk, "BIDA")) {
        write_bytes(out, pose->bones.items, pose->bones.count * sizeof(uint16_t));
    } else if (stands_for(chunk, "BOMT")) {
        write_bytes(out, pose->matrices.items, pose->matrices.count * sizeof(float));
    }
}

/* Uses `payload` up. */
static void write_chunk(writer *out, const char *tag, writer *payload) {
    write_bytes(out, tag, 4);
    write_u32(out, (uint32_t)payload->size);
    write_bytes(out, payload->data, payload->size);
    out->failed |= payload->failed;
    writer_free(payload);
}

typedef struct chunked_file {
    const m2_chunks *chunks;
    chunk_encoder *encode;
    const void *owner;
    writer out;
} chunked_file;

static void write_listed(const m2_encoding *self, chunked_file *file, const m2_chunk *chunk) {
    writer payload = {0};
    write_bytes(&payload, chunk->contents.data, chunk->contents.size);
    file->encode(self, file->owner, chunk, &payload);
    write_chunk(&file->out, chunk->tag, &payload);
}

static void write_all_listed(const m2_encoding *self, chunked_file *file) {
    for (uint32_t i = 0; i < file->chunks->count; i++) {
        write_listed(self, file, &file->chunks->items[i]);
    }
}

/* A model that was edited or built may hold what no chunk keeps a place for. */
static void write_unlisted(const m2_encoding *self, chunked_file *file, const char *tag,
                           bool needed) {
    if (needed && !has_place(file->chunks, tag)) {
        m2_chunk chunk = {0};
        memcpy(chunk.tag, tag, 4);
        write_listed(self, file, &chunk);
    }
}

writer m2_encode_model(const m2_encoding *self) {
    const m2_model *model = self->model;
    chunked_file file = {&model->chunks, encode_model_chunk, model};
    if (!model->chunked) {
        write_root(self, &file.out);
        return file.out;
    }
    write_unlisted(self, &file, "MD21", true);
    write_all_listed(self, &file);
    write_unlisted(self, &file, "SFID", model->skin_ids.count || model->lod_skins.count);
    write_unlisted(self, &file, "AFID", model->anim_ids.count && !in_skeleton(model, "AFID"));
    write_unlisted(self, &file, "BFID",
                   (model->bone_file_ids.count || model->bone_files.count) &&
                       !in_skeleton(model, "BFID"));
    write_unlisted(self, &file, "SKID", model->skeleton);
    write_unlisted(self, &file, "PFID", model->physics_id || model->physics.size);
    write_unlisted(self, &file, "TXID", model->texture_ids.count);
    return file.out;
}

writer m2_encode_skeleton(const m2_encoding *self, const m2_skeleton *skeleton) {
    chunked_file file = {&skeleton->chunks, encode_skeleton_chunk, skeleton};
    write_unlisted(self, &file, "SKL1", true);
    write_all_listed(self, &file);
    write_unlisted(self, &file, "SKPD", skeleton->parent);
    return file.out;
}

writer m2_encode_bone_file(const m2_encoding *self, const m2_bone_file *pose) {
    chunked_file file = {&pose->chunks, encode_bone_chunk, pose};
    write_u32(&file.out, pose->version);
    write_unlisted(self, &file, "BIDA", pose->bones.count);
    write_unlisted(self, &file, "BOMT", pose->matrices.count);
    write_all_listed(self, &file);
    return file.out;
}

writer m2_encode_skin(const m2_encoding *self, const m2_skin *skin) {
    writer out = {0};
    write_text(&out, "SKIN");
    write_image(self, &out, &m2_skin_record, skin, 0, M2_ROOT_KEYS);
    return out;
}

writer m2_encode_anim(const m2_model *model, writer sections[M2_KEY_SETS]) {
    writer out = {0};
    if (!model->chunked_anims) {
        out = sections[M2_ROOT_KEYS];
        sections[M2_ROOT_KEYS] = (writer){0};
        return out;
    }
    write_chunk(&out, "AFM2", &sections[M2_ROOT_KEYS]);
    if (model->skeleton) {
        write_chunk(&out, "AFSA", &sections[M2_ATTACHMENT_KEYS]);
        write_chunk(&out, "AFSB", &sections[M2_BONE_KEYS]);
    }
    return out;
}
