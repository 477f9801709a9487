/* The Regions member, and which points a region holds. */
#include "sc2/map/map_checks.h"
#include "sc2/map/regions.h"

static map_region read_region(const char *children, thaw_findings *findings) {
    const loaded_file file = {
        "Regions",
        test_bytes(test_format("<Regions>\n<region id='7'>%s</region></Regions>", children))};
    map_regions regions;
    thaw_error error;
    assert_ok(regions_read(&file, test_memory(), &regions, findings, &error), &error);
    assert_int_equal(regions.count, 1);
    return regions.items[0];
}

static bool holds(const map_region *region, double x, double y) {
    return region_contains(region, (fixed2){(fixed)(x * FIXED_ONE), (fixed)(y * FIXED_ONE)});
}

static void a_negative_shape_cuts_a_hole(void **state) {
    (void)state;
    const map_region ring = read_region(
        "<name value='Ring'/><invisible/>"
        "<shape type='circle'><negative/><center value='5,5'/><radius value='2.5'/></shape>"
        "<Shape Type='Rect'><Quad Value=' 0, 1, 10, 9 '/></Shape>",
        NULL);
    assert_int_equal(ring.id, 7);
    assert_string_equal(ring.name, "Ring");
    assert_true(ring.invisible);
    assert_true(holds(&ring, 10, 9) && holds(&ring, 0, 1) && holds(&ring, 7, 7));
    assert_false(holds(&ring, 10.01, 9) || holds(&ring, 5, 0.99) || holds(&ring, 6.5, 7));
}

static void a_diamond_is_a_turned_rectangle(void **state) {
    (void)state;
    const map_region bar = read_region("<shape type='diamond'><center value='10,20'/><width "
                                       "value='8'/><height value='2'/></shape>",
                                       NULL);
    assert_true(holds(&bar, 12.8, 22.8) && holds(&bar, 7.2, 17.2) && holds(&bar, 9.3, 20.7));
    assert_false(holds(&bar, 12.9, 22.9) || holds(&bar, 9.25, 20.75) || holds(&bar, 12, 20));
}

static void the_largest_numbers_do_not_overflow(void **state) {
    (void)state;
    const map_region huge = read_region(
        "<shape type='circle'><center value='1e9,1e9'/><radius value='1e9'/></shape><shape "
        "type='diamond'><center value='1e9,1e9'/><width value='1e9'/><height value='1e9'/></shape>",
        NULL);
    assert_false(holds(&huge, 1, 1) || holds(&huge, -500000, -500000));
    assert_true(holds(&huge, 500000, 500000));
}

static void a_bad_shape_is_a_finding_and_is_left_out(void **state) {
    (void)state;
    thaw_findings *findings = thaw_findings_new();
    const map_region region = read_region("<shape type='star'/>\n<shape type='circle'/>"
                                          "<shape type='rect'><quad value='1,2,3'/></shape>"
                                          "<shape type='rect'><quad value='1,2,3,4'/></shape>",
                                          findings);
    assert_int_equal(count_findings(findings, "bad-region-value"), 3);
    assert_int_equal(thaw_findings_get(findings, 1)->line, 3);
    assert_int_equal(region.shapes.count, 1);
    thaw_findings_free(findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_negative_shape_cuts_a_hole),
        cmocka_unit_test(a_diamond_is_a_turned_rectangle),
        cmocka_unit_test(the_largest_numbers_do_not_overflow),
        cmocka_unit_test(a_bad_shape_is_a_finding_and_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
