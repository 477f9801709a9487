/* The models below a folder. */
#ifndef CLI_MODEL_FOLDER_H
#define CLI_MODEL_FOLDER_H

#include "base/array.h"
#include "base/error.h"

/* Sorted paths that start with `folder` and a slash. It leaves out hidden names, links to folders,
 * and the folder `except`, where that lies below `folder`. */
bool cli_find_models(const char *folder, const char *except, arena *memory, text_list *out,
                     thaw_error *error);

#endif
