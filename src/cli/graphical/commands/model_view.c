#include "cli/model_file.h"

#include "cli/findings_shown.h"
#include "cli/team.h"
#include "client/viewer/window.h"

static char *sequence, *team, *size, *screenshot;

static const struct poptOption options[] = {
    {"sequence", 0, POPT_ARG_STRING, &sequence, 0, "what it does at first (default: Stand)",
     "NAME"},
    TEAM_OPTION(&team),
    {"size", 0, POPT_ARG_STRING, &size, 0, "the window's size (default: 1280x800)", "WxH"},
    {"screenshot", 0, POPT_ARG_STRING, &screenshot, 0, "save the last frame as a PNG", "FILE"},
    POPT_TABLEEND,
};

static json_t *view(const invocation *call, const char *file, viewer_desc *desc,
                    thaw_error *error) {
    if (file) {
        const thaw_model_desc model = cli_model_desc(call, file, desc->findings);
        desc->shown = subject_open(&model, error);
        if (!desc->shown || !subject_find_sequence(desc->shown, sequence, &desc->sequence, error)) {
            subject_free(desc->shown);
            return NULL;
        }
    }
    return viewer_run(desc, error);
}

static exit_status open_viewer(const invocation *call) {
    const char *file = call->argument_count ? call->arguments[0] : NULL;
    viewer_desc desc = {.width = 1280, .height = 800, .screenshot = screenshot};
    uint8_t color[3];
    if (!file && (sequence || call->anim_count)) {
        return cli_usage_error(call, "--sequence and --anims need a model");
    }
    if (!cli_parse_team(call, team, color) ||
        !cli_parse_size(call, size, &desc.width, &desc.height)) {
        return EXIT_USAGE;
    }
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    thaw_error error;
    desc.data = call->models->data;
    desc.files = call->models->files;
    desc.team = (rgba){color[0], color[1], color[2], UINT8_MAX};
    desc.findings = shown.findings;
    desc.show_findings = cli_show_new_findings;
    desc.context = &shown;
    json_t *summary = view(call, file, &desc, &error);
    return cli_conclude(&shown, file, summary, &error);
}

static exit_status run(const invocation *call) {
    return cli_with_models(call, open_viewer);
}

const command model_view_command = {
    .name = "model view",
    .usage = "[FILE]",
    .summary = "Look at a model and its sequences in a window.\n\n"
               "Drop a model on the window to open it, or an .m3a to add its sequences.\n"
               "The window shows the keys.",
    .most_arguments = 1,
    .shared_options = TAKES_MODELS | TAKES_LOOKS | TAKES_MODS,
    .options = options,
    .run = run,
};
