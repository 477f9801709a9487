/* A layer's texture, decoded once and at the size that the export allows. */
#ifndef SCENE_GLTF_TEXTURE_H
#define SCENE_GLTF_TEXTURE_H

#include "scene/gltf/exporter.h"

/* Has no pixels if the file is missing or damaged, which is a finding. */
image gltf_read_texture(exporter *self, const char *path);

#endif
