#include "cli/model_file.h"

#include "base/text.h"
#include "cli/findings_shown.h"
#include "cli/team.h"
#include "client/viewer/orbit.h"
#include "client/viewer/still.h"

static char *output_path, *sequence, *time_text, *size, *frames, *camera, *team;

static const struct poptOption options[] = {
    {"output", 'o', POPT_ARG_STRING, &output_path, 0, "the picture to write", "FILE.png"},
    {"sequence", 0, POPT_ARG_STRING, &sequence, 0, "what it does (default: Stand)", "NAME"},
    {"time", 0, POPT_ARG_STRING, &time_text, 0,
     "how far into the sequence (default: 0; for an effect, a third)", "MS"},
    {"frames", 0, POPT_ARG_STRING, &frames, 0, "draw a contact sheet of N moments", "N"},
    {"size", 0, POPT_ARG_STRING, &size, 0,
     "the picture's size (default: 800x800; of a sheet, 1600x900)", "WxH"},
    {"camera", 0, POPT_ARG_STRING, &camera, 0,
     "degrees round from the front, and up (default: 35,20)", "YAW,PITCH"},
    TEAM_OPTION(&team),
    POPT_TABLEEND,
};

static bool parse_camera(span rest, still_desc *desc) {
    span yaw, pitch, more;
    return span_split(&rest, ',', &yaw) && span_split(&rest, ',', &pitch) &&
           !span_split(&rest, ',', &more) && span_to_float(yaw, &desc->yaw) &&
           span_to_float(pitch, &desc->pitch) && desc->pitch >= -90 && desc->pitch <= 90;
}

static exit_status take_options(const invocation *call, still_desc *desc) {
    int64_t time = 0, frame_count = 1;
    uint8_t color[3];
    if (!output_path || !text_ends_nocase(output_path, ".png")) {
        return cli_usage_error(call, "-o must name a .png file");
    }
    if (!cli_parse_number(call, "--time", time_text, 0, INT32_MAX, &time) ||
        !cli_parse_team(call, team, color) ||
        !cli_parse_number(call, "--frames", frames, 1, LIMIT_SHEET_FRAMES, &frame_count)) {
        return EXIT_USAGE;
    }
    *desc = (still_desc){
        .output = output_path,
        .width = frame_count > 1 ? 1600 : 800,
        .height = frame_count > 1 ? 900 : 800,
        .time = (float)time,
        .time_given = time_text != NULL,
        .frames = (uint32_t)frame_count,
        .yaw = ORBIT_USUAL_YAW,
        .pitch = ORBIT_USUAL_PITCH,
        .team = {color[0], color[1], color[2], UINT8_MAX},
    };
    if (camera && !parse_camera(span_of(camera), desc)) {
        return cli_usage_error(call, "--camera takes YAW,PITCH with a pitch of -90 to 90, not %s",
                               camera);
    }
    return cli_parse_size(call, size, &desc->width, &desc->height) ? EXIT_DONE : EXIT_USAGE;
}

static json_t *draw(const invocation *call, still_desc *still, thaw_error *error) {
    const thaw_model_desc desc = cli_model_desc(call, call->arguments[0], still->findings);
    subject *shown = subject_open(&desc, error);
    const bool ready = shown && subject_find_sequence(shown, sequence, &still->sequence, error);
    json_t *summary = ready ? still_save(shown, still, error) : NULL;
    subject_free(shown);
    return summary;
}

static exit_status render(const invocation *call) {
    still_desc still = {0};
    const exit_status status = take_options(call, &still);
    if (status != EXIT_DONE) {
        return status;
    }
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    still.findings = shown.findings;
    thaw_error error;
    json_t *summary = draw(call, &still, &error);
    return cli_conclude(&shown, call->arguments[0], summary, &error);
}

static exit_status run(const invocation *call) {
    return cli_with_models(call, render);
}

const command model_render_command = {
    .name = "model render",
    .usage = "FILE -o FILE.png",
    .summary = "Draw a model, or a contact sheet of a sequence, with no display",
    .least_arguments = 1,
    .most_arguments = 1,
    .shared_options = TAKES_MODELS | TAKES_LOOKS | TAKES_MODS,
    .options = options,
    .run = run,
};
