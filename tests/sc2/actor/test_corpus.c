#include "client/game_fixture.h"

#include <string.h>

#include "sc2/map/map.h"

/* As opposed to the effects that actors add, which are the game's own art. */
static bool is_placed_type(const test_game *game, const char *id) {
    const map_object_list *doodads = &map_load_objects(game->map, NULL, NULL)->doodads;
    bool found = false;
    for (uint32_t i = 0; i < doodads->count; i++) {
        found = found || strcmp(doodads->items[i].type, id) == 0;
    }
    for (uint32_t i = 0; i < game->history.later.type_count; i++) {
        found = found || strcmp(game->history.later.type_ids[i], id) == 0;
    }
    return found;
}

static bool is_missing(const test_game *game, const char *part_of_id) {
    const text_list *missing = stage_missing_models(game->actors);
    for (uint32_t i = 0; i < missing->count; i++) {
        if (strstr(missing->items[i], part_of_id) && is_placed_type(game, missing->items[i])) {
            print_error("the model of %s is missing\n", missing->items[i]);
            return true;
        }
    }
    return false;
}

static bool is_staged(const test_game *game, const char *part_of_id) {
    const map_object_list *doodads = &map_load_objects(game->map, NULL, NULL)->doodads;
    bool found = false;
    for (uint32_t i = 0; i < doodads->count; i++) {
        found = found || strstr(doodads->items[i].type, part_of_id);
    }
    for (uint32_t i = 0; i < game->history.later.unit_count; i++) {
        const snapshot_unit *unit = &game->history.later.units[i];
        found = found || (strstr(game->history.later.type_ids[unit->type], part_of_id) &&
                          game_figure(game, unit->id));
    }
    return found;
}

static void every_map_is_staged_and_shows_the_models_that_it_ships(void **state) {
    (void)state;
    const char *shipped[][2] = {
        {"FrostLE", "XelNagaTornPlates"},
        {"DeathAura506", "AccelerationZone"},
    };
    const json_t *maps = read_table(corpus_path("maps/expected.tsv"));
    size_t checked = 0;
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const json_t *row = json_array_get(maps, i);
        const char *map = corpus_path(test_format("maps/%s", table_cell(row, "file")));
        const bool has_objects = strcmp(table_cell(row, "units"), "0") != 0;
        test_game *game = game_open(map, NULL);
        assert_true(stage_show(game->actors)->figures.count > 0 || !has_objects);
        game_close(game);
        for (size_t own = 0; own < COUNT_OF(shipped); own++) {
            if (strstr(map, shipped[own][0])) {
                game = game_open(map, corpus_path("gamedata"));
                assert_true(is_staged(game, shipped[own][1]));
                assert_false(is_missing(game, shipped[own][1]));
                game_close(game);
                checked++;
            }
        }
    }
    assert_int_equal(checked, COUNT_OF(shipped));
}

/* The map ships the model, but not the game's animations that it requires. */
static void a_shipped_model_fails_by_name_without_its_required_animations(void **state) {
    (void)state;
    test_game *game =
        game_open(corpus_path("maps/folders/HashtagDefense.SC2Map"), corpus_path("gamedata"));
    assert_true(is_staged(game, "ChooserHd"));
    bool is_named = false;
    for (size_t i = 0; i < thaw_findings_count(game->findings); i++) {
        const thaw_finding *finding = thaw_findings_get(game->findings, i);
        is_named |= strcmp(finding->code, "missing-animations") == 0 &&
                    strstr(finding->message, "ColonistMaleAnim.m3a");
    }
    assert_true(is_named);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_is_staged_and_shows_the_models_that_it_ships),
        cmocka_unit_test(a_shipped_model_fails_by_name_without_its_required_animations),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
