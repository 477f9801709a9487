#include "cli/transfer.h"

exit_status cli_transfer(const invocation *call, transfer_call transfer) {
    const char *source = call->arguments[0], *destination = call->arguments[1];
    const output out = cli_output(call);
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        return cli_out_of_memory();
    }
    size_t count = 0;
    thaw_error error;
    const bool done = transfer(source, destination, &count, findings, &error);
    cli_print_findings(&out, findings, 0);
    exit_status status = EXIT_DONE;
    if (!done) {
        status = cli_fail(&out, source, &error);
    } else if (out.json) {
        status =
            cli_print_json(&out, json_pack("{so so sI so}", "file", json_text(source),
                                           "destination", json_text(destination), "count",
                                           (json_int_t)count, "findings", json_findings(findings)));
    } else {
        fprintf(out.results, "%s: %zu member%s\n", destination, count, count == 1 ? "" : "s");
    }
    for (size_t i = 0; status == EXIT_DONE && i < thaw_findings_count(findings); i++) {
        status =
            thaw_findings_get(findings, i)->severity > THAW_SEVERITY_NOTE ? EXIT_FINDING : status;
    }
    thaw_findings_free(findings);
    return status;
}
