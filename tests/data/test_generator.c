/* make-builtin, as someone who edits the descriptions meets it. */
#include <cglm/struct.h>

#include "image/image.h"
#include "m3/m3.h"
#include "support/test.h"

static run_result make_assets(const char *folder, const char *models) {
    return run_program(
        NULL, (const char *const[]){build_path("data/make-builtin"), "assets", folder,
                                    put_text(folder, "palette.txt", "paint red rgb 255 0 0\n"),
                                    put_text(folder, "models.txt", models), NULL});
}

/* `description` makes the model A in the folder B. */
static bytes make_model(const char *description) {
    const char *folder = scratch_folder();
    assert_string_equal(make_assets(folder, description).err, "");
    return get_bytes(test_format("%s/Assets/Thaw/B/A.m3", folder));
}

/* Only a closed surface that faces outwards gives its true volume. */
static float volume_of(const char *parts) {
    thaw_error error;
    scene *model =
        m3_read_scene("A.m3", make_model(test_format("model A B\n%s", parts)), NULL, &error);
    assert_ok(model, &error);
    float volume = 0;
    for (uint32_t i = 0; i < model->index_count; i += 3) {
        vec3s corners[3];
        for (uint32_t j = 0; j < 3; j++) {
            memcpy(&corners[j], model->vertices[model->indices[i + j]].position, sizeof(vec3s));
        }
        volume += glms_dot(corners[0], glms_cross(corners[1], corners[2])) / 6;
    }
    scene_free(model);
    return volume;
}

static void shapes_are_closed_and_face_outwards(void **state) {
    (void)state;
    assert_float_equal(volume_of("box red at 1 1 1 size 1 2 3"), 6, 1e-3);
    assert_float_equal(volume_of("box red at 3 1 2 to 3 5 5 mirror"), 10, 1e-3);
    assert_float_equal(volume_of("cone red at 3 0 1 size 2 2 3 sides 4 ring 5"), 10, 1e-3);
    assert_float_equal(volume_of("gem red at 1 2 9 size 2 2 3 turn 10 20 30"), 2, 1e-3);
}

static void the_way_a_file_is_saved_changes_nothing(void **state) {
    (void)state;
    const bytes clean = make_model("model A B\nboulder red size 2 rough .2\n");
    const bytes odd =
        make_model("\xEF\xBB\xBFMODEL A B\r\n\r\n\tBoulder RED  Rough 0.2 size 2 2 2 # a rock");
    assert_int_equal(clean.size, odd.size);
    assert_memory_equal(clean.data, odd.data, clean.size);
}

static void a_mistake_in_a_model_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"box red", "models.txt:1: \"box\" belongs under a model"},
        {"model A ..", "models.txt:1: a model needs a name and a folder"},
        {"model A B\nbox blue", "models.txt:2: there is no colour \"blue\""},
        {"model A B\nbox red at 1 2", "models.txt:2: at takes 3 numbers"},
        {"model A B\nbox red at 1 2 3 4", "models.txt:2: did not expect \"4\""},
        {"model A B\nbox red mirrored", "models.txt:2: did not expect \"mirrored\""},
        {"model A B\ncone red sides 99", "models.txt:2: sides goes from 3 to 16"},
        {"model A B\nbone Arm Body", "models.txt:2: there is no bone \"Body\""},
        {"picture A B blue\nbox red", "models.txt:1: there is no colour \"blue\""},
        {"picture A B", "models.txt:1: the picture has nothing to show"},
        {"model A B\nswing Root", "models.txt:2: a motion belongs under a sequence"},
        {"model A B\nbox red ring 32\nuse A ring 32", "models.txt:3: a model has at most"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result result = make_assets(scratch_folder(), cases[i][0]);
        assert_int_equal(result.status, 3);
        assert_contains(result.err, cases[i][1]);
    }
}

static void a_picture_shows_its_parts_from_above_with_y_up(void **state) {
    (void)state;
    const bytes projector = make_model(
        "picture A B splat 3\nbox red at 0 1.5 0 size 4 1 1\nbox red at -1.5 0 0 size 1 4 1");
    thaw_error error;
    scene *model = m3_read_scene("A.m3", projector, NULL, &error);
    assert_ok(model, &error);
    assert_string_equal(model->projection.texture, "Assets/Thaw/B/A.dds");
    assert_float_equal(model->projection.half_width, 1.5, 1e-4);
    scene_free(model);

    const char *folder = scratch_folder();
    make_assets(folder,
                "picture A B\nbox red at 0 1.5 0 size 4 1 1\nbox red at -1.5 0 0 size 1 4 1");
    arena memory = {0};
    image drawn;
    assert_ok(image_read("A.dds", get_bytes(test_format("%s/Assets/Thaw/B/A.dds", folder)), &memory,
                         &drawn, &error),
              &error);
    const uint32_t near = drawn.width / 5;
    const uint32_t far = drawn.width - near;
    assert_int_equal(image_pixel(&drawn, far, near)->a, 255);
    assert_in_range(image_pixel(&drawn, near, far)->r, 200, 255);
    assert_int_equal(image_pixel(&drawn, far, far)->a, 0);
    arena_free(&memory);
}

static run_result make_sounds(const char *folder, const char *sounds) {
    return run_program(NULL,
                       (const char *const[]){build_path("data/make-builtin"), "sounds", folder,
                                             put_text(folder, "sounds.txt", sounds), NULL});
}

static void a_tone_has_its_pitch_delay_and_length(void **state) {
    (void)state;
    enum {
        HEADER = 44,
        RATE = 22050
    };
    const char *folder = scratch_folder();
    assert_string_equal(
        make_sounds(folder, "sound A\nsine pitch 100 100 after 1000 lasts 1000 steady").err, "");
    const bytes wav = get_bytes(test_format("%s/Assets/Thaw/Sounds/A.wav", folder));
    static int16_t samples[2 * RATE];
    assert_int_equal(wav.size, HEADER + sizeof samples);
    memcpy(samples, wav.data + HEADER, sizeof samples);
    int falls[2] = {0};
    for (size_t i = 1; i < COUNT_OF(samples); i++) {
        falls[i / RATE] += samples[i - 1] >= 0 && samples[i] < 0;
    }
    assert_int_equal(falls[0], 0);
    assert_int_equal(falls[1], 100);
}

static void a_mistake_in_a_sound_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"sine pitch 99 99 lasts 9", "sounds.txt:1: a tone belongs under a sound"},
        {"sound ../A", "sounds.txt:1: a sound needs a name"},
        {"sound A\nsine lasts 9", "sounds.txt:2: a tone belongs under a sound, and needs pitch"},
        {"sound A\nhonk", "sounds.txt:2: \"honk\" is not a keyword"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result result = make_sounds(scratch_folder(), cases[i][0]);
        assert_int_equal(result.status, 3);
        assert_contains(result.err, cases[i][1]);
    }
}

static void a_mistake_in_a_sketch_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"row ..... .....", NULL},
        {"row .... .....", "sketch.txt:6: each half of a row needs 5 characters"},
        {"row ..?.. .....", "sketch.txt:6: character 3 of the left half"},
        {"row ..>.. .....", "the ramp at character 3 of row 5 does not climb one level"},
        {"", "the sketch is 5 by 4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = scratch_folder();
        const char *text =
            test_format("layers .\n%s%s%s%s%s\n", "row ooooo .....\n", "row oo^oo .....\n",
                        "row ..... .....\n", "row .~~.. .....\n", cases[i][0]);
        const run_result result = run_program(
            NULL, (const char *const[]){build_path("data/make-builtin"), "terrain", folder,
                                        put_text(folder, "sketch.txt", text), NULL});
        assert_int_equal(result.status, cases[i][1] ? 3 : 0);
        if (cases[i][1]) {
            assert_contains(result.err, cases[i][1]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_closed_and_face_outwards),
        cmocka_unit_test(the_way_a_file_is_saved_changes_nothing),
        cmocka_unit_test(a_mistake_in_a_model_is_named_with_its_line),
        cmocka_unit_test(a_picture_shows_its_parts_from_above_with_y_up),
        cmocka_unit_test(a_tone_has_its_pitch_delay_and_length),
        cmocka_unit_test(a_mistake_in_a_sound_is_named_with_its_line),
        cmocka_unit_test(a_mistake_in_a_sketch_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
