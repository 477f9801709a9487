/* Players, their groups, alliances and numbers, and what they are shown. */
#include "sc2/natives/script_fixture.h"
#include "sc2/sim/alliances.h"

static void groups_count_and_walk_their_players(void **state) {
    (void)state;
    test_match game = script_match(
        "string walked; int second; int active;"
        "void InitMap() { playergroup g = PlayerGroupSingle(7); int p = -1;"
        "  PlayerGroupAdd(g, 15); PlayerGroupAdd(g, 0); PlayerGroupAdd(g, 3); PlayerGroupRemove(g, "
        "7);"
        "  while (true) { p = PlayerGroupNextPlayer(g, p); if (p < 0) { break; }"
        "    walked += IntToString(p) + \";\"; }"
        "  second = PlayerGroupPlayer(g, 2); active = PlayerGroupCount(PlayerGroupActive()); }");
    assert_string_equal(script_global(&game, "walked"), "0;3;15;");
    assert_string_equal(script_global(&game, "second"), "3");
    assert_string_equal(script_global(&game, "active"), "2");
    match_close(&game);
}

static void alliance_flags_decide_who_fights_whom(void **state) {
    (void)state;
    test_match game = script_match(
        "void InitMap() { Wait(1, c_timeGame); PlayerSetAlliance(1, c_allianceIdPassive, 2, true);"
        "  Wait(1, c_timeGame); PlayerSetAlliance(1, c_allianceIdChat, 2, true); }");
    static const relation each_second[] = {RELATION_ENEMY, RELATION_NEUTRAL, RELATION_ALLY};
    match_do(&game, "wait 8");
    for (size_t i = 0; i < COUNT_OF(each_second); i++) {
        assert_int_equal(player_relation(match_sim(&game), 1, 2), each_second[i]);
        assert_int_equal(player_relation(match_sim(&game), 2, 1), RELATION_ENEMY);
        match_do(&game, "wait 16");
    }
    match_close(&game);
}

static void a_change_of_minerals_fires_its_event_and_reaches_the_display(void **state) {
    (void)state;
    test_match game = script_match(
        "int changes; int lost;"
        "bool Changed(bool a, bool b) { changes += 1; return true; }"
        "void InitMap() {"
        "  TriggerAddEventPlayerPropChange(TriggerCreate(\"Changed\"), 1, c_playerPropMinerals);"
        "  PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperSetTo, 70);"
        "  PlayerModifyPropertyInt(1, c_playerPropVespene, c_playerPropOperSubtract, 5);"
        "  UnitCreate(2, \"Walker\", 0, 1, Point(9, 9), 0); UnitKill(UnitLastCreated());"
        "  Wait(0.5, c_timeGame); lost = PlayerScoreValueGetAsInt(1, \"UnitsLostCount\"); }");
    match_do(&game, "wait 16");
    assert_string_equal(script_global(&game, "changes"), "1");
    assert_string_equal(script_global(&game, "lost"), "1");
    assert_int_equal(match_view(&game).shown.minerals, 70);
    assert_int_equal(match_view(&game).shown.vespene, 0);
    match_close(&game);
}

static void the_first_verdict_stands(void **state) {
    (void)state;
    test_match game = script_match("void InitMap() { GameOver(1, c_gameOverDefeat, true, true);"
                                   "  GameOver(1, c_gameOverVictory, true, true); }");
    assert_int_equal(match_view(&game).shown.outcome, OUTCOME_DEFEAT);
    assert_int_equal(server_snapshot(game.server, 2).shown.outcome, OUTCOME_NONE);
    match_close(&game);
}

static void objectives_timers_and_messages_reach_their_players_without_markup(void **state) {
    (void)state;
    test_match game = script_match(
        "void InitMap() { timer t = TimerCreate(); TimerStart(t, 30, false, c_timeGame);"
        "  ObjectiveCreateForPlayers(StringToText(\"<c val=\\\"ff0000\\\">Win</c> if 1 < 2\"), "
        "null,"
        "    c_objectiveStateActive, true, PlayerGroupSingle(1));"
        "  ObjectiveCreate(StringToText(\"Later\"), null, c_objectiveStateHidden, true);"
        "  TimerWindowCreate(t, StringToText(\"Left\"), true, false);"
        "  UIDisplayMessage(PlayerGroupSingle(2), c_messageAreaChat, StringToText(\"a<n/>b\")); }");
    assert_string_equal(server_take_events(game.server, 2).items[0].text, "a\nb");
    assert_int_equal(server_take_events(game.server, 1).count, 0);
    match_do(&game, "wait 32");
    const display shown = match_view(&game).shown;
    assert_int_equal(shown.widget_count, 2);
    assert_string_equal(shown.widgets[0].text, "Win if 1 < 2");
    assert_int_equal(shown.widgets[1].value, 28);
    assert_int_equal(server_snapshot(game.server, 2).shown.widget_count, 1);
    match_close(&game);
}

static void a_script_makes_many_controls_and_their_ids_come_back(void **state) {
    (void)state;
    test_match game = script_match(
        "int last; string again;"
        "int Make(int d) { return DialogControlCreate(d, c_triggerControlTypeLabel); }"
        "void InitMap() { int d = DialogCreate(400, 300, c_anchorCenter, 0, 0, true); int i;"
        "  for (i = 0; i < 20000; i += 1) { last = Make(d); }"
        "  DialogControlDestroy(70); DialogControlDestroy(9);"
        "  for (i = 0; i < 3; i += 1) { again += IntToString(Make(d)) + \" \"; } }");
    assert_null(script_error(&game));
    assert_string_equal(script_global(&game, "last"), "20000");
    assert_string_equal(script_global(&game, "again"), "9 70 20001 ");
    match_close(&game);
}

static void only_a_control_that_is_seen_and_enabled_takes_a_click(void **state) {
    (void)state;
    test_match game = script_match(
        "int clicked; int button;"
        "bool Clicked(bool a, bool b) { clicked += EventDialogControl();"
        "  DialogControlSetEnabled(button, PlayerGroupAll(), false); return true; }"
        "void InitMap() { int d = DialogCreate(400, 300, c_anchorCenter, 0, 0, true);"
        "  int label = DialogControlCreate(d, c_triggerControlTypeLabel);"
        "  DialogControlSetPosition(label, PlayerGroupAll(), c_anchorBottomRight, 10, 20);"
        "  button = DialogControlCreate(d, c_triggerControlTypeButton);"
        "  DialogControlSetPositionRelative(button, PlayerGroupAll(), c_anchorBottom, label, "
        "c_anchorTop, 0, 0);"
        "  DialogSetVisible(d, PlayerGroupSingle(1), true);"
        "  TriggerAddEventDialogControl(TriggerCreate(\"Clicked\"), c_playerAny, button,"
        "    c_triggerControlEventTypeClick); }");
    const widget *button = &match_view(&game).shown.widgets[2];
    assert_int_equal(button->kind, WIDGET_BUTTON);
    assert_int_equal(button->x, 400 - 10 - 200);
    assert_int_equal(button->y, 300 - 20 - 50 - 50);
    assert_int_equal(match_try(&game, "as 2 click 2", NULL), DISPATCH_REFUSED);
    match_do(&game, "click 2\nwait 1");
    assert_string_equal(script_global(&game, "clicked"), "2");
    assert_int_equal(match_try(&game, "click 2", NULL), DISPATCH_REFUSED);
    match_close(&game);
}

static void the_camera_is_cued_and_restored(void **state) {
    (void)state;
    test_match game = script_match(
        "void InitMap() { CameraPan(1, Point(10, 20), 0, -1, 10, false); CameraSave(1);"
        "  CameraPan(1, Point(40, 40), 2, -1, 10, false);"
        "  CameraSetValue(1, c_cameraValueDistance, 17, 2, -1, 10);"
        "  Wait(1, c_timeGame); CameraRestore(1, 0, -1, 10); }");
    const camera_cue first = match_view(&game).shown.camera;
    assert_int_equal(first.target.x, fixed_from_int(40));
    assert_int_equal(first.zoom, FIXED_HALF);
    match_do(&game, "wait 20");
    const camera_cue second = match_view(&game).shown.camera;
    assert_int_not_equal(second.number, first.number);
    assert_int_equal(second.target.y, fixed_from_int(20));
    assert_int_equal(second.zoom, FIXED_ONE);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_count_and_walk_their_players),
        cmocka_unit_test(alliance_flags_decide_who_fights_whom),
        cmocka_unit_test(a_change_of_minerals_fires_its_event_and_reaches_the_display),
        cmocka_unit_test(the_first_verdict_stands),
        cmocka_unit_test(objectives_timers_and_messages_reach_their_players_without_markup),
        cmocka_unit_test(a_script_makes_many_controls_and_their_ids_come_back),
        cmocka_unit_test(only_a_control_that_is_seen_and_enabled_takes_a_click),
        cmocka_unit_test(the_camera_is_cued_and_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
