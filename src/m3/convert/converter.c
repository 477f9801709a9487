#include "m3/convert/converter.h"

void *convert_alloc_raw(converter *self, size_t count, size_t size) {
    arena *memory = &self->out->memory;
    if (memory->reserved + self->scratch.reserved + count * size > self->budget) {
        self->over_budget = true;
        return NULL;
    }
    return arena_alloc_raw(memory, count, size);
}

void *convert_alloc(converter *self, size_t count, size_t size) {
    void *storage = convert_alloc_raw(self, count, size);
    return storage ? memset(storage, 0, count * size) : NULL;
}

const char *convert_text(converter *self, m3_text text) {
    const char *copy = arena_text(&self->out->memory, m3_string(text));
    return copy ? copy : "";
}

static vec3s convert_point(converter *self, m3_vec3 point) {
    return (vec3s){{convert_number(self, point.x), convert_number(self, point.y),
                    convert_number(self, point.z)}};
}

bool convert_bounds(converter *self, const m3_bounds *bounds, scene_bounds *out) {
    const vec3s min = convert_point(self, bounds->min), max = convert_point(self, bounds->max);
    const bool inside_out = min.x > max.x || min.y > max.y || min.z > max.z;
    if (inside_out || (min.x == max.x && min.y == max.y && min.z == max.z)) {
        return false;
    }
    *out = (scene_bounds){min, max, fabsf(convert_number(self, bounds->radius))};
    return true;
}
