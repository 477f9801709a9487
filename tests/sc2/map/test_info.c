/* MapInfo in each version, and what an unreadable end of it costs. */
#include "sc2/map/map_checks.h"
#include "sc2/map/map_info.h"

enum {
    EMPTY_PLACEMENT_SIZE = 28
};

static map_info sample_info(uint32_t version) {
    static map_player player = {.id = 3, .control = MAP_CONTROL_USER, .race = "Prot"};
    return (map_info){
        .version = version,
        .width = 40,
        .height = 24,
        .small_preview_kind = 2,
        .small_preview = "Big.dds",
        .unknown_before_theme_b = 77,
        .theme = "Dark",
        .planet = "Char",
        .playable = {2, 4, 99, 20},
        .players = {&player, 1},
    };
}

static bytes written(const map_info *info) {
    writer out = {0};
    map_info_write(&out, info);
    const bytes copy = {arena_copy(test_memory(), out.data, out.size), out.size};
    writer_free(&out);
    return copy;
}

static bool read_info(bytes contents, map_info *out, thaw_findings *findings) {
    return map_info_read(&(loaded_file){"MapInfo", contents}, test_memory(), out, findings, NULL);
}

static void every_version_has_its_own_fields(void **state) {
    (void)state;
    static const size_t sizes[] = {130, 134, 138, 140, 148, 156, 160, 160, 161, 165, 169,
                                   170, 174, 174, 174, 177, 177, 178, 180, 182, 182};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        const map_info sample = sample_info(20 + i);
        const bytes file = written(&sample);
        assert_int_equal(file.size - (EMPTY_PLACEMENT_SIZE - sizeof(uint32_t)), sizes[i]);
        map_info info;
        assert_true(read_info(file, &info, NULL));
        assert_int_equal(info.extent, MAP_INFO_WHOLE);
        assert_string_equal(info.small_preview, "Big.dds");
        assert_string_equal(info.planet, "Char");
        assert_string_equal(info.players.items[0].race, "Prot");
        assert_int_equal(map_info_playable(&info).right, 40);

        json_t *json = map_info_to_json(&info);
        const json_t *unknown = json_object_get(json, "unknown");
        int found = 0;
        for (size_t k = 0; k < json_array_size(unknown); k++) {
            const json_t *entry = json_array_get(unknown, k);
            if (json_integer_value(json_object_get(entry, "value")) == 77) {
                found = file.data[json_integer_value(json_object_get(entry, "offset"))];
            }
        }
        assert_int_equal(found, 77);
        json_decref(json);
    }
}

static void only_an_unconfirmed_version_may_lose_its_players(void **state) {
    (void)state;
    for (uint32_t version = MAP_INFO_VERSION; version <= MAP_INFO_VERSION + 1; version++) {
        const map_info sample = sample_info(version);
        bytes file = written(&sample);
        file.size -= EMPTY_PLACEMENT_SIZE + 8;
        thaw_findings *findings = thaw_findings_new();
        map_info info;
        const bool is_new = version > MAP_INFO_VERSION;
        assert_int_equal(read_info(file, &info, findings), is_new);
        assert_int_equal(count_findings(findings, "unknown-version"), is_new);
        assert_string_equal(info.planet, "Char");
        assert_int_equal(info.players.count, 0);
        thaw_findings_free(findings);
    }
}

static map_info info_with_teams(void) {
    static const uint32_t points[] = {7, 8, 9, 10}, teams[] = {0x3, 0xC};
    static const uint8_t allied[] = {0x0C, 0}, enemies[] = {1};
    map_info info = sample_info(MAP_INFO_VERSION);
    info.placement =
        (team_placement){{points, 4}, {4, 10, allied}, {points, 4}, {teams, 2}, {2, 3, enemies}};
    return info;
}

static void teams_name_their_start_points(void **state) {
    (void)state;
    const map_info sample = info_with_teams();
    map_info info;
    assert_true(read_info(written(&sample), &info, NULL));
    json_t *json = team_placement_to_json(&info.placement);
    assert_true(
        json_equal(json, json_line("{\"start_points\":[7,8,9,10],\"allied_starts\":[[1,2],[0,3]],"
                                   "\"team_points\":[7,8,9,10],\"teams\":[[7,8],[9,10]],"
                                   "\"enemy_teams\":[[0,1]]}\n",
                                   0)));
    json_decref(json);
}

static void unreadable_teams_cost_only_the_teams(void **state) {
    (void)state;
    const map_info sample = info_with_teams();
    const map_info plain = sample_info(MAP_INFO_VERSION);
    const bytes whole = written(&sample);
    for (size_t at = written(&plain).size - EMPTY_PLACEMENT_SIZE; at < whole.size; at++) {
        thaw_findings *findings = thaw_findings_new();
        map_info info;
        assert_true(read_info((bytes){whole.data, at}, &info, findings));
        assert_int_equal(count_findings(findings, "bad-team-placement"), 1);
        assert_int_equal(info.players.count, 1);
        assert_int_equal(written(&info).size, at);
        thaw_findings_free(findings);

        uint8_t *flipped = arena_copy(test_memory(), whole.data, whole.size);
        flipped[at] ^= 0x55;
        assert_true(read_info((bytes){flipped, whole.size}, &info, NULL));
        assert_memory_equal(written(&info).data, flipped, whole.size);
        json_decref(map_info_to_json(&info));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_has_its_own_fields),
        cmocka_unit_test(only_an_unconfirmed_version_may_lose_its_players),
        cmocka_unit_test(teams_name_their_start_points),
        cmocka_unit_test(unreadable_teams_cost_only_the_teams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
