/* Reporting what is wrong but not fatal. A NULL list drops the finding. */
#ifndef BASE_FINDINGS_H
#define BASE_FINDINGS_H

#include "base/error.h"

/* `code` is a string literal in kebab case. Once released it never changes. */
void report(thaw_findings *findings, thaw_severity severity, const char *code, place where,
            const char *format, ...) PRINTF_LIKE(5, 6);

/* Turns an error that the caller can live with into a finding. */
void report_error(thaw_findings *findings, thaw_severity severity, const char *code,
                  const thaw_error *error);

static inline place finding_place(const thaw_finding *finding) {
    return (place){finding->file, finding->line, finding->offset, finding->column,
                   finding->excerpt};
}

/* Copies a finding from another list. */
static inline void report_again(thaw_findings *findings, thaw_severity severity,
                                const thaw_finding *finding) {
    report(findings, severity, finding->code, finding_place(finding), "%s", finding->message);
}

#endif
