#include "scene/builder.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"

bool builder_begin(scene_builder *self, const char *file, const arena *source, uint32_t bone_count,
                   thaw_findings *findings, thaw_error *error) {
    if (bone_count > LIMIT_MODEL_BONES) {
        return FAIL(error, THAW_ERROR_LIMIT, IN_FILE(file),
                    "the model has %" PRIu32 " bones; the limit is %d", bone_count,
                    LIMIT_MODEL_BONES);
    }
    const size_t allowance = LIMIT_SCENE_FREE_BYTES + LIMIT_SCENE_GROWTH * source->reserved;
    *self = (scene_builder){
        .file = file,
        .out = scene_new(),
        .findings = findings,
        .budget = MIN_OF(allowance, LIMIT_MODEL_BYTES),
    };
    return self->out || fail_memory(error);
}

scene *builder_finish(scene_builder *self, bool done, thaw_error *error) {
    const place where = IN_FILE(self->file);
    if (self->over_budget) {
        done = FAIL(error, THAW_ERROR_LIMIT, where,
                    "the model's scene would take more than %zu bytes", self->budget);
    } else if (!done || self->scratch.failed || self->out->memory.failed) {
        done = fail_memory(error);
    } else if (self->met_bad_number) {
        report(self->findings, THAW_SEVERITY_WARNING, "bad-number", where,
               "numbers that are not finite were read as 0");
    }
    arena_free(&self->scratch);
    if (!done) {
        scene_free(self->out);
        return NULL;
    }
    return self->out;
}

void *builder_alloc_raw(scene_builder *self, size_t count, size_t size) {
    arena *memory = &self->out->memory;
    if (memory->reserved + self->scratch.reserved + count * size > self->budget) {
        self->over_budget = true;
        return NULL;
    }
    return arena_alloc_raw(memory, count, size);
}

void *builder_alloc(scene_builder *self, size_t count, size_t size) {
    void *storage = builder_alloc_raw(self, count, size);
    return storage ? memset(storage, 0, count * size) : NULL;
}

const char *builder_format(scene_builder *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_v(&self->out->memory, format, arguments);
    va_end(arguments);
    return text ? text : "";
}

bool builder_bounds(scene_builder *self, vec3s min, vec3s max, float radius, scene_bounds *out) {
    const bool inside_out = min.x > max.x || min.y > max.y || min.z > max.z;
    if (inside_out || (min.x == max.x && min.y == max.y && min.z == max.z)) {
        return false;
    }
    *out = (scene_bounds){min, max, fabsf(builder_number(self, radius))};
    return true;
}

void builder_balance_weights(scene_vertex *vertex, uint16_t root_bone) {
    uint8_t *weights = vertex->weights;
    int total = 0, heaviest = 0;
    for (int i = 0; i < SCENE_INFLUENCES; i++) {
        total += weights[i];
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    if (total == 0) {
        vertex->bones[0] = root_bone;
        weights[0] = UINT8_MAX;
    } else if (total != UINT8_MAX) {
        int left = UINT8_MAX;
        for (int i = 0; i < SCENE_INFLUENCES; i++) {
            weights[i] = (uint8_t)(weights[i] * UINT8_MAX / total);
            left -= weights[i];
        }
        weights[heaviest] += left;
    }
}
