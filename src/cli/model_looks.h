/* --texture and --geosets. */
#ifndef CLI_MODEL_LOOKS_H
#define CLI_MODEL_LOOKS_H

#include "cli/cli.h"
#include "thaw/model.h"

/* Fills the textures and geosets of `desc` from `memory`, or reports what is wrong. */
exit_status cli_parse_looks(const invocation *call, arena *memory, thaw_model_desc *desc);

#endif
