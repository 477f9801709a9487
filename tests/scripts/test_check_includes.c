#include "support/test.h"

static run_result check(const char *path, const char *text) {
    const char *folder = scratch_folder();
    put_text(folder, "sc2/server/leaky.h", "#include \"sc2/sim/world.h\"\n");
    put_text(folder, path, text);
    return run_program(NULL, (const char *[]){source_path("scripts/check-includes"), folder, NULL});
}

static void each_rule_of_the_layering_is_held(void **state) {
    (void)state;
    const char *broken[][3] = {
        {"base/a.c", "#include \"vfs/vfs.h\"", "base/a.c:1: base/ may not use vfs/"},
        {"m3/a.c", "#include \"m2/m2.h\"", "m3/ may not use m2/"},
        {"client/a.c", "#include \"sc2/server/leaky.h\"", "client/ may not see sc2/sim/"},
        {"cli/a.c", "#include \"sc2/map/map.h\"", "a command uses only"},
        {"sc2/actor/a.c", "#include \"render/render.h\"", "may not use render/"},
        {"scene/a.c", "#include <epoxy/gl.h>", "graphics library"},
        {"nav/a.c", "/* from t3Terrain.xml */", "StarCraft II name"},
        {"stray/a.c", "", "no place in the layers"},
    };
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        const run_result result = check(broken[i][0], broken[i][1]);
        assert_contains(result.err, broken[i][2]);
        assert_int_equal(result.status, 1);
    }
    assert_int_equal(check("vfs/a.c", "#include \"base/arena.h\"").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_rule_of_the_layering_is_held)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
