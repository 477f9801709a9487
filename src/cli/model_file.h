/* Opens a model as the options of a `model` command describe it. */
#ifndef CLI_MODEL_FILE_H
#define CLI_MODEL_FILE_H

#include "cli/cli.h"
#include "thaw/data.h"
#include "thaw/model.h"

typedef struct model_file {
    thaw_model *model;
    thaw_data *data; /* NULL without --data */
} model_file;

/* What --data names, or NULL without it, for the caller to free. */
bool cli_open_textures(const invocation *call, thaw_data **out, thaw_error *error);
thaw_model_desc cli_model_desc(const invocation *call, const char *path, const thaw_data *data,
                               thaw_findings *findings);

/* `out` needs cli_close_model even if this fails. */
bool cli_open_model(const invocation *call, const char *path, thaw_findings *findings,
                    model_file *out, thaw_error *error);
void cli_close_model(model_file *opened);

#endif
