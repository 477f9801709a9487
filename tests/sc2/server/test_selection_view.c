/* The card, the way-points and the fog that snapshots carry, and what they keep back. */
#include <string.h>

#include "base/limits.h"
#include "sc2/actor/timeline.h"
#include "sc2/server/match_fixture.h"
#include "sc2/server/range_fixture.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"

/* With the built-in units, and a Sage. */
static test_match open_field(void) {
    const char *map = put_map(&(map_fixture){.width = 64, .height = 64});
    put_range_catalog(
        map, "Unit",
        "<CUnit id='Sage' LifeStart='50' LifeMax='50' LifeArmor='2' Sight='9' "
        "SubgroupPriority='900'>"
        "<AbilArray Link='Surge'/><AbilArray Link='Mend'/><AbilArray Link='TerranBuild'/>"
        "<CardLayouts>"
        " <LayoutButtons Face='Secret' Type='AbilCmd' AbilCmd='Surge,0' Requirements='ShowIfLore'/>"
        " <LayoutButtons Face='Locked' Type='AbilCmd' AbilCmd='Mend,Execute' Column='1' "
        "Requirements='UseIfLore'/>"
        " <LayoutButtons Face='Wise' Type='Passive' Row='1' Requirements='UseIfLore'/>"
        " <LayoutButtons Face='More' Type='Submenu' SubmenuCardId='Bld' Row='2' Column='3'/>"
        " <LayoutButtons Face='Astray' Type='Passive' Row='7'/>"
        "</CardLayouts><CardLayouts CardId='Bld'>"
        " <LayoutButtons Face='Hall' Type='AbilCmd' AbilCmd='TerranBuild,Build4'/>"
        " <LayoutButtons Face='Back' Type='CancelSubmenu' Row='2' Column='4'/>"
        "</CardLayouts></CUnit>");
    put_range_catalog(map, "Upgrade", "<CUpgrade id='Lore'/>");
    put_range_catalog(
        map, "Requirement",
        "<CRequirement id='ShowIfLore'><NodeArray index='Show' Link='HasLore'/></CRequirement>"
        "<CRequirement id='UseIfLore'><NodeArray index='Use' Link='HasLore'/></CRequirement>");
    put_range_catalog(
        map, "RequirementNode",
        "<CRequirementCountUpgrade id='HasLore'><Count Link='Lore' State='CompleteOnly'/>"
        "</CRequirementCountUpgrade>");
    return match_open(map, NULL);
}

/* Zeroed if the card has none. */
static snapshot_button button(test_match *game, const char *face) {
    const snapshot view = match_view(game);
    for (uint32_t i = 0; i < view.selected.button_count; i++) {
        if (strcmp(view.names[view.selected.buttons[i].face], face) == 0) {
            return view.selected.buttons[i];
        }
    }
    return (snapshot_button){0};
}

static const char *text(test_match *game, snapshot_name name) {
    return match_view(game).names[name];
}

static void the_card_is_as_authored_and_follows_its_requirements(void **state) {
    (void)state;
    test_match game = open_field();
    match_do(&game, "spawn Sage 1 10 10");
    assert_int_equal(match_view(&game).selected.button_count, 0);
    match_do(&game, "select all");
    const uint64_t hash = server_hash(game.server);
    assert_int_equal(match_view(&game).selected.button_count, 5);
    assert_int_equal(match_view(&game).selected.life_armor, 2 * FIXED_ONE);
    assert_false(button(&game, "Secret").face);
    assert_string_equal(text(&game, button(&game, "Locked").refusal), "Requires Lore");
    assert_int_equal(button(&game, "Wise").flags, BUTTON_PASSIVE);
    const snapshot_button more = button(&game, "More"), hall = button(&game, "Hall");
    assert_true(more.row == 2 && more.column == 3 && !more.card && !more.command);
    assert_string_equal(text(&game, more.opens), "Bld");
    assert_true(hall.card == more.opens && button(&game, "Back").card == more.opens);
    assert_string_equal(text(&game, hall.builds), "Barracks");
    assert_int_equal(hall.minerals, 150);
    assert_int_equal(server_hash(game.server), hash);

    match_do(&game, "upgrade 1 Lore");
    assert_int_equal(button(&game, "Secret").flags, BUTTON_ENABLED);
    assert_true(button(&game, "Locked").flags & BUTTON_ENABLED);
    assert_int_equal(button(&game, "Wise").flags, BUTTON_PASSIVE | BUTTON_ENABLED);
    match_close(&game);
}

static void a_button_is_enabled_while_any_selected_unit_can_use_it(void **state) {
    (void)state;
    test_match game = open_field();
    match_do(&game, "spawn Sage 1 10 10 2\nupgrade 1 Lore\nselect 1\norder Surge\nwait 120");
    const snapshot_button cooling = button(&game, "Secret");
    assert_int_equal(cooling.flags, 0);
    assert_in_range(cooling.cooldown, 120, 135);
    assert_contains(text(&game, cooling.refusal), "cooldown");
    match_do(&game, "select 1 2");
    assert_int_equal(button(&game, "Secret").flags, BUTTON_ENABLED);
    assert_int_equal(button(&game, "Secret").cooldown, 0);

    assert_true(button(&game, "Locked").flags & BUTTON_AUTOCASTS);
    match_do(&game, "autocast %s off", text(&game, button(&game, "Locked").command));
    assert_int_equal(button(&game, "Locked").flags & (BUTTON_AUTOCASTS | BUTTON_CAN_AUTOCAST),
                     BUTTON_CAN_AUTOCAST);
    assert_int_equal(match_try(&game, "autocast Surge on", NULL), DISPATCH_REFUSED);
    assert_int_equal(match_try(&game, "as 2 autocast Mend on", NULL), DISPATCH_REFUSED);
    match_close(&game);
}

static void the_focus_goes_round_the_subgroups_by_priority(void **state) {
    (void)state;
    test_match game = open_field();
    match_do(&game, "focus next\nspawn Marine 1 10 10 2\nspawn Sage 1 14 10\nselect all");
    const struct {
        const char *line;
        unit_id focus;
    } steps[] = {{"", 3},        {"focus next", 1},  {"focus next", 3}, {"focus previous", 1},
                 {"focus 2", 2}, {"group set 4", 2}, {"select all", 3}, {"focus 1", 1}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_int_equal(match_try(&game, steps[i].line, NULL), DISPATCH_DONE);
        assert_int_equal(match_view(&game).selected.focus, steps[i].focus);
    }
    assert_int_equal(match_try(&game, "focus 9", NULL), DISPATCH_REFUSED);
    sim_kill(match_sim(&game), sim_find_unit(match_sim(&game), 1));
    match_do(&game, "wait 1");
    assert_int_equal(match_view(&game).selected.focus, 2);
    assert_int_equal(match_view(&game).selected.group_sizes[4], 2);
    match_close(&game);
}

static void order_takes_the_command_of_every_enabled_button(void **state) {
    (void)state;
    const char *types[] = {"Marine", "SCV", "Probe", "Drone", "Stork", "Barracks", "CommandCenter"};
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        test_match game = open_field();
        match_do(
            &game,
            "spawn %s 1 20 20\nspawn Marine 1 26 20\nspawn MineralField 0 20 26\nselect 1\nwait 4",
            types[type]);
        player_ledger *ledger = ledger_of(match_sim(&game), LOCAL_PLAYER);
        ledger->stock[RESOURCE_MINERALS] = 9000;
        ledger->supply_made += 50 * FIXED_ONE;
        sim_find_unit(match_sim(&game), 2)->life /= 2;
        assert_true(match_view(&game).selected.button_count >= 2);
        for (uint32_t i = 0; i < match_view(&game).selected.button_count; i++) {
            const snapshot_button pressed = match_view(&game).selected.buttons[i];
            const char *command = text(&game, pressed.command);
            const char *target = pressed.flags & BUTTON_TAKES_POINT     ? "14 14"
                                 : !(pressed.flags & BUTTON_TAKES_UNIT) ? ""
                                 : strstr(command, "Gather")            ? "3"
                                                                        : "2";
            assert_true(pressed.flags & BUTTON_ENABLED);
            match_do(&game, "order %s %s", command, target);
        }
        match_close(&game);
    }
}

static void waypoints_and_production_are_listed_in_order(void **state) {
    (void)state;
    test_match game = open_field();
    match_do(&game,
             "spawn Marine 1 10 10\nspawn CommandCenter 1 30 30\nselect 1\nsmartpoint 20 10\n"
             "order attack 20 20 queue\nsmart 2 queue");
    selection_view view = match_view(&game).selected;
    assert_int_equal(view.waypoint_count, 3);
    assert_true(view.waypoints[0].kind == WAYPOINT_MOVE &&
                view.waypoints[1].kind == WAYPOINT_ATTACK);
    assert_int_equal(view.waypoints[1].point.y, 20 * FIXED_ONE);
    assert_int_equal(view.waypoints[2].target, 2);
    assert_true(button(&game, "Move").flags & BUTTON_ACTIVE);

    ledger_of(match_sim(&game), LOCAL_PLAYER)->stock[RESOURCE_MINERALS] = 50;
    match_do(&game, "select 2\nsmartpoint 40 40");
    assert_false(button(&game, "Cancel").face);
    match_do(&game, "order SCV");
    assert_true(button(&game, "Cancel").face);
    view = match_view(&game).selected;
    assert_true(view.waypoint_count == 1 && view.waypoints[0].kind == WAYPOINT_RALLY);
    assert_int_equal(view.content_count, 1);
    assert_string_equal(text(&game, view.contents[0]), "SCV");

    match_do(&game, "spawn Marine 1 10 50 20\nselect all");
    for (int i = 0; i < 40; i++) {
        match_do(&game, "smartpoint %d 5 queue", i + 5);
    }
    assert_int_equal(match_view(&game).selected.waypoint_count, LIMIT_WAYPOINTS);
    match_close(&game);
}

static void a_cancelled_structure_leaves_the_selection_at_once(void **state) {
    (void)state;
    test_match game = open_field();
    ledger_of(match_sim(&game), LOCAL_PLAYER)->stock[RESOURCE_MINERALS] = 100;
    match_do(&game, "spawn SCV 1 10 10\nselect 1\norder SupplyDepot 13 10\nwait 48\nselect 2");
    assert_int_equal(match_view(&game).selected.button_count, 1);
    match_do(&game, "order %s", text(&game, button(&game, "CancelBuilding").command));
    assert_int_equal(match_view(&game).selected.focus, NO_UNIT);
    match_close(&game);
}

static void a_timeline_keeps_its_own_card_and_fog(void **state) {
    (void)state;
    test_match game = open_field();
    match_do(&game, "spawn Marine 1 2 2\nspawn Sage 1 40 40\nselect 1\nsmartpoint 30 2");
    timeline history = {0};
    const snapshot first = match_view(&game);
    assert_true(timeline_receive(&history, &first, NULL));
    match_do(&game, "wait 200\nsmartpoint 5 5");
    assert_int_equal(match_view(&game).fog.bits[0] & 1, 0);
    match_do(&game, "select 2");
    assert_true(button(&game, "Wise").face);
    const snapshot *kept = &history.later;
    assert_string_equal(kept->names[kept->selected.buttons[0].face], "Move");
    assert_int_equal(kept->selected.waypoints[0].point.x, 30 * FIXED_ONE);
    assert_int_equal(kept->fog.bits[0] & 1, 1);
    timeline_free(&history);
    match_close(&game);
}

static void the_fog_is_what_the_player_sees_tile_by_tile(void **state) {
    (void)state;
    const char *row = "11111122221111111";
    test_match game = MATCH_ON({row, row, row, row, row, row, row, row, row, row, row});
    assert_int_equal(match_view(&game).fog.width, 0);
    match_do(&game, "spawn Walker 1 5 5\nspawn Flyer 2 30 18\nselect all\nsmartpoint 5 18");
    uint32_t lit[2] = {0};
    for (int round = 0; round < 2; round++) {
        match_do(&game, "wait 16");
        const snapshot_fog fog = match_view(&game).fog;
        assert_true(fog.width == 17 && fog.height == 11);
        for (int bit = 0; bit < fog.width * fog.height; bit++) {
            const fixed2 at = {bit % fog.width * FOG_TILE * FIXED_ONE,
                               bit / fog.width * FOG_TILE * FIXED_ONE};
            const bool is_lit = fog.bits[bit / 8] >> bit % 8 & 1;
            assert_int_equal(is_lit, player_sees_point(match_sim(&game), LOCAL_PLAYER, at));
            lit[round] += is_lit;
        }
        assert_int_equal(match_view(&game).enemies >> 2 & 1, round == 0);
        assert_int_equal(match_view(&game).allies >> 2 & 1, round == 1);
        match_do(&game, "alliance 1 2 ally vision");
    }
    assert_true(lit[0] > 20 && lit[1] > lit[0] + 20);
    match_close(&game);
}

/* A unit that has just died in sight is still told of. */
static void check_known(const simulation *sim, player_id player, unit_id id) {
    const sim_unit *unit = id ? sim_find_unit(sim, id) : NULL;
    assert_true(!unit || player_knows_unit(sim, player, unit));
}

static void check_snapshot(test_match *game, player_id player, uint32_t tally[4]) {
    const simulation *sim = match_sim(game);
    const snapshot view = server_snapshot(game->server, player);
    for (uint32_t i = 0; i < view.unit_count; i++) {
        check_known(sim, player, view.units[i].id);
        check_known(sim, player, view.units[i].target);
    }
    for (const snapshot_missile *shot = view.missiles;
         shot && shot < view.missiles + view.missile_count; shot++) {
        check_known(sim, player, shot->launcher);
        check_known(sim, player, shot->target);
        assert_true((shot->launcher && shot->target) ||
                    player_sees_point(sim, player, shot->position));
    }
    for (uint32_t i = 0; i < view.mark_count; i++) {
        check_known(sim, player, view.marks[i].unit);
    }
    for (uint32_t i = 0; i < view.happening_count; i++) {
        check_known(sim, player, view.happenings[i].unit);
        check_known(sim, player, view.happenings[i].other);
    }
    for (uint32_t i = 0; i < view.selected.waypoint_count; i++) {
        assert_int_equal(sim_find_unit(sim, view.selected.waypoints[i].unit)->owner, player);
        check_known(sim, player, view.selected.waypoints[i].target);
    }
    for (uint32_t i = 0; i < view.selection.count; i++) {
        check_known(sim, player, view.selection.items[i]);
    }
    assert_true(!view.selected.button_count ||
                sim_find_unit(sim, view.selected.focus)->owner == player);
    tally[0] += view.missile_count;
    tally[1] += view.mark_count;
    tally[2] += view.happening_count;
    tally[3] += view.selected.waypoint_count;
}

static void a_brawl_never_shows_a_player_what_they_cannot_see(void **state) {
    (void)state;
    test_match game = match_open(put_range_map(NULL), NULL);
    match_do(&game, "spawn Dummy 1 1 1\nspawn Dummy 2 63 63");
    random_source dice = {10};
    uint32_t tally[4] = {0};
    for (uint32_t tick = 0; tick < 600; tick++) {
        const uint32_t who = 1 + random_below(&dice, 2),
                       some = 3 + random_below(&dice, tick / 8 + 1);
        const uint32_t x = 12 + random_below(&dice, 40), y = 12 + random_below(&dice, 40);
        const char *lines[] = {test_format("spawn Archer %u %u %u", who, x, y),
                               test_format("as %u select %u %u %u", who, some, some + 1, some + 2),
                               test_format("as %u smartpoint %u %u", who, x, y),
                               test_format("as %u smart %u queue", who, some)};
        if (tick % 2 == 0) {
            assert_int_not_equal(match_try(&game, lines[tick / 2 % 4], NULL), DISPATCH_FAILED);
            check_snapshot(&game, 1, tally);
            check_snapshot(&game, 2, tally);
        }
        match_do(&game, "wait 1");
        check_snapshot(&game, 1, tally);
        check_snapshot(&game, 2, tally);
    }
    assert_true(tally[0] && tally[1] && tally[2] && tally[3]);
    match_close(&game);
}

static void anothers_card_orders_and_names_stay_theirs(void **state) {
    (void)state;
    test_match game = open_field();
    match_do(&game, "spawn Sage 1 55 55\nspawn SCV 1 10 10\nspawn SCV 2 12 10\nwait 4\nselect all\n"
                    "smartpoint 11 12\nas 2 select 2");
    assert_true(button(&game, "Wise").face);
    const snapshot view = server_snapshot(game.server, 2);
    assert_int_equal(view.selected.focus, 2);
    assert_int_equal(view.selected.button_count + view.selected.waypoint_count, 0);
    assert_int_equal(view.type_count, 1);
    for (uint32_t i = 0; i < view.name_count; i++) {
        assert_string_not_equal(view.names[i], "Wise");
    }
    assert_int_equal(server_dispatch(game.server, 2, &(game_command){COMMAND_UNIT_INFO}, NULL),
                     DISPATCH_DONE);
    assert_contains(server_take_events(game.server, 2).items[0].text, "orders unknown");
    match_close(&game);
}

static void a_host_with_no_unit_sees_all_unless_that_is_turned_off(void **state) {
    (void)state;
    test_match game =
        MATCH_ON(.objects = "<ObjectUnit Position='9,9,0' UnitType='Walker' Player='2'/>");
    assert_int_equal(match_view(&game).unit_count, 1);
    game_server *fair = server_new(&(server_desc){game.map, game.data, .no_onlooker = true}, NULL);
    const snapshot view = server_snapshot(fair, LOCAL_PLAYER);
    assert_int_equal(view.unit_count, 0);
    assert_int_equal(view.fog.width, 16);
    server_free(fair);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_card_is_as_authored_and_follows_its_requirements),
        cmocka_unit_test(a_button_is_enabled_while_any_selected_unit_can_use_it),
        cmocka_unit_test(the_focus_goes_round_the_subgroups_by_priority),
        cmocka_unit_test(order_takes_the_command_of_every_enabled_button),
        cmocka_unit_test(waypoints_and_production_are_listed_in_order),
        cmocka_unit_test(a_cancelled_structure_leaves_the_selection_at_once),
        cmocka_unit_test(a_timeline_keeps_its_own_card_and_fog),
        cmocka_unit_test(the_fog_is_what_the_player_sees_tile_by_tile),
        cmocka_unit_test(a_brawl_never_shows_a_player_what_they_cannot_see),
        cmocka_unit_test(anothers_card_orders_and_names_stay_theirs),
        cmocka_unit_test(a_host_with_no_unit_sees_all_unless_that_is_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
