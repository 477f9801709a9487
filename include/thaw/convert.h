/* Saving a model: as glTF 2.0, or in its own format; an M2 for any era. */
#ifndef THAW_CONVERT_H
#define THAW_CONVERT_H

#include "thaw/m2_era.h"
#include "thaw/model.h"

/* What to save, and where. */
typedef struct thaw_convert_desc {
    size_t size; /* sizeof(thaw_convert_desc) */
    const thaw_model *model;
    const char *path; /* its extension picks the format: .glb, .gltf, .m2, .m3 or .m3a */
    thaw_findings *findings;
    /* For glTF only. */
    const uint8_t *team_color; /* red, green and blue, baked into the textures; default blue */
    uint32_t texture_size;     /* textures are halved until no side is longer; default no limit */
    /* For M2 only. */
    thaw_m2_era era; /* default the model's own */
    bool strict;     /* if anything would be lost, nothing is written and "files" is empty */
} thaw_convert_desc;

/* Writes the file, with an M2's companions: all of them whole, or none. Keeps no pointer into
 * `desc`.
 *
 * Returns what `thaw model convert --json` prints, for thaw_text_free: what was written, and what
 * the format could not hold. */
THAW_API char *thaw_model_convert(const thaw_convert_desc *desc, thaw_error *error);

#endif
