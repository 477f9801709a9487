#include "client/game_fixture.h"

#include <cglm/struct.h>

enum {
    WEST = 1,
    EAST,
    BASE,
    FOREIGN,
    OTHER_FOREIGN,
    STRETCHED
};

static int open_game(void **state) {
    const map_fixture fixture = {
        .objects = "<ObjectUnit UnitType='Marine' Position='12,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='Marine' Position='14,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='SupplyDepot' Position='17,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='Zergling' Position='20,16,0' Player='2'/>"
                   "<ObjectUnit UnitType='Zergling' Position='22,16,0' Player='2'/>"
                   "<ObjectUnit UnitType='Badger' Position='16,22,0' Scale='3,0.5,1'"
                   "            Rotation='0.7854' Player='2'/>"
                   "<ObjectDoodad Type='RockLarge' Position='16,10,0'/>"};
    *state = game_open(put_map(&fixture), NULL);
    game_send(*state, "alliance 1 2 neutral vision"); /* so that nobody fights or hides */
    return 0;
}

static int close_game(void **state) {
    game_close(*state);
    return 0;
}

/* A little above the ground, where a body is. */
static vec2s on_screen(const test_game *game, float x, float y) {
    const float ground = terrain_height_at(game->camera.terrain, x, y);
    return camera_to_screen(&game->camera, (vec3s){{x, y, ground + 0.2F}});
}

static void drag(test_game *game, int button, vec2s from, vec2s to, bool shift) {
    game_input(game, (input_event){INPUT_PRESS, button, from, .shift = shift});
    game_input(game, (input_event){INPUT_MOVE, KEY_OTHER, to, .shift = shift});
    game_input(game, (input_event){INPUT_RELEASE, button, to, .shift = shift});
}

static void click(test_game *game, int button, float x, float y, bool shift) {
    drag(game, button, on_screen(game, x, y), on_screen(game, x, y), shift);
}

static void box(test_game *game, float left, float right) {
    drag(game, KEY_MOUSE_LEFT, on_screen(game, right, 14), on_screen(game, left, 18), false);
}

static const char *selection(const test_game *game) {
    const char *ids = "";
    for (uint32_t i = 0; i < game->history.later.selection.count; i++) {
        ids = test_format("%s%u", ids, game->history.later.selection.items[i]);
    }
    return ids;
}

static void a_click_replaces_the_selection_and_shift_toggles(void **state) {
    test_game *game = *state;
    click(game, KEY_MOUSE_LEFT, 12, 16, false);
    assert_string_equal(selection(game), "1");
    click(game, KEY_MOUSE_LEFT, 14, 16, true);
    assert_string_equal(selection(game), "12");
    click(game, KEY_MOUSE_LEFT, 12, 16, true);
    assert_string_equal(selection(game), "2");
    click(game, KEY_MOUSE_LEFT, 16, 10, false); /* scenery */
    assert_string_equal(selection(game), "");
}

static void a_box_prefers_own_units_then_own_structures_then_one_stranger(void **state) {
    test_game *game = *state;
    box(game, 10, 24);
    assert_string_equal(selection(game), "12");
    box(game, 16, 24);
    assert_string_equal(selection(game), "3");
    box(game, 19, 24);
    assert_string_equal(selection(game), "4");
}

static void picking_follows_a_models_rotation_and_scale(void **state) {
    test_game *game = *state;
    click(game, KEY_MOUSE_LEFT, 17.1F, 23.1F, false);
    assert_string_equal(selection(game), "6");
    click(game, KEY_MOUSE_LEFT, 17.1F, 20.9F, false); /* as far off, but across the narrow side */
    assert_string_equal(selection(game), "");
}

static void a_right_click_straight_after_selecting_is_an_order(void **state) {
    test_game *game = *state;
    click(game, KEY_MOUSE_LEFT, 12, 16, false);
    click(game, KEY_MOUSE_RIGHT, 9, 13, false);
    game_wait(game, 80);
    assert_float_equal(game_figure(game, WEST)->world.m30, 9, 0.3);
    assert_float_equal(game_figure(game, WEST)->world.m31, 13, 0.3);

    click(game, KEY_MOUSE_LEFT, 20, 16, false);
    assert_string_equal(selection(game), "4");
    click(game, KEY_MOUSE_RIGHT, 24, 12, false);
    game_wait(game, 16);
    assert_float_equal(game_figure(game, FOREIGN)->world.m30, 20, 0);
}

static void the_camera_pans_scrolls_at_edges_and_zooms_to_the_cursor(void **state) {
    test_game *game = *state;
    game_camera *camera = &game->camera;
    game_input(game, (input_event){INPUT_PRESS, KEY_RIGHT});
    controls_scroll(&game->hands, camera, 0.1F);
    assert_true(camera->target.x > 18 && camera->target.y == 16);
    controls_scroll(&game->hands, camera, 100);
    assert_float_equal(camera->target.x, 32, 0);
    game_input(game, (input_event){INPUT_RELEASE, KEY_RIGHT});

    camera_look_at(camera, (vec2s){{16, 16}}, 30);
    game_input(game, (input_event){INPUT_MOVE, .cursor = {{320, 0}}});
    controls_scroll(&game->hands, camera, 0.1F);
    const float north = camera->target.y;
    assert_true(north > 18 && camera->target.x == 16);
    game_input(game, (input_event){INPUT_LEAVE, .cursor = {{320, 0}}});
    controls_scroll(&game->hands, camera, 0.1F);
    assert_float_equal(camera->target.y, north, 0);

    const vec2s cursor = {{500, 250}};
    const vec3s held = camera_ground_point(camera, cursor);
    game_input(game, (input_event){INPUT_WHEEL, .cursor = cursor, .wheel = 2});
    assert_true(camera->distance < 25);
    assert_true(glms_vec3_distance(held, camera_ground_point(camera, cursor)) < 0.01F);
}

static void the_cursor_meets_high_ground_before_what_lies_behind_it(void **state) {
    (void)state;
    const map_fixture fixture = {{"11111111", "11111111", "11111111", "11333311", "11333311",
                                  "11333311", "11111111", "11111111"}};
    test_game *game = game_open(put_map(&fixture), NULL);
    const vec3s top = {{7, 7, 12}};
    const vec3s found = camera_ground_point(&game->camera, camera_to_screen(&game->camera, top));
    assert_true(glms_vec3_distance(found, top) < 0.02F);
    game_close(game);
}

static void the_timeline_blends_positions_and_turns_the_short_way(void **state) {
    (void)state;
    const char *types[] = {"Scout"};
    const snapshot_unit before[] = {{2, .position = {0, 0}, .facing = DEGREES(350)}};
    const snapshot_unit after[] = {{1, .position = {FIXED_ONE, 0}},
                                   {2, .position = {FIXED_ONE, 0}, .facing = DEGREES(30)}};
    timeline history = {0};
    assert_true(timeline_receive(&history, &(snapshot){1, before, 1, types, 1}, NULL));
    for (int again = 0; again < 2; again++) { /* as a command brings the same tick again */
        assert_true(timeline_receive(&history, &(snapshot){2, after, 2, types, 1}, NULL));
        timeline_show(&history, 0.25F);
        const shown_place *shown = history.units.items;
        assert_float_equal(shown[0].x, 1, 0);
        assert_float_equal(shown[1].x, 0.25, 0);
        assert_float_equal(cosf(shown[1].facing), 1, 1e-6);
    }
    timeline_free(&history);
}

#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_click_replaces_the_selection_and_shift_toggles),
        GAME_TEST(a_box_prefers_own_units_then_own_structures_then_one_stranger),
        GAME_TEST(picking_follows_a_models_rotation_and_scale),
        GAME_TEST(a_right_click_straight_after_selecting_is_an_order),
        GAME_TEST(the_camera_pans_scrolls_at_edges_and_zooms_to_the_cursor),
        cmocka_unit_test(the_cursor_meets_high_ground_before_what_lies_behind_it),
        cmocka_unit_test(the_timeline_blends_positions_and_turns_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
