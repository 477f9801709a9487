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
    if (desc->anim_count) {
        return FAIL(error, THAW_ERROR_UNSUPPORTED, IN_FILE(desc->anims[0]),
                    "layering an .m3a is not implemented");
    }
    model->records = m3_read(desc->path, contents, desc->findings, error);
    return model->records != NULL;
}

static void close_m3(thaw_model *model) {
    m3_free(model->records);
}

static json_t *info(const thaw_model *model) {
    return m3_info(model->records);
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
    .make_scene = make_scene,
    .write = write_m3,
};
