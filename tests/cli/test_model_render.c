#include "m3/sample.h"

#include <unistd.h>

#include "image/image.h"

enum {
    SIDE = 100
};

static const char *model_path(void) {
    return put_bytes(scratch_folder(), "sample.m3", written_m3(sample_m3()));
}

static const char *picture_path(void) {
    return test_format("%s/new/picture.png", scratch_folder());
}

/* The sample's texture is missing, so it wears the team's colour: here, red. */
static void assert_framed(const char *path) {
    image picture;
    thaw_error error;
    assert_ok(image_read(path, get_bytes(path), test_memory(), &picture, &error), &error);
    assert_int_equal(picture.width, SIDE);
    int left = SIDE, right = 0, top = SIDE, bottom = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (picture.pixels[i].r > picture.pixels[i].b + 10) {
            left = MIN_OF(left, i % SIDE);
            right = MAX_OF(right, i % SIDE);
            top = MIN_OF(top, i / SIDE);
            bottom = i / SIDE;
        }
    }
    assert_in_range(MAX_OF(right - left, bottom - top), 70, 90);
    assert_in_range((left + right) / 2, 44, 56);
    assert_in_range((top + bottom) / 2, 44, 56);
}

static void a_still_frames_the_mesh_as_it_is_posed(void **state) {
    (void)state;
    const char *const times[] = {"0", "900"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const char *path = picture_path();
        const run_result result =
            run_thaw(NULL, "model", "render", model_path(), "-o", path, "--size", "100x100",
                     "--team", "1", "--camera", "20,10", "--sequence", "walk", "--time", times[i]);
        assert_int_equal(result.status, 0);
        assert_contains(result.err, "missing-texture");
        assert_framed(path);
    }
}

static void a_sheet_shares_out_a_loop_without_repeating_its_start(void **state) {
    (void)state;
    const run_result result =
        run_thaw(NULL, "model", "render", model_path(), "-o", picture_path(), "--size", "160x40",
                 "--sequence", "Walk", "--frames", "4", "--json");
    assert_contains(result.out, "\"width\":160,\"height\":40,\"sequence\":\"Walk\",\"times\":[0,"
                                "250,500,750],\"columns\":4}");
}

static void what_cannot_be_drawn_says_why_and_writes_nothing(void **state) {
    (void)state;
    const char *const cases[][3] = {
        {"--sequence", "Fly", "no sequence \"Fly\"; it has \"Stand\", \"Walk\""},
        {"--camera", "10", "YAW,PITCH"},
        {"--camera", "10,91", "-90 to 90"},
        {"--team", "16", "0 to 15"},
        {"--frames", "256", "256 frames do not fit in 9 by 9"},
    };
    const char *path = picture_path();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const run_result result = run_thaw(NULL, "model", "render", model_path(), "-o", path,
                                           "--size", "9x9", cases[i][0], cases[i][1]);
        assert_int_not_equal(result.status, 0);
        assert_contains(result.err, cases[i][2]);
        assert_int_not_equal(access(path, F_OK), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_frames_the_mesh_as_it_is_posed),
        cmocka_unit_test(a_sheet_shares_out_a_loop_without_repeating_its_start),
        cmocka_unit_test(what_cannot_be_drawn_says_why_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
