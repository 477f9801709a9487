/* What the build decided, and where its data ended up. */
#ifndef BASE_BUILD_INFO_H
#define BASE_BUILD_INFO_H

#include "thaw/base.h"

/* The folder that holds the built-in mod and the demo mission; if there is none, where it should
 * have been. It is looked for once. */
const char *builtin_folder(void);

/* Fails, saying what to do, unless builtin_folder holds the data. */
bool builtin_present(thaw_error *error);

#endif
