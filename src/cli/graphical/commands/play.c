#include "cli/game_data.h"

#include "base/text.h"
#include "cli/findings_shown.h"
#include "client/link_local.h"
#include "client/play.h"

static char *exec, *screenshot, *size, *camera, *seed, *frames, *server, *bank_folder, *record;
static int hidden, no_script;

static const struct poptOption options[] = {
    {"hidden", 0, POPT_ARG_NONE, &hidden, 0, "draw off screen; needs no display", NULL},
    {"frames", 0, POPT_ARG_STRING, &frames, 0, "stop after N frames (with --hidden: 1)", "N"},
    {"screenshot", 0, POPT_ARG_STRING, &screenshot, 0, "save the last frame as a PNG", "FILE"},
    {"exec", 0, POPT_ARG_STRING, &exec, 0, "run console commands first; - is stdin", "FILE"},
    {"size", 0, POPT_ARG_STRING, &size, 0, "the picture's size (default: 1280x720)", "WxH"},
    {"camera", 0, POPT_ARG_STRING, &camera, 0, "where to look (default: at your units)",
     "X,Y[,DISTANCE]"},
    {"seed", 0, POPT_ARG_STRING, &seed, 0, "for the game's random numbers (default: 0)", "N"},
    {"no-script", 0, POPT_ARG_NONE, &no_script, 0, "do not run the map's script", NULL},
    {"banks", 0, POPT_ARG_STRING, &bank_folder, 0, "keep the script's banks in this folder", "DIR"},
    {"record", 0, POPT_ARG_STRING, &record, 0, "write a replay of the game", "FILE"},
    {"connect", 0, POPT_ARG_STRING | POPT_ARGFLAG_DOC_HIDDEN, &server, 0, NULL, NULL},
    POPT_TABLEEND,
};

static bool parse_camera(span rest, play_desc *desc) {
    size_t count = 0;
    for (span part; span_split(&rest, ',', &part); count++) {
        if (count == COUNT_OF(desc->camera) || !span_to_float(part, &desc->camera[count])) {
            return false;
        }
    }
    desc->camera_given = true;
    return count >= 2;
}

static exit_status take_options(const invocation *call, play_desc *desc, server_desc *rules) {
    int64_t seed_number = 0, frame_count = hidden;
    if (server) {
        return cli_usage_error(call, "--connect is not implemented");
    }
    if (!cli_parse_number(call, "--seed", seed, 0, INT64_MAX, &seed_number) ||
        !cli_parse_number(call, "--frames", frames, 1, INT32_MAX, &frame_count) ||
        !cli_parse_size(call, size, &desc->width, &desc->height)) {
        return EXIT_USAGE;
    }
    if (camera && !parse_camera(span_of(camera), desc)) {
        return cli_usage_error(call, "--camera takes X,Y or X,Y,DISTANCE, not %s", camera);
    }
    rules->seed = (uint64_t)seed_number;
    desc->frames = (uint32_t)frame_count;
    return EXIT_DONE;
}

static exit_status run(const invocation *call) {
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    const thaw_data_desc data =
        cli_data_desc(call, call->argument_count ? call->arguments[0] : NULL, shown.findings);
    server_desc rules = {.findings = shown.findings,
                         .no_script = no_script,
                         .bank_folder = bank_folder,
                         .record = record};
    play_desc desc = {
        .findings = shown.findings,
        .exec = exec,
        .hidden = hidden,
        .width = 1280,
        .height = 720,
        .screenshot = screenshot,
        .console = stderr,
        .show_findings = cli_show_new_findings,
        .context = &shown,
    };
    const exit_status status =
        shown.findings ? take_options(call, &desc, &rules) : cli_out_of_memory();
    if (status != EXIT_DONE) {
        thaw_findings_free(shown.findings);
        return status;
    }
    thaw_error error;
    game_link *link = link_local_open(&data, &rules, &error);
    return cli_conclude(&shown, data.map, play(link, &desc, &error), &error);
}

const command play_command = {
    .name = "play",
    .usage = "[MAP]",
    .summary = "Play a map (default: the demo) in a window or off screen\n\n"
               "Click or drag to select, with Shift to add. Right click to order, with Shift to\n"
               "queue. S stops. Ctrl and a digit sets a group, and the digit recalls it.\n"
               "The arrow keys, the window's edges and the middle button pan; the wheel zooms.",
    .most_arguments = 1,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_LOCALE | TAKES_QUALITY,
    .options = options,
    .run = run,
};
