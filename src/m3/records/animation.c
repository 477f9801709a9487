#include "m3/records/animation.h"

#include "m3/records/table.h"

#define TRACK_TYPE(values_of, file_tag)                                                            \
    static const field values_of##_track_fields[] = {                                              \
        FIELD(m3_track, times, REFERS_TO(i32)),                                                    \
        FIELD(m3_track, flags, FIELD_U32),                                                         \
        FIELD(m3_track, end_ms, FIELD_U32),                                                        \
        FIELD(m3_track, values, REFERS_TO(values_of)),                                             \
    };                                                                                             \
    static const m3_type m3_##values_of##_track_type = {                                           \
        {RECORD(m3_track, values_of##_track_fields)}, file_tag}

TRACK_TYPE(event, "SDEV");
TRACK_TYPE(vec2, "SD2V");
TRACK_TYPE(vec3, "SD3V");
TRACK_TYPE(quat, "SD4Q");
TRACK_TYPE(color, "SDCC");
TRACK_TYPE(float, "SDR3");
TRACK_TYPE(u8, "SDU8");
TRACK_TYPE(i16, "SDS6");
TRACK_TYPE(u16, "SDU6");
TRACK_TYPE(i32, "SDS3");
TRACK_TYPE(u32, "SDU3");
TRACK_TYPE(flag, "SDFG");
TRACK_TYPE(bounds, "SDMB");

static const field bone_fields[] = {
    FIELD(m3_bone, id, FIELD_I32),
    FIELD(m3_bone, name, REFERS_TO(text)),
    FIELD(m3_bone, flags, FIELD_U32),
    FIELD(m3_bone, parent, FIELD_I16),
    FIELD(m3_bone, spare, FIELD_U16),
    FIELD(m3_bone, translation, ANIMATED(vec3)),
    FIELD(m3_bone, rotation, ANIMATED(quat)),
    FIELD(m3_bone, scale, ANIMATED(vec3)),
    FIELD(m3_bone, visible, ANIMATED(u32)),
};
CHUNK_TYPE(bone, "BONE", 1, 1);

static const field sequence_fields[] = {
    FIELD(m3_sequence, id, FIELD_I32),
    FIELD(m3_sequence, index, FIELD_I32),
    FIELD(m3_sequence, name, REFERS_TO(text)),
    FIELD(m3_sequence, start_ms, FIELD_U32),
    FIELD(m3_sequence, end_ms, FIELD_U32),
    FIELD(m3_sequence, move_speed, FIELD_F32),
    FIELD(m3_sequence, flags, FIELD_U32),
    FIELD(m3_sequence, frequency, FIELD_U32),
    FIELD(m3_sequence, least_repeats, FIELD_U32),
    FIELD(m3_sequence, most_repeats, FIELD_U32),
    FIELD(m3_sequence, blend_ms, FIELD_U32),
    FIELD(m3_sequence, unknown_52, FIELD_U32, .before = 2),
    FIELD(m3_sequence, bounds, INLINE(bounds)),
    FIELD(m3_sequence, bone_sets, REFERS_TO(u8)),
};
CHUNK_TYPE(sequence, "SEQS", 1, 2);

static const field clip_group_fields[] = {
    FIELD(m3_clip_group, name, REFERS_TO(text)),
    FIELD(m3_clip_group, clips, REFERS_TO(u32)),
};
CHUNK_TYPE(clip_group, "STG_", 0, 0);

static const field event_fields[] = {
    FIELD(m3_event, name, REFERS_TO(text)),
    FIELD(m3_event, id, FIELD_I32),
    FIELD(m3_event, bone, FIELD_I16),
    FIELD(m3_event, spare, FIELD_U16),
    FIELD(m3_event, matrix, FIELD_F32),
    FIELD(m3_event, kind, FIELD_U32),
    FIELD(m3_event, payload, REFERS_TO(text)),
    FIELD(m3_event, argument, FIELD_U32),
    FIELD(m3_event, second_argument, FIELD_U32, .since = 2),
};
CHUNK_TYPE(event, "EVNT", 0, 2);

#define TRACKS(kind, name)                                                                         \
    {                                                                                              \
#name "_tracks", offsetof(m3_clip, tracks[kind]), sizeof(m3_track_list),                   \
            REFERS_TO(name##_track)                                                                \
    }

static const field clip_fields[] = {
    FIELD(m3_clip, name, REFERS_TO(text)),
    FIELD(m3_clip, concurrent, FIELD_U16),
    FIELD(m3_clip, priority, FIELD_U16),
    FIELD(m3_clip, id_set, FIELD_U16),
    FIELD(m3_clip, id_set_copy, FIELD_U16),
    FIELD(m3_clip, ids, REFERS_TO(u32)),
    FIELD(m3_clip, locators, REFERS_TO(u32)),
    FIELD(m3_clip, use_count, FIELD_U32),
    TRACKS(M3_TRACK_EVENT, event),
    TRACKS(M3_TRACK_VEC2, vec2),
    TRACKS(M3_TRACK_VEC3, vec3),
    TRACKS(M3_TRACK_QUAT, quat),
    TRACKS(M3_TRACK_COLOR, color),
    TRACKS(M3_TRACK_FLOAT, float),
    TRACKS(M3_TRACK_U8, u8),
    TRACKS(M3_TRACK_I16, i16),
    TRACKS(M3_TRACK_U16, u16),
    TRACKS(M3_TRACK_I32, i32),
    TRACKS(M3_TRACK_U32, u32),
    TRACKS(M3_TRACK_FLAG, flag),
    TRACKS(M3_TRACK_BOUNDS, bounds),
};
CHUNK_TYPE(clip, "STC_", 4, 4);

static const field id_set_fields[] = {
    FIELD(m3_id_set, ids, REFERS_TO(u32)),   FIELD(m3_id_set, parent, FIELD_I32),
    FIELD(m3_id_set, next, FIELD_I32),       FIELD(m3_id_set, child, FIELD_I32),
    FIELD(m3_id_set, unknown_24, FIELD_I16), FIELD(m3_id_set, unknown_26, FIELD_U16),
};
CHUNK_TYPE(id_set, "STS_", 0, 0);
