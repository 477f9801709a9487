/* A .skel file, with what its parent supplies. */
#include "m2/read/reading.h"

enum {
    PARENT_ID_AT = 8 /* in SKPD */
};

typedef struct family {
    m2_found_chunks own, parent;
} family;

static m2_found_chunks *holder_of(family *chunks, const char *tag) {
    return m2_take_chunk(&chunks->own, tag) ? &chunks->own : &chunks->parent;
}

static bool open_skeleton(m2_reading *self, const m2_region *file, uint32_t id,
                          m2_found_chunks *chunks, m2_skeleton **out) {
    *out = ARENA_NEW(&self->model->memory, m2_skeleton, 1);
    if (!*out) {
        return fail_memory(self->error);
    }
    (*out)->file_id = id;
    reader in = m2_open_region(file, self->error);
    if (!m2_split_chunks(self, &in, chunks)) {
        return false;
    }
    const m2_region *identity = m2_take_chunk(chunks, "SKL1");
    if (!identity) {
        return FAIL(self->error, THAW_ERROR_FORMAT, AT_OFFSET(file->file, 0),
                    "not an M2 skeleton: it has no SKL1 chunk");
    }
    return m2_decode(self, identity, 0, &m2_skeleton_identity_record, *out);
}

static bool open_parent(m2_reading *self, const m2_region *link, m2_found_chunks *chunks) {
    reader in = m2_open_region(link, self->error);
    read_view(&in, PARENT_ID_AT);
    const uint32_t id = read_u32(&in);
    m2_region file;
    if (!reader_ok(&in) || !m2_need_companion(self, M2_PARENT_SKELETON_FILE, 0, id, &file)) {
        return false;
    }
    if (!file.contents.data) {
        return true;
    }
    if (!open_skeleton(self, &file, id, chunks, &self->model->skeleton->parent)) {
        return false;
    }
    const m2_region *further = m2_take_chunk(chunks, "SKPD");
    return !further ||
           FAIL(self->error, THAW_ERROR_UNSUPPORTED, AT_OFFSET(file.file, further->start),
                "a parent skeleton with a parent of its own is not implemented");
}

static bool decode_parts(m2_reading *self, family *chunks, m2_root *parts) {
    if (self->model->missing.count) { /* the parent, which may have the sequences */
        self->timing = NULL;
    }
    for (size_t i = 0; i < M2_KEY_SETS; i++) {
        const char *tag = m2_skeleton_parts[i].tag;
        const m2_region *payload = m2_take_chunk(holder_of(chunks, tag), tag);
        self->key_set = m2_skeleton_parts[i].key_set;
        if (payload && !m2_decode(self, payload, 0, m2_skeleton_parts[i].type, parts)) {
            return false;
        }
        self->timing = parts->sequences.count ? parts : self->timing;
    }
    self->key_set = M2_ROOT_KEYS;
    return true;
}

bool m2_decode_skeleton(m2_reading *self, const m2_region *file, uint32_t id, m2_root *parts) {
    m2_model *model = self->model;
    family chunks = {0};
    if (!open_skeleton(self, file, id, &chunks.own, &model->skeleton)) {
        return false;
    }
    m2_skeleton *skeleton = model->skeleton;
    const m2_region *link = m2_take_chunk(&chunks.own, "SKPD");
    return (!link || open_parent(self, link, &chunks.parent)) &&
           m2_take_list(self, holder_of(&chunks, "AFID"), "AFID", sizeof(m2_anim_id),
                        &model->anim_ids) &&
           m2_take_list(self, holder_of(&chunks, "BFID"), "BFID", sizeof(uint32_t),
                        &model->bone_file_ids) &&
           decode_parts(self, &chunks, parts) &&
           m2_keep_chunks(self, &chunks.own, &skeleton->chunks) &&
           (!skeleton->parent || m2_keep_chunks(self, &chunks.parent, &skeleton->parent->chunks));
}

void m2_adopt_skeleton(m2_model *model, const m2_root *parts) {
    for (size_t i = 0; i < M2_KEY_SETS; i++) {
        const record_type *type = m2_skeleton_parts[i].type;
        for (const field *at = type->fields; at < type->fields + type->field_count; at++) {
            const uint8_t *member = (const uint8_t *)parts + at->offset;
            if (member_list(at, model->version, member).count) {
                memcpy((uint8_t *)&model->root + at->offset, member, at->size);
            }
        }
    }
}
