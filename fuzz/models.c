#include "models.h"

#include "scene/effects.h"

enum {
    SEQUENCES_PLAYED = 3
};

void play_and_free_scene(scene *model) {
    arena memory = {0};
    pose current;
    if (model && pose_init(&current, model, &memory)) {
        pose_request moment = {.sequence = SCENE_NONE, .time = 0.4F, .global_time = 1.3};
        pose_evaluate(model, &moment, &current);
        for (uint32_t i = 0; i < MIN_OF(model->sequence_count, (uint32_t)SEQUENCES_PLAYED); i++) {
            moment.sequence = i;
            moment.previous_weight = 0.5F;
            pose_evaluate(model, &moment, &current);
        }
        scene_bounds bounds = scene_measure(model);
        effects_measure(model, &moment, &bounds);
        scene_find_sequence(model, "Stand", 1);
    }
    arena_free(&memory);
    scene_free(model);
}
