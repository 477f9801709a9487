/* Posing a crowd on one core, skinning matrices included. Every bone moves, turns and scales at
 * thirty keys a second, which is more than real models ask, and no two units are in step. */
#include <math.h>

#include "harness.h"
#include "scene/pose.h"

enum {
    UNITS = 1000,
    BONES = 60,
    PROPERTIES = BONES * SCENE_BONE_PROPERTIES,
    KEYS = 31,
    DURATION_MS = 1000
};

typedef struct crowd {
    scene_bone bones[BONES];
    mat4s inverse_bind[BONES];
    vec4s rest[PROPERTIES];
    float times[PROPERTIES][KEYS];
    vec4s values[PROPERTIES][KEYS];
    scene_track tracks[PROPERTIES];
    scene_clip clip;
    scene_sequence walk;
    scene model;
    pose current;
    int count;
    mat4s *skins; /* BONES for each unit */
} crowd;

static void add_track(crowd *self, uint32_t property) {
    const bool turns = property % SCENE_BONE_PROPERTIES == SCENE_BONE_ROTATION;
    for (int key = 0; key < KEYS; key++) {
        const float progress = (float)key / (KEYS - 1);
        const float swing = 0.4f * sinf(2 * (float)M_PI * progress + (float)property);
        self->times[property][key] = roundf(progress * DURATION_MS);
        self->values[property][key] =
            turns ? (vec4s){{0.6f * sinf(swing), 0, 0.8f * sinf(swing), cosf(swing)}}
                  : (vec4s){{1 + swing / 4, 1, 1 - swing / 4}};
    }
    self->tracks[property] = (scene_track){self->times[property], self->values[property], KEYS,
                                           property, turns ? SCENE_SPHERICAL : SCENE_LINEAR};
}

static void build(crowd *self) {
    for (uint32_t i = 0; i < BONES; i++) {
        self->bones[i] = (scene_bone){"", i ? (i - 1) / 2 : SCENE_NONE};
        self->inverse_bind[i] = (mat4s){{{1}, {0, 1}, {0, 0, 1}, {0, 0, -1, 1}}};
    }
    for (uint32_t i = 0; i < PROPERTIES; i++) {
        add_track(self, i);
    }
    self->clip = (scene_clip){"", self->tracks, PROPERTIES};
    self->walk = (scene_sequence){"Walk", &self->clip, 1, .duration = DURATION_MS, .loops = true};
    self->model = (scene){
        .bones = self->bones,
        .inverse_bind = self->inverse_bind,
        .bone_count = BONES,
        .rest = self->rest,
        .property_count = PROPERTIES,
        .sequences = &self->walk,
        .sequence_count = 1,
    };
}

static void pose_all(void *context) {
    crowd *self = context;
    for (int unit = 0; unit < self->count; unit++) {
        self->current.skin = self->skins + (size_t)unit * BONES;
        pose_evaluate(&self->model, &(pose_request){.time = (float)unit * 617.3f}, &self->current);
    }
}

static void measure(int scale) {
    static crowd units;
    thaw_error error;
    build(&units);
    units.count = UNITS * scale;
    units.skins = ARENA_NEW(bench_memory(), mat4s, (size_t)units.count * BONES);
    require_that(units.skins, "out of memory");
    bench_require(pose_init(&units.current, &units.model, bench_memory()) || fail_memory(&error),
                  &error);
    bench_time(&(bench_figure){"poses: 1,000 units of 60 bones", pose_all, .context = &units,
                               .target_ms = 4, .rounds = 50});
}

int main(void) {
    return bench_main(measure);
}
