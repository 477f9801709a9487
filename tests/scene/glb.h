/* Reads a .glb as its specification says, sharing no code with the exporter or with pose.c. */
#ifndef SCENE_GLB_H
#define SCENE_GLB_H

#include "image/image.h"
#include "scene/pose.h"
#include "support/test.h"

typedef struct glb {
    const char *path;
    json_t *document; /* the caller's to release */
    const uint8_t *buffer;
} glb;

glb glb_open(const char *path);
/* Follows keys and numbers, as in "meshes/0/name"; NULL where there is nothing. */
json_t *glb_at(const glb *file, const char *format, ...) PRINTF_LIKE(2, 3);
/* The picture behind a material's reference to a texture. */
image glb_picture(const glb *file, const json_t *reference);

/* Each node's matrix at that time; SCENE_NONE plays no animation. */
mat4s *glb_pose(const glb *file, uint32_t animation, float milliseconds, arena *memory);

/* Fails unless the bones and the skinned vertices are where the scene's pose has them. The model
 * must face -Y or +X. */
void assert_same_pose(const glb *file, const scene *model, uint32_t sequence, float milliseconds);

/* Fails on any error or warning from Khronos's validator, or skips if that is not installed. */
void assert_valid_gltf(const char *const *files, size_t count);

#endif
