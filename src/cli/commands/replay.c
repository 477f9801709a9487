/* thaw replay: plays recorded games with no window, and checks that they come out the same. */
#include "cli/game_data.h"
#include "thaw/world.h"

static void print_verdict(const output *out, const char *file, const json_t *summary) {
    const json_t *facts = json_object_get(summary, "replay");
    const json_t *diverged_at = json_object_get(facts, "diverged_at");
    fprintf(out->results, "%s: tick %" JSON_INTEGER_FORMAT ", hash %s, ", file,
            json_integer_at(summary, "tick"), json_text_at(summary, "hash"));
    if (json_is_integer(diverged_at)) {
        fprintf(out->results, "diverged at tick %" JSON_INTEGER_FORMAT "\n",
                json_integer_value(diverged_at));
    } else {
        fputs("as recorded\n", out->results);
    }
}

static exit_status play_one(const invocation *call, const char *file, const output *out,
                            thaw_findings *findings) {
    const thaw_world_desc desc = {.size = sizeof desc,
                                  .map = call->map,
                                  .data_folders = call->data_folders,
                                  .data_folder_count = call->data_folder_count,
                                  .mods = call->mods,
                                  .mod_count = call->mod_count,
                                  .findings = findings,
                                  .replay = file};
    thaw_error error;
    thaw_world *world = thaw_world_open(&desc, &error);
    json_t *summary = world ? cli_take_json(thaw_world_summary_json(world, &error), &error) : NULL;
    thaw_world_free(world);
    if (!summary) {
        return cli_fail(out, file, &error);
    }
    const exit_status status =
        json_is_integer(json_object_get(json_object_get(summary, "replay"), "diverged_at"))
            ? EXIT_FINDING
            : EXIT_DONE;
    if (out->json) {
        const exit_status printed = cli_print_json(out, json_put(summary, "file", json_text(file)));
        return printed == EXIT_DONE ? status : printed;
    }
    print_verdict(out, file, summary);
    json_decref(summary);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, play_one);
}

const command replay_command = {
    .name = "replay",
    .usage = "FILE...",
    .summary = "Play what --record wrote, and check it; with --show, in a window\n\n"
               "For the window's options, see thaw replay --show --help",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS | TAKES_DATA | TAKES_MODS | TAKES_MAP,
    .run = run,
    .graphics_option = "--show",
};
