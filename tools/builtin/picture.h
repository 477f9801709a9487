/* Icons and splats: a model seen from above, drawn into a small texture. */
#ifndef BUILTIN_PICTURE_H
#define BUILTIN_PICTURE_H

#include "model.h"

/* Saves it as Assets/Thaw/FOLDER/NAME.dds. */
bool picture_save(const model *source, const palette *colors, const output *assets);

#endif
