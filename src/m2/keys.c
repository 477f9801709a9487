#include "m2/keys.h"

#include <math.h>

enum {
    PACKED_ONE = 32767
};

static float unpack_part(int16_t part) {
    return (float)(part < 0 ? part + PACKED_ONE + 1 : part - PACKED_ONE) / PACKED_ONE;
}

static int16_t pack_part(float part) {
    const long steps = lroundf(fminf(fmaxf(part, -1), 1) * PACKED_ONE);
    return (int16_t)(steps > 0 ? steps - PACKED_ONE - 1 : steps + PACKED_ONE);
}

m2_quat m2_unpack_quat(m2_packed_quat packed) {
    return (m2_quat){unpack_part(packed.x), unpack_part(packed.y), unpack_part(packed.z),
                     unpack_part(packed.w)};
}

m2_packed_quat m2_pack_quat(m2_quat rotation) {
    return (m2_packed_quat){pack_part(rotation.x), pack_part(rotation.y), pack_part(rotation.z),
                            pack_part(rotation.w)};
}

static float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static m2_quat mix_rotations(m2_quat from, m2_quat to, float share) {
    const float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    const float angle = acosf(fminf(fabsf(cosine), 1));
    const bool close = angle < 1e-3f;
    const float a = close ? 1 - share : sinf((1 - share) * angle) / sinf(angle);
    const float b = copysignf(close ? share : sinf(share * angle) / sinf(angle), cosine);
    return (m2_quat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z,
                     a * from.w + b * to.w};
}

static bool is_spline(const record_type *type) {
    return type == &m2_float_spline_record || type == &m2_vec3_spline_record;
}

static bool curves(const m2_keys *keys) {
    return is_spline(keys->value_type) &&
           (keys->interpolation == M2_BEZIER || keys->interpolation == M2_HERMITE);
}

static bool steps(const m2_keys *keys) {
    return keys->interpolation == M2_STEP || keys->value_type == &u8_record ||
           keys->value_type == &u16_record;
}

static const void *key_value(const m2_keys *keys, uint32_t key) {
    return (const uint8_t *)keys->values + (size_t)key * keys->value_type->size;
}

/* The point of a cubic that de Casteljau's steps reach with a share of their own each. */
static float blossom(const float points[4], float first, float second, float third) {
    const float a = mix(points[0], points[1], first);
    const float b = mix(points[1], points[2], first);
    const float c = mix(points[2], points[3], first);
    return mix(mix(a, b, second), mix(b, c, second), third);
}

/* Cuts the curve that follows `key` down to the part between two shares of it: sets the value and
 * the outgoing tangent of `from`, and the value and the incoming tangent of `to`. */
static void cut_curve(const m2_keys *keys, uint32_t key, float start, float end, float *from,
                      float *to) {
    const size_t width = keys->value_type->size / (3 * sizeof(float));
    const bool hermite = keys->interpolation == M2_HERMITE;
    const float *left = key_value(keys, key);
    const float *right = key_value(keys, key + 1);
    for (size_t at = 0; at < width; at++) {
        const size_t in = width + at;
        const size_t out = 2 * width + at;
        const float points[4] = {left[at], hermite ? left[at] + left[out] / 3 : left[out],
                                 hermite ? right[at] - right[in] / 3 : right[in], right[at]};
        const float leaving = blossom(points, start, start, end);
        const float arriving = blossom(points, start, end, end);
        from[at] = blossom(points, start, start, start);
        to[at] = blossom(points, end, end, end);
        from[out] = hermite ? 3 * (leaving - from[at]) : leaving;
        to[in] = hermite ? 3 * (to[at] - arriving) : arriving;
    }
}

static void mix_keys(const m2_keys *keys, uint32_t key, float share, void *value) {
    const record_type *type = keys->value_type;
    const void *from = key_value(keys, key);
    const void *to = key_value(keys, key + 1);
    if (type == &m2_quat_record) {
        *(m2_quat *)value = mix_rotations(*(const m2_quat *)from, *(const m2_quat *)to, share);
    } else if (type == &m2_packed_quat_record) {
        *(m2_packed_quat *)value =
            m2_pack_quat(mix_rotations(m2_unpack_quat(*(const m2_packed_quat *)from),
                                       m2_unpack_quat(*(const m2_packed_quat *)to), share));
    } else if (type == &i16_record) {
        *(int16_t *)value =
            (int16_t)lroundf(mix(*(const int16_t *)from, *(const int16_t *)to, share));
    } else {
        for (size_t at = 0; at < type->size / sizeof(float); at++) {
            ((float *)value)[at] = mix(((const float *)from)[at], ((const float *)to)[at], share);
        }
    }
    if (curves(keys)) {
        float next[sizeof(m2_vec3_spline) / sizeof(float)];
        cut_curve(keys, key, share, 1, value, next);
    }
}

/* How many keys are at `time` or before it. */
static uint32_t keys_until(const m2_keys *keys, uint32_t time) {
    uint32_t low = 0;
    uint32_t high = keys->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (keys->times[middle] <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static float share_after(const m2_keys *keys, uint32_t key, uint32_t time) {
    const uint32_t from = keys->times[key];
    const uint32_t to = keys->times[key + 1];
    return time <= from ? 0 : time >= to ? 1 : (float)(time - from) / (float)(to - from);
}

bool m2_keys_sample(const m2_keys *keys, uint32_t time, void *value) {
    if (!keys->count || !keys->value_type) {
        return false;
    }
    const uint32_t passed = keys_until(keys, time);
    const uint32_t key = passed ? passed - 1 : 0;
    if (!passed || passed == keys->count || keys->times[key] == time || steps(keys)) {
        memcpy(value, key_value(keys, key), keys->value_type->size);
    } else {
        mix_keys(keys, key, share_after(keys, key, time), value);
    }
    return true;
}

/* Events may be out of order, so each is judged alone. */
static bool clip_events(const m2_keys *keys, uint32_t start, uint32_t end, arena *memory,
                        m2_keys *out) {
    uint32_t *times = arena_alloc_raw(memory, keys->count, sizeof *times);
    out->times = times;
    out->count = 0;
    for (uint32_t key = 0; times && key < keys->count; key++) {
        if (keys->times[key] >= start && keys->times[key] <= end) {
            times[out->count++] = keys->times[key] - start;
        }
    }
    return times != NULL;
}

/* Copies the keys that reach into the window, and moves the two outer ones to its ends. */
static bool clip_values(const m2_keys *keys, uint32_t start, uint32_t end, arena *memory,
                        m2_keys *out) {
    const uint32_t passed = keys_until(keys, start);
    const uint32_t first = passed ? passed - 1 : 0;
    uint32_t last = first;
    while (last + 1 < keys->count &&
           (keys->times[last + 1] <= end || (keys->times[last] < end && !steps(keys)))) {
        last++;
    }
    const size_t size = keys->value_type->size;
    const uint32_t count = last - first + 1;
    uint32_t *times = arena_alloc_raw(memory, count, sizeof *times);
    void *copies = arena_copy(memory, key_value(keys, first), count * size);
    if (!times || !copies) {
        return false;
    }
    for (uint32_t key = 0; key < count; key++) {
        const uint32_t time = keys->times[first + key];
        times[key] = (time < start ? start : time > end ? end : time) - start;
    }
    if (curves(keys)) {
        float *numbers = copies;
        for (uint32_t key = first; key < last; key++, numbers += size / sizeof(float)) {
            if (keys->times[key] < start || keys->times[key + 1] > end) {
                cut_curve(keys, key, share_after(keys, key, start), share_after(keys, key, end),
                          numbers, numbers + size / sizeof(float));
            }
        }
    } else {
        if (keys->times[first] < start) {
            m2_keys_sample(keys, start, copies);
        }
        if (keys->times[last] > end) {
            m2_keys_sample(keys, end, (uint8_t *)copies + (count - 1) * size);
        }
    }
    if (keys->times[first] > end) {
        times[0] = 0;
    }
    out->times = times;
    out->values = copies;
    out->count = count;
    return true;
}

static bool all_until(const m2_keys *keys, uint32_t end) {
    for (uint32_t key = 0; key < keys->count; key++) {
        if (keys->times[key] > end) {
            return false;
        }
    }
    return true;
}

bool m2_keys_clip(const m2_keys *keys, uint32_t start, uint32_t end, arena *memory, m2_keys *out) {
    *out = *keys;
    out->duration = end - start;
    if (!keys->count || (!start && all_until(keys, end))) {
        return true;
    }
    return keys->value_type ? clip_values(keys, start, end, memory, out)
                            : clip_events(keys, start, end, memory, out);
}
