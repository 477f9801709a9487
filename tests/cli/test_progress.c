#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/test.h"

/* The first of two files is a pipe that stays open, which makes the batch a long one. */
static run_result run_long_batch(const char *redirection) {
    const char *pipe = test_format("%s/slow.m3", scratch_folder());
    assert_int_equal(mkfifo(pipe, 0600), 0);
    const char *script =
        test_format("sleep 0.7 >\"$1\" & \"$0\" model info -j1 \"$1\" absent.m3 %s", redirection);
    return run_program(NULL, (const char *[]){"sh", "-c", script, build_path("thaw"), pipe, NULL});
}

static void a_terminal_sees_progress_and_then_a_clean_line(void **state) {
    (void)state;
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    run_long_batch(test_format("2>%s", ptsname(terminal)));
    char shown[4096] = "";
    size_t size = 0;
    for (ssize_t got; (got = read(terminal, shown + size, sizeof shown - 1 - size)) > 0;) {
        size += (size_t)got;
    }
    close(terminal);
    assert_contains(shown, "\r1 of 2 files\r            \rthaw: absent.m3");
}

static void a_log_sees_none(void **state) {
    (void)state;
    const run_result result = run_long_batch("");
    assert_contains(result.err, "absent.m3");
    assert_null(strchr(result.err, '\r'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terminal_sees_progress_and_then_a_clean_line),
        cmocka_unit_test(a_log_sees_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
