/* thaw map ls: the names and sizes of an archive's members. */
#include "cli/cli.h"
#include "thaw/archive.h"

static exit_status print_members(const invocation *call, const char *file, FILE *to,
                                 const char *line) {
    json_t *listing = json_loads(line, 0, NULL);
    if (!listing) {
        return cli_out_of_memory();
    }
    if (call->argument_count > 1) {
        fprintf(to, "%s:\n", file);
    }
    const json_t *members = json_object_get(listing, "members");
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        fprintf(to, "%10lld  %s\n", json_integer_at(member, "size"), json_text_at(member, "name"));
    }
    json_decref(listing);
    return EXIT_DONE;
}

static exit_status list(const invocation *call, const char *file, const output *out,
                        thaw_findings *findings) {
    thaw_error error;
    char *line = thaw_archive_list_json(file, findings, &error);
    if (!line) {
        return cli_fail(out, file, &error);
    }
    exit_status status = EXIT_DONE;
    if (out->json) {
        fprintf(out->results, "%s\n", line);
    } else {
        status = print_members(call, file, out->results, line);
    }
    thaw_text_free(line);
    return status;
}

static exit_status run(const invocation *call) {
    return cli_for_each_file(call, list);
}

const command map_ls_command = {
    .name = "map ls",
    .usage = "MAP...",
    .summary = "List the members of a map or a mod, with their sizes",
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .shared_options = TAKES_JOBS,
    .run = run,
};
