/* The inside of thaw_model: what every format gives to the code that poses, draws and exports. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "base/json.h"
#include "base/list_storage.h"
#include "model/surroundings.h"
#include "scene/scene.h"
#include "thaw/convert.h"
#include "vfs/gateway.h"

/* `open` sets the model's `records`, which the rest work on. */
typedef struct model_format {
    const char *name;
    bool (*recognises)(bytes contents);
    bool (*open)(thaw_model *model, const thaw_model_desc *desc, bytes contents, thaw_error *error);
    void (*close)(thaw_model *model);
    json_t *(*info)(const thaw_model *model);
    /* The keys of `info`, then `records`, and what else the format keeps. */
    json_t *(*dump)(const thaw_model *model);
    /* Textures are looked for in `files`. */
    bool (*check)(const thaw_model *model, const vfs *files, thaw_findings *findings,
                  thaw_error *error);
    scene *(*make_scene)(const thaw_model *model, thaw_findings *findings, thaw_error *error);
    /* Saves the model in its own format, whole or not at all. Returns the report's own keys. */
    json_t *(*save)(const thaw_convert_desc *desc, thaw_error *error);
    bool (*equal)(const thaw_model *a, const thaw_model *b, thaw_findings *findings);
} model_format;

extern const model_format m2_format, m3_format;

struct thaw_model {
    arena memory;
    const char *path;
    const thaw_data *data;
    gateway *files;      /* over the caller's; NULL for an M3 on disk */
    file_key key;        /* the model in `files` */
    surroundings around; /* what `files` borrows, for an M2 on disk */
    const model_format *format;
    void *records;
    list_storage resized;
    bool for_checking; /* `open` reports what damage it can, and reads on */
};

/* Where its textures are. `out` needs surroundings_close even if this fails, and before the model
 * is freed. */
bool model_surroundings(const thaw_model *model, surroundings *out, thaw_error *error);

static inline bool model_require_m3(const thaw_model *model, thaw_error *error) {
    return model->format == &m3_format || FAIL(error, THAW_ERROR_ARGUMENT, IN_FILE(model->path),
                                               "an %s model is not an M3", model->format->name);
}

/* The caller frees it. */
static inline scene *model_make_scene(const thaw_model *model, thaw_findings *findings,
                                      thaw_error *error) {
    return model->format->make_scene(model, findings, error);
}

#endif
