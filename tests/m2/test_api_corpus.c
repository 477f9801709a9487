#include "m2/by_path.h"

static void every_real_model_is_valid(void **state) {
    (void)state;
    const json_t *table = read_table(corpus_path("m2/expected.tsv"));
    thaw_error error;
    thaw_files *files = thaw_files_new(&error);
    assert_ok(files && thaw_files_mount(files, corpus_path("m2"), &error), &error);
    assert_true(json_array_size(table) > 0);
    for (size_t row = 0; row < json_array_size(table); row++) {
        const thaw_m2_read_desc desc = {sizeof desc, files,
                                        table_cell(json_array_get(table, row), "file"),
                                        .allow_partial = true};
        thaw_m2 *model = thaw_m2_read(&desc, &error);
        assert_ok(model && thaw_m2_validate(model, NULL, &error), &error);
        thaw_m2_free(model);
    }
    thaw_files_free(files);
}

/* The first bone track with keys in a sequence that has an .anim file. */
static const char *external_keys(thaw_m2 *model) {
    for (size_t sequence = 0;; sequence++) {
        const uint32_t *flags = view_at(model, test_format("sequences[%zu].flags", sequence)).data;
        for (size_t bone = 0; !(*flags & 0x60) && bone < view_at(model, "bones").count; bone++) {
            const char *track = test_format("bones[%zu].translation", bone);
            size_t keys;
            if (thaw_m2_key_count(model, track, sequence, &keys, NULL) && keys) {
                return test_format("%s.value_lists[%zu][0].z", track, sequence);
            }
        }
    }
}

static void edits_to_a_real_model_survive_writing(void **state) {
    (void)state;
    thaw_m2 *model = read_from(corpus_path("m2/wotlk/creature/hobgoblin"), "hobgoblin.m2");
    const size_t attachments = view_at(model, "attachments").count;
    const char *added = test_format("attachments[%zu].bone", attachments);
    const char *key = external_keys(model);
    resize_at(model, "attachments", attachments + 1);
    set_at(model, added, 5);
    set_at(model, key, 42);
    fill_at(model, "name", "Edited", sizeof "Edited");

    thaw_error error;
    const char *folder = scratch_folder();
    assert_ok(thaw_m2_write(model, test_format("%s/edited.m2", folder), &error), &error);
    thaw_m2 *read = read_from(folder, "edited.m2");
    assert_string_equal(view_at(read, "name").data, "Edited");
    assert_int_equal(*(uint16_t *)view_at(read, added).data, 5);
    assert_true(*(float *)view_at(read, key).data == 42);
    assert_true(thaw_m2_equal(model, read, NULL));
    thaw_m2_free(read);
    thaw_m2_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_real_model_is_valid),
        cmocka_unit_test(edits_to_a_real_model_survive_writing),
    };
    return corpus_path("m2") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
