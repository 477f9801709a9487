/* The public model: finds the file, and hands it to the reader of its format. */
#include "thaw/model.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "m3/m3.h"
#include "vfs/archive.h"

struct thaw_model {
    m3_model *m3;
};

/* Tries each folder on the path from the innermost, since an MPQ need not list its folders. */
static bool read_from_archive(const char *path, arena *memory, bytes *out, thaw_error *error) {
    char *folder = arena_text(memory, path);
    if (!folder) {
        return fail_memory(error);
    }
    thaw_error cause = {.code = THAW_ERROR_NOT_FOUND};
    archive *source = NULL;
    size_t length;
    while (!source && cause.code == THAW_ERROR_NOT_FOUND &&
           (length = path_folder(folder).size) > 0) {
        folder[length] = '\0';
        source = archive_open(folder, &cause);
    }
    loaded_file file;
    const bool found =
        source && archive_read(source, path + strlen(folder) + 1, memory, &file, &cause);
    archive_free(source);
    if (found) {
        *out = file.contents;
    } else if (cause.code == THAW_ERROR_NOT_FOUND) {
        error_set(error, cause.code, IN_FILE(path), "no such file");
    } else if (error) {
        *error = cause;
    }
    return found;
}

static bool read_path(const char *path, arena *memory, bytes *out, thaw_error *error) {
    return access(path, F_OK) == 0 ? file_read(path, memory, out, error)
                                   : read_from_archive(path, memory, out, error);
}

static bool is_m2(bytes contents) {
    return contents.size >= 4 &&
           (memcmp(contents.data, "MD20", 4) == 0 || memcmp(contents.data, "MD21", 4) == 0);
}

static bool read_model(thaw_model *model, const thaw_model_desc *desc, bytes contents,
                       thaw_error *error) {
    if (is_m2(contents)) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(desc->path),
                    "M2 models are not implemented");
    }
    model->m3 = m3_read(desc->path, contents, desc->findings, error);
    return model->m3;
}

thaw_model *thaw_model_open(const thaw_model_desc *desc, thaw_error *error) {
    thaw_model_desc ours;
    if (!desc_copy(&ours, sizeof ours, desc, error)) {
        return NULL;
    }
    if (!ours.path) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "a model needs a path");
        return NULL;
    }
    arena scratch = {0};
    bytes contents;
    thaw_model *model = calloc(1, sizeof *model);
    const bool opened = (model || fail_memory(error)) &&
                        read_path(ours.path, &scratch, &contents, error) &&
                        read_model(model, &ours, contents, error);
    arena_free(&scratch);
    if (!opened) {
        thaw_model_free(model);
        return NULL;
    }
    return model;
}

void thaw_model_free(thaw_model *model) {
    if (model) {
        m3_free(model->m3);
        free(model);
    }
}

char *thaw_model_info_json(const thaw_model *model, thaw_error *error) {
    return json_take_text(m3_info(model->m3), error);
}
