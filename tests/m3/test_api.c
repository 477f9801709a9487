/* thaw/m3.h, as a caller uses it. */
#include "m3/sample.h"
#include "thaw/m3.h"

static int open_sample(void **state) {
    m3_model *records = sample_m3();
    SET_LIST(records->root.particles, m3_particles, {0});
    records->root.particles.version = m3_particles_type.oldest;
    const bytes contents = written_m3(records);
    const thaw_model_desc desc = {sizeof desc, .path = test_format("%s/Arm.m3", scratch_folder())};
    thaw_error error;
    *state = thaw_m3_read(&desc, contents.data, contents.size, &error);
    assert_ok(*state, &error);
    assert_null(thaw_m3_read(&desc, "MD20", 4, &error));
    assert_int_equal(error.code, THAW_ERROR_FORMAT);
    return 0;
}

static int close_sample(void **state) {
    thaw_model_free(*state);
    return 0;
}

static thaw_m3_view get(thaw_model *model, const char *path) {
    thaw_m3_view found;
    thaw_error error;
    assert_ok(thaw_m3_get(model, path, &found, &error), &error);
    return found;
}

static void a_resize_keeps_items_and_earlier_views(void **state) {
    const thaw_m3_view before = get(*state, "bones[1].translation.value[2]");
    thaw_m3_view bones;
    thaw_error error;
    assert_ok(thaw_m3_resize(*state, "bones", 100, &bones, &error), &error);
    assert_int_equal(bones.count, 100);
    assert_string_equal(bones.type.name, "bone");
    assert_string_equal(get(*state, "bones[1].name").data, "Arm");
    assert_int_equal(get(*state, "bones[99].name").count, 0);
    assert_true(*(float *)before.data == 1);

    assert_false(thaw_m3_resize(*state, "bones", SIZE_MAX, NULL, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
    assert_false(thaw_m3_resize(*state, "flags", 1, NULL, &error));
    assert_contains(error.message, "not a list");
}

static void a_field_with_a_dot_in_its_name_is_found(void **state) {
    assert_int_equal(get(*state, "particles").type.version, m3_particles_type.oldest);
    assert_int_equal(get(*state, "particles[0].middle.size").type.kind, THAW_M3_F32);
}

static void bad_paths_are_refused(void **state) {
    static const char *const paths[] = {
        "bone",         "bonesx", "bones[2]", "bones.name", "bones[", "bones[-1]",
        "bones[0]name", "flags.", "flags[0]", "cloths",     NULL};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        thaw_m3_view found;
        thaw_error error;
        assert_false(thaw_m3_get(*state, paths[i], &found, &error));
        assert_contains(error.message, paths[i] ? paths[i] : "no path");
    }
}

static void the_mesh_shows_edits(void **state) {
    const float moved = 9;
    memcpy(get(*state, "vertices").data, &moved, sizeof moved);
    thaw_error error;
    thaw_m3_mesh *mesh = thaw_m3_decode_mesh(*state, &error);
    assert_ok(mesh, &error);
    assert_int_equal(mesh->vertex_count, 3);
    assert_int_equal(mesh->triangle_count, 1);
    assert_true(mesh->positions[0] == moved);
    thaw_m3_mesh_free(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_resize_keeps_items_and_earlier_views, open_sample,
                                        close_sample),
        cmocka_unit_test_setup_teardown(a_field_with_a_dot_in_its_name_is_found, open_sample,
                                        close_sample),
        cmocka_unit_test_setup_teardown(bad_paths_are_refused, open_sample, close_sample),
        cmocka_unit_test_setup_teardown(the_mesh_shows_edits, open_sample, close_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
