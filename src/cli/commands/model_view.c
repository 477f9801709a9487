#include "cli/cli.h"

const command model_view_command = {
    .name = "model view",
    .summary = "Look at a model and its sequences in a window",
    .needs_graphics = true,
};
