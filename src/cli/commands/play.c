#include "cli/cli.h"

const command play_command = {
    .name = "play",
    .summary = "Play a map (default: the demo) in a window or off screen",
    .needs_graphics = true,
};
