/* thaw script natives: what a script calls, and how much of that is supported. */
#include "cli/game_data.h"
#include "cli/script_job.h"
#include "cli/verdict.h"

static void print_table(FILE *to, const json_t *answer) {
    const json_t *functions = json_object_get(answer, "functions");
    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);
        fprintf(to, "%-11s %6d  %s\n", json_text_at(function, "support"),
                (int)json_integer_at(function, "calls"), json_text_at(function, "name"));
    }
    fprintf(to, "%s: %d implemented, %d recorded, %d missing, %d from libraries\n",
            json_text_at(answer, "file"), (int)json_integer_at(answer, "implemented"),
            (int)json_integer_at(answer, "recorded"), (int)json_integer_at(answer, "missing"),
            (int)json_integer_at(answer, "library"));
}

static exit_status list_natives(const invocation *call, const char *file, const output *out,
                                thaw_findings *findings) {
    const thaw_script_desc desc = cli_script_desc(call, file, findings);
    thaw_error error;
    json_t *answer = cli_take_json(thaw_script_natives_json(&desc, &error), &error);
    if (!answer) {
        const exit_status status = cli_fail(out, file, &error);
        return cli_status_of(findings) == EXIT_FINDING ? EXIT_FINDING : status;
    }
    if (out->json) {
        return cli_print_json(out, answer);
    }
    print_table(out->results, answer);
    json_decref(answer);
    return EXIT_DONE;
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, list_natives);
}

const command script_natives_command = {
    .name = "script natives",
    .usage = "FILE|MAP...",
    .summary = "List what a script calls: implemented, recorded, missing or from a library",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_DATA | TAKES_MODS,
    .options = script_options,
    .run = run,
};
