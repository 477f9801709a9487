/* Points, regions and revealed areas. */
#include <stdlib.h>

#include "sc2/natives/script_fixture.h"

#define assert_global(game, name, text) assert_string_equal(script_global(game, name), text)

static void points_are_values_and_their_angles_are_degrees(void **state) {
    (void)state;
    test_match game = script_match(
        "bool same; bool other; fixed x; fixed y; fixed far; fixed angle; fixed sum;"
        "void InitMap() { point p = PointWithOffsetPolar(Point(10, 10), 4, 90);"
        "  x = PointGetX(p); y = PointGetY(p); same = p == Point(10, 14); other = p == null;"
        "  far = DistanceBetweenPoints(Point(1, 1), Point(4, 5));"
        "  angle = AngleBetweenPoints(Point(5, 5), Point(5, 1));"
        "  sum = PointGetY(p + Point(1, 2) - Point(0, 0.5)); }");
    assert_global(&game, "same", "true");
    assert_global(&game, "other", "false");
    assert_float_equal(strtod(script_global(&game, "far"), NULL), 5, 0);
    assert_float_equal(strtod(script_global(&game, "angle"), NULL), -90, 0);
    assert_float_equal(strtod(script_global(&game, "sum"), NULL), 15.5, 0);
    match_close(&game);
}

static void a_null_point_ends_the_thread_by_name(void **state) {
    (void)state;
    test_match game = script_match("void InitMap() { PointGetX(PointFromId(99)); }");
    assert_contains(script_error(&game), "PointGetX: the point is null");
    match_close(&game);
}

static void a_region_has_holes_and_keeps_its_shape_when_moved(void **state) {
    (void)state;
    test_match game =
        script_match("bool[4] holds; int strays; fixed left;"
                     "void InitMap() { region r = RegionRect(10, 10, 20, 20); int i;"
                     "  RegionAddCircle(r, false, Point(15, 15), 2);"
                     "  holds[0] = RegionContainsPoint(r, Point(11, 11));"
                     "  holds[1] = RegionContainsPoint(r, Point(15, 16));"
                     "  RegionSetCenter(r, Point(40, 40));"
                     "  holds[2] = RegionContainsPoint(r, Point(11, 11));"
                     "  holds[3] = RegionContainsPoint(r, Point(36, 36));"
                     "  left = PointGetX(RegionGetBoundsMin(r));"
                     "  for (; i < 200; i += 1) {"
                     "    if (!RegionContainsPoint(r, RegionRandomPoint(r))) { strays += 1; } } }");
    assert_global(&game, "holds[0]", "true");
    assert_global(&game, "holds[1]", "false");
    assert_global(&game, "holds[2]", "false");
    assert_global(&game, "holds[3]", "true");
    assert_global(&game, "strays", "0");
    assert_float_equal(strtod(script_global(&game, "left"), NULL), 35, 0);
    match_close(&game);
}

static void an_attached_region_follows_its_unit(void **state) {
    (void)state;
    test_match game = script_match("bool before; bool after;"
                                   "void InitMap() { region r = RegionCircle(Point(0, 0), 2);"
                                   "  UnitCreate(1, \"Walker\", 0, 1, Point(10, 10), 0);"
                                   "  RegionAttachToUnit(r, UnitLastCreated(), Point(0, 0));"
                                   "  before = RegionContainsPoint(r, Point(30, 31));"
                                   "  UnitSetPosition(UnitLastCreated(), Point(30, 30), false);"
                                   "  after = RegionContainsPoint(r, Point(30, 31)); }");
    assert_global(&game, "before", "false");
    assert_global(&game, "after", "true");
    match_close(&game);
}

static void random_numbers_take_in_both_ends(void **state) {
    (void)state;
    test_match game = script_match("int[5] seen; void InitMap() { int i;"
                                   "  for (; i < 300; i += 1) { seen[RandomInt(1, 3)] = 1; } "
                                   "RandomInt(-2147483647, 2147483647); }");
    for (int i = 0; i < 5; i++) {
        assert_global(&game, test_format("seen[%d]", i), i >= 1 && i <= 3 ? "1" : "0");
    }
    match_close(&game);
}

static void a_revealed_area_shows_its_units_until_its_time_is_up(void **state) {
    (void)state;
    test_match game = script_match("void InitMap() { revealer far;"
                                   "  UnitCreate(1, \"Walker\", 0, 1, Point(5, 5), 0);"
                                   "  UnitCreate(1, \"Walker\", 0, 2, Point(50, 50), 0);"
                                   "  UnitCreate(1, \"Walker\", 0, 2, Point(50, 10), 0);"
                                   "  VisRevealArea(1, RegionCircle(Point(50, 50), 3), 1, false);"
                                   "  far = VisRevealerCreate(1, RegionCircle(Point(50, 10), 3));"
                                   "  Wait(2, c_timeGame); VisRevealerEnable(far, false);"
                                   "  Wait(1, c_timeGame); VisEnable(c_visTypeFog, false); }");
    static const uint32_t seen_each_second[] = {3, 2, 1, 3};
    match_do(&game, "wait 8");
    for (size_t i = 0; i < COUNT_OF(seen_each_second); i++) {
        assert_int_equal(match_view(&game).unit_count, seen_each_second[i]);
        match_do(&game, "wait 16");
    }
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_are_values_and_their_angles_are_degrees),
        cmocka_unit_test(a_null_point_ends_the_thread_by_name),
        cmocka_unit_test(a_region_has_holes_and_keeps_its_shape_when_moved),
        cmocka_unit_test(an_attached_region_follows_its_unit),
        cmocka_unit_test(random_numbers_take_in_both_ends),
        cmocka_unit_test(a_revealed_area_shows_its_units_until_its_time_is_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
