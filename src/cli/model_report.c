#include "cli/model_report.h"

static bool print_text(FILE *out, const char *text, const model_report *kind) {
    json_t *report = json_loads(text, 0, NULL);
    if (!report) {
        return false;
    }
    kind->print_text(out, report);
    json_decref(report);
    return true;
}

exit_status cli_report_model(const invocation *call, const char *file, const output *out,
                             thaw_findings *findings, const model_report *kind) {
    thaw_error error;
    thaw_model *model = cli_open_model(call, file, findings, &error);
    const bool is_open = model != NULL;
    char *text = is_open ? kind->make_json(model, findings, &error) : NULL;
    thaw_model_free(model);
    if (!text) {
        const exit_status status = cli_fail(out, file, &error);
        return is_open && error.code == THAW_ERROR_NOT_FOUND ? EXIT_FINDING : status;
    }
    if (out->json) {
        fprintf(out->results, "%s\n", text);
    }
    const bool printed = out->json || print_text(out->results, text, kind);
    thaw_text_free(text);
    return printed ? EXIT_DONE : cli_out_of_memory();
}

void cli_print_name(FILE *out, const json_t *name) {
    for (const char *at = json_string_value(name); *at; at++) {
        fputc((unsigned char)*at < ' ' || *at == '\x7F' ? '?' : *at, out);
    }
}
