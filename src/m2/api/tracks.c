/* thaw/m2.h's copies of timelines. */
#include <inttypes.h>

#include "m2/api/api.h"
#include "m2/timeline.h"

static bool find_track(const thaw_m2 *model, const char *path, thaw_m2_view *out,
                       thaw_error *error) {
    return m2_resolve(model, path, out, error) &&
           (out->type.kind == THAW_M2_TRACK ||
            FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s: a %s is not a track", path,
                 out->type.name));
}

static bool find_keys(const thaw_m2 *model, const char *path, size_t timeline, m2_keys *out,
                      thaw_error *error) {
    thaw_m2_view track;
    if (!find_track(model, path, &track, error)) {
        return false;
    }
    const uint32_t count = m2_timeline_count(model->model, track.data);
    if (timeline >= count) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "%s: there is no timeline %zu, of %" PRIu32, path, timeline, count);
    }
    *out = m2_timeline(model->model, track.data, track.type.table, (uint32_t)timeline);
    return true;
}

static bool copy_out(const char *path, bytes keys, void *out, size_t room, thaw_error *error) {
    if (keys.size > room) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "%s: the keys take %zu bytes, but there is room for %zu", path, keys.size,
                    room);
    }
    if (keys.size) {
        memcpy(out, keys.data, keys.size);
    }
    return true;
}

bool thaw_m2_timeline_count(const thaw_m2 *model, const char *track, size_t *count,
                            thaw_error *error) {
    thaw_m2_view found;
    if (!find_track(model, track, &found, error)) {
        return false;
    }
    *count = m2_timeline_count(model->model, found.data);
    return true;
}

bool thaw_m2_key_count(const thaw_m2 *model, const char *track, size_t timeline, size_t *count,
                       thaw_error *error) {
    m2_keys keys;
    if (!find_keys(model, track, timeline, &keys, error)) {
        return false;
    }
    *count = keys.count;
    return true;
}

bool thaw_m2_timeline_timestamps(const thaw_m2 *model, const char *track, size_t timeline,
                                 uint32_t *out, size_t size, thaw_error *error) {
    m2_keys keys;
    return find_keys(model, track, timeline, &keys, error) &&
           copy_out(track, (bytes){(const uint8_t *)keys.times, keys.count * sizeof *keys.times},
                    out, size, error);
}

bool thaw_m2_timeline_values(const thaw_m2 *model, const char *track, size_t timeline, void *out,
                             size_t size, thaw_error *error) {
    m2_keys keys;
    if (!find_keys(model, track, timeline, &keys, error)) {
        return false;
    }
    const size_t each = keys.value_type ? keys.value_type->size : 0;
    return copy_out(track, (bytes){keys.values, keys.count * each}, out, size, error);
}
