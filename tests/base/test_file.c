#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "vfs/archive.h"

static void a_failed_write_leaves_the_earlier_file_whole(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const char *path = put_text(folder, "kept.txt", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    thaw_error error;
    const bool written = file_write(path, test_bytes("too long for the disk"), &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(written);
    assert_int_equal(error.code, THAW_ERROR_IO);
    assert_string_equal(get_bytes(path).data, "old");
    archive *source = archive_open(folder, &error);
    text_list left = {0};
    assert_ok(source && archive_list(source, "", test_memory(), &left, &error), &error);
    assert_int_equal(left.count, 1);
    archive_free(source);
}

static void writing_through_a_link_keeps_the_link(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const char *target = put_text(folder, "target", "old");
    assert_int_equal(symlink(target, test_format("%s/link", folder)), 0);
    struct stat status;
    lstat(put_text(folder, "link", "new"), &status);
    assert_true(S_ISLNK(status.st_mode));
    assert_string_equal(get_bytes(target).data, "new");
}

static void a_file_past_the_limit_is_refused_unread(void **state) {
    (void)state;
    const char *path = put_text(scratch_folder(), "huge", "");
    assert_int_equal(truncate(path, 1L << 31), 0);
    arena memory = {0};
    bytes contents;
    thaw_error error;
    assert_false(file_read(path, &memory, &contents, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
    assert_int_equal(memory.reserved, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_leaves_the_earlier_file_whole),
        cmocka_unit_test(writing_through_a_link_keeps_the_link),
        cmocka_unit_test(a_file_past_the_limit_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
