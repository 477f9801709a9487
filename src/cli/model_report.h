/* What the commands that describe a model share: they print the library's JSON, or text from it. */
#ifndef CLI_MODEL_REPORT_H
#define CLI_MODEL_REPORT_H

#include "cli/model_file.h"

typedef struct model_report {
    char *(*make_json)(const thaw_model *model, thaw_findings *findings, thaw_error *error);
    void (*print_text)(FILE *out, json_t *report);
} model_report;

/* A file_job's work. What `make_json` does not find is EXIT_FINDING. */
exit_status cli_report_model(const invocation *call, const char *file, const output *out,
                             thaw_findings *findings, const model_report *kind);

/* Names come from the file, and must not reach a terminal as control codes. */
void cli_print_name(FILE *out, const json_t *name);

#endif
