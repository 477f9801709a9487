#include "cli/findings_shown.h"

void cli_show_new_findings(void *context) {
    findings_shown *shown = context;
    cli_print_findings(&shown->out, shown->findings, shown->count);
    shown->count = thaw_findings_count(shown->findings);
}

void cli_show_line(void *context, const char *line) {
    const findings_shown *shown = context;
    cli_show_new_findings(context);
    fprintf(shown->out.diagnostics, "%s\n", line);
}

exit_status cli_conclude(findings_shown *shown, const char *file, json_t *summary,
                         const thaw_error *error) {
    cli_show_new_findings(shown);
    thaw_findings_free(shown->findings);
    if (!summary) {
        return cli_fail(&shown->out, file, error);
    }
    if (shown->out.json) {
        return cli_print_json(&shown->out, summary);
    }
    json_decref(summary);
    return EXIT_DONE;
}
