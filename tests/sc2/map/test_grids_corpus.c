/* The grids derived from real maps, against those captured from the game. */
#include <stdio.h>
#include <stdlib.h>

#include "sc2/map/grids.h"
#include "sc2/map/map.h"
#include "sc2/map/map_checks.h"
#include "thaw/data.h"
#include "thaw/grid.h"

/* In hundredths of a percent of the playable cells. */
enum {
    LEAST_AGREEMENT = 9980,
    LEAST_HEIGHT_AGREEMENT = 9990,
};

static const char *map_path(const json_t *row) {
    return corpus_path(test_format("maps/%s", table_cell(row, "file")));
}

/* The cells of a captured grid, which end its file. */
static const uint8_t *truth(const char *name, const char *layer, const map_grids *grids) {
    const bytes file = get_bytes(corpus_path(test_format("maps/truth/%s.%s.pgm", name, layer)));
    return file.data + file.size - grids->width * grids->height;
}

/* Cells under units are left out of pathing: the game's capture has some of them closed. */
static uint32_t agreement(const thaw_map *map, const uint8_t *ours, const uint8_t *theirs,
                          const uint8_t *left_out, int tolerance) {
    const thaw_map_area area = thaw_map_playable(map);
    uint32_t cells = 0;
    uint32_t equal = 0;
    for (uint32_t y = area.bottom; y < area.top; y++) {
        for (uint32_t x = area.left; x < area.right; x++) {
            const uint32_t i = y * thaw_map_width(map) + x;
            const bool counts = !left_out || !left_out[i];
            cells += counts;
            equal += counts && abs(ours[i] - theirs[i]) <= tolerance;
        }
    }
    return cells ? equal * 10000 / cells : 0;
}

static void expect_start_locations_joined(const thaw_map *map, const map_grids *grids) {
    const map_object_list *points = &map_load_objects(map, NULL, NULL)->points;
    const uint8_t *reached = NULL;
    int starts = 0;
    for (uint32_t i = 0; i < points->count; i++) {
        if (strcmp(points->items[i].type, POINT_START_LOCATION) == 0) {
            const uint32_t x = (uint32_t)fixed_floor(points->items[i].x);
            const uint32_t y = (uint32_t)fixed_floor(points->items[i].y);
            reached = reached ? reached : reachable_cells(grids, x, y);
            assert_true(reached[y * grids->width + x]);
            starts++;
        }
    }
    assert_true(starts >= 2);
}

static bool check_ladder_map(const char *path, const char *name) {
    thaw_error error;
    thaw_map *map = open_map(path, NULL);
    const char *folder = corpus_path("gamedata");
    const thaw_data_desc desc = {
        .size = sizeof desc, .folders = &folder, .folder_count = 1, .map = path};
    thaw_data *data = thaw_data_open(&desc, &error);
    assert_ok(data, &error);
    thaw_grids *grids = thaw_grids_derive(
        &(thaw_grids_desc){.size = sizeof(thaw_grids_desc), .map = map, .data = data}, &error);
    assert_ok(grids, &error);
    const map_grids full = derive_grids(map, data, NULL);
    const map_grids bare = derive_grids(map, NULL, NULL);
    const uint8_t *pathing = truth(name, "pathing", &full);
    const uint8_t *units = truth(name, "units", &full);
    const uint8_t *heights = thaw_grids_cells(grids, THAW_GRID_HEIGHT);
    const uint8_t *true_heights = truth(name, "height", &full);
    const uint32_t walk =
        agreement(map, thaw_grids_cells(grids, THAW_GRID_PATHING), pathing, units, 0);
    const uint32_t build = agreement(map, thaw_grids_cells(grids, THAW_GRID_PLACEMENT),
                                     truth(name, "placement", &full), NULL, 0);
    const uint32_t height = agreement(map, heights, true_heights, NULL, 1);
    printf("%-18s %8.2f %10.2f %16.2f %13.2f %21.2f\n", name, walk / 100.0, build / 100.0,
           height / 100.0, agreement(map, heights, true_heights, NULL, 0) / 100.0,
           agreement(map, bare.pathing, pathing, units, 0) / 100.0);
    thaw_grids_free(grids);
    expect_start_locations_joined(map, &full);
    expect_start_locations_joined(map, &bare);
    thaw_data_free(data);
    thaw_map_free(map);
    return walk >= LEAST_AGREEMENT && build >= LEAST_AGREEMENT && height >= LEAST_HEIGHT_AGREEMENT;
}

static void grids_equal_the_games_and_join_the_start_locations(void **state) {
    const json_t *table = *state;
    int maps = 0;
    int passed = 0;
    printf("%% of playable cells pathing  placement  height within 1  height exact  pathing with "
           "no data\n");
    for (size_t i = 0; i < json_array_size(table); i++) {
        const json_t *row = json_array_get(table, i);
        if (strcmp(table_cell(row, "kind"), "ladder") == 0) {
            const char *file = path_name(table_cell(row, "file"));
            maps++;
            passed +=
                check_ladder_map(map_path(row), test_format("%.*s", (int)strcspn(file, "."), file));
        }
    }
    assert_true(maps >= 15);
    assert_int_equal(passed, maps);
}

int main(void) {
    const char *expected = corpus_path("maps/expected.tsv");
    if (!expected) {
        return TEST_SKIPPED;
    }
    json_t *table = read_table(expected);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(grids_equal_the_games_and_join_the_start_locations, table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
