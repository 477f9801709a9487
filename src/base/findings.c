#include "base/findings.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/limits.h"

struct thaw_findings {
    arena memory;
    ARRAY(thaw_finding) list;
};

thaw_findings *thaw_findings_new(void) {
    return calloc(1, sizeof(thaw_findings));
}

size_t thaw_findings_count(const thaw_findings *findings) {
    return findings ? findings->list.count : 0;
}

const thaw_finding *thaw_findings_get(const thaw_findings *findings, size_t index) {
    return index < thaw_findings_count(findings) ? &findings->list.items[index] : NULL;
}

void thaw_findings_free(thaw_findings *findings) {
    if (findings) {
        arena_free(&findings->memory);
        free(findings);
    }
}

const char *thaw_severity_name(thaw_severity severity) {
    if (severity == THAW_SEVERITY_NOTE) {
        return "note";
    }
    return severity == THAW_SEVERITY_WARNING ? "warning" : "error";
}

void report(thaw_findings *findings, thaw_severity severity, const char *code, place where,
            const char *format, ...) {
    if (!findings || findings->list.count > LIMIT_FINDINGS) {
        return;
    }
    arena *memory = &findings->memory;
    thaw_finding finding = {severity, where.line, where.offset, code};
    finding.file = arena_text(memory, where.file ? where.file : "");
    finding.column = where.column;
    finding.excerpt = where.excerpt ? arena_text(memory, where.excerpt) : NULL;
    if (findings->list.count == LIMIT_FINDINGS) {
        finding.severity = THAW_SEVERITY_ERROR;
        finding.code = "too-many-findings";
        finding.message = arena_format(memory, "findings past %d are left out", LIMIT_FINDINGS);
    } else {
        va_list arguments;
        va_start(arguments, format);
        finding.message = arena_format_v(memory, format, arguments);
        va_end(arguments);
    }
    if (finding.file && finding.message) {
        (void)ARRAY_PUSH(memory, &findings->list, finding);
    }
}

void report_error(thaw_findings *findings, thaw_severity severity, const char *code,
                  const thaw_error *error) {
    report(findings, severity, code, error_place(error), "%s", error->message);
}
