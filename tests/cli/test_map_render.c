/* The limits of map render. What it draws is tested in sc2/map/test_grid_files.c. */
#include <string.h>

#include "base/limits.h"
#include "sc2/map/map_fixture.h"
#include "sc2/map/water.h"

/* Each area covers the map. All but the last lie under the ground, where they do not show. */
static run_result render_water(uint32_t hidden, const char *last, const char *png) {
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/WaterData.xml",
             "<Catalog><CWater id='Low'><State index='0'><Height value='1'/></State></CWater>"
             "<CWater id='High'><State index='0'><Height value='9'/></State></CWater></Catalog>");
    water_area *areas = ARENA_NEW(test_memory(), water_area, hidden + 1);
    for (uint32_t i = 0; i <= hidden; i++) {
        areas[i] = (water_area){"Low", .right = 32, .top = 32};
    }
    memcpy(areas[hidden].name, last, strlen(last) + 1);
    writer out = {0};
    water_write(&out, &(map_water){.areas = {areas, hidden + 1}});
    put_bytes(map, WATER_MEMBER, writer_bytes(&out));
    writer_free(&out);
    return run_thaw(NULL, "map", "render", map, "-o", png, "--scale=1");
}

static bool last_area_shows(uint32_t hidden) {
    const char *png = test_format("%s/a.png", scratch_folder());
    assert_int_equal(render_water(hidden, "Low", png).status, 0);
    const bytes dry = get_bytes(png);
    assert_int_equal(render_water(hidden, "High", png).status, 0);
    const bytes wet = get_bytes(png);
    return dry.size != wet.size || memcmp(dry.data, wet.data, dry.size) != 0;
}

static void water_past_the_limit_on_overlap_is_not_painted(void **state UNUSED) {
    assert_true(last_area_shows(LIMIT_WATER_OVERLAP - 1));
    assert_false(last_area_shows(LIMIT_WATER_OVERLAP));
}

static void too_many_areas_of_water_are_refused(void **state UNUSED) {
    const char *png = test_format("%s/a.png", scratch_folder());
    assert_int_equal(render_water(LIMIT_WATER_AREAS - 1, "Low", png).status, 0);
    const run_result result = render_water(LIMIT_WATER_AREAS, "Low", png);
    assert_contains(result.err, "more than 16384 areas of water");
    assert_int_equal(result.status, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_past_the_limit_on_overlap_is_not_painted),
        cmocka_unit_test(too_many_areas_of_water_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
