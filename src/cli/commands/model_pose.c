/* thaw model pose: where each bone is at one moment of a sequence. */
#include "base/text.h"
#include "cli/model_report.h"

static char *sequence, *companion, *time_text;
static float time_ms;

static const struct poptOption options[] = {
    {"sequence", 0, POPT_ARG_STRING, &sequence, 0,
     "such as Walk, or for an M2 4 or 4.1; without it, the rest pose", "NAME"},
    {"time", 0, POPT_ARG_STRING, &time_text, 0, "from the sequence's start (default 0)", "MS"},
    {"with", 0, POPT_ARG_STRING, &companion, 0,
     "play this sequence too; each bone follows the higher priority", "NAME"},
    POPT_TABLEEND,
};

static char *make_json(const thaw_model *model, thaw_findings *findings, thaw_error *error) {
    const thaw_pose_desc desc = {sizeof desc, sequence, companion, time_ms, findings};
    return thaw_model_pose_json(model, &desc, error);
}

static void print_bones(FILE *out, json_t *pose) {
    const json_t *bones = json_object_get(pose, "bones");
    for (size_t i = 0; i < json_array_size(bones); i++) {
        const json_t *bone = json_array_get(bones, i);
        fprintf(out, "%4zu ", i);
        for (size_t axis = 0; axis < 3; axis++) {
            const json_t *value = json_array_get(json_object_get(bone, "position"), axis);
            if (json_is_null(value)) {
                fprintf(out, "%11s ", "overflow");
            } else {
                fprintf(out, "%11.5f ", json_number_value(value));
            }
        }
        fputc(' ', out);
        cli_print_name(out, json_object_get(bone, "name"));
        fputc('\n', out);
    }
}

static exit_status pose_model(const invocation *call, const char *file, const output *out,
                              thaw_findings *findings) {
    return cli_report_model(call, file, out, findings, &(model_report){make_json, print_bones});
}

static exit_status run(const invocation *call) {
    if (time_text && (!span_to_float(span_of(time_text), &time_ms) || time_ms < 0)) {
        return cli_usage_error(call, "--time takes milliseconds from 0 up, not \"%s\"", time_text);
    }
    if ((time_text || companion) && !sequence) {
        return cli_usage_error(call, "%s needs --sequence", companion ? "--with" : "--time");
    }
    return cli_for_each_model(call, pose_model);
}

const command model_pose_command = {
    .name = "model pose",
    .usage = "FILE... --sequence NAME --time MS",
    .summary = "Print each bone's position in model space at one moment of a sequence",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_MODELS,
    .options = options,
    .run = run,
};
