/* The pathing and placement grids, on maps small enough to draw. */
#include <string.h>

#include "sc2/map/map.h"
#include "sc2/map/map_checks.h"
#include "sc2/map/map_fixture.h"
#include "thaw/data.h"

/* Top row first: '.' to build on, ':' only to walk on, '#' closed. */
static const char *picture(const map_grids *grids) {
    char *text = ARENA_NEW(test_memory(), char, (grids->width + 1) * grids->height + 2);
    char *next = text;
    for (uint32_t y = grids->height; y-- > 0;) {
        *next++ = '\n';
        for (uint32_t i = y * grids->width; i < (y + 1) * grids->width; i++) {
            assert_true(grids->pathing[i] || !grids->placement[i]);
            *next++ = grids->placement[i] ? '.' : grids->pathing[i] ? ':' : '#';
        }
    }
    return text;
}

static map_grids grids_of(const char *folder, const thaw_data *data, thaw_findings *findings) {
    thaw_map *map = open_map(folder, NULL);
    const map_grids grids = derive_grids(map, data, findings);
    thaw_map_free(map);
    return grids;
}

static void expect_picture(const char *folder, const thaw_data *data, const char *expected) {
    const map_grids grids = grids_of(folder, data, NULL);
    assert_string_equal(picture(&grids), expected);
}

static void put_ramps(const char *folder, const char *ramps) {
    put_text(folder, TERRAIN_XML_MEMBER, test_format("<terrain>%s</terrain>", ramps));
}

static void a_cliff_closes_its_foot_and_the_corners_of_its_top(void **state) {
    (void)state;
    expect_picture(put_map(&(map_fixture){.rows = {"......", "..22..", "..22..", "#....0"}}), NULL,
                   "\n............"
                   "\n............"
                   "\n...####....."
                   "\n..##..##...."
                   "\n..#....#...."
                   "\n..#....#...."
                   "\n####..##...."
                   "\n##.####..###");
}

static void high_ground_that_meets_at_a_corner_keeps_both_tips(void **state) {
    (void)state;
    const map_grids grids =
        grids_of(put_map(&(map_fixture){.rows = {"..22", "..22", "22..", "22.."}}), NULL, NULL);
    assert_true(grids.placement[2 * 8 + 2] && grids.placement[3 * 8 + 3]);
    assert_false(grids.pathing[2 * 8 + 3] || grids.pathing[3 * 8 + 2]);
}

static const map_fixture straight = {
    .rows = {"222222", "222222", "..^^..", "..^^..", "_....."},
};

static void a_straight_ramp_is_walked_between_two_walls(void **state) {
    (void)state;
    expect_picture(put_map(&straight), NULL,
                   "\n............"
                   "\n............"
                   "\n............"
                   "\n............"
                   "\n..#::::#...."
                   "\n###::::#####"
                   "\n..#::::#...."
                   "\n..#::::#...."
                   "\n::.........."
                   "\n::..........");
}

static void a_ramp_missing_from_the_list_is_found_in_the_cliff_levels(void **state) {
    (void)state;
    const char *folder = put_map(&straight);
    put_ramps(folder, "");
    const map_grids grids = grids_of(folder, NULL, NULL);
    assert_true(reachable_cells(&grids, 0, 0)[9 * grids.width]);
    assert_false(grids.placement[4 * grids.width + 4]);
}

static void ramps_join_levels_in_every_direction(void **state) {
    (void)state;
    const map_fixture with_ramp[] = {
        {.rows = {"..>>22", "....22", "....22"}},
        {.rows = {"22....", "22<<..", "22...."}},
        {.rows = {"....", ".vv.", ".vv.", "2222", "2222"}},
        {.rows = {"3333", "2^^2", "2^^2", "2222", "2222"}},
        {.rows = {"3333", "2222", "2222", "2222", "2222"}},
    };
    for (size_t i = 0; i < COUNT_OF(with_ramp); i++) {
        const map_grids grids = grids_of(put_map(&with_ramp[i]), NULL, NULL);
        const bool joined = reachable_cells(&grids, 0, 0)[grids.width * grids.height - 1];
        assert_int_equal(joined, i + 1 < COUNT_OF(with_ramp));
    }
}

static void a_diagonal_ramp_has_the_games_shape(void **state) {
    (void)state;
    const char *folder = put_map(
        &(map_fixture){.rows = {"2.....", "2.....", "2.....", "22....", "222...", "222222"}});
    map_grids grids = grids_of(folder, NULL, NULL);
    assert_false(reachable_cells(&grids, 0, 0)[11 * 12 + 11]);
    put_ramps(folder, "<ramp dir='4' mid='u(-0.7071, -0.7071) r(-0.7071, 0.7071) c=(5, 5) "
                      "w=1.414214 h=2.828427'/>");
    expect_picture(folder, NULL,
                   "\n.#.........."
                   "\n.#.........."
                   "\n.#.........."
                   "\n.#.........."
                   "\n.#.###:....."
                   "\n.####:::...."
                   "\n.###:::#...."
                   "\n..::::##...."
                   "\n..:::###...."
                   "\n...::##....."
                   "\n.....#######"
                   "\n............");
    grids = grids_of(folder, NULL, NULL);
    assert_true(reachable_cells(&grids, 0, 0)[11 * 12 + 11]);
}

static void odd_playable_bounds_move_inward(void **state) {
    (void)state;
    const char *folder = put_map(&(map_fixture){.width = 8, .height = 4});
    writer out = {0};
    map_info_write(
        &out, &(map_info){
                  .version = MAP_INFO_VERSION, .width = 8, .height = 4, .playable = {1, 0, 7, 3}});
    put_bytes(folder, MAP_INFO_MEMBER, writer_bytes(&out));
    writer_free(&out);
    expect_picture(folder, NULL, "\n########\n########\n##....##\n##....##");
}

static void a_fill_closes_its_region_and_not_across_corners(void **state) {
    (void)state;
    const map_fixture fixture = {
        .rows = {".#.", "#.."},
        .objects = "<ObjectPoint Type='BlockPathing' Position='0.5,3.5,0'/>"
                   "<ObjectPoint Type='BlockPathing' Position='-3,900,0'/>",
    };
    expect_picture(put_map(&fixture), NULL, "\n####..\n####..\n##....\n##....");
}

static thaw_data *open_fence_data(const char *folder) {
    put_text(
        folder, "Base.SC2Data/GameData/ActorData.xml",
        "<Catalog><CActorDoodad id='Fence'><Footprint value='Fence'/></CActorDoodad></Catalog>");
    put_text(folder, "Base.SC2Data/GameData/FootprintData.xml",
             "<Catalog><CFootprint id='Fence'><Layers index='Place' Area='-2,-1,2,1'>"
             "<Sets Character='x'><Positive index='GroundNoSpawn' value='1'/></Sets>"
             "<Rows value='xxxx'/><Rows value='xxxx'/></Layers></CFootprint></Catalog>");
    thaw_error error;
    const thaw_data_desc desc = {.size = sizeof desc, .map = folder};
    thaw_data *data = thaw_data_open(&desc, &error);
    assert_ok(data, &error);
    return data;
}

static void doodads_close_their_snapped_and_turned_footprints(void **state) {
    (void)state;
    const char *folder = put_map(&(map_fixture){
        .width = 12,
        .height = 4,
        .objects = "<ObjectDoodad Type='Fence' Position='0.3,1.9,0'/>"
                   "<ObjectDoodad Type='Fence' Position='6,2,0' Rotation='1.5705'/>"
                   "<ObjectDoodad Type='Fence' Position='10,2,0'>"
                   "<Flag Index='NoDoodadFootprint' Value='1'/></ObjectDoodad>",
    });
    thaw_data *data = open_fence_data(folder);
    expect_picture(folder, data, "\n.....##.....\n###..##.....\n###..##.....\n.....##.....");
    thaw_data_free(data);
}

static void a_fill_runs_through_half_open_cells(void **state) {
    (void)state;
    const char *folder =
        put_map(&(map_fixture){.width = 4,
                               .height = 2,
                               .objects = "<ObjectPoint Type='BlockPathing' Position='0.5,0.5'/>"});
    /* A wall of two triangles in the second column: first with a gap between them, then joined. */
    uint8_t paint[] = {64, 0, 0, 0, 0, 0x21, 0, 0, 0, 0x50, 0, 0};
    put_bytes(folder, NO_PATHING_MEMBER, (bytes){paint, sizeof paint});
    expect_picture(folder, NULL, "\n####\n####");
    paint[9] = 0x21;
    put_bytes(folder, NO_PATHING_MEMBER, (bytes){paint, sizeof paint});
    expect_picture(folder, NULL, "\n##..\n##..");
}

static void a_fill_runs_along_a_diagonal_cliff_and_not_over_it(void **state) {
    (void)state;
    const map_fixture trench = {
        .rows = {"22222", "22..2", "2..22", "..222", ".2222"},
        .objects = "<ObjectPoint Type='BlockPathing' Position='4.5,5.5'/>",
    };
    expect_picture(put_map(&trench), NULL,
                   "\n.........."
                   "\n.........."
                   "\n.........."
                   "\n...####..."
                   "\n..#####..."
                   "\n.#####...."
                   "\n#####....."
                   "\n####......"
                   "\n###......."
                   "\n##........");
}

static void a_fill_that_reaches_a_start_location_is_left_out(void **state) {
    (void)state;
    const char *folder = put_map(&(map_fixture){
        .objects = "<ObjectPoint Type='BlockPathing' Position='0.5,0.5,0'/>"
                   "<ObjectPoint Type='StartLoc' Position='6.5,0.5,0'/>",
    });
    thaw_findings *findings = thaw_findings_new();
    assert_true(grids_of(folder, NULL, findings).pathing[6]);
    assert_int_equal(count_findings(findings, "pathing-fill-skipped"), 1);
    thaw_findings_free(findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cliff_closes_its_foot_and_the_corners_of_its_top),
        cmocka_unit_test(high_ground_that_meets_at_a_corner_keeps_both_tips),
        cmocka_unit_test(a_straight_ramp_is_walked_between_two_walls),
        cmocka_unit_test(a_ramp_missing_from_the_list_is_found_in_the_cliff_levels),
        cmocka_unit_test(ramps_join_levels_in_every_direction),
        cmocka_unit_test(a_diagonal_ramp_has_the_games_shape),
        cmocka_unit_test(odd_playable_bounds_move_inward),
        cmocka_unit_test(a_fill_closes_its_region_and_not_across_corners),
        cmocka_unit_test(doodads_close_their_snapped_and_turned_footprints),
        cmocka_unit_test(a_fill_runs_through_half_open_cells),
        cmocka_unit_test(a_fill_runs_along_a_diagonal_cliff_and_not_over_it),
        cmocka_unit_test(a_fill_that_reaches_a_start_location_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
