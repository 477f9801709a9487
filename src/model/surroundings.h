/* The files around a model: where it lies, and where its textures are looked for. */
#ifndef MODEL_SURROUNDINGS_H
#define MODEL_SURROUNDINGS_H

#include "thaw/data.h"
#include "vfs/vfs.h"

/* Reads a file on disk, or one that the path leads to through archives. */
bool model_read_file(const char *path, arena *memory, bytes *out, thaw_error *error);

typedef struct surroundings {
    arena memory;
    ARRAY(archive *) opened;
    vfs files;
} surroundings;

/* Mounts what thaw_model_desc describes. `out` needs surroundings_close even if this fails. */
bool surroundings_open(const char *model_path, const thaw_data *data, surroundings *out,
                       thaw_error *error);
void surroundings_close(surroundings *around);

#endif
