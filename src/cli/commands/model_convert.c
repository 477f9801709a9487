/* thaw model convert: a model as glTF, or saved again in its own format. */
#include "base/limits.h"
#include "cli/game_data.h"
#include "cli/model_file.h"
#include "cli/team.h"
#include "thaw/convert.h"

static char *team_text, *size_text;

static const struct poptOption options[] = {
    TEAM_OPTION(&team_text),
    {"texture-size", 0, POPT_ARG_STRING, &size_text, 0,
     "halve glTF textures until no side is longer", "PIXELS"},
    POPT_TABLEEND,
};

static exit_status print_report(const output *out, json_t *report) {
    if (out->json) {
        return cli_print_json(out, report);
    }
    const json_t *left_out = json_object_get(report, "leftOut");
    for (size_t i = 0; i < json_array_size(left_out); i++) {
        fprintf(out->diagnostics, "left out: %s\n", json_string_value(json_array_get(left_out, i)));
    }
    json_decref(report);
    return EXIT_DONE;
}

static exit_status run(const invocation *call) {
    uint8_t team[3];
    int64_t texture_size = 0;
    if (!cli_parse_team(call, team_text, team) ||
        !cli_parse_number(call, "--texture-size", size_text, 1, LIMIT_IMAGE_SIDE, &texture_size)) {
        return EXIT_USAGE;
    }
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    thaw_error error;
    model_file opened;
    json_t *report = NULL;
    if (cli_open_model(call, call->arguments[0], findings, &opened, &error)) {
        const thaw_convert_desc desc = {
            .size = sizeof desc,
            .model = opened.model,
            .path = call->arguments[1],
            .findings = findings,
            .team_color = team,
            .texture_size = (uint32_t)texture_size,
        };
        report = cli_take_json(thaw_model_convert(&desc, &error), &error);
    }
    cli_close_model(&opened);
    const output out = cli_output(call);
    cli_print_findings(&out, findings, 0);
    thaw_findings_free(findings);
    return report ? print_report(&out, report) : cli_fail(&out, call->arguments[0], &error);
}

const command model_convert_command = {
    .name = "model convert",
    .usage = "IN OUT",
    .summary = "Save a model as .glb, .gltf, .m3 or .m3a",
    .least_arguments = 2,
    .most_arguments = 2,
    .shared_options = TAKES_DATA | TAKES_ANIMS,
    .options = options,
    .run = run,
};
