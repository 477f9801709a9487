/* Animated values, in both of M2's layouts. m2/timeline.h gives one view of the two. */
#ifndef M2_RECORDS_TRACK_H
#define M2_RECORDS_TRACK_H

#include "m2/records/values.h"

typedef enum m2_interpolation {
    M2_STEP,
    M2_LINEAR,
    M2_BEZIER,
    M2_HERMITE,
} m2_interpolation;

typedef LIST_OF(uint32_t) m2_times;

/* The type of its values is its table's: see m2_track_values. An event track has none. */
typedef struct m2_track {
    uint16_t interpolation;
    int16_t global_loop; /* -1 for none */

    /* Before Wrath: one timeline, and the range of its keys that each sequence uses. */
    LIST_OF(m2_range) ranges;
    m2_times times;
    record_list values;

    /* From Wrath: timelines that each start at 0, those of .anim files included. */
    LIST_OF(m2_times) time_lists;
    LIST_OF(record_list) value_lists;
} m2_track;

/* A value over a particle's life, whose end is time 32767. */
typedef struct m2_curve {
    LIST_OF(uint16_t) times;
    record_list values;
} m2_curve;

extern const record_type m2_event_track, m2_u8_track, m2_u16_track, m2_i16_track, m2_float_track,
    m2_vec3_track, m2_quat_track, m2_packed_quat_track, m2_float_spline_track, m2_vec3_spline_track;
extern const record_type m2_u16_curve, m2_i16_curve, m2_vec2_curve, m2_vec3_curve;

bool m2_is_track(const record_type *type);
/* The record of one value of a track type; NULL for m2_event_track. */
const record_type *m2_track_values(const record_type *track);

#endif
