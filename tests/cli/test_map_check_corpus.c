/* thaw map check on shipped ladder maps. */
#include "support/test.h"

static const char *ladder_map(const char *name) {
    return corpus_path(test_format("maps/archives/%s.SC2Map", name));
}

/* One has a doodad off its edge; the other uses the multiplayer mod and has models of its own. */
static void ladder_maps_pass_with_and_without_data(void **state) {
    (void)state;
    const char *first = ladder_map("AcropolisLE"), *second = ladder_map("DeathAura506");
    assert_int_equal(run_thaw(NULL, "map", "check", first, second).status, 0);
    const run_result full =
        run_thaw(NULL, "map", "check", "--data", corpus_path("gamedata"), first, second);
    assert_int_equal(full.status, 0);
    assert_contains(full.out, "the base data has no models or textures");
}

/* With a Core that has art, but not the game's, the textures that its models borrow are missing. */
static void the_textures_of_its_own_models_are_looked_for(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    put_text(folder, "Mods/Core.SC2Mod/Base.SC2Assets/Assets/None.dds", "");
    const run_result result = run_thaw(NULL, "map", "check", "--data", folder, "--data",
                                       corpus_path("gamedata"), ladder_map("DeathAura506"));
    assert_contains(result.out, ".m3: error: the model needs the file ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ladder_maps_pass_with_and_without_data),
        cmocka_unit_test(the_textures_of_its_own_models_are_looked_for),
    };
    return corpus_path("maps") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
