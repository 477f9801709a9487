/* M3 records: bones, sequences and their tracks. */
#ifndef M3_RECORDS_ANIMATION_H
#define M3_RECORDS_ANIMATION_H

#include "m3/records/values.h"

typedef struct m3_bone {
    int32_t id;
    m3_text name;
    uint32_t flags;
    int16_t parent; /* an earlier bone, or -1 */
    uint16_t spare;
    m3_animated_vec3 translation;
    m3_animated_quat rotation;
    m3_animated_vec3 scale;
    m3_animated_u32 visible; /* switches the batches that name this bone */
} m3_bone;

enum {
    M3_SEQUENCE_ONCE = 1 << 0,
    M3_SEQUENCE_ALWAYS = 1 << 1 /* plays beneath every other */
};

typedef struct m3_sequence {
    int32_t id, index;
    m3_text name;
    uint32_t start_ms, end_ms;
    float move_speed;
    uint32_t flags, frequency;
    uint32_t least_repeats, most_repeats;
    uint32_t blend_ms;
    uint32_t unknown_52;
    m3_bounds bounds;
    m3_u8_list bone_sets;
} m3_sequence;

static inline uint32_t m3_duration(const m3_sequence *sequence) {
    return sequence->end_ms - MIN_OF(sequence->start_ms, sequence->end_ms);
}

/* The clips that play for the sequence of the same number. */
typedef struct m3_clip_group {
    m3_text name;
    m3_u32_list clips;
} m3_clip_group;

typedef struct m3_event {
    m3_text name;
    int32_t id;
    int16_t bone;
    uint16_t spare;
    float matrix[16];
    uint32_t kind;
    m3_text payload;
    uint32_t argument;
    uint32_t second_argument;
} m3_event;

/* A clip has a list of tracks for each of these, and a track's values are of that type. */
typedef enum m3_track_kind {
    M3_TRACK_EVENT, /* m3_event */
    M3_TRACK_VEC2,
    M3_TRACK_VEC3,
    M3_TRACK_QUAT,
    M3_TRACK_COLOR,
    M3_TRACK_FLOAT,
    M3_TRACK_U8,
    M3_TRACK_I16,
    M3_TRACK_U16,
    M3_TRACK_I32,
    M3_TRACK_U32,
    M3_TRACK_FLAG, /* uint32_t */
    M3_TRACK_BOUNDS,
    M3_TRACK_KINDS
} m3_track_kind;

typedef struct m3_track {
    m3_i32_list times; /* in ms */
    uint32_t flags, end_ms;
    record_list values;
} m3_track;

typedef LIST_OF(m3_track) m3_track_list;

#define M3_LOCATOR(kind, track) ((uint32_t)(kind) << 16 | (uint32_t)(track))

typedef struct m3_clip {
    m3_text name;
    uint16_t concurrent, priority;
    uint16_t id_set, id_set_copy;
    m3_u32_list ids;      /* of the animated values that it drives */
    m3_u32_list locators; /* for each id, M3_LOCATOR of its track */
    uint32_t use_count;
    m3_track_list tracks[M3_TRACK_KINDS];
} m3_clip;

/* The animation ids that a clip covers. */
typedef struct m3_id_set {
    m3_u32_list ids;
    int32_t parent, next, child;
    int16_t unknown_24;
    uint16_t unknown_26;
} m3_id_set;

extern const m3_type m3_bone_type, m3_sequence_type, m3_clip_group_type, m3_event_type,
    m3_clip_type, m3_id_set_type;

#endif
