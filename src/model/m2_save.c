#include "model/m2_save.h"

#include <string.h>

#include "base/file.h"
#include "base/findings.h"
#include "base/text.h"

static bool is_change(const thaw_finding *finding) {
    return text_starts_nocase(finding->code, "lost-");
}

/* Warnings are losses. Notes are what plays the same, but is stored otherwise. */
static json_t *changes_json(const thaw_findings *found, thaw_severity severity) {
    json_t *phrases = json_array();
    for (size_t i = 0; i < thaw_findings_count(found); i++) {
        const thaw_finding *one = thaw_findings_get(found, i);
        if (is_change(one) && one->severity == severity) {
            phrases = json_add(phrases, json_text(one->message));
        }
    }
    return phrases;
}

/* The longest end of a model's place on disk that the listfile has, or else its key. */
static const char *game_path(const thaw_model *model, const gateway *files, arena *memory) {
    const surroundings *around = &model->around;
    const char *path =
        around->opened.count
            ? arena_format(memory, "%s/%s", archive_name(around->opened.items[0]), model->key.path)
            : NULL;
    while (path && (path = strchr(path, '/'))) {
        if (gateway_id_of(files, ++path)) {
            return path;
        }
    }
    return around->opened.count ? model->path : model->key.path;
}

/* Companions get their FileDataIDs by the model's game path. */
static m2_model *retarget(const m2_model *model, const thaw_convert_desc *desc,
                          thaw_findings *found, thaw_error *error) {
    gateway *files = gateway_over(desc->model->files, error);
    arena memory = {0};
    m2_model *moved = NULL;
    if (files && (desc->era < THAW_M2_LEGION || gateway_adopt_listfile(files, error))) {
        m2_model named = *model;
        named.file = game_path(desc->model, files, &memory);
        moved = m2_convert(&named, desc->era, files, found, error);
    }
    if (moved) {
        moved->file = model->file;
    }
    arena_free(&memory);
    thaw_files_free(files);
    return moved;
}

static json_t *write_set(const m2_model *model, const char *path, thaw_error *error) {
    arena memory = {0};
    m2_files files;
    json_t *paths = NULL;
    if (m2_bake(model, path, &memory, &files, error) && file_make_parents(path, error) &&
        m2_write_files(&files, &memory, error)) {
        paths = json_array();
        for (uint32_t i = 0; i < files.count; i++) {
            paths = json_add(paths, json_text(files.items[i].path));
        }
        if (!paths) {
            fail_memory(error);
        }
    }
    arena_free(&memory);
    return paths;
}

static json_t *save_unless_lossy(const m2_model *model, const thaw_findings *found,
                                 const thaw_convert_desc *desc, thaw_error *error) {
    for (size_t i = 0; i < thaw_findings_count(found); i++) {
        const thaw_finding *one = thaw_findings_get(found, i);
        report_again(is_change(one) ? NULL : desc->findings, one->severity, one);
    }
    json_t *lost = changes_json(found, THAW_SEVERITY_WARNING);
    const bool writes = lost && !(desc->strict && json_array_size(lost));
    json_t *files = writes ? write_set(model, desc->path, error) : json_array();
    if (writes && !files) {
        json_decref(lost);
        return NULL;
    }
    json_t *summary =
        json_pack("{ss so so so}", "era", thaw_m2_era_name(model->era), "files", files, "leftOut",
                  lost, "restated", changes_json(found, THAW_SEVERITY_NOTE));
    if (!summary) {
        fail_memory(error);
    }
    return summary;
}

json_t *m2_save(const m2_model *model, const thaw_convert_desc *desc, thaw_error *error) {
    if (desc->era && !thaw_m2_era_name(desc->era)) {
        error_set(error, THAW_ERROR_ARGUMENT, NOWHERE, "no era has the number %d", desc->era);
        return NULL;
    }
    /* Baking refuses a partial model, and says what it lacks. */
    if (!desc->era || model->missing.count) {
        return save_unless_lossy(model, NULL, desc, error);
    }
    thaw_findings *found = thaw_findings_new();
    m2_model *moved = found || fail_memory(error) ? retarget(model, desc, found, error) : NULL;
    json_t *summary = moved ? save_unless_lossy(moved, found, desc, error) : NULL;
    m2_free(moved);
    thaw_findings_free(found);
    return summary;
}
