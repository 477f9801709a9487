/* The contents of each kind of file in a model's set. The caller frees each writer. */
#ifndef M2_WRITE_ENCODE_H
#define M2_WRITE_ENCODE_H

#include "m2/companions.h"
#include "m2/write/image.h"

typedef struct m2_encoding {
    const m2_model *model;
    const m2_key_home *homes; /* from Wrath, one for each sequence */
} m2_encoding;

/* These two also add keys to the sections of .anim files. */
writer m2_encode_model(const m2_encoding *self);
writer m2_encode_skeleton(const m2_encoding *self, const m2_skeleton *skeleton);

writer m2_encode_skin(const m2_encoding *self, const m2_skin *skin);
writer m2_encode_bone_file(const m2_encoding *self, const m2_bone_file *pose);
/* Uses `sections` up. */
writer m2_encode_anim(const m2_model *model, writer sections[M2_KEY_SETS]);

#endif
