/* thaw_m2_convert, and what makes it strict. */
#include "base/findings.h"
#include "base/text.h"
#include "m2/api/api.h"

/* Copies findings to the caller's list, and returns the first loss of something that plays, or
 * NULL. */
static const thaw_finding *pass_on(const thaw_findings *from, thaw_findings *to) {
    const thaw_finding *loss = NULL;
    for (size_t at = 0; at < thaw_findings_count(from); at++) {
        const thaw_finding *found = thaw_findings_get(from, at);
        report(to, found->severity, found->code, (place){found->file, found->line, found->offset},
               "%s", found->message);
        if (!loss && found->severity != THAW_SEVERITY_NOTE &&
            text_starts_nocase(found->code, "lost-")) {
            loss = found;
        }
    }
    return loss;
}

thaw_m2 *thaw_m2_convert(const thaw_m2 *model, const thaw_m2_convert_desc *desc,
                         thaw_error *error) {
    thaw_m2_convert_desc ours;
    if (!desc_copy(&ours, sizeof ours, desc, error) || !m2_check_era(ours.era, false, error)) {
        return NULL;
    }
    thaw_findings *findings = thaw_findings_new();
    if (!findings) {
        fail_memory(error);
        return NULL;
    }
    m2_model *converted = m2_convert(model->model, ours.era, ours.files, findings, error);
    const thaw_finding *loss = pass_on(findings, ours.findings);
    if (converted && loss && ours.strict) {
        error_set(error, THAW_ERROR_UNSUPPORTED, IN_FILE(model->model->file),
                  "%s cannot hold all of the model: %s", thaw_m2_era_name(ours.era), loss->message);
        m2_free(converted);
        converted = NULL;
    }
    thaw_findings_free(findings);
    return m2_wrap(converted, error);
}
