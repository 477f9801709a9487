/* What the public API gives of the demo map: its objects, and its picture in memory. */
#include "support/test.h"
#include "thaw/data.h"
#include "thaw/overview.h"

static void objects_stay_within_the_callers_room(void **state) {
    (void)state;
    thaw_error error;
    thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc)}, &error);
    assert_ok(map, &error);
    thaw_map_object units[3] = {0};
    size_t count = 0;
    assert_ok(
        thaw_map_objects(map, THAW_OBJECT_UNIT, units, 2, sizeof *units, &count, NULL, &error),
        &error);
    assert_true(count > 2);
    assert_non_null(units[1].type);
    assert_null(units[2].type);

    const char *types[3] = {0}; /* a record that ends after its first member */
    assert_ok(thaw_map_objects(map, THAW_OBJECT_UNIT, (thaw_map_object *)types, 2, sizeof *types,
                               &count, NULL, &error),
              &error);
    assert_ptr_equal(types[1], units[1].type);
    assert_null(types[2]);

    assert_false(thaw_map_objects(map, THAW_OBJECT_CAMERA + 1, NULL, 0, 0, &count, NULL, &error));
    assert_int_equal(error.code, THAW_ERROR_ARGUMENT);
    thaw_map_free(map);
}

static void the_picture_in_memory_is_the_file(void **state) {
    (void)state;
    thaw_error error;
    thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc)}, &error);
    assert_ok(map, &error);
    thaw_data *data = thaw_data_open(
        &(thaw_data_desc){sizeof(thaw_data_desc), .map = thaw_map_path(map)}, &error);
    assert_ok(data, &error);
    const thaw_overview_desc desc = {sizeof desc, map, data, .scale = 1};
    const char *path = test_format("%s/map.png", scratch_folder());
    assert_ok(thaw_overview_save(&desc, path, &error), &error);
    size_t size = 0;
    char *png = thaw_overview_png(&desc, &size, &error);
    assert_ok(png, &error);
    const bytes file = get_bytes(path);
    assert_int_equal(size, file.size);
    assert_memory_equal(png, file.data, size);
    thaw_text_free(png);
    thaw_data_free(data);
    thaw_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_stay_within_the_callers_room),
        cmocka_unit_test(the_picture_in_memory_is_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
