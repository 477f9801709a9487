#include "base/limits.h"
#include "model/surroundings.h"
#include "support/test.h"

static void textures_are_looked_for_only_so_many_folders_up(void **state UNUSED) {
    const char *folder = scratch_folder();
    put_text(folder, "far.png", "");
    put_text(folder, "a/near.png", "");
    for (int i = 0; i < LIMIT_FOLDER_DEPTH; i++) {
        folder = test_format("%s/a", folder);
    }
    surroundings around;
    thaw_error error;
    assert_ok(surroundings_open(put_text(folder, "model.m3", ""), NULL, &around, &error), &error);
    assert_true(vfs_has(&around.files, "near.png"));
    assert_false(vfs_has(&around.files, "far.png"));
    surroundings_close(&around);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_are_looked_for_only_so_many_folders_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
