#include "m2/records/skeleton.h"

static const field sequence_fields[] = {
    FIELD(m2_root, global_loops, FIELD_REFERENCE, .record = &u32_record),
    FIELD(m2_root, sequences, FIELD_REFERENCE, .record = &m2_sequence_record),
    FIELD(m2_root, sequence_lookup, FIELD_REFERENCE, .record = &i16_record),
};
const record_type m2_skeleton_sequences_record = {RECORD(m2_root, sequence_fields)};

static const field bone_fields[] = {
    FIELD(m2_root, bones, FIELD_REFERENCE, .record = &m2_bone_record),
    FIELD(m2_root, key_bone_lookup, FIELD_REFERENCE, .record = &i16_record),
};
const record_type m2_skeleton_bones_record = {RECORD(m2_root, bone_fields)};

static const field attachment_fields[] = {
    FIELD(m2_root, attachments, FIELD_REFERENCE, .record = &m2_attachment_record),
    FIELD(m2_root, attachment_lookup, FIELD_REFERENCE, .record = &i16_record),
};
const record_type m2_skeleton_attachments_record = {RECORD(m2_root, attachment_fields)};
