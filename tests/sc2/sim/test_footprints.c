#include "sc2/map/map_fixture.h"

static bool is_free_for_a_unit(const char *map, int x, int y) {
    const char *commands = test_format("spawn Marine 1 %d.5 %d.5", x, y);
    const json_t *summary = json_line(run_thaw(commands, "run", map, "--exec=-", "--json").out, 0);
    const json_t *marine = json_array_get(json_object_get(summary, "units"), 1);
    return json_real_value(json_object_get(marine, "x")) == x + 0.5 &&
           json_real_value(json_object_get(marine, "y")) == y + 0.5;
}

static bool is_open_on_the_grid(const char *map, int x, int y) {
    const char *file = test_format("%s/grid.pgm", scratch_folder());
    run_thaw(NULL, "map", "grid", map, "--layer=pathing", "--units", "-o", file);
    const bytes grid = get_bytes(file);
    return grid.data[grid.size - 32 * 32 + y * 32 + x] == 255;
}

/* Ladder maps turn rock walls for their looks, and the game blocks the unturned footprint. */
static void a_units_rotation_does_not_turn_its_footprint(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){
        .objects = "<ObjectUnit UnitType='Wall' Position='16,16,0' Rotation='1.658'/>"});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml",
             "<Catalog><CUnit id='Wall' Footprint='Wall'/></Catalog>");
    put_text(map, "Base.SC2Data/GameData/FootprintData.xml",
             "<Catalog><CFootprint id='Wall'><Layers index='Place' Area='-3,-1,3,1'>"
             "<Sets Character='x'><Positive index='GroundNoSpawn' value='1'/></Sets>"
             "<Rows value='xxxxxx'/><Rows value='xxxxxx'/></Layers></CFootprint></Catalog>");
    assert_false(is_open_on_the_grid(map, 18, 16));
    assert_false(is_free_for_a_unit(map, 18, 16));
    assert_true(is_open_on_the_grid(map, 16, 18));
    assert_true(is_free_for_a_unit(map, 16, 18));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_units_rotation_does_not_turn_its_footprint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
