#include "render/stage.h"

#include "base/limits.h"
#include "render/text.h"

static const rgba white = {255, 255, 255, 255}, red = {255, 0, 0, 255};

static uint32_t count_lit(const stage *set, uint32_t left, uint32_t right) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < STAGE_PIXELS; y++) {
        for (uint32_t x = left; x < right; x++) {
            count += image_pixel(&set->picture, x, y)->g > 64;
        }
    }
    return count;
}

static void text_and_rectangles_cover_each_other_in_order_in_one_call(void **state) {
    stage *set = *state;
    stage_begin(set, STAGE_PIXELS);
    render_add_text(set->drawer, &(render_text){"█", 0, 64, 60, white});
    render_add_rectangle(set->drawer, &(render_rectangle){20, 0, 108, 128, 0, red});
    render_add_text(set->drawer, &(render_text){"█", 128, 64, 60, white, TEXT_RIGHT});
    assert_int_equal(stage_end(set).draw_calls, 2); /* and one for the covers */
    assert_pixel(set, 10, 64, 255, 255, 255);
    assert_pixel(set, 30, 64, 255, 0, 0);
    assert_pixel(set, 110, 64, 255, 255, 255);
}

static float width_of(const stage *set, const char *text) {
    return render_measure_text(set->drawer, &(render_text){text, .size = 20}).x;
}

static void text_is_utf8_and_bad_bytes_show_as_such(void **state) {
    stage *set = *state;
    assert_float_equal(width_of(set, "é"), width_of(set, "e"), 0);
    assert_true(width_of(set, "AV") < width_of(set, "A") + width_of(set, "V"));
    const char *const bad[] = {"\xE9", "\x80", "\xE2\x82", "\xC0\x80", "\xED\xA0\x80", "\xFF"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_float_equal(width_of(set, test_format("%sx", bad[i])), width_of(set, "\uFFFDx"), 0);
    }
}

static void text_keeps_to_its_width(void **state) {
    stage *set = *state;
    render_text text = {"one two\nthree", 0, 20, 20, white, .width = 64, .lines = 9};
    const vec2s wrapped = render_measure_text(set->drawer, &text);
    assert_float_equal(wrapped.x, width_of(set, "three"), 0);
    text.lines = 1;
    assert_float_equal(wrapped.y, 3 * render_measure_text(set->drawer, &text).y, 0);

    text.text = "Withoutanyblankatall";
    stage_begin(set, STAGE_PIXELS);
    render_add_text(set->drawer, &text);
    stage_end(set);
    assert_true(count_lit(set, 48, 64) > 0);
    assert_int_equal(count_lit(set, 64, STAGE_PIXELS), 0);
}

static void a_full_atlas_starts_again(void **state) {
    stage *set = *state;
    stage_begin(set, STAGE_PIXELS);
    for (int size = 200; size < 256; size++) {
        render_add_text(set->drawer, &(render_text){"ABCDEFGH", 200, 0, (float)size, white});
    }
    stage_end(set);
    stage_begin(set, STAGE_PIXELS);
    render_add_text(set->drawer, &(render_text){"█", 0, 64, 256, white});
    stage_end(set);
    assert_pixel(set, 64, 64, 255, 255, 255);
}

static void a_line_is_as_wide_as_asked_and_ends_at_the_near_plane(void **state) {
    stage *set = *state;
    render_view view = stage_view(set, STAGE_PIXELS);
    view.view = glms_mat4_identity();
    view.projection = glms_perspective(GLM_PI_2f, 1, 0.1F, 100);
    render_begin(set->drawer, &view);
    render_add_line(set->drawer, &(render_line){{{1, 0, -2}}, {{1, 0, 2}}, 4, white});
    vec2s pixel;
    assert_false(render_project(set->drawer, (vec3s){{1, 0, 2}}, &pixel));
    assert_true(render_project(set->drawer, (vec3s){{1, 0, -2}}, &pixel));
    assert_float_equal(pixel.x, 96, 0.01);
    stage_end(set);
    assert_int_equal(count_lit(set, 0, 93), 0);
    assert_int_equal(count_lit(set, 96, STAGE_PIXELS), 4 * 32);
}

static void large_opaque_rectangles_keep_their_order_with_the_rest(void **state) {
    stage *set = *state;
    static const render_rectangle shapes[] = {
        {20, 20, 8, 8, 0, {0, 255, 0, 255}},  {0, 0, 60, 60, 0, {200, 0, 0, 255}},
        {4, 4, 8, 8, 0, {0, 200, 0, 255}},    {8, 8, 44, 44, 0, {0, 0, 200, 255}},
        {40, 40, 8, 8, 0, {90, 90, 90, 255}},
    };
    render_begin(set->drawer,
                 &(render_view){64, 64, GLMS_MAT4_IDENTITY_INIT, GLMS_MAT4_IDENTITY_INIT});
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        render_add_rectangle(set->drawer, &shapes[i]);
    }
    thaw_error error;
    image seen = {0};
    assert_ok(render_end(set->drawer, &error) &&
                  render_read_pixels(set->drawer, test_memory(), &seen, &error),
              &error);
    assert_int_equal(render_get_counts(set->drawer).draw_calls, 2);
    assert_int_equal(image_pixel(&seen, 2, 30)->r, 200);
    assert_int_equal(image_pixel(&seen, 5, 5)->g, 200);
    assert_int_equal(image_pixel(&seen, 10, 10)->b, 200);
    assert_int_equal(image_pixel(&seen, 24, 24)->b, 200);
    assert_int_equal(image_pixel(&seen, 44, 44)->b, 90);
}

static void a_hidden_screen_has_a_longest_side(void **state) {
    (void)state;
    thaw_error error;
    assert_null(hidden_context_open(LIMIT_WINDOW_SIDE + 1, 1, &error));
    assert_contains(error.message, "a side must be 1 to 8192");
    assert_null(hidden_context_open(1, LIMIT_WINDOW_SIDE + 1, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(text_and_rectangles_cover_each_other_in_order_in_one_call),
        stage_test(large_opaque_rectangles_keep_their_order_with_the_rest),
        stage_test(text_is_utf8_and_bad_bytes_show_as_such),
        stage_test(text_keeps_to_its_width),
        stage_test(a_full_atlas_starts_again),
        stage_test(a_line_is_as_wide_as_asked_and_ends_at_the_near_plane),
        cmocka_unit_test(a_hidden_screen_has_a_longest_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
