#include "render/stage.h"

static const rgba red = {255, 0, 0, 255};

static void rectangles_count_from_the_top_left(void **state) {
    stage *set = *state;
    stage_begin(set, STAGE_PIXELS);
    render_add_rectangle(set->drawer, &(render_rectangle){0, 0, 10, 20, 0, red});
    /* Dragged up and to the left. Its corners are no darker than its sides. */
    render_add_rectangle(set->drawer, &(render_rectangle){60, 128, -20, -20, 2, {0, 255, 0, 128}});
    assert_int_equal(stage_end(set).draw_calls, 1);
    assert_pixel(set, 9, 108, 255, 0, 0);
    assert_pixel(set, 10, 108, 0, 0, 0);
    assert_pixel(set, 9, 107, 0, 0, 0);
    assert_pixel(set, 40, 0, 0, 128, 0);
    assert_pixel(set, 41, 10, 0, 128, 0);
    assert_pixel(set, 42, 10, 0, 0, 0);
}

static int gaps_in_ring(const stage *set, float x, float y, float radius) {
    int gaps = 0;
    bool was_lit = true;
    for (int step = 0; step < 128; step++) {
        const float angle = GLM_PIf * ((float)step / 64 + 0.11F);
        const bool lit =
            stage_pixel(set, x + radius * cosf(angle), y + radius * sinf(angle)).r > 128;
        gaps += was_lit && !lit;
        was_lit = lit;
    }
    return gaps;
}

static void decals_have_their_shapes(void **state) {
    stage *set = *state;
    stage_begin(set, 8);
    render_add_decal(set->drawer, &(render_decal){RENDER_DECAL_RING, 2, 2, 2, 0.4F, 0, red});
    render_add_decal(set->drawer, &(render_decal){RENDER_DECAL_DASHED_RING, 6, 2, 2, 0.4F, 0, red});
    render_add_decal(set->drawer, &(render_decal){RENDER_DECAL_BLOB, 2, 6, 2, .color = red});
    assert_int_equal(stage_end(set).draw_calls, 1);
    assert_int_equal(gaps_in_ring(set, 2, 2, 1.8F), 0);
    assert_int_equal(gaps_in_ring(set, 6, 2, 1.8F), 8);
    assert_pixel(set, 2, 2, 0, 0, 0);
    assert_pixel(set, 2, 6, 255, 0, 0);
    assert_in_range(stage_pixel(set, 3.3F, 6).r, 80, 170);
    assert_pixel(set, 3.8F, 7.8F, 0, 0, 0);
}

static void hidden_context_refuses_absurd_sizes(void **state) {
    (void)state;
    thaw_error error;
    assert_null(hidden_context_open(0, 10, &error));
    assert_null(hidden_context_open(10, 100000, &error));
    assert_contains(error.message, "10 by 100000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(rectangles_count_from_the_top_left),
        stage_test(decals_have_their_shapes),
        cmocka_unit_test(hidden_context_refuses_absurd_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
