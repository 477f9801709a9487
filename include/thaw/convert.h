/* Saving a model: as glTF 2.0, or in its own format. */
#ifndef THAW_CONVERT_H
#define THAW_CONVERT_H

#include "thaw/model.h"

typedef struct thaw_convert_desc {
    size_t size; /* sizeof(thaw_convert_desc) */
    const thaw_model *model;
    const char *path; /* its extension picks the format: .glb, .gltf, .m3 or .m3a */
    thaw_findings *findings;
    /* For glTF only. */
    const uint8_t *team_color; /* red, green and blue, baked into the textures; default blue */
    uint32_t texture_size;     /* textures are halved until no side is longer; default no limit */
} thaw_convert_desc;

/* Writes the file, which is left whole or as it was. Keeps no pointer into `desc`.
 *
 * Returns what `thaw model convert --json` prints, for thaw_text_free: what was written, and what
 * the format could not hold. */
THAW_API char *thaw_model_convert(const thaw_convert_desc *desc, thaw_error *error);

#endif
