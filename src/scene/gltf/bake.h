/* Flattens a material's layers into the single pictures that glTF has room for. */
#ifndef SCENE_GLTF_BAKE_H
#define SCENE_GLTF_BAKE_H

#include "scene/gltf/exporter.h"

typedef enum bake_kind {
    BAKE_BASE,  /* the colour that is lit, and the opacity */
    BAKE_GLOW,  /* what is added to that unlit */
    BAKE_UNLIT, /* both at once, for alpha blending whatever the material's own is */
    BAKE_NORMAL,
    BAKE_SPECULAR,
    BAKE_OCCLUSION,
} bake_kind;

typedef struct baked {
    image picture;           /* one pixel, if no layer has a texture */
    const scene_layer *lead; /* gives its UV set and wrapping; NULL if no layer has a texture */
    uv_transform transform;  /* has no shear */
} baked;

/* False if the material has nothing of that kind, or on a failure. */
bool bake_material(exporter *self, const scene_material *material, bake_kind kind, arena *memory,
                   baked *out);

#endif
