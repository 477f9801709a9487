#include "sc2/map/map.h"
#include "sc2/server/match_fixture.h"
#include "sc2/server/state.h"
#include "sc2/sim/effects.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/vitals.h"

static const char units[] =
    "<Catalog>"
    "<CUnit id='Scout'><Radius value='0.375'/><Speed value='4'/><Acceleration value='1000'/>"
    "  <TurningRate value='2880'/><StationaryTurningRate value='2880'/><LifeMax value='40'/>"
    "  <LifeStart value='40'/><Sight value='8'/><Attributes index='Light' value='1'/>"
    "  <AbilArray Link='stop'/><AbilArray Link='move'/></CUnit>"
    "<CUnit id='Bird' parent='Scout'><Mover value='Fly'/></CUnit>"
    "<CUnit id='Strider' parent='Scout'><PlaneArray index='Ground' value='1'/>"
    "  <PlaneArray index='Air' value='1'/><ShieldsStart value='5'/><ShieldsMax value='5'/></CUnit>"
    "<CUnit id='Hulk' parent='Scout'><Radius value='2'/></CUnit>"
    "<CUnit id='Shade' parent='Scout'><FlagArray index='Cloaked' value='1'/></CUnit>"
    "<CUnit id='Mole' parent='Scout'><FlagArray index='Buried' value='1'/></CUnit>"
    "<CUnit id='Wraith' parent='Shade'><FlagArray index='Undetectable' value='1'/></CUnit>"
    "<CUnit id='Watcher' parent='Scout'><BehaviorArray Link='Keen'/></CUnit>"
    "<CUnit id='Seer' parent='Scout'><Sight value='500000'/></CUnit>"
    "<CUnit id='Ore'><LifeMax value='1'/><FogVisibility value='Snapshot'/></CUnit>"
    "</Catalog>";

/* Low ground to x = 10, a plateau from 11 to 16, and low ground beyond. */
#define RIDGE "......222......."
static const map_fixture ridge = {.rows = {RIDGE, RIDGE, RIDGE, RIDGE, RIDGE, RIDGE}};
static const map_fixture plain = {.width = 48, .height = 48};

static const char *put_vision_map(const map_fixture *fixture) {
    const char *map = put_map(fixture);
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", units);
    put_text(
        map, "Base.SC2Data/GameData/BehaviorData.xml",
        "<Catalog><CBehaviorBuff id='Keen'><Modification Detect='5'/></CBehaviorBuff></Catalog>");
    put_text(map, "Base.SC2Data/GameData/EffectData.xml",
             "<Catalog><CEffectDamage id='Sting'><Amount value='25'/></CEffectDamage></Catalog>");
    return map;
}

static test_match open_on(const map_fixture *fixture) {
    return match_open(put_vision_map(fixture), NULL);
}

static fixed2 middle_of(int32_t x, int32_t y) {
    return (fixed2){fixed_from_int(x) + FIXED_HALF, fixed_from_int(y) + FIXED_HALF};
}

/* Exactly there, which `spawn` does not promise. */
static unit_id put(test_match *game, const char *type, uint32_t owner, int32_t x, int32_t y) {
    simulation *sim = game->server->sim;
    thaw_error error;
    unit_desc desc = {.owner = owner, .position = middle_of(x, y)};
    assert_ok(sim_find_type(sim, type, &desc.type, &error) && sim_add_unit(sim, &desc, &error),
              &error);
    return sim->units.items[sim->units.count - 1].id;
}

static sim_unit *find(test_match *game, unit_id id) {
    return sim_find_unit(game->server->sim, id);
}

static void pass(test_match *game, uint32_t ticks) {
    while (ticks--) {
        assert_true(server_step(game->server, NULL));
    }
}

static bool sees(test_match *game, uint32_t player, unit_id id) {
    return player_sees_unit(game->server->sim, player, find(game, id));
}

static bool sees_cell(test_match *game, uint32_t player, int32_t x, int32_t y) {
    return player_sees_point(game->server->sim, player, middle_of(x, y));
}

static void players_are_enemies_unless_the_map_teams_them_up(void **state) {
    (void)state;
    const char *map = put_vision_map(&plain);
    test_match game = match_open(map, NULL);
    const simulation *sim = game.server->sim;
    assert_int_equal(player_relation(sim, 1, 1), RELATION_PLAYER);
    assert_int_equal(player_relation(sim, 15, 0), RELATION_NEUTRAL);
    assert_int_equal(player_enemies(sim, 0), 0);
    assert_int_equal(player_enemies(sim, 1), 0xFFFC);

    map_player players[5];
    for (uint32_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = (map_player){
            .id = (uint8_t)(i + 1), .control = MAP_CONTROL_USER, .start_point = 11 + i};
    }
    map_info info = *map_get_info(game.map);
    info.players.items = players;
    info.players.count = COUNT_OF(players);
    info.placement = (team_placement){.start_points = {(uint32_t[]){11, 12, 13}, 3},
                                      .allied_starts = {3, 3, (uint8_t[]){2}}, /* 11 with 13 */
                                      .team_points = {(uint32_t[]){12, 14, 15}, 3},
                                      .teams = {(uint32_t[]){5, 2}, 2}};
    writer out = {0};
    map_info_write(&out, &info);
    match_close(&game);
    put_bytes(map, MAP_INFO_MEMBER, writer_bytes(&out));
    writer_free(&out);

    game = match_open(map, NULL);
    assert_int_equal(player_enemies(game.server->sim, 1), 0xFFFE & ~(1 << 1 | 1 << 3));
    assert_int_equal(player_enemies(game.server->sim, 5), 0xFFFE & ~(1 << 2 | 1 << 5));
    assert_int_equal(player_relation(game.server->sim, 3, 1), RELATION_ALLY);
    put(&game, "Scout", 3, 5, 5);
    assert_true(sees_cell(&game, 1, 6, 6));
    assert_false(sees_cell(&game, 2, 6, 6));
    match_close(&game);
}

static void sight_is_a_disc_that_follows_the_unit_and_ends_with_it(void **state) {
    (void)state;
    test_match game = open_on(&plain);
    const unit_id scout = put(&game, "Scout", 1, 10, 10);
    assert_true(sees(&game, 1, put(&game, "Scout", 2, 18, 10)));
    assert_false(sees(&game, 1, put(&game, "Scout", 2, 16, 16)));
    assert_true(sees(&game, 1, put(&game, "Hulk", 2, 10, 20))); /* by its rim */
    match_do(&game, "select %u\nsmartpoint 40 3", scout);
    pass(&game, 160);
    assert_false(sees_cell(&game, 1, 10, 10));
    assert_true(sees_cell(&game, 1, 47, 3));
    sim_kill(game.server->sim, find(&game, scout));
    pass(&game, 1);
    assert_false(sees_cell(&game, 1, 47, 3));
    put(&game, "Seer", 1, 0, 0);
    assert_true(sees_cell(&game, 1, 47, 47));
    match_close(&game);
}

static void vision_is_shared_one_way_and_asking_changes_nothing(void **state) {
    (void)state;
    test_match game = open_on(&plain);
    const unit_id mine = put(&game, "Scout", 1, 5, 5), theirs = put(&game, "Scout", 2, 40, 40);
    const uint64_t hash = server_hash(game.server);
    assert_false(sees_cell(&game, 1, 42, 42));
    assert_int_equal(server_hash(game.server), hash);
    player_share_vision(game.server->sim, 2, 1, true);
    assert_int_not_equal(server_hash(game.server), hash);
    assert_true(sees_cell(&game, 1, 42, 42) && sees(&game, 1, theirs));
    assert_false(sees(&game, 2, mine));
    player_share_vision(game.server->sim, 2, 1, false);
    assert_false(sees_cell(&game, 1, 42, 42));
    match_close(&game);
}

static void walkers_see_neither_up_a_cliff_nor_past_it(void **state) {
    (void)state;
    test_match game = open_on(&ridge);
    const unit_id below = put(&game, "Scout", 1, 9, 5), above = put(&game, "Scout", 2, 14, 5);
    assert_false(sees(&game, 1, above));
    assert_false(sees_cell(&game, 1, 17, 5));
    assert_true(sees(&game, 2, below) && sees_cell(&game, 2, 17, 5));
    assert_false(sees(&game, 1, put(&game, "Hulk", 2, 12, 9)));
    assert_true(sees(&game, 1, put(&game, "Bird", 2, 14, 7)));
    put(&game, "Bird", 1, 9, 5);
    assert_true(sees(&game, 1, above) && sees_cell(&game, 1, 17, 5));
    match_close(&game);
}

static void the_upper_half_of_a_ramp_sees_the_top(void **state) {
    (void)state;
#define RAMP "....>>2222"
    test_match game = open_on(&(map_fixture){.rows = {RAMP, RAMP, RAMP, RAMP}});
    put(&game, "Scout", 1, 7, 4);
    put(&game, "Scout", 2, 10, 4);
    assert_false(sees_cell(&game, 1, 13, 4));
    assert_true(sees_cell(&game, 2, 13, 4));
    match_close(&game);
}

static void an_attacker_shows_to_its_victims_owner_for_a_while(void **state) {
    (void)state;
    test_match game = open_on(&ridge);
    simulation *sim = game.server->sim;
    const unit_id below = put(&game, "Scout", 1, 9, 5), above = put(&game, "Scout", 2, 14, 5);
    const damage_rule *sting = damage_load(sim, "Sting", NULL);
    const effect_context context = {.caster = above, .player = 2};
    for (int hit = 0; hit < 2; hit++) { /* the second kills */
        damage_deal(sim, sting, &context, find(&game, below), FIXED_ONE);
        pass(&game, 4);
        assert_true(sees(&game, 1, above));
        assert_false(sees(&game, 3, above));
        pass(&game, 40);
        assert_false(sees(&game, 1, above));
    }
    assert_null(find(&game, below));
    match_close(&game);
}

static void cloaked_and_buried_units_need_a_detector(void **state) {
    (void)state;
    test_match game = open_on(&plain);
    put(&game, "Scout", 1, 10, 10);
    const unit_id shade = put(&game, "Shade", 2, 12, 10), mole = put(&game, "Mole", 2, 10, 12);
    assert_false(sees(&game, 1, shade) || sees(&game, 1, mole));
    assert_true(sees(&game, 2, shade));
    put(&game, "Watcher", 1, 9, 9);
    pass(&game, 4);
    assert_true(sees(&game, 1, shade) && sees(&game, 1, mole));
    assert_false(sees(&game, 1, put(&game, "Shade", 2, 15, 9)));
    assert_false(sees(&game, 1, put(&game, "Wraith", 2, 9, 11)));
    match_close(&game);
}

static void neutral_scenery_is_known_through_fog(void **state) {
    (void)state;
    test_match game = open_on(&plain);
    const simulation *sim = game.server->sim;
    const unit_id ore = put(&game, "Ore", 0, 5, 5), owned = put(&game, "Ore", 2, 9, 9);
    const unit_id critter = put(&game, "Scout", 0, 20, 20);
    assert_true(player_knows_unit(sim, 1, find(&game, ore)));
    assert_false(sees(&game, 1, ore));
    assert_false(player_knows_unit(sim, 1, find(&game, owned)));
    assert_false(player_knows_unit(sim, 1, find(&game, critter)));
    match_close(&game);
}

static void the_grid_is_the_union_of_discs_however_units_move_and_die(void **state) {
    (void)state;
    enum {
        SIDE = 48,
        SCOUTS = 12
    };
    test_match game = open_on(&plain);
    simulation *sim = game.server->sim;
    random_source random = {7};
    for (uint32_t i = 0; i < SCOUTS; i++) {
        put(&game, "Scout", 1 + i % 2, (int32_t)i * 3, 5);
    }
    for (uint32_t round = 0; round < SCOUTS; round++) {
        sim_kill(sim, &sim->units.items[round]);
        for (uint32_t i = round + 1; i < SCOUTS; i++) {
            const int32_t x = (int32_t)random_below(&random, SIDE / 2);
            nav_crowd_put(&sim->crowd, i, middle_of(x, (int32_t)(i * 4 + round) % SIDE));
        }
        pass(&game, 4);
        uint8_t bits[SIDE * SIDE / 8];
        player_visible_tiles(sim, 1, 1, bits);
        for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
            bool near = false;
            for (uint32_t i = (round + 2) & ~1U; i < SCOUTS; i += 2) {
                near |= fixed2_distance(unit_position(sim, &sim->units.items[i]),
                                        middle_of(cell % SIDE, cell / SIDE)) <= fixed_from_int(8);
            }
            assert_int_equal(bits[cell / 8] >> cell % 8 & 1, near);
            assert_int_equal(player_sees_point(sim, 1, middle_of(cell % SIDE, cell / SIDE)), near);
        }
    }
    match_close(&game);
}

static void filters_have_the_games_bits_and_name_unknown_words(void **state) {
    (void)state;
    test_match game = open_on(&plain);
    simulation *sim = game.server->sim;
    const char *const spellings[] = {"Ground,Visible;Missile,Dead,Hidden",
                                     "\r\n ground , VISIBLE, ; missile,dead,\tHidden\r\n"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const unit_filter filter = filter_parse(sim, spellings[i]);
        assert_int_equal(filter.required, 1ULL << 6 | 1ULL << 31);
        assert_int_equal(filter.excluded, 1ULL << 21 | 1ULL << 34 | 1ULL << 36);
    }
    const char *const empty[] = {NULL, "", "-;-", ";", "-"};
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        const unit_filter filter = filter_parse(sim, empty[i]);
        assert_int_equal(filter.required | filter.excluded, 0);
    }
    assert_int_equal(match_count_findings(&game, "unknown-filter-word"), 0);
    assert_int_equal(filter_parse(sim, "Air,Grond").required, 1 << 5);
    assert_int_equal(match_count_findings(&game, "unknown-filter-word"), 1);
    match_close(&game);
}

static void filters_match_type_relation_and_state(void **state) {
    (void)state;
    test_match game = open_on(&plain);
    simulation *sim = game.server->sim;
    put(&game, "Scout", 1, 5, 5);
    put(&game, "Bird", 1, 7, 5);
    put(&game, "Strider", 2, 9, 5);
    put(&game, "Scout", 3, 40, 40);
    put(&game, "Shade", 0, 5, 7);
    sim_set_state(sim, find(&game, put(&game, "Scout", 2, 5, 9)), UNIT_HIDDEN, true);
    sim_kill(sim, find(&game, put(&game, "Scout", 2, 7, 9)));
    player_set_relation(sim, 1, 3, RELATION_ALLY);
    static const char *const cases[][2] = {
        {"Self;-", "x......"},
        {"Player;Self", ".x....."},
        {"Ally;-", "...x..."},
        {"Neutral,Cloaked;-", "....x.."},
        {"Enemy;Dead", "..x..x."},
        {"Air;-", ".xx...."},
        {"Ground,Light;Hidden", "x.xxx.x"},
        {"Visible;-", "xxx...."},
        {"-;Visible", "...xxxx"},
        {"HasShields,CanHaveShields;-", "..x...."},
        {"Visible;Visible", "......."},
        {"Armored;-", "......."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const unit_filter filter = filter_parse(sim, cases[i][0]);
        char passed[8] = "";
        for (uint32_t slot = 0; slot < sim->units.count; slot++) {
            passed[slot] = filter_passes(sim, filter, 1, sim->units.items, &sim->units.items[slot])
                               ? 'x'
                               : '.';
        }
        assert_string_equal(passed, cases[i][1]);
    }
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_are_enemies_unless_the_map_teams_them_up),
        cmocka_unit_test(sight_is_a_disc_that_follows_the_unit_and_ends_with_it),
        cmocka_unit_test(vision_is_shared_one_way_and_asking_changes_nothing),
        cmocka_unit_test(walkers_see_neither_up_a_cliff_nor_past_it),
        cmocka_unit_test(the_upper_half_of_a_ramp_sees_the_top),
        cmocka_unit_test(an_attacker_shows_to_its_victims_owner_for_a_while),
        cmocka_unit_test(cloaked_and_buried_units_need_a_detector),
        cmocka_unit_test(neutral_scenery_is_known_through_fog),
        cmocka_unit_test(the_grid_is_the_union_of_discs_however_units_move_and_die),
        cmocka_unit_test(filters_have_the_games_bits_and_name_unknown_words),
        cmocka_unit_test(filters_match_type_relation_and_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
