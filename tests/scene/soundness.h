/* The promises that scene/scene.h makes of every scene. */
#ifndef SCENE_SOUNDNESS_H
#define SCENE_SOUNDNESS_H

#include "scene/scene.h"

/* Fails the test unless every index is in range and every number finite. */
void assert_sound_scene(const scene *model);

#endif
