/* Real maps: their identity, and their members read and written back. */
#include "sc2/map/map.h"
#include "sc2/map/map_checks.h"
#include "sc2/map/pictures.h"
#include "sc2/map/published.h"

static const char *map_path(const json_t *row) {
    return corpus_path(test_format("maps/%s", table_cell(row, "file")));
}

static const char *joined(const json_t *list, const char *separator) {
    const char *text = "";
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        text = test_format("%s%s%s", text, i ? separator : "",
                           json_is_string(item) ? json_string_value(item)
                                                : test_format("%lld", json_integer_value(item)));
    }
    return text;
}

static void expect_numbers(const json_t *object, const json_t *row, const char *const *keys) {
    for (; *keys; keys++) {
        assert_string_equal(test_format("%lld", json_integer_value(json_object_get(object, *keys))),
                            table_cell(row, *keys));
    }
}

static void map_info_equals_the_expected_table(void **state) {
    const json_t *table = *state;
    const size_t count = json_array_size(table);
    assert_true(count >= 43);
    const char **arguments = ARENA_NEW(test_memory(), const char *, count + 5);
    memcpy(arguments, (const char *[]){build_path("thaw"), "map", "info", "--json"},
           4 * sizeof *arguments);
    for (size_t i = 0; i < count; i++) {
        arguments[4 + i] = map_path(json_array_get(table, i));
    }
    const run_result result = run_program(NULL, arguments);
    assert_int_equal(result.status, 0);
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(table, i);
        const json_t *info = json_line(result.out, i);
        expect_numbers(info, row, (const char *[]){"version", "width", "height", NULL});
        expect_numbers(json_object_get(info, "objects"), row,
                       (const char *[]){"units", "doodads", "points", "cameras", NULL});
        assert_string_equal(joined(json_object_get(info, "playable"), ","),
                            table_cell(row, "playable"));
        assert_string_equal(joined(json_object_get(info, "dependencies"), ";"),
                            table_cell(row, "dependencies"));
        assert_string_equal(json_string_value(json_object_get(info, "theme")),
                            table_cell(row, "theme"));
        assert_string_equal(json_string_value(json_object_get(info, "planet")),
                            table_cell(row, "planet"));
        assert_string_equal(test_format("%zu", json_array_size(json_object_get(info, "players"))),
                            table_cell(row, "players"));
    }
}

static void expect_written_back(const thaw_map *map, const char *member, writer *out) {
    thaw_error error;
    loaded_file file;
    arena memory = {0};
    assert_ok(archive_read(map_archive(map), member, &memory, &file, &error), &error);
    assert_int_equal(out->size, file.contents.size);
    assert_true(memcmp(out->data, file.contents.data, out->size) == 0);
    arena_free(&memory);
    out->size = 0;
}

static void expect_full_weights(const texture_masks *masks, uint32_t y) {
    for (uint32_t x = 0; x < masks->header.width; x += 7) {
        uint8_t weights[MASK_LAYERS];
        texture_masks_texel(masks, x, y, weights);
        int sum = 0;
        for (int layer = 0; layer < MASK_LAYERS; layer++) {
            sum += weights[layer];
        }
        assert_int_equal(sum, MASK_FULL_WEIGHT);
    }
}

static void every_map_loads_and_its_members_write_back_as_they_were(void **state) {
    const json_t *table = *state;
    for (size_t i = 0; i < json_array_size(table); i++) {
        thaw_error error;
        thaw_map *map = open_map(map_path(json_array_get(table, i)), NULL);
        thaw_findings *findings = thaw_findings_new();
        const map_terrain *terrain = map_load_terrain(map, findings, &error);
        assert_ok(terrain && map_load_objects(map, findings, &error), &error);
        assert_int_equal(count_findings(findings, "bad-object-value"), 0);
        const texture_masks *masks = map_load_texture_masks(map, findings, &error);
        assert_ok(masks, &error);
        expect_full_weights(masks, masks->header.height / 2);

        writer out = {0};
        map_info_write(&out, map_get_info(map));
        expect_written_back(map, MAP_INFO_MEMBER, &out);
        height_map_write(&out, &terrain->height_map);
        expect_written_back(map, HEIGHT_MAP_MEMBER, &out);
        sync_height_map_write(&out, &terrain->sync_heights);
        expect_written_back(map, SYNC_HEIGHT_MAP_MEMBER, &out);
        cliff_levels_write(&out, &terrain->cliffs);
        expect_written_back(map, CLIFF_LEVELS_MEMBER, &out);
        cell_flags_write(&out, &terrain->flags);
        expect_written_back(map, CELL_FLAGS_MEMBER, &out);
        water_write(&out, &terrain->water);
        expect_written_back(map, WATER_MEMBER, &out);
        hard_tiles_write(&out, map_load_hard_tiles(map, NULL, NULL));
        expect_written_back(map, HARD_TILES_MEMBER, &out);
        foliage_write(&out, map_load_foliage(map, NULL, NULL));
        expect_written_back(map, FOLIAGE_MEMBER, &out);
        assert_ok(map_load_regions(map, findings, &error), &error);
        assert_int_equal(count_findings(findings, "bad-region-value"), 0);
        assert_int_equal(map_get_info(map)->extent, MAP_INFO_WHOLE);
        writer_free(&out);
        thaw_findings_free(findings);
        thaw_map_free(map);
    }
}

static const char *archive_path(const char *name) {
    return corpus_path(test_format("maps/archives/%s.SC2Map", name));
}

static void published_maps_load_with_what_they_have(void **state) {
    (void)state;
    static const char *const names[] = {"Regions", "SiteOperations", "Uberlisk", "Simple64"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_published_map_to_load(archive_path(names[i]));
    }
}

/* The tutorial's twelve starts are in four corners, and every fourth is in the same one. */
static void allied_starts_are_those_of_one_corner(void **state) {
    (void)state;
    thaw_map *map = open_map(archive_path("TeamPlacement"), NULL);
    json_t *placement = team_placement_to_json(&map_get_info(map)->placement);
    const json_t *pairs = json_object_get(placement, "allied_starts");
    assert_int_equal(json_array_size(pairs), 12);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        assert_int_equal(json_integer_value(json_array_get(pair, 0)) % 4,
                         json_integer_value(json_array_get(pair, 1)) % 4);
    }
    json_decref(placement);
    thaw_map_free(map);
}

static void a_real_minimap_decodes(void **state) {
    (void)state;
    thaw_map *map = open_map(archive_path("TeamPlacement"), NULL);
    thaw_error error;
    image minimap;
    assert_ok(map_read_picture(map, NULL, MINIMAP_MEMBER, test_memory(), &minimap, &error), &error);
    assert_int_equal(minimap.width, 256);
    thaw_map_free(map);
}

int main(void) {
    const char *expected = corpus_path("maps/expected.tsv");
    if (!expected) {
        return TEST_SKIPPED;
    }
    json_t *table = read_table(expected);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(map_info_equals_the_expected_table, table),
        cmocka_unit_test_prestate(every_map_loads_and_its_members_write_back_as_they_were, table),
        cmocka_unit_test(published_maps_load_with_what_they_have),
        cmocka_unit_test(allied_starts_are_those_of_one_corner),
        cmocka_unit_test(a_real_minimap_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
