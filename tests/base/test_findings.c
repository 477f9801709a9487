#include "base/findings.h"
#include "base/limits.h"
#include "support/test.h"

static void findings_past_the_limit_become_one_error(void **state UNUSED) {
    thaw_findings *findings = thaw_findings_new();
    for (int i = 0; i < LIMIT_FINDINGS + 9; i++) {
        report(findings, THAW_SEVERITY_NOTE, "some-note", NOWHERE, "a note");
    }
    assert_int_equal(thaw_findings_count(findings), LIMIT_FINDINGS + 1);
    assert_string_equal(thaw_findings_get(findings, LIMIT_FINDINGS - 1)->code, "some-note");
    const thaw_finding *last = thaw_findings_get(findings, LIMIT_FINDINGS);
    assert_string_equal(last->code, "too-many-findings");
    assert_string_equal(last->message, "findings past 100000 are left out");
    assert_int_equal(last->severity, THAW_SEVERITY_ERROR);
    thaw_findings_free(findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_past_the_limit_become_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
