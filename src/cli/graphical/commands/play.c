#include "cli/game_data.h"

#include "base/text.h"
#include "cli/engine_form.h"
#include "cli/findings_shown.h"
#include "cli/game.h"
#include "cli/network.h"
#include "client/link/local.h"
#include "client/link/remote.h"
#include "client/play.h"

static char *exec, *screenshot, *size, *camera, *frames, *record;
static int hidden;

static const struct poptOption options[] = {
    {"hidden", 0, POPT_ARG_NONE, &hidden, 0, "draw off screen; needs no display", NULL},
    {"frames", 0, POPT_ARG_STRING, &frames, 0, "stop after N frames (with --hidden: 1)", "N"},
    {"screenshot", 0, POPT_ARG_STRING, &screenshot, 0, "save the last frame as a PNG", "FILE"},
    {"exec", 0, POPT_ARG_STRING, &exec, 0, "run console commands first; - is stdin", "FILE"},
    {"size", 0, POPT_ARG_STRING, &size, 0, "the picture's size (default: 1280x720)", "WxH"},
    {"camera", 0, POPT_ARG_STRING, &camera, 0, "where to look (default: at your units)",
     "X,Y[,DISTANCE]"},
    CLI_GAME_OPTIONS,
    {"record", 0, POPT_ARG_STRING, &record, 0, "write a replay of the game", "FILE"},
    CLI_JOIN_OPTIONS,
    CLI_ENGINE_DATA_OPTION,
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

static void take_engine_form(const engine_form *form, play_desc *desc) {
    desc->hidden |= form->hidden != 0;
    desc->most_fps = (uint32_t)form->most_fps;
    desc->frames = desc->frames ? desc->frames : (uint32_t)form->frame_limit;
    desc->screenshot = desc->screenshot ? desc->screenshot : form->screenshot;
    desc->screenshot_frame = (uint32_t)form->screenshot_frame;
    if (desc->hidden && !desc->frames) {
        desc->frames = MAX_OF(desc->screenshot_frame, 1);
    }
    if (desc->frames && desc->screenshot_frame > desc->frames) {
        fprintf(stderr, "thaw: warning: the game ends at frame %u, before +screenshot %u\n",
                desc->frames, desc->screenshot_frame);
    }
}

static exit_status take_options(const invocation *call, play_desc *desc) {
    int64_t frame_count = 0;
    if (!cli_parse_number(call, "--frames", frames, 1, INT32_MAX, &frame_count) ||
        !cli_parse_size(call, size, &desc->width, &desc->height)) {
        return EXIT_USAGE;
    }
    if (camera && !parse_camera(span_of(camera), desc)) {
        return cli_usage_error(call, "--camera takes X,Y or X,Y,DISTANCE, not %s", camera);
    }
    desc->frames = (uint32_t)frame_count;
    return EXIT_DONE;
}

static exit_status play_as(const invocation *call, const engine_form *form) {
    thaw_join_desc joining;
    thaw_world_desc game;
    if (!cli_describe_game(call, &game) ||
        !cli_describe_join(call, cli_game_options_are_given() || record, &joining)) {
        return EXIT_USAGE;
    }
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    const thaw_data_desc data = cli_data_desc(call, cli_map_or_demo(form->map), shown.findings);
    const server_desc rules = {.findings = shown.findings,
                               .seed = game.seed,
                               .no_script = game.no_script,
                               .bank_folder = game.bank_folder,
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
    const exit_status status = shown.findings ? take_options(call, &desc) : cli_out_of_memory();
    if (status != EXIT_DONE) {
        thaw_findings_free(shown.findings);
        return status;
    }
    take_engine_form(form, &desc);
    thaw_error error;
    game_link *link = joining.address ? link_remote_open(&data, &joining, &error)
                                      : link_local_open(&data, &rules, &error);
    json_t *summary = play(link, &desc, &error);
    const exit_status verdict = cli_game_status(shown.findings);
    const exit_status ending = cli_conclude(&shown, data.map, summary, &error);
    return ending == EXIT_DONE ? verdict : ending;
}

static exit_status run(const invocation *call) {
    arena memory = {0};
    engine_form form;
    exit_status status = cli_read_engine_form(call, &memory, &form) ? EXIT_DONE : EXIT_USAGE;
    status = memory.failed ? cli_out_of_memory() : status;
    status = status == EXIT_DONE ? play_as(call, &form) : status;
    arena_free(&memory);
    return status;
}

const command play_command = {
    .name = "play",
    .usage = "[MAP] [+VARIABLE VALUE]...",
    .summary =
        "Play a map (default: the demo) in a window or off screen\n\n"
        "Click or drag to select, with Shift to add. Right click to order, with Shift to\n"
        "queue. The card shows its hotkeys; Escape cancels. Ctrl and a digit sets a group,\n"
        "and the digit recalls it. The arrow keys, the window's edges and the middle button\n"
        "pan; the wheel zooms. Space pauses, + and - set the pace, and ` opens the console.\n\n"
        "Also: -data DIR +map PATH +vid_hidden 1 +com_maxfps N +screenshot N +com_frame_limit N",
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_DATA | TAKES_MODS | TAKES_LOCALE | TAKES_QUALITY,
    .options = options,
    .run = run,
};
