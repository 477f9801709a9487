/* Where the generator's files go. */
#ifndef BUILTIN_OUTPUT_H
#define BUILTIN_OUTPUT_H

#include "base/arena.h"
#include "base/writer.h"
#include "image/image.h"

/* One mod or map folder. */
typedef struct output {
    const char *folder;
    arena *memory;
    thaw_error *error;
} output;

/* Saves `contents` as the member that `format` names, making folders on the way, and empties it. */
bool output_save(const output *to, writer *contents, const char *format, ...) PRINTF_LIKE(3, 4);
/* Saves Assets/Thaw/FOLDER/NAME.dds. */
bool output_save_texture(const output *to, const image *picture, const char *folder,
                         const char *name);

#endif
