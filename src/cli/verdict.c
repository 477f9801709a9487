#include "cli/verdict.h"

exit_status cli_status_of(const thaw_findings *findings) {
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        if (thaw_findings_get(findings, i)->severity == THAW_SEVERITY_ERROR) {
            return EXIT_FINDING;
        }
    }
    return EXIT_DONE;
}

exit_status cli_print_verdict(const output *out, const char *file, const thaw_findings *findings) {
    exit_status printed = EXIT_DONE;
    if (out->json) {
        printed = cli_print_json(out, json_pack("{s:o, s:o}", "file", json_text(file), "findings",
                                                json_findings(findings)));
    } else {
        cli_print_findings(&(output){.diagnostics = out->results}, findings, 0);
    }
    return printed == EXIT_DONE ? cli_status_of(findings) : printed;
}
