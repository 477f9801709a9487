/* A scene as one glTF 2.0 file, with its textures inside. docs/commands/gltf.md describes the
 * result. */
#ifndef SCENE_GLTF_GLTF_H
#define SCENE_GLTF_GLTF_H

#include "base/json.h"
#include "image/image.h"
#include "scene/scene.h"
#include "vfs/vfs.h"

typedef struct gltf_desc {
    const scene *model;
    const char *name; /* of the root node */
    const vfs *files; /* where the textures are */
    thaw_findings *findings;
    rgba team_color;
    uint32_t texture_size; /* the longest side; 0 for no limit */
    bool binary;           /* a .glb, not a .gltf */
} gltf_desc;

/* Returns counts of what it wrote, and "leftOut", a list of what glTF could not hold. */
json_t *gltf_save(const gltf_desc *desc, const char *path, thaw_error *error);

#endif
