/* The names by which modders know M2's numbers. Each gives NULL for a number that has none here. */
#ifndef M2_SCENE_NAMES_H
#define M2_SCENE_NAMES_H

#include <stdint.h>

const char *m2_animation_name(uint32_t id);
const char *m2_key_bone_name(uint32_t id);
const char *m2_attachment_name(uint32_t id);

#endif
