/* The inside of thaw_model: what every format gives to the code that poses, draws and exports. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "base/json.h"
#include "model/surroundings.h"
#include "scene/scene.h"
#include "thaw/model.h"

/* `open` sets the model's `records`, which the rest work on. */
typedef struct model_format {
    bool (*recognises)(bytes contents);
    bool (*open)(thaw_model *model, const thaw_model_desc *desc, bytes contents, thaw_error *error);
    void (*close)(thaw_model *model);
    json_t *(*info)(const thaw_model *model);
    /* The keys of `info`, then `records`, and `kept` for what is not interpreted. */
    json_t *(*dump)(const thaw_model *model);
    /* Textures are looked for in `files`. */
    bool (*check)(const thaw_model *model, const vfs *files, thaw_findings *findings,
                  thaw_error *error);
    scene *(*make_scene)(const thaw_model *model, thaw_findings *findings, thaw_error *error);
    /* Saves the model in its own format. `path` is left whole, or as it was. */
    bool (*write)(const thaw_model *model, const char *path, thaw_error *error);
} model_format;

extern const model_format m3_format;

struct thaw_model {
    arena memory;
    const char *path;
    const thaw_data *data;
    const model_format *format;
    void *records;
    bool for_checking; /* `open` reports what damage it can, and reads on */
};

/* The caller frees it. */
static inline scene *model_make_scene(const thaw_model *model, thaw_findings *findings,
                                      thaw_error *error) {
    return model->format->make_scene(model, findings, error);
}

#endif
