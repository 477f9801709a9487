/* From a described model to an .m3 file. */
#ifndef BUILTIN_EXPORT_H
#define BUILTIN_EXPORT_H

#include "model.h"

/* Saves it as Assets/Thaw/FOLDER/NAME.m3. That of a picture projects it onto the ground. */
bool export_model(const model *source, const palette *colors, const output *assets);

#endif
