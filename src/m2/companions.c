#include "m2/companions.h"

#include <inttypes.h>

#include "base/limits.h"
#include "base/text.h"
#include "m2/records/skeleton.h"

const m2_skeleton_part m2_skeleton_parts[] = {
    {"SKS1", &m2_skeleton_sequences_record, M2_ROOT_KEYS, 8},
    {"SKB1", &m2_skeleton_bones_record, M2_BONE_KEYS},
    {"SKA1", &m2_skeleton_attachments_record, M2_ATTACHMENT_KEYS},
};

static const field identity_fields[] = {
    FIELD(m2_skeleton, flags, FIELD_U32),
    FIELD(m2_skeleton, name, FIELD_REFERENCE, .record = &char_record),
};
const record_type m2_skeleton_identity_record = {RECORD(m2_skeleton, identity_fields)};

static const field anim_id_fields[] = {
    FIELD(m2_anim_id, id, FIELD_U16),
    FIELD(m2_anim_id, variation, FIELD_U16),
    FIELD(m2_anim_id, file, FIELD_U32),
};
const record_type m2_anim_id_record = {RECORD(m2_anim_id, anim_id_fields)};

static const field bone_file_fields[] = {
    FIELD(m2_bone_file, version, FIELD_U32),
    FIELD(m2_bone_file, bones, FIELD_LIST, .record = &u16_record),
    FIELD(m2_bone_file, matrices, FIELD_LIST, .record = &f32_record),
};
const record_type m2_bone_file_record = {RECORD(m2_bone_file, bone_file_fields)};

const char *m2_companion_path(arena *memory, const char *path, m2_companion kind, uint32_t number) {
    const int stem = (int)(strlen(path) - strlen(path_extension(path)));
    switch (kind) {
    case M2_SKIN_FILE:
        return arena_format(memory, "%.*s%02" PRIu32 ".skin", stem, path, number);
    case M2_LOD_FILE:
        return arena_format(memory, "%.*s_lod%02" PRIu32 ".skin", stem, path, number + 1);
    case M2_ANIM_FILE:
        return arena_format(memory, "%.*s%04" PRIu32 "-%02" PRIu32 ".anim", stem, path,
                            number >> 16, number & UINT16_MAX);
    case M2_SKELETON_FILE:
        return arena_format(memory, "%.*s.skel", stem, path);
    case M2_PARENT_SKELETON_FILE:
        return arena_format(memory, "%.*s_parent.skel", stem, path);
    case M2_BONE_FILE:
        return arena_format(memory, "%.*s_%02" PRIu32 ".bone", stem, path, number);
    default:
        return arena_format(memory, "%.*s.phys", stem, path);
    }
}

const m2_sequence *m2_anim_owner(const m2_root *root, uint32_t timeline) {
    for (int step = 0; step <= LIMIT_M2_ALIAS_DEPTH && timeline < root->sequences.count; step++) {
        const m2_sequence *sequence = &root->sequences.items[timeline];
        if (!(sequence->flags & M2_SEQUENCE_ALIAS)) {
            return m2_owns_anim(sequence) ? sequence : NULL;
        }
        timeline = sequence->alias;
    }
    return NULL;
}
