#include "cli/model_file.h"

#include "cli/game_data.h"

bool cli_open_model(const invocation *call, const char *path, thaw_findings *findings,
                    model_file *out, thaw_error *error) {
    *out = (model_file){0};
    if (call->data_folder_count) {
        /* Only its files are wanted, so what it has to say about mods is dropped. */
        const thaw_data_desc data = cli_data_desc(call, call->map, NULL);
        if (!(out->data = thaw_data_open(&data, error))) {
            return false;
        }
    }
    const thaw_model_desc desc = {sizeof desc,      path,     findings, call->anims,
                                  call->anim_count, out->data};
    out->model = thaw_model_open(&desc, error);
    return out->model != NULL;
}

void cli_close_model(model_file *opened) {
    thaw_model_free(opened->model);
    thaw_data_free(opened->data);
}
