/* Results, errors and findings as the commands print them. */
#include "cli/cli.h"

#include "base/findings.h"

output cli_output(const invocation *call) {
    return (output){stdout, stderr, call->json};
}

exit_status cli_out_of_memory(void) {
    fputs("thaw: out of memory\n", stderr);
    return EXIT_UNREADABLE;
}

exit_status cli_print_json(const output *out, json_t *value) {
    char *line = json_take_text(value, NULL);
    if (!line) {
        return cli_out_of_memory();
    }
    fprintf(out->results, "%s\n", line);
    thaw_text_free(line);
    return EXIT_DONE;
}

exit_status cli_fail(const output *out, const char *file, const thaw_error *error) {
    char text[THAW_ERROR_TEXT_SIZE];
    fprintf(out->diagnostics, "thaw: %s\n", thaw_error_text(error, text, sizeof text));
    if (out->json) {
        cli_print_json(out, json_pack("{so so}", "file", json_text(file ? file : error->file),
                                      "error", json_text(text)));
    }
    return error->code == THAW_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_UNREADABLE;
}

void cli_print_findings(const output *out, const thaw_findings *findings, size_t first) {
    for (size_t i = first; i < thaw_findings_count(findings); i++) {
        const thaw_finding *finding = thaw_findings_get(findings, i);
        const place where = finding_place(finding);
        char text[THAW_ERROR_TEXT_SIZE];
        fprintf(out->diagnostics, "%s%s: %s [%s]\n", place_text(where, text, sizeof text),
                thaw_severity_name(finding->severity), finding->message, finding->code);
        if (finding->excerpt) {
            fprintf(out->diagnostics, "%s\n", finding->excerpt);
        }
    }
}
