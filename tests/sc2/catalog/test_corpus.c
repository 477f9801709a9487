#include <glob.h>
#include <string.h>

#include "sc2/catalog/classes.h"
#include "sc2/catalog/data_fixture.h"
#include "sc2/catalog/resolve.h"
#include "sc2/catalog/unit_type.h"

static const thaw_data *void_multi;

static const thaw_data *open_stack(const char *mod) {
    const char *folder = corpus_path("gamedata");
    return open_data(
        (thaw_data_desc){.folders = &folder, .folder_count = 1, .mods = &mod, .mod_count = 1});
}

static void check_values(const thaw_data *data, const char *table_name) {
    const json_t *rows = read_table(corpus_path(table_name));
    assert_true(json_array_size(rows) > 100);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *expected = table_cell(row, "value");
        const char *value = get_value(data, table_cell(row, "catalog"), table_cell(row, "id"),
                                      table_cell(row, "field"));
        fixed ours, theirs;
        const bool are_numbers =
            span_to_fixed(span_of(value), &ours) && span_to_fixed(span_of(expected), &theirs);
        if (are_numbers ? ours < theirs - 1 || ours > theirs + 1 : strcmp(value, expected) != 0) {
            fail_msg("%s of %s is %s, but the game says %s", table_cell(row, "field"),
                     table_cell(row, "id"), value, expected);
        }
    }
}

static void values_are_those_that_the_game_reported(void **state) {
    (void)state;
    check_values(void_multi, "gamedata/expected.tsv");
    const thaw_data *balance = open_stack("BalanceMulti");
    check_values(balance, "gamedata/expected.tsv");
    check_values(balance, "gamedata/expected-balancemulti.tsv");
}

static void units_resolve_with_no_guess(void **state) {
    (void)state;
    const catalog_decoder decoder = test_decoder(void_multi);
    const json_t *rows = read_table(corpus_path("gamedata/unit-models.tsv"));
    assert_true(json_array_size(rows) > 600);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        appearance look;
        assert_ok(resolve_unit(&decoder, table_cell(row, "unit"), &look), decoder.error);
        assert_false(look.guessed);
        assert_string_equal(look.actor, table_cell(row, "actor"));
        assert_string_equal(look.model, table_cell(row, "model"));
        assert_string_equal(look.path, table_cell(row, "path"));
    }
    assert_string_equal(finding_codes(decoder.findings), "");
}

static void removals_constants_and_text_work_on_real_records(void **state) {
    (void)state;
    assert_string_equal(
        get_value(void_multi, "Unit", "ObserverSiegeMode", "AbilArray"),
        "[{'Link':'stop'},{'Link':'move'},{'Link':'ObserverSiegeMorphtoObserver'}]");
    assert_string_equal(get_value(void_multi, "Unit", "Queen", "WeaponArray[2].Link"),
                        "TalonsMissile");
    assert_string_equal(get_value(void_multi, "Unit", "Marine", "Collide[Land2]"), "1");
    assert_null(strchr(get_value(void_multi, "Actor", "Marine", "On"), '$'));
    assert_contains(get_value(void_multi, "Model", "UI_TournamentLanding_Nebula", "Model"), ".m3");

    const catalog_decoder decoder = test_decoder(void_multi);
    unit_type type;
    assert_ok(unit_type_load(&decoder, "CommandCenter", &type), decoder.error);
    assert_string_equal(type.name, "Command Center");
    assert_true(type.is_structure && type.footprint.turns[0].width == 5);
    assert_ok(unit_type_load(&decoder, "Mutalisk", &type), decoder.error);
    assert_int_equal(type.plane, PLANE_AIR);
    for (int kind = 0; kind < CATALOG_KIND_COUNT; kind++) {
        assert_ok(catalog_load(void_multi, catalog_kind_name(kind), decoder.error), decoder.error);
    }
}

static void the_examples_of_the_format_notes_hold(void **state) {
    (void)state;
    static const char *const rows[][4] = {
        {"Unit", "Mothership", "BehaviorArray[0].Link", "CloakField"},
        {"Unit", "Observer", "AbilArray[2].Link", "ObserverMorphtoObserverSiege"},
        {"Unit", "Thor", "AbilArray[3].Link", "ThorAPMode"},
        {"Unit", "Marine", "Collide[Ground]", "1"},
        {"Model", "Marine", "Model", "Assets\\Units\\Terran\\Marine\\Marine.m3"},
    };
    const thaw_data *plain = open_stack("Void");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const thaw_data *data = i == 0 ? plain : void_multi;
        assert_string_equal(get_value(data, rows[i][0], rows[i][1], rows[i][2]), rows[i][3]);
    }
    assert_string_equal(get_value(plain, "Unit", "Mothership", "BehaviorArray[1]"), "(unset)");
    assert_contains(get_value(plain, "Actor", "LocustMP", "On"),
                    "'Target':'SwarmHostMPEgg','Send':'AnimPlay Death Death'");
}

/* Checks, against the file itself, each winning LifeMax that a map lays over a lower one. */
static size_t check_override(const thaw_data *data, const catalog_record *record) {
    thaw_error error;
    char *text = thaw_data_explain_json(data, "Unit", record->id, "LifeMax", &error);
    assert_ok(text, &error);
    const json_t *answer = json_line(test_format("%s\n", text), 0);
    thaw_text_free(text);
    const json_t *steps =
        json_object_get(json_array_get(json_object_get(answer, "fields"), 0), "steps");
    const json_t *last = json_array_get(steps, json_array_size(steps) - 1);
    const data_layer *map = catalog_record_layer(record);
    if (json_array_size(steps) < 2 || strcmp(table_cell(last, "layer"), map->name) != 0) {
        return 0;
    }
    assert_true(json_is_true(json_object_get(last, "wins")));
    const char *file = table_cell(last, "file");
    assert_true(text_starts_nocase(file, map->name));
    loaded_file xml;
    assert_ok(archive_read(map->source, file + strlen(map->name) + 1, test_memory(), &xml, &error),
              &error);
    line_reader lines;
    span line = {"", 0};
    assert_ok(lines_open(&lines, file, xml.contents, &error), &error);
    while (lines.number < json_integer_value(json_object_get(last, "line"))) {
        assert_true(lines_next(&lines, &line));
    }
    assert_contains(test_format("%.*s", SPAN_ARGS(line)),
                    test_format("<LifeMax value=\"%s\"", table_cell(answer, "value")));
    return 1;
}

/* Returns how many units the map itself adds or edits. */
static size_t check_map(const char *map, size_t folder_count, size_t *overrides) {
    const char *folder = corpus_path("gamedata");
    const thaw_data_desc desc = {
        .size = sizeof desc, .folders = &folder, .folder_count = folder_count, .map = map};
    thaw_error error;
    thaw_data *data = thaw_data_open(&desc, &error);
    assert_ok(data, &error);
    const catalog_decoder decoder = test_decoder(data);
    const catalog *units = catalog_load(data, "Unit", &error);
    assert_ok(units, &error);
    assert_non_null(catalog_find(units, folder_count > 0 ? "Ultralisk" : "Marine"));
    size_t own = 0;
    for (uint32_t i = 0; i < catalog_count(units); i++) {
        const catalog_record *record = catalog_at(units, i);
        if (catalog_record_layer(record)->origin == LAYER_MAP) {
            appearance look;
            assert_ok(resolve_unit(&decoder, record->id, &look), decoder.error);
            *overrides += folder_count > 0 ? check_override(data, record) : 0;
            own++;
        }
    }
    assert_string_equal(finding_codes(decoder.findings), "");
    thaw_data_free(data);
    return own;
}

static void every_map_layers_over_either_base(void **state) {
    (void)state;
    glob_t maps;
    assert_int_equal(glob(test_format("%s/*/*.SC2Map", corpus_path("maps")), 0, NULL, &maps), 0);
    size_t own = 0, overrides = 0;
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        const size_t over_base = check_map(maps.gl_pathv[i], 1, &overrides);
        assert_int_equal(check_map(maps.gl_pathv[i], 0, &overrides), over_base);
        own += over_base;
    }
    assert_true(own > 100);
    assert_true(overrides > 10);
    globfree(&maps);
}

int main(void) {
    if (!corpus_path("gamedata")) {
        return TEST_SKIPPED;
    }
    void_multi = open_stack("VoidMulti");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_those_that_the_game_reported),
        cmocka_unit_test(units_resolve_with_no_guess),
        cmocka_unit_test(removals_constants_and_text_work_on_real_records),
        cmocka_unit_test(the_examples_of_the_format_notes_hold),
        cmocka_unit_test(every_map_layers_over_either_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
