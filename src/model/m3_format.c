/* M3 behind thaw_model. */
#include <string.h>

#include "base/file.h"
#include "m3/m3.h"
#include "model/model.h"

static bool recognises(bytes contents) {
    return contents.size >= 4 && memcmp(contents.data + 1, "3DM", 3) == 0;
}

static bool open_m3(thaw_model *model, const thaw_model_desc *desc, bytes contents,
                    thaw_error *error) {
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

static bool write_m3(const thaw_model *model, const char *path, thaw_error *error) {
    writer out = {0};
    const bool written =
        m3_write(model->records, &out, error) && file_write(path, writer_bytes(&out), error);
    writer_free(&out);
    return written;
}

const model_format m3_format = {
    .recognises = recognises,
    .open = open_m3,
    .close = close_m3,
    .info = info,
    .dump = dump,
    .check = check,
    .make_scene = make_scene,
    .write = write_m3,
};
