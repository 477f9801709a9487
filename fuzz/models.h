/* What the model targets share. */
#ifndef FUZZ_MODELS_H
#define FUZZ_MODELS_H

#include "scene/scene.h"

/* Poses a few moments, plays their particles, and frees the scene, which may be NULL. */
void play_and_free_scene(scene *model);

#endif
