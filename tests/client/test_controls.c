#include "client/player_fixture.h"

#include <cglm/struct.h>
#include <string.h>

#include "client/link/local.h"

static int open_game(void **state) {
    const map_fixture fixture = {
        .width = 64,
        .height = 32,
        .objects = "<ObjectUnit UnitType='Marine' Position='12,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='Marine' Position='14,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='SupplyDepot' Position='17,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='Zergling' Position='20,16,0' Player='2'/>"
                   "<ObjectUnit UnitType='Zergling' Position='22,16,0' Player='2'/>"
                   "<ObjectUnit UnitType='Badger' Position='16,22,0' Scale='3,0.5,1'"
                   "            Rotation='0.7854' Player='2'/>"
                   "<ObjectUnit UnitType='Marine' Position='56,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='SCV' Position='10,20,0' Player='1'/>"
                   "<ObjectDoodad Type='RockLarge' Position='16,13,0'/>"};
    *state = player_open(put_map(&fixture));
    player_type(*state, "alliance 1 2 neutral vision"); /* so that nobody fights or hides */
    return 0;
}

static int close_game(void **state) {
    player_close(*state);
    return 0;
}

static void left(test_player *player, float x, float y) {
    player_click(player, KEY_MOUSE_LEFT, player_sees(player, x, y));
}

static void right(test_player *player, float x, float y) {
    player_click(player, KEY_MOUSE_RIGHT, player_sees(player, x, y));
}

static void box(test_player *player, float west, float east) {
    player_drag(player, KEY_MOUSE_LEFT, player_sees(player, east, 14),
                player_sees(player, west, 18));
}

static void click_on(test_player *player, int button, area part) {
    player_click(player, button, middle_of(part));
}

static const char *unit_info(test_player *player) {
    player_reads(player);
    player_type(player, "unitinfo");
    return player_reads(player);
}

static const selection_view *selected(const test_player *player) {
    return &player->client.history.later.selected;
}

#define assert_selected(player, ids) assert_string_equal(player_selection(player), ids)

static void a_click_replaces_the_selection_and_shift_toggles(void **state) {
    test_player *player = *state;
    left(player, 12, 16);
    assert_selected(player, "1");
    player->shift = true;
    left(player, 14, 16);
    assert_selected(player, "12");
    left(player, 12, 16);
    left(player, 20, 16); /* another player's does not join */
    assert_selected(player, "2");
    player->shift = false;
    click_on(player, KEY_MOUSE_LEFT, player->layout.portrait);
    assert_selected(player, "2");
    left(player, 16, 13); /* scenery */
    assert_selected(player, "");
    assert_true(player->client.camera.target.x == 16 && player->client.camera.target.y == 16);
}

static void a_box_prefers_own_units_then_own_structures_then_one_stranger(void **state) {
    test_player *player = *state;
    box(player, 10, 24);
    assert_selected(player, "12");
    box(player, 16, 24);
    assert_selected(player, "3");
    box(player, 19, 24);
    assert_selected(player, "4");
}

static void a_control_click_or_a_double_click_takes_the_type_on_screen(void **state) {
    test_player *player = *state;
    left(player, 12, 16);
    left(player, 12, 16); /* too slow */
    assert_selected(player, "1");
    player->time_ms -= 800;
    left(player, 12, 16);
    assert_selected(player, "12");
    player->control = true;
    left(player, 20, 16);
    assert_selected(player, "4");
    left(player, 10, 20);
    player->shift = true;
    left(player, 14, 16);
    assert_selected(player, "128");
}

static void picking_follows_a_models_rotation_and_scale(void **state) {
    test_player *player = *state;
    left(player, 17.1F, 23.1F);
    assert_selected(player, "6");
    left(player, 17.1F, 20.9F); /* as far off, but across the narrow side */
    assert_selected(player, "");
}

static void the_lower_selection_layer_wins_and_then_a_unit_over_a_structure(void **state) {
    (void)state;
    const scene cube = {.bounds = {{{-1, -1, -1}}, {{1, 1, 1}}}};
    figure pair[] = {
        {{&cube}, GLMS_MAT4_IDENTITY_INIT, .flags = SNAPSHOT_SELECTABLE},
        {{&cube}, glms_translate_make((vec3s){{0.5F, 0, 0}}), .flags = SNAPSHOT_SELECTABLE}};
    const figure_list figures = {.items = pair, .count = 2};
    const segment down = {{{0, 0, 9}}, {{0, 0, -9}}};
    assert_ptr_equal(pick_at(&figures, down), &pair[0]);
    pair[0].flags |= SNAPSHOT_STRUCTURE;
    assert_ptr_equal(pick_at(&figures, down), &pair[1]);
    pair[1].selection_layer = 1;
    assert_ptr_equal(pick_at(&figures, down), &pair[0]);
}

static void the_grid_narrows_the_selection_and_tab_moves_the_focus(void **state) {
    test_player *player = *state;
    player_type(player, "select 1 2 8");
    const unit_id first = selected(player)->focus;
    player_press(player, KEY_TAB);
    assert_true((selected(player)->focus == 8) != (first == 8));

    const area cell = layout_grid_cell(&player->layout, 3, 1); /* a Marine, whichever leads */
    player->control = true;
    click_on(player, KEY_MOUSE_LEFT, cell);
    assert_selected(player, "12");
    player->control = false;
    click_on(player, KEY_MOUSE_LEFT, layout_grid_cell(&player->layout, 2, 1));
    assert_selected(player, "2");
    player_type(player, "select 1 2 7");
    player->shift = true;
    click_on(player, KEY_MOUSE_LEFT, cell);
    assert_selected(player, "17");
}

static void a_group_is_set_added_to_and_centred_on_by_a_second_recall(void **state) {
    test_player *player = *state;
    const game_camera *camera = &player->client.camera;
    player_type(player, "select 7");
    player->control = true;
    player_press(player, '3');
    player->control = false;
    left(player, 12, 16);
    player_press(player, '4'); /* empty */
    assert_selected(player, "1");
    player_press(player, '3');
    assert_selected(player, "7");
    assert_float_equal(camera->target.x, 16, 0);
    player_press(player, '3');
    assert_float_equal(camera->target.x, 56, 0);

    player_type(player, "select 2");
    player->shift = true;
    player_press(player, '3');
    player->shift = false;
    click_on(player, KEY_MOUSE_LEFT, layout_tab(&player->layout, 3));
    assert_selected(player, "27");
}

static void a_right_click_straight_after_selecting_is_an_order(void **state) {
    test_player *player = *state;
    left(player, 12, 16);
    right(player, 9, 13);
    player_wait(player, 80);
    const fixed2 there = timeline_find(&player->client.history, 1)->position;
    assert_float_equal(fixed_to_float(there.x), 9, 0.3);
    assert_float_equal(fixed_to_float(there.y), 13, 0.3);

    left(player, 20, 16);
    right(player, 24, 13);
    assert_contains(unit_info(player), "unit 4: Zergling, owner 2");
    assert_contains(unit_info(player), "idle");
}

static void a_command_is_pending_until_a_valid_click_escape_or_a_right_click(void **state) {
    test_player *player = *state;
    left(player, 12, 16);
    player_press(player, 'a');
    click_on(player, KEY_MOUSE_LEFT, player->layout.portrait);
    left(player, 12, 16); /* the server refuses an attack on itself */
    assert_contains(unit_info(player), "idle, pending target: attack");
    player_press(player, KEY_ESCAPE);
    assert_contains(unit_info(player), "idle, pending target: none");
    click_on(player, KEY_MOUSE_LEFT, layout_card_cell(&player->layout, 0, 3));
    assert_contains(unit_info(player), "idle, pending target: patrol");
    right(player, 9, 13);
    assert_contains(unit_info(player), "idle, pending target: none");

    player_press(player, 'a');
    left(player, 20, 16);
    assert_selected(player, "1");
    assert_contains(unit_info(player), "pending target: none");
    assert_int_equal(selected(player)->waypoints[0].target, 4);
    player_press(player, 's');
    player_wait(player, 1);
    assert_int_equal(selected(player)->waypoint_count, 0);
    player_press(player, 'm');
    player_type(player, "select 3");
    assert_contains(unit_info(player), "pending target: none");
}

static void shift_queues_and_keeps_the_command_until_it_is_let_go(void **state) {
    test_player *player = *state;
    left(player, 12, 16);
    player_press(player, 'm');
    player->shift = true;
    left(player, 9, 13);
    left(player, 9, 18);
    assert_int_equal(selected(player)->waypoint_count, 2);
    player->shift = false;
    player_input(player, (input_event){INPUT_RELEASE, KEY_SHIFT});
    assert_contains(unit_info(player), "pending target: none");
}

static void a_right_click_on_a_button_switches_autocast(void **state) {
    test_player *player = *state;
    player_type(player, "spawn Stork 1 8 8");
    player_type(player, "select 9");
    const area mend = layout_card_cell(&player->layout, 2, 0);
    uint32_t index = 0;
    while (selected(player)->buttons[index].row != 2 || selected(player)->buttons[index].column) {
        index++;
    }
    const uint8_t before = selected(player)->buttons[index].flags;
    click_on(player, KEY_MOUSE_RIGHT, mend);
    assert_int_equal(selected(player)->buttons[index].flags, before ^ BUTTON_AUTOCASTS);

    player_press(player, 'e'); /* it takes only a unit */
    left(player, 9, 13);
    assert_contains(unit_info(player), "pending target: Mend");
}

static bool shows_preview_at(const test_player *player, float x, float y) {
    const figure_list *figures = &stage_show(player->client.actors)->figures;
    const figure *last = &figures->items[figures->count - 1];
    return last->unit == NO_UNIT && last->world.m30 == x && last->world.m31 == y;
}

static test_player *open_scripted(const char *script, const char *units) {
    const char *map = put_map(
        &(map_fixture){.objects = "<ObjectUnit UnitType='SCV' Position='10,20,0' Player='1'/>"});
    put_text(map, "MapScript.galaxy", test_format("include \"TriggerLibs/NativeLib\"\n%s", script));
    put_text(map, "Base.SC2Data/GameData/UnitData.xml",
             test_format("<Catalog>%s</Catalog>", units));
    return player_open(map);
}

static void a_further_card_leads_to_a_building_that_follows_the_cursor(void **state) {
    (void)state;
    test_player *player = open_scripted(
        "void InitMap() {"
        "  PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperSetTo, 500); }",
        "<CUnit id='SCV'><CardLayouts index='0'>"
        "  <LayoutButtons Face='Rally' Type='Submenu' SubmenuCardId='Bld' Row='1' Column='4'/>"
        "</CardLayouts><CardLayouts CardId='Bld'>"
        "  <LayoutButtons Face='SupplyDepot' Type='AbilCmd' AbilCmd='TerranBuild,Build2'"
        "                 Row='0' Column='0'/>"
        "</CardLayouts></CUnit>");
    const commanding *orders = &player->client.hands.orders;
    left(player, 10, 20);
    player_press(player, 'y');
    assert_true(orders->card);
    player_press(player, KEY_ESCAPE);
    assert_false(orders->card);
    player_press(player, 'y');
    click_on(player, KEY_MOUSE_LEFT, layout_card_cell(&player->layout, 0, 0));
    player_input(player, (input_event){INPUT_MOVE, .cursor = player_sees(player, 20.2F, 17.7F)});
    assert_true(shows_preview_at(player, 20, 18));
    left(player, 20.2F, 17.7F);
    player_input(player, (input_event){INPUT_MOVE, .cursor = player_sees(player, 12, 14)});
    assert_false(orders->card || orders->pending.command);
    const fixed2 site = selected(player)->waypoints[0].point;
    assert_true(site.x == 20 * FIXED_ONE && site.y == 18 * FIXED_ONE);
    assert_true(shows_preview_at(player, 20, 18)); /* now as a placeholder */
    player_close(player);
}

static void the_minimap_moves_the_camera_and_takes_orders(void **state) {
    test_player *player = *state;
    const game_camera *camera = &player->client.camera;
    const vec2s middle = middle_of(player->layout.minimap);
    const vec2s east = {{middle.x + player->layout.minimap.width / 4, middle.y}};
    left(player, 12, 16);
    player_drag(player, KEY_MOUSE_LEFT, middle, east);
    assert_float_equal(camera->target.x, 48, 1.5);
    assert_selected(player, "1");
    player_click(player, KEY_MOUSE_RIGHT, east);
    assert_float_equal(fixed_to_float(selected(player)->waypoints[0].point.x), 48, 1.5);
    player_press(player, 'a');
    player_click(player, KEY_MOUSE_LEFT, middle);
    assert_int_equal(selected(player)->waypoints[0].kind, WAYPOINT_ATTACK);
    assert_float_equal(fixed_to_float(selected(player)->waypoints[0].point.x), 32, 1);
    assert_float_equal(camera->target.x, 48, 1.5);
}

static void a_dialogs_button_starts_a_script_that_moves_and_locks_the_camera(void **state) {
    (void)state;
    test_player *player = open_scripted(
        "bool Go(bool a, bool b) { CameraLockInput(1, true);"
        "  CameraPan(1, Point(24.0, 16.0), 1.0, -1.0, 0.0, false); return true; }"
        "void InitMap() { int box = DialogCreate(400, 300, c_anchorCenter, 0, 0, false);"
        "  int go = DialogControlCreate(box, c_triggerControlTypeButton);"
        "  DialogControlSetSize(go, PlayerGroupAll(), 200, 100);"
        "  DialogControlSetPosition(go, PlayerGroupAll(), c_anchorCenter, 0, 0);"
        "  DialogSetVisible(box, PlayerGroupAll(), true);"
        "  TriggerAddEventDialogControl(TriggerCreate(\"Go\"), c_playerAny, go,"
        "                               c_triggerControlEventTypeClick); }",
        "");
    const game_camera *camera = &player->client.camera;
    click_on(player, KEY_MOUSE_LEFT, player->layout.screen);
    player_wait(player, 8);
    assert_float_equal(camera->target.x, 20, 1);
    player_wait(player, 9);
    click_on(player, KEY_MOUSE_LEFT, player->layout.minimap);
    player_input(player, (input_event){INPUT_PRESS, KEY_LEFT});
    client_pass_real_time(&player->client, 0.2F);
    assert_float_equal(camera->target.x, 24, 0);
    player_close(player);
}

static void the_console_edits_utf8_remembers_lines_and_shows_mistakes(void **state) {
    test_player *player = *state;
    const prompt *typing = &player->client.hands.console;
    player_type(player, "select 1");
    player_type(player, "dance");
    player_type(player, "spawn Nobody 1 5 5");
    assert_contains(player_reads(player), "Nobody 1 5 5\nno catalog has the unit type");
    player_type(player, "wait 5");
    assert_contains(player_reads(player), "a file of commands");

    player_press(player, KEY_CONSOLE);
    player_press(player, 'a');
    assert_false(player->client.hands.orders.pending.command);
    player_input(player, (input_event){INPUT_TEXT, .text = "chat é雪"});
    player_press(player, KEY_BACKSPACE);
    assert_string_equal(typing->line, "chat é");
    for (int i = 0; i < 3; i++) {
        player_press(player, KEY_UP);
    }
    assert_string_equal(typing->line, "dance");
    for (int i = 0; i < 4; i++) {
        player_press(player, KEY_DOWN);
    }
    assert_string_equal(typing->line, "chat é");
    for (int i = 0; i < PROMPT_BYTES; i++) {
        player_input(player, (input_event){INPUT_TEXT, .text = "雪"});
    }
    assert_int_equal((strlen(typing->line) - strlen("chat é")) % strlen("雪"), 0);
    player->control = true;
    player_press(player, 'w');
    assert_string_equal(typing->line, "chat ");
    player_press(player, KEY_ESCAPE);
    assert_false(typing->is_open);
}

static void space_pauses_and_plus_and_minus_set_the_pace(void **state) {
    test_player *player = *state;
    const snapshot *world = &player->client.history.later;
    player_press(player, ' ');
    player_wait(player, 4);
    assert_int_equal(world->tick, 0);
    assert_string_equal(player->client.link->status, "Paused");
    player_press(player, ' ');
    player_press(player, '+');
    player_wait(player, 4);
    assert_int_equal(world->tick, 8);
    player_press(player, '-');
    player_wait(player, 4);
    assert_int_equal(world->tick, 12);
}

static void the_camera_pans_scrolls_at_edges_and_zooms_to_the_cursor(void **state) {
    test_player *player = *state;
    game_client *client = &player->client;
    game_camera *camera = &client->camera;
    player_input(player, (input_event){INPUT_PRESS, KEY_RIGHT});
    client_pass_real_time(client, 0.1F);
    assert_true(camera->target.x > 18 && camera->target.y == 16);
    client_pass_real_time(client, 100);
    assert_float_equal(camera->target.x, 64, 0);
    player_input(player, (input_event){INPUT_RELEASE, KEY_RIGHT});

    camera_look_at(camera, (vec2s){{16, 16}}, 30);
    player_input(player, (input_event){INPUT_MOVE, .cursor = {{640, 0}}});
    client_pass_real_time(client, 0.1F);
    const float north = camera->target.y;
    assert_true(north > 18 && camera->target.x == 16);
    player_input(player, (input_event){INPUT_LEAVE, .cursor = {{640, 0}}});
    client_pass_real_time(client, 0.1F);
    assert_float_equal(camera->target.y, north, 0);

    const vec2s cursor = {{1000, 450}};
    const vec3s held = camera_ground_point(camera, cursor);
    player_input(player, (input_event){INPUT_MOVE, .cursor = cursor});
    player_input(player, (input_event){INPUT_WHEEL, .cursor = cursor, .wheel = 2});
    assert_true(camera->distance < 25);
    assert_true(glms_vec3_distance(held, camera_ground_point(camera, cursor)) < 0.01F);
}

static void the_cursor_meets_high_ground_before_what_lies_behind_it(void **state) {
    (void)state;
    const map_fixture fixture = {{"11111111", "11111111", "11111111", "11333311", "11333311",
                                  "11333311", "11111111", "11111111"}};
    test_player *player = player_open(put_map(&fixture));
    game_camera *camera = &player->client.camera;
    camera_look_at(camera, (vec2s){{8, 8}}, CAMERA_USUAL_DISTANCE);
    const vec3s top = {{7, 7, 12}};
    const vec3s found = camera_ground_point(camera, camera_to_screen(camera, top));
    assert_true(glms_vec3_distance(found, top) < 0.02F);
    player_close(player);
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

static void a_confirmation_says_which_kind_of_order_was_taken(void **state) {
    test_player *player = *state;
    game_server *server = link_local_server(player->client.link);
    static const struct {
        const char *ability;
        waypoint_kind kind;
    } cases[] = {
        {"attack", WAYPOINT_ATTACK}, {NULL, WAYPOINT_MOVE}, {"move,Patrol", WAYPOINT_PATROL}};
    left(player, 12, 16);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const game_command order = {
            cases[i].ability ? COMMAND_ORDER : COMMAND_SMART, .name = cases[i].ability,
            .target = {TARGET_POINT, {fixed_from_int(9), fixed_from_int(13)}}};
        assert_int_equal(server_dispatch(server, LOCAL_PLAYER, &order, NULL), DISPATCH_DONE);
        const game_events events = server_take_events(server, LOCAL_PLAYER);
        assert_int_equal(events.count, 1);
        assert_int_equal(events.items[0].order, cases[i].kind);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_click_replaces_the_selection_and_shift_toggles),
        GAME_TEST(a_box_prefers_own_units_then_own_structures_then_one_stranger),
        GAME_TEST(a_control_click_or_a_double_click_takes_the_type_on_screen),
        GAME_TEST(picking_follows_a_models_rotation_and_scale),
        cmocka_unit_test(the_lower_selection_layer_wins_and_then_a_unit_over_a_structure),
        GAME_TEST(the_grid_narrows_the_selection_and_tab_moves_the_focus),
        GAME_TEST(a_group_is_set_added_to_and_centred_on_by_a_second_recall),
        GAME_TEST(a_right_click_straight_after_selecting_is_an_order),
        GAME_TEST(a_command_is_pending_until_a_valid_click_escape_or_a_right_click),
        GAME_TEST(shift_queues_and_keeps_the_command_until_it_is_let_go),
        GAME_TEST(a_right_click_on_a_button_switches_autocast),
        cmocka_unit_test(a_further_card_leads_to_a_building_that_follows_the_cursor),
        GAME_TEST(the_minimap_moves_the_camera_and_takes_orders),
        cmocka_unit_test(a_dialogs_button_starts_a_script_that_moves_and_locks_the_camera),
        GAME_TEST(the_console_edits_utf8_remembers_lines_and_shows_mistakes),
        GAME_TEST(space_pauses_and_plus_and_minus_set_the_pace),
        GAME_TEST(the_camera_pans_scrolls_at_edges_and_zooms_to_the_cursor),
        cmocka_unit_test(the_cursor_meets_high_ground_before_what_lies_behind_it),
        cmocka_unit_test(the_timeline_blends_positions_and_turns_the_short_way),
        GAME_TEST(a_confirmation_says_which_kind_of_order_was_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
