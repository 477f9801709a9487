/* The public model: finds the file, and hands it to its format. */
#include "model/model.h"

#include <stdlib.h>
#include <string.h>

static const model_format *const formats[] = {&m3_format};

static bool read_model(thaw_model *model, const thaw_model_desc *desc, bytes contents,
                       thaw_error *error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognises(contents)) {
            model->format = formats[i];
            return model->format->open(model, desc, contents, error);
        }
    }
    if (contents.size >= 4 && memcmp(contents.data, "MD2", 3) == 0) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(desc->path),
                    "M2 models are not implemented");
    }
    return FAIL(error, THAW_ERROR_FORMAT, AT_OFFSET(desc->path, 0), "not an M3 or M2 model");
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
    if (model) {
        model->path = arena_text(&model->memory, ours.path);
        model->data = ours.data;
    }
    const bool opened = ((model && model->path) || fail_memory(error)) &&
                        model_read_file(ours.path, &scratch, &contents, error) &&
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
        if (model->records) {
            model->format->close(model);
        }
        arena_free(&model->memory);
        free(model);
    }
}

char *thaw_model_info_json(const thaw_model *model, thaw_error *error) {
    return json_take_text(model->format->info(model), error);
}
