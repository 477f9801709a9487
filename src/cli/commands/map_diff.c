/* thaw map diff: what differs between two maps or mods, also as git's diff driver. */
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "thaw/diff.h"

/* git passes the path, then file, hash and mode for each side; a rename adds the new path and a
 * message. For a file with a conflict it passes the path alone. */
enum {
    GIT_BEFORE = 1,
    GIT_AFTER = 4,
    GIT_ARGUMENTS = 7,
    GIT_RENAME_ARGUMENTS = 9,
};

/* Empty where there is none. */
static const char *text(const json_t *object, const char *key) {
    const char *value = json_text_at(object, key);
    return value ? value : "";
}

static void print_part(FILE *to, const char *before, const char *part, const char *after) {
    if (*part) {
        fprintf(to, "%s%s%s", before, part, after);
    }
}

static void print_field(FILE *to, const json_t *field) {
    const char *before = json_text_at(field, "before");
    const char *after = json_text_at(field, "after");
    if (before && after) {
        fprintf(to, "      %s: %s -> %s\n", text(field, "field"), before, after);
    } else {
        fprintf(to, "    %c %s: %s\n", after ? '+' : '-', text(field, "field"),
                after ? after : text(field, "before"));
    }
}

static void print_change(FILE *to, const json_t *change) {
    fprintf(to, "  %s", text(change, "change"));
    print_part(to, " ", text(change, "item"), "");
    print_part(to, " (", text(change, "type"), ")");
    if (strcmp(text(change, "section"), "objects") != 0 || !*text(change, "item")) {
        print_part(to, *text(change, "item") ? " in " : " ", text(change, "member"), "");
    }
    int cells, left, bottom, right, top, line;
    if (json_unpack((json_t *)change, "{si s[iiii]}", "cells", &cells, "area", &left, &bottom,
                    &right, &top) == 0) {
        fprintf(to, ": %d cell%s, from %d,%d to %d,%d", cells, cells == 1 ? "" : "s", left, bottom,
                right, top);
    } else if (json_unpack((json_t *)change, "{si}", "line", &line) == 0) {
        fprintf(to, ", first at line %d", line);
    }
    fputc('\n', to);
    const json_t *fields = json_object_get(change, "fields");
    for (size_t i = 0; i < json_array_size(fields); i++) {
        print_field(to, json_array_get(fields, i));
    }
}

static void print_changes(FILE *to, const json_t *changes) {
    const char *section = "";
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        if (strcmp(section, text(change, "section")) != 0) {
            section = text(change, "section");
            fprintf(to, "%s\n", section);
        }
        print_change(to, change);
    }
}

static const char *side(const char *path) {
    return strcmp(path, "/dev/null") == 0 ? NULL : path;
}

static exit_status compare(const invocation *call, const char *before, const char *after) {
    const output out = cli_output(call);
    const thaw_diff_desc desc = {sizeof desc, side(before), side(after), thaw_findings_new()};
    if (!desc.findings) {
        return cli_out_of_memory();
    }
    thaw_error error;
    char *line = thaw_diff_json(&desc, &error);
    cli_print_findings(&out, desc.findings, 0);
    thaw_findings_free(desc.findings);
    if (!line) {
        return cli_fail(&out, NULL, &error);
    }
    json_t *result = json_loads(line, 0, NULL);
    const json_t *changes = json_object_get(result, "changes");
    if (out.json) {
        fprintf(out.results, "%s\n", line);
    } else {
        print_changes(out.results, changes);
    }
    const exit_status status = json_array_size(changes) ? EXIT_FINDING : EXIT_DONE;
    thaw_text_free(line);
    json_decref(result);
    return changes ? status : cli_out_of_memory();
}

static exit_status run(const invocation *call) {
    const char *const *arguments = call->arguments;
    const size_t count = call->argument_count;
    if (count == 2) {
        return compare(call, arguments[0], arguments[1]);
    }
    if (count == 1 && getenv("GIT_DIFF_PATH_COUNTER")) {
        printf("* Unmerged path %s\n", arguments[0]);
        return EXIT_DONE;
    }
    if (count < GIT_ARGUMENTS) {
        return cli_usage_error(call, "it takes two maps, or the arguments of a git diff driver");
    }
    if (!call->json) {
        printf("diff --thaw a/%s b/%s\n", arguments[0],
               arguments[count > GIT_ARGUMENTS ? GIT_ARGUMENTS : 0]);
        fflush(stdout);
    }
    /* Any other status makes git drop the rest of its diff, so an error is only printed. */
    compare(call, arguments[GIT_BEFORE], arguments[GIT_AFTER]);
    return EXIT_DONE;
}

const command map_diff_command = {
    .name = "map diff",
    .usage = "A B",
    .summary = "Show what differs between two maps or mods; also a git diff driver",
    .least_arguments = 1,
    .most_arguments = GIT_RENAME_ARGUMENTS,
    .run = run,
};
