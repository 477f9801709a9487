#include "m2/records/animation.h"

static const field sequence_fields[] = {
    FIELD(m2_sequence, id, FIELD_U16),
    FIELD(m2_sequence, variation, FIELD_U16),
    FIELD(m2_sequence, start, FIELD_U32, .before = M2_WRATH),
    FIELD(m2_sequence, end, FIELD_U32, .before = M2_WRATH),
    FIELD(m2_sequence, duration, FIELD_U32, .since = M2_WRATH),
    FIELD(m2_sequence, move_speed, FIELD_F32),
    FIELD(m2_sequence, flags, FIELD_U32),
    FIELD(m2_sequence, frequency, FIELD_I16),
    FIELD(m2_sequence, padding, FIELD_U16),
    FIELD(m2_sequence, replay, FIELD_RECORD, .record = &m2_range_record),
    FIELD(m2_sequence, blend_in, FIELD_U16),
    FIELD(m2_sequence, blend_out, FIELD_U16),
    FIELD(m2_sequence, bounds, FIELD_RECORD, .record = &m2_bounds_record),
    FIELD(m2_sequence, next_variation, FIELD_I16),
    FIELD(m2_sequence, alias, FIELD_U16),
};
const record_type m2_sequence_record = {RECORD(m2_sequence, sequence_fields)};

static const field fallback_fields[] = {
    FIELD(m2_fallback, id, FIELD_I16),
    FIELD(m2_fallback, flags, FIELD_I16),
};
const record_type m2_fallback_record = {RECORD(m2_fallback, fallback_fields)};

static const field bone_fields[] = {
    FIELD(m2_bone, key_bone, FIELD_I32),
    FIELD(m2_bone, flags, FIELD_U32),
    FIELD(m2_bone, parent, FIELD_I16),
    FIELD(m2_bone, submesh, FIELD_U16),
    FIELD(m2_bone, name_hash, FIELD_U32, .since = M2_TBC),
    FIELD(m2_bone, translation, FIELD_RECORD, .record = &m2_vec3_track),
    FIELD(m2_bone, rotation, FIELD_RECORD, .record = &m2_quat_track, .before = M2_TBC),
    FIELD(m2_bone, rotation, FIELD_RECORD, .record = &m2_packed_quat_track, .since = M2_TBC),
    FIELD(m2_bone, scale, FIELD_RECORD, .record = &m2_vec3_track),
    FIELD(m2_bone, pivot, FIELD_RECORD, .record = &m2_vec3_record),
};
const record_type m2_bone_record = {RECORD(m2_bone, bone_fields)};

static const field attachment_fields[] = {
    FIELD(m2_attachment, id, FIELD_U32),
    FIELD(m2_attachment, bone, FIELD_U16),
    FIELD(m2_attachment, unknown, FIELD_U16),
    FIELD(m2_attachment, position, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_attachment, animates, FIELD_RECORD, .record = &m2_u8_track),
};
const record_type m2_attachment_record = {RECORD(m2_attachment, attachment_fields)};

static const field event_fields[] = {
    FIELD(m2_event, id, FIELD_U8),
    FIELD(m2_event, data, FIELD_U32),
    FIELD(m2_event, bone, FIELD_U32),
    FIELD(m2_event, position, FIELD_RECORD, .record = &m2_vec3_record),
    FIELD(m2_event, fires, FIELD_RECORD, .record = &m2_event_track),
};
const record_type m2_event_record = {RECORD(m2_event, event_fields)};
