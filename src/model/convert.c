/* Picks the output format, and reports what went into it. */
#include "thaw/convert.h"

#include "base/text.h"
#include "model/model.h"
#include "scene/gltf/gltf.h"

typedef struct target {
    const char *extension, *name;
    const model_format *format; /* NULL for glTF, which takes any model */
    bool binary;
} target;

static const target targets[] = {
    {".glb", "glb", .binary = true}, {".gltf", "gltf"},          {".m2", "m2", &m2_format},
    {".m3", "m3", &m3_format},       {".m3a", "m3", &m3_format},
};

static const target *find_target(const char *path, thaw_error *error) {
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        if (text_equal_nocase(path_extension(path), targets[i].extension)) {
            return &targets[i];
        }
    }
    error_set(error, THAW_ERROR_ARGUMENT, IN_FILE(path),
              "the output's name must end in .glb, .gltf, .m2, .m3 or .m3a");
    return NULL;
}

static json_t *save_gltf(const thaw_convert_desc *desc, bool binary, thaw_error *error) {
    uint8_t usual[3];
    thaw_team_color(THAW_USUAL_TEAM, usual);
    const thaw_model *model = desc->model;
    const uint8_t *team = desc->team_color ? desc->team_color : usual;
    surroundings around;
    scene *source = model_surroundings(model, &around, error)
                        ? model_make_scene(model, desc->findings, error)
                        : NULL;
    const gltf_desc gltf = {
        .model = source,
        .name = path_name(model->path),
        .files = &around.files,
        .findings = desc->findings,
        .team_color = {team[0], team[1], team[2], UINT8_MAX},
        .texture_size = desc->texture_size,
        .binary = binary,
    };
    json_t *summary = source ? gltf_save(&gltf, desc->path, error) : NULL;
    scene_free(source);
    surroundings_close(&around);
    return summary;
}

static json_t *save_native(const thaw_convert_desc *desc, const target *to, thaw_error *error) {
    const thaw_model *model = desc->model;
    if (model->format != to->format) {
        error_set(error, THAW_ERROR_UNSUPPORTED, IN_FILE(model->path),
                  "converting %s to %s is not implemented", model->format->name, to->format->name);
        return NULL;
    }
    return model->format->save(desc, error);
}

char *thaw_model_convert(const thaw_convert_desc *desc, thaw_error *error) {
    thaw_convert_desc ours;
    if (!desc_copy(&ours, sizeof ours, desc, error)) {
        return NULL;
    }
    if (!ours.model || !ours.path) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "a conversion needs a model and a path");
        return NULL;
    }
    const target *to = find_target(ours.path, error);
    if (!to) {
        return NULL;
    }
    if ((ours.era || ours.strict) && to->format != &m2_format) {
        error_set(error, THAW_ERROR_ARGUMENT, IN_FILE(ours.path),
                  "an era and strictness are for an .m2 output");
        return NULL;
    }
    json_t *summary =
        to->format ? save_native(&ours, to, error) : save_gltf(&ours, to->binary, error);
    if (!summary) {
        return NULL;
    }
    json_t *answer = json_pack("{so so ss}", "file", json_text(ours.model->path), "output",
                               json_text(ours.path), "format", to->name);
    if (json_object_update_new(answer, summary) != 0) {
        json_decref(answer);
        answer = NULL;
    }
    return json_take_text(answer, error);
}
