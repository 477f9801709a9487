/* Where tests find the checkout, the build and the corpus, and where they put their files. */
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

const char *source_path(const char *relative) {
    return test_format("%s/%s", SOURCE_DIR, relative);
}

const char *build_path(const char *relative) {
    return test_format("%s/%s", BUILD_DIR, relative);
}

const char *corpus_path(const char *relative) {
    const char *corpus = getenv("THAW_CORPUS");
    corpus = corpus ? corpus : source_path("../shared/corpus");
    return file_is_folder(corpus) ? test_format("%s/%s", corpus, relative) : NULL;
}

static char *scratch_root;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    if (!scratch_root) {
        const char *temporary = getenv("TMPDIR");
        scratch_root = mkdtemp(
            arena_format(test_memory(), "%s/thaw-test-XXXXXX", temporary ? temporary : P_tmpdir));
        assert_non_null(scratch_root);
        atexit(remove_scratch);
    }
    const char *folder = mkdtemp(arena_format(test_memory(), "%s/XXXXXX", scratch_root));
    assert_non_null(folder);
    return folder;
}

const char *put_bytes(const char *folder, const char *name, bytes contents) {
    const char *path = test_format("%s/%s", folder, name);
    thaw_error error;
    assert_ok(file_make_parents(path, &error) && file_write(path, contents, &error), &error);
    return path;
}

const char *put_text(const char *folder, const char *name, const char *text) {
    return put_bytes(folder, name, test_bytes(text));
}

bytes get_bytes(const char *path) {
    bytes contents;
    thaw_error error;
    assert_ok(file_read(path, test_memory(), &contents, &error), &error);
    return contents;
}
