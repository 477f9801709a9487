#include "m2/records/track.h"

/* A record that is only a reference: the element of a list of lists. */
#define LIST_RECORD(element)                                                                       \
    (&(const record_type){                                                                         \
        "list", &(const field){"", 0, sizeof(record_list), FIELD_REFERENCE, .record = (element)},  \
        1, sizeof(record_list)})

#define TIME_FIELDS                                                                                \
    FIELD(m2_track, interpolation, FIELD_U16), FIELD(m2_track, global_loop, FIELD_I16),            \
        FIELD(m2_track, ranges, FIELD_REFERENCE, .record = &m2_range_record, .before = M2_WRATH),  \
        FIELD(m2_track, times, FIELD_REFERENCE, .record = &u32_record, .before = M2_WRATH),        \
        FIELD(m2_track, time_lists, FIELD_REFERENCE, .record = LIST_RECORD(&u32_record),           \
              .since = M2_WRATH)

static const field event_fields[] = {TIME_FIELDS};
const record_type m2_event_track = {RECORD(m2_track, event_fields)};

#define DEFINE_TRACK(kind, element)                                                                \
    static const field kind##_track_fields[] = {                                                   \
        TIME_FIELDS,                                                                               \
        FIELD(m2_track, values, FIELD_REFERENCE, .record = &(element), .before = M2_WRATH),        \
        FIELD(m2_track, value_lists, FIELD_REFERENCE, .record = LIST_RECORD(&(element)),           \
              .since = M2_WRATH),                                                                  \
    };                                                                                             \
    const record_type m2_##kind##_track = {RECORD(m2_track, kind##_track_fields)}

DEFINE_TRACK(u8, u8_record);
DEFINE_TRACK(u16, u16_record);
DEFINE_TRACK(i16, i16_record);
DEFINE_TRACK(float, f32_record);
DEFINE_TRACK(vec3, m2_vec3_record);
DEFINE_TRACK(quat, m2_quat_record);
DEFINE_TRACK(packed_quat, m2_packed_quat_record);
DEFINE_TRACK(float_spline, m2_float_spline_record);
DEFINE_TRACK(vec3_spline, m2_vec3_spline_record);

#define DEFINE_CURVE(kind, element)                                                                \
    static const field kind##_curve_fields[] = {                                                   \
        FIELD(m2_curve, times, FIELD_REFERENCE, .record = &u16_record),                            \
        FIELD(m2_curve, values, FIELD_REFERENCE, .record = &(element)),                            \
    };                                                                                             \
    const record_type m2_##kind##_curve = {RECORD(m2_curve, kind##_curve_fields)}

DEFINE_CURVE(u16, u16_record);
DEFINE_CURVE(i16, i16_record);
DEFINE_CURVE(vec2, m2_vec2_record);
DEFINE_CURVE(vec3, m2_vec3_record);

bool m2_is_track(const record_type *type) {
    return strcmp(type->name, m2_event_track.name) == 0;
}

const record_type *m2_track_values(const record_type *track) {
    const size_t first_after_times = COUNT_OF(event_fields);
    return track->field_count > first_after_times ? track->fields[first_after_times].record : NULL;
}
