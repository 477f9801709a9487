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

static thaw_model *open_model(const thaw_model_desc *desc, bool for_checking, thaw_error *error) {
    if (!desc->path) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "a model needs a path");
        return NULL;
    }
    arena scratch = {0};
    bytes contents;
    thaw_model *model = calloc(1, sizeof *model);
    if (model) {
        model->path = arena_text(&model->memory, desc->path);
        model->data = desc->data;
        model->for_checking = for_checking;
    }
    const bool opened = ((model && model->path) || fail_memory(error)) &&
                        model_read_file(desc->path, &scratch, &contents, error) &&
                        read_model(model, desc, contents, error);
    arena_free(&scratch);
    if (!opened) {
        thaw_model_free(model);
        return NULL;
    }
    return model;
}

thaw_model *thaw_model_open(const thaw_model_desc *desc, thaw_error *error) {
    thaw_model_desc ours;
    return desc_copy(&ours, sizeof ours, desc, error) ? open_model(&ours, false, error) : NULL;
}

bool thaw_model_check(const thaw_model_desc *desc, thaw_error *error) {
    thaw_model_desc ours;
    thaw_model *model =
        desc_copy(&ours, sizeof ours, desc, error) ? open_model(&ours, true, error) : NULL;
    if (!model) {
        return false;
    }
    surroundings around;
    const bool finished = surroundings_open(model->path, model->data, &around, error) &&
                          model->format->check(model, &around.files, ours.findings, error);
    surroundings_close(&around);
    thaw_model_free(model);
    return finished;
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

char *thaw_model_dump_json(const thaw_model *model, thaw_error *error) {
    return json_take_text(model->format->dump(model), error);
}
