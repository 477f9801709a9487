#include "support/storm.h"

#include <glob.h>

#include "base/text.h"
#include "vfs/archive.h"

static size_t compare_archive(const char *path) {
    arena memory = {0};
    thaw_error error;
    archive *ours = archive_open(path, &error);
    text_list names = {0};
    assert_ok(ours && archive_list(ours, "", &memory, &names, &error), &error);
    const mpq_members theirs = storm_extract(path, &memory);
    size_t listed = 0;
    for (uint32_t i = 0; i < theirs.count; i++) {
        const mpq_member *member = &theirs.items[i];
        loaded_file file;
        assert_ok(archive_read(ours, member->name, &memory, &file, &error), &error);
        assert_int_equal(file.contents.size, member->contents.size);
        assert_memory_equal(file.contents.data, member->contents.data, file.contents.size);
        listed += member->name[0] != '(' || !text_ends_nocase(member->name, ")");
    }
    assert_int_equal(names.count, listed);
    archive_free(ours);
    arena_free(&memory);
    return listed;
}

static void every_member_equals_what_stormlib_extracts(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(corpus_path("maps/archives/*"), 0, NULL, &found), 0);
    size_t members = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        members += compare_archive(found.gl_pathv[i]);
    }
    print_message("%zu members of %zu archives\n", members, found.gl_pathc);
    assert_true(members > found.gl_pathc);
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_equals_what_stormlib_extracts),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
