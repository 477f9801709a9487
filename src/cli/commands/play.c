#include "cli/cli.h"

const command play_command = {
    .name = "play",
    .summary = "Plays a map, or the demo mission, in a window or off screen.",
    .needs_graphics = true,
};
