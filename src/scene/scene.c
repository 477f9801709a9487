#include "scene/scene.h"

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
