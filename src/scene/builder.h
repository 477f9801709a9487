/* What every format's conversion to a scene needs: a budget, finite numbers and findings.
 *
 * A conversion's step returns false only when memory or the budget for it runs out; whatever is
 * wrong with the model is a finding. */
#ifndef SCENE_BUILDER_H
#define SCENE_BUILDER_H

#include <math.h>

#include "base/findings.h"
#include "scene/scene.h"

typedef struct scene_builder {
    const char *file;
    scene *out;
    thaw_findings *findings;
    arena scratch;
    size_t budget;
    bool over_budget, met_bad_number;
} scene_builder;

/* `source` holds the model, whose size sets the budget. A failure leaves nothing to free. */
bool builder_begin(scene_builder *self, const char *file, const arena *source, uint32_t bone_count,
                   thaw_findings *findings, thaw_error *error);
/* The scene, if the steps were all `done`. Frees everything else. */
scene *builder_finish(scene_builder *self, bool done, thaw_error *error);

/* Memory for the scene, zeroed or not; NULL when it or the budget runs out. */
void *builder_alloc_raw(scene_builder *self, size_t count, size_t size);
void *builder_alloc(scene_builder *self, size_t count, size_t size);
#define BUILDER_NEW(self, type, count) ((type *)builder_alloc(self, count, sizeof(type)))

/* "" when memory runs out, which the arena remembers. */
const char *builder_format(scene_builder *self, const char *format, ...) PRINTF_LIKE(2, 3);

static inline float builder_number(scene_builder *self, float number) {
    if (isfinite(number)) {
        return number;
    }
    self->met_bad_number = true;
    return 0;
}

/* Of any struct with x, y and z. */
#define BUILDER_POINT(self, point)                                                                 \
    ((vec3s){{builder_number(self, (point).x), builder_number(self, (point).y),                    \
              builder_number(self, (point).z)}})

/* False, leaving `out` alone, if the exporter left the box empty. */
bool builder_bounds(scene_builder *self, vec3s min, vec3s max, float radius, scene_bounds *out);
/* Of any struct with min, max and radius. */
#define BUILDER_BOUNDS(self, box, out)                                                             \
    builder_bounds(self, BUILDER_POINT(self, (box).min), BUILDER_POINT(self, (box).max),           \
                   (box).radius, out)

/* Weights in files need not sum to 255. A vertex with none follows `root_bone`. */
void builder_balance_weights(scene_vertex *vertex, uint16_t root_bone);

/* BUILDER_BAD_INDEX(self, format, ...) and BUILDER_NOT_SHOWN(self, format, ...) */
#define BUILDER_BAD_INDEX(self, ...)                                                               \
    report((self)->findings, THAW_SEVERITY_ERROR, "bad-index", IN_FILE((self)->file), __VA_ARGS__)
#define BUILDER_NOT_SHOWN(self, ...)                                                               \
    report((self)->findings, THAW_SEVERITY_NOTE, "not-implemented", IN_FILE((self)->file),         \
           __VA_ARGS__)

#endif
