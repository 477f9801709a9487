#include "m2/generate.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "image/image.h"
#include "m3/sample.h"

#define WOLF "Creature/Wolf/Wolf.m2"

static const char *below(const char *folder, const char *name) {
    return test_format("%s/%s", folder, name);
}

/* Frees the model. */
static const char *put_m2(const char *folder, const char *name, m2_model *model) {
    const char *path = below(folder, name);
    thaw_error error;
    assert_ok(file_make_parents(path, &error) && m2_write(model, path, &error), &error);
    m2_free(model);
    return path;
}

static const char *put_wolf(const char *folder, thaw_m2_era era) {
    return put_m2(folder, WOLF, generate_m2(era, 0));
}

static run_result expect(int status, run_result result) {
    if (result.status != status) {
        fail_msg("status %d, not %d:\n%s%s", result.status, status, result.out, result.err);
    }
    return result;
}

#define run_model(status, ...) expect(status, run_thaw(NULL, "model", __VA_ARGS__))

static const json_t *answer(run_result result, const char *key) {
    const json_t *value = json_object_get(json_line(result.out, 0), key);
    assert_non_null(value);
    return value;
}

static m2_files baked(thaw_m2_era era, const char *path) {
    m2_model *model = generate_m2(era, 0);
    m2_files files;
    thaw_error error;
    assert_ok(m2_bake(model, path, test_memory(), &files, &error), &error);
    m2_free(model);
    return files;
}

static void every_era_opens_by_its_plain_path(void **state) {
    (void)state;
    const thaw_m2_era eras[] = {THAW_M2_VANILLA, THAW_M2_TBC, THAW_M2_WOTLK, THAW_M2_CATA,
                                THAW_M2_LEGION};
    for (size_t i = 0; i < COUNT_OF(eras); i++) {
        const char *path = put_wolf(scratch_folder(), eras[i]);
        const run_result info = run_model(0, "info", "--json", path);
        assert_string_equal(json_string_value(answer(info, "file")), path);
        assert_string_equal(json_string_value(answer(info, "era")), thaw_m2_era_name(eras[i]));
        assert_string_equal(info.err, "");
        assert_contains(run_model(0, "dump", path).out, "\nbones[1].parent = ");
        assert_contains(run_model(0, "check", path).out, "[missing-texture]");
        assert_int_equal(json_array_size(answer(run_model(0, "pose", "--json", path), "bones")),
                         json_integer_value(answer(info, "bones")));
    }
}

static void a_partial_model_is_shown_and_named_but_never_written(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *path = put_wolf(folder, THAW_M2_WOTLK);
    assert_int_equal(remove(below(folder, "Creature/Wolf/Wolf01.skin")), 0);
    const run_result results[] = {
        run_model(0, "info", path),
        run_model(0, "dump", path),
        run_model(0, "pose", path),
        run_model(0, "convert", path, below(folder, "wolf.glb")),
        run_model(0, "render", path, "-o", below(folder, "wolf.png"), "--size", "32x32"),
        run_model(3, "convert", path, below(folder, "new/a.m2")),
        run_model(3, "convert", path, below(folder, "new/a.m2"), "--era", "tbc"),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_contains(results[i].err, "Wolf01.skin is missing");
    }
    assert_contains(run_model(1, "check", path).out, "error: its companion Wolf01.skin");
    assert_int_not_equal(access(below(folder, "new"), F_OK), 0);
}

static void a_client_supplies_a_model_by_its_game_path(void **state) {
    (void)state;
    const m2_files files = baked(THAW_M2_WOTLK, WOLF);
    mpq_member *members = ARENA_NEW(test_memory(), mpq_member, files.count);
    for (uint32_t i = 0; i < files.count; i++) {
        members[i] = (mpq_member){files.items[i].path, files.items[i].contents};
    }
    const char *client = scratch_folder(), *loose = put_wolf(scratch_folder(), THAW_M2_WOTLK);
    put_mpq(client, "Data/common.MPQ", members + 1, files.count - 1);
    const char *patch = put_mpq(client, "Data/patch-2.MPQ", members, 1);
    run_model(0, "diff", "creature\\wolf\\WOLF.M2", loose, "--data", client);
    run_model(0, "check", WOLF, "--data", client);
    assert_contains(run_model(1, "check", WOLF, "--data", patch).out, "Creature/Wolf/Wolf00.skin");
    assert_contains(run_model(3, "info", "Bear.m2", "--data", client).err, "Bear.m2: no such file");
}

static void a_listfile_leads_to_companions_and_to_the_model(void **state) {
    (void)state;
    const m2_files files = baked(THAW_M2_LEGION, WOLF);
    const char *root = scratch_folder(), *path = put_bytes(root, WOLF, files.items[0].contents);
    const char *lines = "77;" WOLF "\r\n";
    for (uint32_t i = 1; i < files.count; i++) {
        put_bytes(root, test_format("shared/part%u.bin", i), files.items[i].contents);
        lines = test_format("%s%u;shared\\part%u.bin\r\n", lines, files.items[i].id, i);
    }
    const char *elsewhere = put_text(scratch_folder(), "ids.txt", lines);
    assert_contains(run_model(1, "check", path).out, "(FileDataID ");
    assert_contains(run_model(3, "info", "77", "--data", root).err, "FileDataID 77");
    run_model(0, "check", path, "--listfile", elsewhere);
    run_model(0, "check", "77", "--data", root, "--listfile", elsewhere);
    put_text(root, "ListFile.csv", lines);
    run_model(0, "check", path);
    run_model(0, "diff", "77", path, "--data", root);
}

static void conversion_lists_its_files_and_losses_and_strict_refuses_them(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *path = put_wolf(folder, THAW_M2_LEGION);
    const char *out = below(folder, "new/Old.m2");
    const run_result refused = run_model(1, "convert", path, out, "--era", "WotLK", "--strict");
    assert_contains(refused.out, "lost: ");
    assert_contains(refused.err, "--strict");
    assert_int_not_equal(access(below(folder, "new"), F_OK), 0);

    const run_result done = run_model(0, "convert", path, out, "--era", "wotlk");
    assert_contains(done.out, test_format("wrote %s\nwrote ", out));
    assert_contains(done.out, "new/Old00.skin\n");
    assert_contains(done.out, refused.out);
    assert_string_equal(json_string_value(answer(run_model(0, "info", "--json", out), "era")),
                        "wotlk");

    const char *copy = below(folder, "Copy.m2");
    const run_result same = run_model(0, "convert", "--json", "--strict", out, copy);
    assert_string_equal(json_string_value(json_array_get(answer(same, "files"), 0)), copy);
    assert_int_equal(json_array_size(answer(same, "leftOut")), 0);
    run_model(0, "diff", out, copy);
}

static void strict_accepts_what_is_only_restated(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *path = put_wolf(folder, THAW_M2_VANILLA);
    const run_result result = run_model(0, "convert", "--json", "--strict", path,
                                        below(folder, "New.m2"), "--era", "tbc");
    assert_true(json_array_size(answer(result, "restated")) > 0);
    assert_int_equal(json_array_size(answer(result, "files")), 1);
}

static void a_later_era_takes_its_ids_from_the_listfile_above(void **state) {
    (void)state;
    const char *root = scratch_folder(), *out = below(scratch_folder(), "New.m2");
    put_text(root, "listfile.csv", "7;creature/wolf/wolf.m2\n4242;creature/wolf/wolf00.skin\n");
    run_model(0, "convert", put_wolf(root, THAW_M2_WOTLK), out, "--era", "legion");
    assert_contains(run_model(0, "dump", out).out, "skin_ids=[4242 0");
}

static void a_folder_keeps_its_tree_and_goes_on_after_a_bad_model(void **state) {
    (void)state;
    const char *in = scratch_folder(), *out = below(in, "out");
    put_text(in, "A/Bad.M2", "MD20");
    put_wolf(in, THAW_M2_WOTLK);
    put_m2(in, "Tree.m2", generate_m2(THAW_M2_VANILLA, 1));
    put_text(in, ".git/Hidden.m2", "");
    for (int again = 0; again < 2; again++) {
        const run_result result =
            run_model(3, "convert", "--json", "-j2", below(in, ""), out, "--era", "tbc");
        assert_contains(json_string_value(answer(result, "error")), "A/Bad.M2");
        assert_string_equal(table_cell(json_line(result.out, 1), "output"), below(out, WOLF));
        assert_string_equal(table_cell(json_line(result.out, 2), "era"), "tbc");
        assert_string_equal(strchr(strstr(result.out, "Tree.m2"), '\n'), "\n");
    }
    run_model(0, "check", below(out, WOLF), below(out, "Tree.m2"));

    put_bytes(in, "Tree.m3", written_m3(sample_m3()));
    const run_result result = run_model(3, "convert", in, out, "--to", "glb");
    assert_contains(result.out, test_format("%s/Tree.m2 -> %s/Tree.glb\n", in, out));
    assert_contains(result.err, "Tree.glb is already the output of");
    assert_memory_equal(get_bytes(below(out, "Creature/Wolf/Wolf.glb")).data, "glTF", 4);
}

static void diff_names_what_differs_in_either_format(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *wolf = put_wolf(folder, THAW_M2_TBC);
    m2_model *moved = generate_m2(THAW_M2_TBC, 0);
    moved->root.bones.items[1].pivot.x += 1;
    assert_contains(run_model(1, "diff", wolf, put_m2(folder, "b.m2", moved)).out,
                    "bones[1].pivot");
    assert_string_equal(run_model(0, "diff", wolf, wolf).out, "");

    m3_model *changed = sample_m3();
    const char *unit = put_bytes(folder, "a.m3", written_m3(changed));
    changed->root.bones.items[1].parent = -1;
    changed->root.sequences.items[1].end_ms++;
    const char *other = put_bytes(folder, "b.m3", written_m3(changed));
    assert_string_equal(run_model(1, "diff", unit, other).out,
                        "sequences[1].end_ms\nbones[1].parent\n");
    assert_true(json_is_true(answer(run_model(0, "diff", "--json", unit, unit), "equal")));
    assert_contains(run_model(1, "diff", unit, wolf).out, "format: M3 and M2");
}

static void a_chosen_texture_and_geosets_reach_the_export(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_WOTLK, 0);
    for (uint32_t i = 0; i < model->root.textures.count; i++) {
        model->root.textures.items[i] = (m2_texture){.type = 12};
    }
    const char *folder = scratch_folder(), *path = put_m2(folder, WOLF, model);
    const char *out = below(folder, "wolf.glb"), *far = below(scratch_folder(), "Fur.png");
    image fur;
    assert_true(image_new(&fur, 4, 4, test_memory(), NULL) && image_save_png(&fur, far, NULL));
    put_bytes(folder, "Creature/Wolf/Near.png", get_bytes(far));
    const run_result bare = run_model(0, "convert", "--json", path, out);
    assert_int_equal(json_integer_value(answer(bare, "images")), 0);
    const char *choices[] = {test_format("Skin2=%s", far), "12=near.png",
                             "skin2=creature\\wolf\\near.png"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const run_result result =
            run_model(0, "convert", "--json", path, out, "--texture", choices[i]);
        assert_true(json_integer_value(answer(result, "images")) > 0);
    }
    const run_result none =
        run_model(0, "convert", "--json", path, out, "--geosets", "65000, 65001");
    assert_true(json_integer_value(answer(none, "triangles")) <
                json_integer_value(answer(bare, "triangles")));
}

static void mistakes_are_named(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *wolf = put_wolf(folder, THAW_M2_TBC);
    const char *unit = put_bytes(folder, "a.m3", written_m3(sample_m3()));
    const char *m2 = below(folder, "out.m2"), *glb = below(folder, "out.glb");
    assert_contains(run_model(3, "convert", wolf, unit).err, "M2 to M3 is not implemented");
    assert_contains(run_model(3, "convert", unit, m2).err, "M3 to M2 is not implemented");
    assert_contains(run_model(2, "convert", wolf, m2, "--era", "wrath").err, "wotlk");
    assert_contains(run_model(2, "convert", wolf, glb, "--strict").err, ".m2 output");
    assert_contains(run_model(2, "convert", wolf, m2, "--to", "glb").err, "for a folder");
    assert_contains(run_model(3, "convert", scratch_folder(), folder).err, "no .m2 or .m3");
    assert_contains(run_model(2, "convert", wolf, glb, "--texture", "hiar=a").err, "mean \"hair\"");
    assert_contains(run_model(2, "convert", wolf, glb, "--texture", "a.blp").err, "TYPE=FILE");
    assert_contains(run_model(3, "convert", wolf, glb, "--texture", "1=a").err, "no such texture");
    assert_contains(run_model(2, "convert", wolf, glb, "--geosets", "1,x").err, "--geosets");
    assert_contains(run_model(2, "info", wolf, "--anims", unit).err, "only an M3");
    assert_contains(run_model(3, "info", wolf, "--listfile", "absent.csv").err, "absent.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_era_opens_by_its_plain_path),
        cmocka_unit_test(a_partial_model_is_shown_and_named_but_never_written),
        cmocka_unit_test(a_client_supplies_a_model_by_its_game_path),
        cmocka_unit_test(a_listfile_leads_to_companions_and_to_the_model),
        cmocka_unit_test(conversion_lists_its_files_and_losses_and_strict_refuses_them),
        cmocka_unit_test(strict_accepts_what_is_only_restated),
        cmocka_unit_test(a_later_era_takes_its_ids_from_the_listfile_above),
        cmocka_unit_test(a_folder_keeps_its_tree_and_goes_on_after_a_bad_model),
        cmocka_unit_test(diff_names_what_differs_in_either_format),
        cmocka_unit_test(a_chosen_texture_and_geosets_reach_the_export),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
