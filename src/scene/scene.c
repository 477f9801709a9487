#include "scene/scene.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

scene *scene_new(void) {
    arena memory = {0};
    scene *model = ARENA_NEW(&memory, scene, 1);
    if (model) {
        *model = (scene){.memory = memory, .name = ""};
    }
    return model;
}

void scene_free(scene *model) {
    if (model) {
        arena_free(&model->memory);
    }
}

scene_bounds scene_measure(const scene *model) {
    scene_bounds box = {0};
    double diagonal_squared = 0;
    for (int axis = 0; axis < 3 && model->vertex_count > 0; axis++) {
        float least = FLT_MAX, most = -FLT_MAX;
        for (uint32_t i = 0; i < model->vertex_count; i++) {
            least = MIN_OF(least, model->vertices[i].position[axis]);
            most = MAX_OF(most, model->vertices[i].position[axis]);
        }
        box.min.raw[axis] = least;
        box.max.raw[axis] = most;
        diagonal_squared += ((double)most - least) * ((double)most - least);
    }
    box.radius = (float)fmin(sqrt(diagonal_squared) / 2, FLT_MAX);
    return box;
}

static int compare_floats(const void *a, const void *b) {
    const float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

void scene_sort_numbers(float *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_floats);
}

bool scene_has_motion(const scene *model) {
    for (uint32_t i = 0; i < model->sequence_count; i++) {
        const scene_sequence *sequence = &model->sequences[i];
        for (uint32_t clip = 0; clip < sequence->clip_count; clip++) {
            if (sequence->clips[clip].track_count) {
                return true;
            }
        }
    }
    return model->global_loop_count > 0 || model->emitter_count > 0 || model->billboard_count > 0;
}
