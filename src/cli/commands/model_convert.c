/* thaw model convert: a model, or a folder of them, as glTF or in its own format. */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/table.h"
#include "cli/game_data.h"
#include "cli/model_folder.h"
#include "cli/model_report.h"
#include "cli/team.h"
#include "thaw/convert.h"

#define ERAS "vanilla tbc wotlk cata mop wod legion bfa shadowlands dragonflight tww"

static char *era_text, *format_text, *team_text, *size_text;
static int strict;

static const struct poptOption options[] = {
    {"era", 0, POPT_ARG_STRING, &era_text, 0, "the client to write an M2 for: " ERAS, "ERA"},
    {"strict", 0, POPT_ARG_NONE, &strict, 0, "write no M2 that would lose anything", NULL},
    {"to", 0, POPT_ARG_STRING, &format_text, 0,
     "for a folder: glb, gltf, m2 or m3 (default: each model's own)", "FORMAT"},
    TEAM_OPTION(&team_text),
    {"texture-size", 0, POPT_ARG_STRING, &size_text, 0,
     "halve glTF textures until no side is longer", "PIXELS"},
    POPT_TABLEEND,
};

/* Set before the jobs start, and shared by them. */
static uint8_t team[3];
static thaw_convert_desc settings = {sizeof settings, .team_color = team};
static const char *in_folder, *out_path;
static text_table outputs;  /* of a folder's models */
static text_list claimants; /* by the outputs' numbers: the first model that would write each */

static void print_lines(FILE *to, const char *start, const json_t *lines) {
    for (size_t i = 0; i < json_array_size(lines); i++) {
        fputs(start, to);
        cli_print_name(to, json_array_get(lines, i));
        fputc('\n', to);
    }
}

/* Only an M2's report has "files". In a batch, the first of them stands for all. */
static exit_status print_report(const output *out, const char *file, json_t *report) {
    const json_t *files = json_object_get(report, "files");
    const json_t *left_out = json_object_get(report, "leftOut");
    const bool refused = files && !json_array_size(files);
    if (refused) {
        fprintf(out->diagnostics, "thaw: %s: not written, as --strict allows no loss\n", file);
    }
    if (out->json) {
        const exit_status status = cli_print_json(out, report);
        return status == EXIT_DONE && refused ? EXIT_FINDING : status;
    }
    if (in_folder) {
        fprintf(out->results, "%s -> %s\n", file,
                refused ? "nothing" : json_text_at(report, "output"));
        print_lines(out->results, files ? "  lost: " : "  left out: ", left_out);
    } else if (files) {
        print_lines(out->results, "wrote ", files);
        print_lines(out->results, "restated: ", json_object_get(report, "restated"));
        print_lines(out->results, "lost: ", left_out);
    } else {
        print_lines(out->diagnostics, "left out: ", left_out);
    }
    json_decref(report);
    return refused ? EXIT_FINDING : EXIT_DONE;
}

static const char *output_of(const char *file, arena *memory) {
    const char *below = file + strlen(in_folder), *extension = path_extension(below);
    below += strspn(below, "/");
    const char *format = format_text ? format_text : settings.era || strict ? "m2" : extension + 1;
    return arena_format(memory, "%s%s%.*s.%s", out_path, text_ends_nocase(out_path, "/") ? "" : "/",
                        (int)(extension - below), below, format);
}

/* An M2 makes its own folders once it is sure to be written. */
static bool make_room(const char *file, const char *path, thaw_error *error) {
    const char *first = claimants.items[table_find(&outputs, span_of(path))];
    if (first != file) {
        return FAIL(error, THAW_ERROR_IO, IN_FILE(file), "%s is already the output of %s", path,
                    first);
    }
    return text_ends_nocase(path, ".m2") || file_make_parents(path, error);
}

static exit_status convert_model(const invocation *call, const char *file, const output *out,
                                 thaw_findings *findings) {
    arena memory = {0};
    thaw_error error;
    thaw_convert_desc desc = settings;
    desc.path = in_folder ? output_of(file, &memory) : out_path;
    desc.findings = findings;
    thaw_model *model =
        desc.path || fail_memory(&error) ? cli_open_model(call, file, findings, &error) : NULL;
    desc.model = model;
    json_t *report = model && (!in_folder || make_room(file, desc.path, &error))
                         ? cli_take_json(thaw_model_convert(&desc, &error), &error)
                         : NULL;
    thaw_model_free(model);
    arena_free(&memory);
    return report ? print_report(out, file, report) : cli_fail(out, file, &error);
}

static bool plan_folder(arena *memory, text_list *models, thaw_error *error) {
    if (!cli_find_models(in_folder, out_path, memory, models, error)) {
        return false;
    }
    for (uint32_t i = 0; i < models->count; i++) {
        const char *path = output_of(models->items[i], memory);
        const uint32_t number = path ? table_add(&outputs, memory, span_of(path)) : NO_ENTRY;
        if (number == NO_ENTRY ||
            (number == claimants.count && !ARRAY_PUSH(memory, &claimants, models->items[i]))) {
            return fail_memory(error);
        }
    }
    return models->count ||
           FAIL(error, THAW_ERROR_NOT_FOUND, IN_FILE(in_folder), "no .m2 or .m3 file is below it");
}

static exit_status convert_folder(const invocation *call) {
    arena memory = {0};
    text_list models = {0};
    thaw_error error;
    const bool planned = plan_folder(&memory, &models, &error);
    const output out = cli_output(call);
    invocation each = *call;
    each.arguments = models.items;
    each.argument_count = models.count;
    const exit_status status =
        planned ? cli_for_each_model(&each, convert_model) : cli_fail(&out, in_folder, &error);
    arena_free(&memory);
    return status;
}

static bool is_format(const char *name) {
    return text_equal_nocase(name, "glb") || text_equal_nocase(name, "gltf") ||
           text_equal_nocase(name, "m2") || text_equal_nocase(name, "m3");
}

static exit_status take_options(const invocation *call) {
    int64_t texture_size = 0;
    if (!cli_parse_team(call, team_text, team) ||
        !cli_parse_number(call, "--texture-size", size_text, 1, LIMIT_IMAGE_SIDE, &texture_size)) {
        return EXIT_USAGE;
    }
    settings.texture_size = (uint32_t)texture_size;
    settings.strict = strict;
    settings.era = era_text ? thaw_m2_era_named(era_text) : THAW_M2_ERA_ANY;
    if (era_text && !settings.era) {
        return cli_usage_error(call, "--era takes one of " ERAS ", not \"%s\"", era_text);
    }
    if (format_text && (!in_folder || !is_format(format_text))) {
        return cli_usage_error(call, "--to takes glb, gltf, m2 or m3, and is for a folder");
    }
    const bool writes_m2 = in_folder ? !format_text || text_equal_nocase(format_text, "m2")
                                     : text_ends_nocase(out_path, ".m2");
    if ((era_text || strict) && !writes_m2) {
        return cli_usage_error(call, "--era and --strict are for an .m2 output");
    }
    return EXIT_DONE;
}

static exit_status run(const invocation *call) {
    in_folder = file_is_folder(call->arguments[0]) ? call->arguments[0] : NULL;
    out_path = call->arguments[1];
    const exit_status status =
        *out_path ? take_options(call) : cli_usage_error(call, "OUT is empty");
    if (status != EXIT_DONE) {
        return status;
    }
    invocation one = *call;
    one.argument_count = 1;
    return in_folder ? convert_folder(call) : cli_for_each_model(&one, convert_model);
}

const command model_convert_command = {
    .name = "model convert",
    .usage = "IN OUT",
    .summary = "Save a model, or a folder of them, as .glb, .gltf, .m2 or .m3",
    .least_arguments = 2,
    .most_arguments = 2,
    .shared_options = TAKES_JOBS | TAKES_MODELS | TAKES_LOOKS,
    .options = options,
    .run = run,
};
