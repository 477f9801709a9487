/* thaw map grid and thaw map render, and the files that they write. */
#include <string.h>

#include "image/image.h"
#include "sc2/map/map.h"
#include "sc2/map/map_checks.h"
#include "sc2/map/map_fixture.h"
#include "thaw/grid.h"

/* 12 by 8 cells: high ground along the top, and paint at the lower left. */
static const map_fixture plateau = {.rows = {"222222", "......", "......", "#_...."}};

static const char *write_file(const char *command, const char *map, const char *name,
                              const char *option) {
    const char *path = test_format("%s/%s", scratch_folder(), name);
    const run_result result = run_thaw(NULL, "map", command, map, "-o", path, option);
    assert_int_equal(result.status, 0);
    return path;
}

static const uint8_t *cells_after(const char *path, const char *header, size_t header_size,
                                  size_t cells) {
    const bytes file = get_bytes(path);
    assert_int_equal(file.size, header_size + cells);
    assert_memory_equal(file.data, header, header_size);
    return file.data + header_size;
}

static const uint8_t *plateau_pgm(const char *map, const char *option) {
    return cells_after(write_file("grid", map, "a.pgm", option), "P5\n12 8\n255\n", 12, 96);
}

static image read_picture(const char *path) {
    thaw_error error;
    image picture;
    assert_ok(image_read(path, get_bytes(path), test_memory(), &picture, &error), &error);
    return picture;
}

static void a_pgm_starts_at_the_bottom_row_of_each_layer(void **state) {
    (void)state;
    const char *map = put_map(&plateau);
    assert_memory_equal(plateau_pgm(map, "--layer=pathing"), "\0\0\xff\xff\xff", 5);
    assert_memory_equal(plateau_pgm(map, "--layer=Placement"), "\0\0\0\0\xff", 5);
    const uint8_t *heights = plateau_pgm(map, "--layer=height");
    assert_int_equal(heights[0], 191);
    assert_int_equal(heights[7 * 12], 207);
}

static void an_npy_has_the_same_rows_and_a_png_has_y_upward(void **state) {
    (void)state;
    const char *map = put_map(&plateau);
    const uint8_t *cells = plateau_pgm(map, NULL);
    char header[129] = "\x93NUMPY\1\0\x76\0";
    memcpy(header + 10,
           test_format("%-117s\n", "{'descr': '|u1', 'fortran_order': False, 'shape': (8, 12), }"),
           118);
    assert_memory_equal(cells_after(write_file("grid", map, "a.NPY", NULL), header, 128, 96), cells,
                        96);
    const image picture = read_picture(write_file("grid", map, "a.png", NULL));
    for (uint32_t i = 0; i < 96; i++) {
        assert_int_equal(image_pixel(&picture, i % 12, 7 - i / 12)->g, cells[i]);
    }
}

static void heights_span_minus_16_to_16_and_the_border_is_zero(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    writer out = {0};
    map_info_write(&out, &(map_info){.version = MAP_INFO_VERSION,
                                     .width = 12,
                                     .height = 8,
                                     .playable = {1, 0, 12, 8},
                                     .base_height = -10 * FIXED_ONE});
    put_bytes(folder, MAP_INFO_MEMBER, writer_bytes(&out));
    writer_free(&out);
    assert_memory_equal(plateau_pgm(folder, "--layer=height"), ((uint8_t[]){0, 0, 48}), 3);
}

static const char *map_with_units(void) {
    const char *map = put_map(
        &(map_fixture){.width = 12,
                       .height = 8,
                       .objects = "<ObjectUnit UnitType='Wall' Position='2,0.5,0'/>"
                                  "<ObjectUnit UnitType='Wall' Position='5.5,1,0' Rotation='1.57'/>"
                                  "<ObjectUnit UnitType='Wall' Position='8,0.5,0'><Flag "
                                  "Index='UnitHidden' Value='1'/></ObjectUnit>"
                                  "<ObjectUnit UnitType='Cart' Position='11,0.5,0' Player='2'/>"
                                  "<ObjectUnit UnitType='Ore' Position='2,4.5,0'/>"
                                  "<ObjectUnit UnitType='Wall' Position='-400,9000,0'/>"
                                  "<ObjectDoodad Type='OddTree' Position='1,7,0'/>"
                                  "<ObjectPoint Type='StartLoc' Position='8,5,0'/>"});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml",
             "<Catalog><CUnit id='Wall'><Footprint value='Bar'/></CUnit>"
             "<CUnit id='Ore' parent='Wall'><ResourceState value='Harvestable'/></CUnit>"
             "<CUnit id='Cart' parent='Wall'><Speed value='2'/></CUnit></Catalog>");
    put_text(map, "Base.SC2Data/GameData/FootprintData.xml",
             "<Catalog><CFootprint id='Bar'><Layers index='Place' Area='-1,0,1,1'>"
             "<Sets Character='x'><Positive index='GroundNoSpawn' value='1'/></Sets>"
             "<Rows value='xx'/></Layers></CFootprint></Catalog>");
    return map;
}

static void units_close_their_footprints_on_request_unless_hidden_or_mobile(void **state) {
    (void)state;
    const char *map = map_with_units();
    assert_null(memchr(plateau_pgm(map, NULL), 0, 96));
    const uint8_t *cells = plateau_pgm(map, "--units");
    const char *expected = ".##........."
                           "....##......"; /* a unit's rotation turns only its model */
    for (size_t i = 0; expected[i]; i++) {
        assert_int_equal(cells[i] ? '.' : '#', expected[i]);
    }
}

static void the_library_refuses_what_it_cannot_do(void **state) {
    (void)state;
    thaw_error error;
    thaw_map *map = open_map(put_map(&plateau), NULL);
    thaw_grids_desc desc = {.size = sizeof desc, .map = map, .units = true};
    assert_null(thaw_grids_derive(&desc, &error));
    assert_int_equal(error.code, THAW_ERROR_ARGUMENT);
    desc.units = false;
    thaw_grids *grids = thaw_grids_derive(&desc, &error);
    thaw_map_free(map);
    assert_ok(grids, &error);
    assert_int_equal(thaw_grids_width(grids), 12);
    assert_int_equal(thaw_grids_height(grids), 8);
    assert_null(thaw_grids_cells(grids, (thaw_grid_layer)3));
    assert_false(thaw_grids_save(grids, THAW_GRID_HEIGHT, test_format("%s/a.txt", scratch_folder()),
                                 &error));
    assert_contains(error.message, ".npy");
    thaw_grids_free(grids);
}

static void wrong_usage_and_unreadable_maps_have_their_statuses(void **state) {
    (void)state;
    const char *map = put_map(&plateau);
    const char *png = test_format("%s/a.png", scratch_folder());
    assert_int_equal(run_thaw(NULL, "map", "grid", map).status, 2);
    assert_int_equal(run_thaw(NULL, "map", "grid", map, "-o", png, "--layer=creep").status, 2);
    assert_int_equal(run_thaw(NULL, "map", "render", map, "-o", png, "--scale=0").status, 2);
    assert_contains(run_thaw(NULL, "map", "render", map, "-o", png, "--overlay=starts,fog").err,
                    "\"fog\"");
    assert_int_equal(run_thaw(NULL, "map", "render", scratch_folder(), "-o", png).status, 3);
}

static int brightness(const image *picture, uint32_t x, uint32_t y) {
    const rgba *pixel = image_pixel(picture, x, y);
    return pixel->r + pixel->g + pixel->b;
}

static void a_picture_has_y_upward_with_high_ground_light_and_the_void_dark(void **state) {
    (void)state;
    const char *map =
        put_map(&(map_fixture){.rows = {"3333", "3333", "....", "....", "....", "0000", "0000"}});
    const image picture = read_picture(write_file("render", map, "a.png", "--scale=2"));
    assert_int_equal(picture.width, 16);
    assert_int_equal(picture.height, 28);
    assert_true(brightness(&picture, 8, 3) > brightness(&picture, 8, 18));
    assert_true(brightness(&picture, 8, 18) > 2 * brightness(&picture, 8, 27));
}

static bool differs_at(const image *a, const image *b, uint32_t x, uint32_t y) {
    return memcmp(image_pixel(a, x, y), image_pixel(b, x, y), sizeof(rgba)) != 0;
}

static void units_wear_team_colours_and_each_overlay_marks_its_own_places(void **state) {
    (void)state;
    const char *map = map_with_units();
    const image plain = read_picture(write_file("render", map, "a.png", NULL));
    const rgba *cart = image_pixel(&plain, 88, 60);
    assert_true(cart->b > 2 * cart->r);
    static const struct {
        const char *option;
        uint32_t x, y;
        bool marks_open_ground;
    } overlays[] = {
        {"--overlay=pathing", 8, 56},
        {"--overlay=cliffs", 70, 24, true},
        {"--overlay=resources", 16, 22},
        {"--overlay=starts", 70, 24},
    };
    for (size_t i = 0; i < COUNT_OF(overlays); i++) {
        const image marked = read_picture(write_file("render", map, "a.png", overlays[i].option));
        assert_true(differs_at(&plain, &marked, overlays[i].x, overlays[i].y));
        assert_int_equal(differs_at(&plain, &marked, 95, 1), overlays[i].marks_open_ground);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pgm_starts_at_the_bottom_row_of_each_layer),
        cmocka_unit_test(an_npy_has_the_same_rows_and_a_png_has_y_upward),
        cmocka_unit_test(heights_span_minus_16_to_16_and_the_border_is_zero),
        cmocka_unit_test(units_close_their_footprints_on_request_unless_hidden_or_mobile),
        cmocka_unit_test(the_library_refuses_what_it_cannot_do),
        cmocka_unit_test(wrong_usage_and_unreadable_maps_have_their_statuses),
        cmocka_unit_test(a_picture_has_y_upward_with_high_ground_light_and_the_void_dark),
        cmocka_unit_test(units_wear_team_colours_and_each_overlay_marks_its_own_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
