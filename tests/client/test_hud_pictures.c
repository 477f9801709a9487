#include "client/hud_fixture.h"
#include "render/hidden.h"
#include "sc2/catalog/data.h"

static hidden_context *context;
static renderer *drawer;

static int open_drawer(void **state) {
    thaw_error error;
    hud_rig_open(state);
    const hud_rig *rig = *state;
    context = hidden_context_open(640, 360, &error);
    assert_ok(context, &error);
    drawer = renderer_new(&error);
    assert_ok(drawer, &error);
    render_set_assets(drawer, data_assets(rig->data), rig->findings);
    return 0;
}

static int close_drawer(void **state) {
    hud_rig_close(state);
    renderer_free(drawer);
    hidden_context_free(context);
    return 0;
}

static image draw(hud_rig *rig) {
    thaw_error error;
    image picture = {0};
    render_begin(drawer, &(render_view){640, 360, camera_view(&rig->camera),
                                        camera_projection(&rig->camera)});
    assert_ok(hud_draw(rig->overlay, drawer, &rig->sight, &error) && render_end(drawer, &error) &&
                  render_read_pixels(drawer, test_memory(), &picture, &error),
              &error);
    return picture;
}

/* How many pixels are bright in one channel, and clearly more so than in another. */
static uint32_t count_ink(image picture, area box, int strong, int weak) {
    uint32_t count = 0;
    for (uint32_t y = (uint32_t)box.y; y < (uint32_t)(box.y + box.height); y++) {
        for (uint32_t x = (uint32_t)box.x; x < (uint32_t)(box.x + box.width); x++) {
            const rgba pixel = *image_pixel(&picture, x, y);
            const int channels[] = {pixel.r, pixel.g, pixel.b};
            count += channels[strong] > 120 &&
                     (strong == weak || channels[strong] > 3 * channels[weak] / 2);
        }
    }
    return count;
}

enum {
    RED,
    GREEN,
    BLUE
};

static void draw_calls_do_not_grow_with_the_selection(void **state) {
    hud_rig *rig = *state;
    hud_rig_select(rig, 2);
    draw(rig);
    const uint32_t few = render_get_counts(drawer).draw_calls;
    hud_rig_select(rig, 500);
    draw(rig);
    assert_in_range(few, 1, 3);
    assert_int_equal(render_get_counts(drawer).draw_calls, few);
}

static void a_refused_button_with_no_icon_shows_letters_and_says_why(void **state) {
    hud_rig *rig = *state;
    const hud_layout all = hud_rig_layout(rig);
    const area cell = layout_inset(&all, layout_card_cell(&all, 0, 0), 14);
    const area above = {all.card.x, all.right_wing.y - 60, all.card.width, 60};
    snapshot_button button = {NAME_FLARE, NAME_FLARE, .flags = BUTTON_ENABLED};
    hud_rig_select(rig, 1);
    assert_int_equal(count_ink(draw(rig), cell, BLUE, BLUE), 0);
    rig->history.later.selected.buttons = &button;
    rig->history.later.selected.button_count = 1;
    assert_true(count_ink(draw(rig), cell, BLUE, BLUE) > 10);
    rig->sight.cursor = area_middle(cell);
    assert_int_equal(count_ink(draw(rig), above, RED, GREEN), 0);
    button = (snapshot_button){NAME_FLARE, NAME_FLARE, NAME_REFUSAL};
    assert_true(count_ink(draw(rig), above, RED, GREEN) > 20);
}

static void messages_fade_and_the_outcome_stays(void **state) {
    hud_rig *rig = *state;
    const hud_layout all = hud_rig_layout(rig);
    const area middle = {200, 60, 240, 120};
    hud_take_event(rig->overlay, &(game_event){EVENT_MESSAGE, .text = "Привет, мир"});
    assert_true(count_ink(draw(rig), all.messages, RED, RED) > 20);
    hud_advance(rig->overlay, 60000);
    assert_int_equal(count_ink(draw(rig), all.messages, RED, RED), 0);
    rig->history.later.shown.outcome = OUTCOME_VICTORY;
    hud_advance(rig->overlay, 60000);
    assert_true(count_ink(draw(rig), middle, GREEN, BLUE) > 300);
    rig->history.later.shown.outcome = OUTCOME_DEFEAT;
    assert_int_equal(count_ink(draw(rig), middle, GREEN, BLUE), 0);
    assert_true(count_ink(draw(rig), middle, RED, GREEN) > 300);
}

#define picture_test(test) cmocka_unit_test_setup_teardown(test, open_drawer, close_drawer)

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(draw_calls_do_not_grow_with_the_selection),
        picture_test(a_refused_button_with_no_icon_shows_letters_and_says_why),
        picture_test(messages_fade_and_the_outcome_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
