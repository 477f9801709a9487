#include "m3/sample.h"
#include "scene/glb.h"

static const char *put_sample(const char *folder) {
    return put_bytes(folder, "unit.m3", written_m3(sample_m3()));
}

static void json_says_what_was_written_and_left_out(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *in = put_sample(folder);
    const char *outs[] = {test_format("%s/unit.GLB", folder), test_format("%s/unit.gltf", folder)};
    const run_result result = run_thaw(NULL, "model", "convert", "--json", in, outs[0]);
    assert_int_equal(result.status, 0);
    json_t *expected =
        json_pack("{ss ss ss si si si si si si si s[s]}", "file", in, "output", outs[0], "format",
                  "glb", "triangles", 1, "bones", 2, "attachments", 1, "meshes", 1, "materials", 1,
                  "images", 0, "animations", 2, "leftOut", "textures that are missing or damaged");
    assert_true(json_equal(json_line(result.out, 0), expected));
    json_decref(expected);
    assert_contains(result.err, "Assets\\Skin.dds: warning: the texture was not found");
    assert_contains(run_thaw(NULL, "model", "convert", in, outs[1]).err, "left out: textures");
    assert_int_equal(get_bytes(outs[1]).data[0], '{');
    assert_valid_gltf(outs, COUNT_OF(outs));
}

static void options_set_the_team_colour_and_the_texture_size(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *out = test_format("%s/unit.glb", folder);
    m3_model *model = sample_m3();
    model->root.standard_materials.items->diffuse.items->channels = M3_CHANNELS_RGBA;
    image clear;
    assert_true(image_new(&clear, 16, 8, test_memory(), NULL));
    assert_true(image_save_png(&clear, test_format("%s/skin.dds", folder), NULL));
    assert_int_equal(run_thaw(NULL, "model", "convert", "--team", "#10fF30", "--texture-size", "5",
                              put_bytes(folder, "unit.m3", written_m3(model)), out)
                         .status,
                     0);
    const glb file = glb_open(out);
    const image picture =
        glb_picture(&file, glb_at(&file, "materials/0/pbrMetallicRoughness/baseColorTexture"));
    assert_true(picture.width == 4 && picture.height == 2);
    assert_memory_equal(picture.pixels, "\x10\xFF\x30\xFF", sizeof(rgba));
    const char *in = test_format("%s/unit.m3", folder), *red = test_format("%s/red.glb", folder);
    assert_int_equal(run_thaw(NULL, "model", "convert", in, red, "--team", "1").status, 0);
    assert_int_equal(run_thaw(NULL, "model", "convert", in, out, "--team", "D6282C").status, 0);
    assert_memory_equal(get_bytes(red).data, get_bytes(out).data, get_bytes(out).size);
    json_decref(file.document);
}

static void an_m3_is_saved_as_it_was(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *out = test_format("%s/copy.m3", folder);
    assert_int_equal(run_thaw(NULL, "model", "convert", put_sample(folder), out).status, 0);
    m3_model *original = read_m3(written_m3(sample_m3()), NULL);
    m3_model *copy = read_m3(get_bytes(out), NULL);
    assert_same_m3(original, copy);
    m3_free(original);
    m3_free(copy);
}

static void a_failure_names_its_cause_and_leaves_the_output_alone(void **state) {
    (void)state;
    const char *folder = scratch_folder(), *in = put_sample(folder);
    const char *out = put_text(folder, "old.glb", "old");
    const struct {
        run_result result;
        int status;
        const char *message;
    } cases[] = {
        {run_thaw(NULL, "model", "convert", in, test_format("%s/a.fbx", folder)), 2, "end in .glb"},
        {run_thaw(NULL, "model", "convert", in, out, "--team", "12345"), 2, "six hex"},
        {run_thaw(NULL, "model", "convert", in, out, "--texture-size", "0"), 2, "--texture-size"},
        {run_thaw(NULL, "model", "convert", out, out), 3, "not an M3"},
        {run_thaw(NULL, "model", "convert", in, test_format("%s/a.glb", out)), 3, "a.glb"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(cases[i].result.status, cases[i].status);
        assert_contains(cases[i].result.err, cases[i].message);
    }
    assert_string_equal(get_bytes(out).data, "old");
    assert_int_equal(
        run_thaw(NULL, "model", "convert", in, test_format("%s/new/a.glb", folder)).status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_says_what_was_written_and_left_out),
        cmocka_unit_test(options_set_the_team_colour_and_the_texture_size),
        cmocka_unit_test(an_m3_is_saved_as_it_was),
        cmocka_unit_test(a_failure_names_its_cause_and_leaves_the_output_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
