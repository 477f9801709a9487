/* M3 behind thaw_model. */
#include <string.h>

#include "base/file.h"
#include "base/findings.h"
#include "m3/m3.h"
#include "model/model.h"

static bool recognises(bytes contents) {
    return contents.size >= 4 && memcmp(contents.data + 1, "3DM", 3) == 0;
}

static bool open_m3(thaw_model *model, const thaw_model_desc *desc, bytes contents,
                    thaw_error *error) {
    if (desc->texture_count || desc->geoset_count) {
        report(desc->findings, THAW_SEVERITY_NOTE, "unused-option", IN_FILE(desc->path),
               "chosen textures and geosets are for M2 models, and this is an M3");
    }
    model->records = (model->for_checking ? m3_read_damaged : m3_read)(desc->path, contents,
                                                                       desc->findings, error);
    bool opened = model->records != NULL;
    for (size_t i = 0; opened && i < desc->anim_count; i++) {
        arena scratch = {0};
        bytes layer;
        opened = model_read_file(desc->anims[i], &scratch, &layer, error) &&
                 m3_add_animations(model->records, desc->anims[i], layer, desc->findings, error);
        arena_free(&scratch);
    }
    return opened;
}

static void close_m3(thaw_model *model) {
    m3_free(model->records);
}

static json_t *info(const thaw_model *model) {
    return m3_info(model->records);
}

static json_t *dump(const thaw_model *model) {
    return m3_dump(model->records);
}

static bool check(const thaw_model *model, const vfs *files, thaw_findings *findings,
                  thaw_error *error) {
    return m3_check(model->records, files, findings, error);
}

static scene *make_scene(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    return m3_to_scene(model->records, findings, error);
}

static json_t *save(const thaw_convert_desc *desc, thaw_error *error) {
    writer out = {0};
    const bool written = m3_write(desc->model->records, &out, error) &&
                         file_make_parents(desc->path, error) &&
                         file_write(desc->path, writer_bytes(&out), error);
    writer_free(&out);
    json_t *summary = written ? json_pack("{s[]}", "leftOut") : NULL;
    if (written && !summary) {
        fail_memory(error);
    }
    return summary;
}

static bool kept_equal(const m3_model *a, const m3_model *b) {
    bool same = a->kept.count == b->kept.count;
    for (uint32_t i = 0; same && i < a->kept.count; i++) {
        const m3_kept_chunk *ours = &a->kept.items[i], *theirs = &b->kept.items[i];
        same = ours->tag == theirs->tag && ours->version == theirs->version &&
               ours->count == theirs->count && ours->contents.size == theirs->contents.size &&
               (!ours->contents.size ||
                memcmp(ours->contents.data, theirs->contents.data, ours->contents.size) == 0);
    }
    return same;
}

static bool differs(thaw_findings *findings, const char *path) {
    report(findings, THAW_SEVERITY_NOTE, "differs", NOWHERE, "%s", path ? path : "a value");
    return false;
}

/* Names the first place that differs under each of the root's fields. */
static bool equal(const thaw_model *first, const thaw_model *second, thaw_findings *findings) {
    const m3_model *a = first->records, *b = second->records;
    const record_type *root = &m3_root_type.record;
    bool same = a->version == b->version || differs(findings, "version");
    for (const field *at = root->fields; at < root->fields + root->field_count; at++) {
        const record_type one = {root->name, at, 1, root->size};
        writer path = {0};
        if (field_in_version(at, b->version) &&
            !record_equal(&one, a->version, &a->root, &b->root, &path)) {
            char *text = writer_take_text(&path, NULL);
            same = differs(findings, text);
            thaw_text_free(text);
        }
        writer_free(&path);
    }
    return (kept_equal(a, b) || differs(findings, "kept")) && same;
}

const model_format m3_format = {
    .name = "M3",
    .recognises = recognises,
    .open = open_m3,
    .close = close_m3,
    .info = info,
    .dump = dump,
    .check = check,
    .make_scene = make_scene,
    .save = save,
    .equal = equal,
};
