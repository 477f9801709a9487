/* Opens models as the options of a `model` command describe them. */
#ifndef CLI_MODEL_FILE_H
#define CLI_MODEL_FILE_H

#include "cli/cli.h"
#include "thaw/model.h"

enum {
    TAKES_MODELS = TAKES_DATA | TAKES_LISTFILE | TAKES_ANIMS,
    TAKES_LOOKS = TAKES_TEXTURES | TAKES_GEOSETS,
};

/* Opens the game's data once, and calls `work` with an invocation that has `models`. */
exit_status cli_with_models(const invocation *call, exit_status (*work)(const invocation *call));
/* cli_for_each_file, inside cli_with_models. */
exit_status cli_for_each_model(const invocation *call, file_job job);

/* These two need an invocation with `models`. */
thaw_model_desc cli_model_desc(const invocation *call, const char *path, thaw_findings *findings);
thaw_model *cli_open_model(const invocation *call, const char *path, thaw_findings *findings,
                           thaw_error *error);

#endif
