#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "vfs/archive.h"

static size_t files_in(const char *folder) {
    thaw_error error;
    archive *source = archive_open(folder, &error);
    text_list left = {0};
    assert_ok(source && archive_list(source, "", test_memory(), &left, &error), &error);
    archive_free(source);
    return left.count;
}

/* No file may pass four bytes. */
static void fail_on_a_full_disk(const file_entry *files, size_t count) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    thaw_error error;
    const bool written = file_write_set(files, count, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_int_equal(error.code, THAW_ERROR_IO);
    assert_string_equal(error.file, files[count - 1].path);
}

static void a_failed_write_leaves_the_earlier_file_whole(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const char *path = put_text(folder, "kept.txt", "old");
    fail_on_a_full_disk(&(file_entry){path, test_bytes("too long for the disk")}, 1);
    assert_string_equal(get_bytes(path).data, "old");
    assert_int_equal(files_in(folder), 1);
}

static void a_full_disk_leaves_none_of_a_set(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const file_entry files[] = {
        {put_text(folder, "kept", "old"), test_bytes("new")},
        {test_format("%s/added", folder), test_bytes("new")},
        {test_format("%s/large", folder), test_bytes("too long for the disk")}};
    fail_on_a_full_disk(files, COUNT_OF(files));
    assert_string_equal(get_bytes(files[0].path).data, "old");
    assert_int_equal(files_in(folder), 1);
}

static void a_rename_that_fails_half_way_is_taken_back(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const file_entry files[] = {{put_text(folder, "first", "old"), test_bytes("new")},
                                {test_format("%s/in the way", folder), test_bytes("new")},
                                {test_format("%s/added", folder), test_bytes("new")},
                                {put_text(folder, "last", "old"), test_bytes("new")}};
    assert_int_equal(mkdir(files[1].path, 0777), 0);
    thaw_error error;
    assert_false(file_write_set(files, COUNT_OF(files), &error));
    assert_string_equal(error.file, files[1].path);
    assert_string_equal(get_bytes(files[0].path).data, "old");
    assert_string_equal(get_bytes(files[3].path).data, "old");
    assert_int_equal(files_in(folder), 2);

    assert_int_equal(rmdir(files[1].path), 0);
    assert_ok(file_write_set(files, COUNT_OF(files), &error), &error);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_string_equal(get_bytes(files[i].path).data, "new");
    }
    assert_int_equal(files_in(folder), COUNT_OF(files));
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
        cmocka_unit_test(a_full_disk_leaves_none_of_a_set),
        cmocka_unit_test(a_rename_that_fails_half_way_is_taken_back),
        cmocka_unit_test(writing_through_a_link_keeps_the_link),
        cmocka_unit_test(a_file_past_the_limit_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
