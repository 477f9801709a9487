/* A run of keys, and the values between them. */
#ifndef M2_KEYS_H
#define M2_KEYS_H

#include "m2/records/track.h"

typedef struct m2_keys {
    const uint32_t *times;
    const void *values;
    const record_type *value_type; /* NULL for events, which have no values */
    uint32_t count;
    uint32_t duration; /* of the sequence or loop; only m2_played_keys sets it */
    uint16_t interpolation;
} m2_keys;

m2_quat m2_unpack_quat(m2_packed_quat packed);
m2_packed_quat m2_pack_quat(m2_quat rotation);

/* Writes one `value_type`; false if there is no value. The first and last keys hold for ever.
 * Rotations take the shorter arc, bytes and cells step, and only splines can curve. */
bool m2_keys_sample(const m2_keys *keys, uint32_t time, void *value);

/* The same values from `start` to `end`, with times from `start` and no key outside.
 * `out` lies in `keys` or in `memory`; false without memory. */
bool m2_keys_clip(const m2_keys *keys, uint32_t start, uint32_t end, arena *memory, m2_keys *out);

#endif
