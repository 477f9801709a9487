/* The public model: finds the file, and hands it to its format. */
#include "model/model.h"

#include <stdlib.h>

#include "base/findings.h"
#include "base/text.h"
#include "thaw/m3.h"

static const model_format *const formats[] = {&m3_format, &m2_format};

static bool read_model(thaw_model *model, const thaw_model_desc *desc, bytes contents,
                       thaw_error *error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i]->recognises(contents)) {
            model->format = formats[i];
            return model->format->open(model, desc, contents, error);
        }
    }
    return FAIL(error, THAW_ERROR_FORMAT, AT_OFFSET(desc->path, 0), "not an M3 or M2 model");
}

/* By its game path or its FileDataID. */
static bool read_from_game(thaw_model *model, const gateway *game, arena *memory, bytes *out,
                           thaw_error *error) {
    int64_t id;
    model->files = gateway_over(game, error);
    model->key.path = model->path;
    if (!model->files) {
        return false;
    }
    const vfs *tree = gateway_tree(model->files);
    const bool is_id = span_to_int(span_of(model->path), &id) && id > 0 && id <= UINT32_MAX;
    if ((is_id || !vfs_has(tree, model->path)) && !gateway_adopt_listfile(model->files, error)) {
        return false;
    }
    if (is_id) {
        const char *path = gateway_path_of(model->files, (uint32_t)id);
        const char *unnamed = arena_format(&model->memory, "%u.m2", (unsigned)id);
        if (!unnamed) {
            return fail_memory(error);
        }
        model->key = (file_key){!path && vfs_has(tree, unnamed) ? unnamed : path, (uint32_t)id};
    }
    loaded_file file = {0};
    const bool found = gateway_read(model->files, model->key, memory, &file, error);
    *out = file.contents;
    return found;
}

static bool find_contents(thaw_model *model, const gateway *game, arena *memory, bytes *out,
                          thaw_error *error) {
    thaw_error cause;
    if (model_read_file(model->path, memory, out, &cause)) {
        return true;
    }
    if (cause.code == THAW_ERROR_NOT_FOUND && game && gateway_tree(game)->count) {
        if (read_from_game(model, game, memory, out, &cause)) {
            return true;
        }
        if (cause.code == THAW_ERROR_NOT_FOUND && model->key.path) {
            error_set(&cause, cause.code, IN_FILE(model->key.path),
                      "no such file, on disk or in the game's data");
        }
    }
    if (error) {
        *error = cause;
    }
    return false;
}

/* An M3 that is `given` is not looked for. */
static thaw_model *open_model(const thaw_model_desc *desc, const bytes *given, bool for_checking,
                              thaw_error *error) {
    if (!desc->path) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "a model needs a path");
        return NULL;
    }
    arena scratch = {0};
    bytes contents = given ? *given : (bytes){0};
    thaw_model *model = calloc(1, sizeof *model);
    if (model) {
        model->path = arena_text(&model->memory, desc->path);
        model->data = desc->data;
        model->for_checking = for_checking;
    }
    const bool opened = ((model && model->path) || fail_memory(error)) &&
                        (given || find_contents(model, desc->files, &scratch, &contents, error)) &&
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
    return desc_copy(&ours, sizeof ours, desc, error) ? open_model(&ours, NULL, false, error)
                                                      : NULL;
}

thaw_model *thaw_m3_read(const thaw_model_desc *desc, const void *data, size_t size,
                         thaw_error *error) {
    thaw_model_desc ours;
    const bytes contents = {data, size};
    const bool usable =
        desc_copy(&ours, sizeof ours, desc, error) &&
        (m3_format.recognises(contents) ||
         FAIL(error, THAW_ERROR_FORMAT, AT_OFFSET(ours.path, 0), "not an M3 model"));
    return usable ? open_model(&ours, &contents, false, error) : NULL;
}

bool model_surroundings(const thaw_model *model, surroundings *out, thaw_error *error) {
    if (model->files) {
        *out = (surroundings){.files = *gateway_tree(model->files)};
        return true;
    }
    return surroundings_open(model->path, model->data, out, error);
}

bool thaw_model_equal(const thaw_model *a, const thaw_model *b, thaw_findings *findings) {
    if (a->format != b->format) {
        report(findings, THAW_SEVERITY_NOTE, "differs", NOWHERE, "format: %s and %s",
               a->format->name, b->format->name);
        return false;
    }
    return a->format->equal(a, b, findings);
}

static bool check_model(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    surroundings around;
    const bool finished = model_surroundings(model, &around, error) &&
                          model->format->check(model, &around.files, findings, error);
    surroundings_close(&around);
    return finished;
}

bool thaw_m3_check(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    return model_require_m3(model, error) && check_model(model, findings, error);
}

bool thaw_model_check(const thaw_model_desc *desc, thaw_error *error) {
    thaw_model_desc ours;
    thaw_model *model =
        desc_copy(&ours, sizeof ours, desc, error) ? open_model(&ours, NULL, true, error) : NULL;
    if (!model) {
        return false;
    }
    const bool finished = check_model(model, ours.findings, error);
    thaw_model_free(model);
    return finished;
}

void thaw_model_free(thaw_model *model) {
    if (model) {
        if (model->records) {
            model->format->close(model);
        }
        thaw_files_free(model->files);
        surroundings_close(&model->around);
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
