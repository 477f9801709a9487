#include "cli/model_file.h"

#include "cli/game_data.h"

bool cli_open_textures(const invocation *call, thaw_data **out, thaw_error *error) {
    /* Only its files are wanted, so what it has to say about mods is dropped. */
    const thaw_data_desc desc = cli_data_desc(call, call->map, NULL);
    *out = call->data_folder_count ? thaw_data_open(&desc, error) : NULL;
    return *out || !call->data_folder_count;
}

thaw_model_desc cli_model_desc(const invocation *call, const char *path, const thaw_data *data,
                               thaw_findings *findings) {
    return (thaw_model_desc){sizeof(thaw_model_desc), path, findings, call->anims,
                             call->anim_count,        data};
}

bool cli_open_model(const invocation *call, const char *path, thaw_findings *findings,
                    model_file *out, thaw_error *error) {
    *out = (model_file){0};
    if (cli_open_textures(call, &out->data, error)) {
        const thaw_model_desc desc = cli_model_desc(call, path, out->data, findings);
        out->model = thaw_model_open(&desc, error);
    }
    return out->model != NULL;
}

void cli_close_model(model_file *opened) {
    thaw_model_free(opened->model);
    thaw_data_free(opened->data);
}
