/* thaw replay --show: a recorded game in a window. */
#include "client/link/replay.h"
#include "cli/findings_shown.h"
#include "cli/game_data.h"
#include "client/play.h"

static char *player_text, *frames_text, *size, *screenshot;
static int hidden;

static const struct poptOption options[] = {
    {"show", 0, POPT_ARG_NONE, NULL, 0, "draw the game", NULL},
    {"player", 0, POPT_ARG_STRING, &player_text, 0, "whose view to show (default: 1)", "N"},
    {"hidden", 0, POPT_ARG_NONE, &hidden, 0, "draw off screen; needs no display", NULL},
    {"frames", 0, POPT_ARG_STRING, &frames_text, 0, "stop after N frames", "N"},
    {"screenshot", 0, POPT_ARG_STRING, &screenshot, 0, "save the last frame as a PNG", "FILE"},
    {"size", 0, POPT_ARG_STRING, &size, 0, "the picture's size (default: 1280x720)", "WxH"},
    POPT_TABLEEND,
};

static exit_status run(const invocation *call) {
    int64_t player = LOCAL_PLAYER, frames = 0;
    uint32_t width = 1280, height = 720;
    if (!cli_parse_number(call, "--player", player_text, 0, PLAYER_COUNT - 1, &player) ||
        !cli_parse_number(call, "--frames", frames_text, 1, INT32_MAX, &frames) ||
        !cli_parse_size(call, size, &width, &height)) {
        return EXIT_USAGE;
    }
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    if (!shown.findings) {
        return cli_out_of_memory();
    }
    const thaw_data_desc data = cli_data_desc(call, call->map, shown.findings);
    const play_desc desc = {.findings = shown.findings,
                            .hidden = hidden,
                            .width = width,
                            .height = height,
                            .frames = (uint32_t)frames,
                            .screenshot = screenshot,
                            .console = stderr,
                            .show_findings = cli_show_new_findings,
                            .context = &shown};
    const char *file = call->arguments[0];
    thaw_error error;
    json_t *summary = play(link_replay_open(file, &data, (player_id)player, &error), &desc, &error);
    const bool has_diverged =
        json_is_integer(json_object_get(json_object_get(summary, "replay"), "diverged_at"));
    const exit_status status = cli_conclude(&shown, file, summary, &error);
    return status == EXIT_DONE && has_diverged ? EXIT_FINDING : status;
}

const command replay_command = {
    .name = "replay",
    .usage = "FILE --show",
    .summary = "Show a recorded game in a window or off screen",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_MAP | TAKES_QUALITY,
    .options = options,
    .run = run,
};
