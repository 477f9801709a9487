#include "cli/cli.h"

const command model_render_command = {
    .name = "model render",
    .summary = "Draw a model, or a contact sheet of a sequence, with no display",
    .needs_graphics = true,
};
