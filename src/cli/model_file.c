#include "cli/model_file.h"

#include "base/file.h"
#include "cli/game_data.h"
#include "cli/model_looks.h"
#include "thaw/files.h"

/* What the models of one command share. --data may be either game's, so it is opened for both. */
typedef struct model_sources {
    arena memory;
    thaw_data *data;
    thaw_files *files;
    thaw_model_desc desc;
    invocation call;
} model_sources;

/* The first --data that has a file supplies it. */
static bool open_files(const invocation *call, model_sources *sources, thaw_error *error) {
    sources->files = thaw_files_new(error);
    bool opened = sources->files != NULL;
    for (size_t i = call->data_folder_count; opened && i-- > 0;) {
        opened = thaw_files_mount(sources->files, call->data_folders[i], error);
    }
    return opened &&
           (!call->listfile || thaw_files_add_listfile(sources->files, call->listfile, error));
}

/* Only its textures are wanted, so what it has to say about mods is dropped. */
static bool open_mods(const invocation *call, model_sources *sources, thaw_error *error) {
    text_list folders = {0};
    for (size_t i = 0; i < call->data_folder_count; i++) {
        if (file_is_folder(call->data_folders[i]) &&
            !ARRAY_PUSH(&sources->memory, &folders, call->data_folders[i])) {
            return fail_memory(error);
        }
    }
    if (!(call->command->shared_options & TAKES_TEXTURES) || !(folders.count || call->map)) {
        return true;
    }
    thaw_data_desc desc = cli_data_desc(call, call->map, NULL);
    desc.folders = folders.items;
    desc.folder_count = folders.count;
    sources->data = thaw_data_open(&desc, error);
    return sources->data != NULL;
}

static exit_status open_sources(const invocation *call, model_sources *sources) {
    *sources = (model_sources){
        .desc = {sizeof sources->desc, .anims = call->anims, .anim_count = call->anim_count},
        .call = *call,
    };
    const exit_status status = cli_parse_looks(call, &sources->memory, &sources->desc);
    thaw_error error;
    if (status == EXIT_DONE &&
        !(open_files(call, sources, &error) && open_mods(call, sources, &error))) {
        const output out = cli_output(call);
        return cli_fail(&out, NULL, &error);
    }
    sources->desc.data = sources->data;
    sources->desc.files = sources->files;
    sources->call.models = &sources->desc;
    return status;
}

static void close_sources(model_sources *sources) {
    thaw_data_free(sources->data);
    thaw_files_free(sources->files);
    arena_free(&sources->memory);
}

exit_status cli_with_models(const invocation *call, exit_status (*work)(const invocation *call)) {
    model_sources sources;
    exit_status status = open_sources(call, &sources);
    status = status == EXIT_DONE ? work(&sources.call) : status;
    close_sources(&sources);
    return status;
}

exit_status cli_for_each_model(const invocation *call, file_job job) {
    model_sources sources;
    exit_status status = open_sources(call, &sources);
    status = status == EXIT_DONE ? cli_for_each_file(&sources.call, job) : status;
    close_sources(&sources);
    return status;
}

thaw_model_desc cli_model_desc(const invocation *call, const char *path, thaw_findings *findings) {
    thaw_model_desc desc = *call->models;
    desc.path = path;
    desc.findings = findings;
    return desc;
}

thaw_model *cli_open_model(const invocation *call, const char *path, thaw_findings *findings,
                           thaw_error *error) {
    const thaw_model_desc desc = cli_model_desc(call, path, findings);
    return thaw_model_open(&desc, error);
}
