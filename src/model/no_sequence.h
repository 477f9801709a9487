/* The error for a sequence that a model lacks. */
#ifndef MODEL_NO_SEQUENCE_H
#define MODEL_NO_SEQUENCE_H

#include "base/error.h"
#include "scene/scene.h"

/* Names the nearest spelling, or else all that it has. Returns false. */
bool fail_no_sequence(const char *path, const scene *shown, const char *name, thaw_error *error);

#endif
