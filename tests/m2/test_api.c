#include <stdio.h>

#include "m2/by_path.h"
#include "sc2/catalog/data_fixture.h"

int example_main(int count, char **arguments);
#define main example_main
#include "../../docs/examples/port_m2.c" /* NOLINT(bugprone-suspicious-include) */
#undef main

static const char *write_out(const thaw_m2 *model) {
    thaw_error error;
    const char *folder = scratch_folder();
    assert_ok(thaw_m2_write(model, test_format("%s/a.m2", folder), &error), &error);
    return folder;
}

static void model_made_from_nothing_reads_back_equal_in_every_era(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_VANILLA; thaw_m2_era_name(era); era++) {
        thaw_m2 *made = triangle_model(era);
        thaw_findings *findings = thaw_findings_new();
        assert_true(thaw_m2_validate(made, findings, NULL));
        thaw_m2 *read = read_from(write_out(made), "a.m2");
        assert_int_equal(thaw_m2_get_version(read), thaw_m2_get_version(made));
        const bool equal = thaw_m2_equal(made, read, findings);
        if (thaw_findings_count(findings)) {
            fail_msg("%s: %s", thaw_m2_era_name(era), thaw_findings_get(findings, 0)->message);
        }
        assert_true(equal);
        set_at(read, "vertices[2].uv[1].y", 0.5);
        assert_false(thaw_m2_equal(made, read, findings));
        assert_contains(thaw_findings_get(findings, 0)->message, "vertices[2].uv[1]");
        thaw_findings_free(findings);
        thaw_m2_free(read);
        thaw_m2_free(made);
    }
}

/* Gives each empty list an item, and checks that paths and reflection agree. Counts the tracks. */
static int explore(thaw_m2 *model, const char *path) {
    const thaw_m2_view item = view_at(model, path);
    int tracks = item.type.kind == THAW_M2_TRACK;
    size_t timelines;
    assert_int_equal(thaw_m2_timeline_count(model, path, &timelines, NULL), tracks);
    thaw_m2_field member;
    for (size_t index = 0; thaw_m2_type_field(model, &item.type, index, &member); index++) {
        const char *inner = test_format("%s%s%s", path, path[0] ? "." : "", member.name);
        assert_true(member.offset + member.count * member.type.size <= item.stride);
        if (member.type.kind == THAW_M2_LIST) {
            thaw_m2_type element;
            thaw_m2_type_element(&member.type, &element);
            assert_int_equal(resize_at(model, inner, 1).stride, element.size);
            if (element.kind == THAW_M2_LIST) {
                inner = test_format("%s[0]", inner);
                resize_at(model, inner, 1);
            }
        } else {
            assert_ptr_equal(view_at(model, inner).data, (char *)item.data + member.offset);
            assert_int_equal(view_at(model, inner).count, member.count);
        }
        const bool indexed = member.type.kind == THAW_M2_LIST || member.count > 1;
        tracks += explore(model, indexed ? test_format("%s[0]", inner) : inner);
    }
    return tracks;
}

static void every_field_is_reached_by_its_path(void **state) {
    (void)state;
    /* Flipbooks go with Wrath, and a camera's field of view is a track from Cataclysm. */
    static const int tracks[] = {[THAW_M2_VANILLA] = 39, [THAW_M2_TBC] = 39, [THAW_M2_WOTLK] = 38};
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_LEGION; era++) {
        thaw_m2 *model = thaw_m2_new(era, NULL);
        assert_int_equal(explore(model, ""), era <= THAW_M2_WOTLK ? tracks[era] : 39);
        assert_int_equal(view_at(model, "skins[0].batches").count, 1);
        thaw_m2_type value;
        const thaw_m2_view rotation = view_at(model, "bones[0].rotation");
        thaw_m2_type_element(&rotation.type, &value);
        assert_string_equal(value.name, era == THAW_M2_VANILLA ? "quat" : "packed_quat");
        thaw_m2_free(model);
    }
}

static void bad_path_is_named(void **state) {
    (void)state;
    static const struct {
        const char *path;
        thaw_error_code code;
        const char *message;
    } cases[] = {
        {"bones[2]", THAW_ERROR_NOT_FOUND, "no item 2, of 2"},
        {"bones[4294967296]", THAW_ERROR_NOT_FOUND, "no item 4294967296"},
        {"vertices[0].weights[4]", THAW_ERROR_NOT_FOUND, "no item 4, of 4"},
        {"sequences[0].start", THAW_ERROR_NOT_FOUND, "wotlk sequence has no field \"start\""},
        {"flags.low", THAW_ERROR_NOT_FOUND, "u32 has no field"},
        {"bones.parent", THAW_ERROR_ARGUMENT, "expected [index] at character 6"},
        {"bones[-1]", THAW_ERROR_ARGUMENT, "expected [index]"},
        {"bones[1", THAW_ERROR_ARGUMENT, "expected [index]"},
        {"bones[]", THAW_ERROR_ARGUMENT, "expected [index]"},
        {"bones[99999999999999999999]", THAW_ERROR_ARGUMENT, "expected [index]"},
        {"bones[1][0]", THAW_ERROR_ARGUMENT, "expected a dot"},
        {"bones[1].", THAW_ERROR_ARGUMENT, "expected a name"},
        {NULL, THAW_ERROR_ARGUMENT, "no path"},
    };
    thaw_m2 *model = triangle_model(THAW_M2_WOTLK);
    thaw_error error;
    thaw_m2_view view;
    for (size_t at = 0; at < COUNT_OF(cases); at++) {
        assert_false(thaw_m2_get(model, cases[at].path, &view, &error));
        assert_contains(error.message, cases[at].message);
        assert_int_equal(error.code, cases[at].code);
    }
    assert_false(thaw_m2_resize(model, "vertices[0].weights", 8, NULL, &error));
    assert_contains(error.message, "not a list");
    assert_false(thaw_m2_resize(model, "vertices", SIZE_MAX, NULL, &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
    assert_null(thaw_m2_new(THAW_M2_ERA_ANY, &error));
    assert_int_equal(error.code, THAW_ERROR_ARGUMENT);
    thaw_m2_free(model);
}

static void view_outlives_resizing(void **state) {
    (void)state;
    thaw_m2 *model = triangle_model(THAW_M2_WOTLK);
    const uint16_t *old = view_at(model, "skins[0].indices").data;
    const void *last = old;
    int moves = 0;
    for (size_t count = 4; count <= 3000; count++) {
        const thaw_m2_view view = resize_at(model, "skins[0].indices", count);
        moves += view.data != last;
        last = view.data;
    }
    assert_int_equal(moves, 10); /* from 3 to 3072 */
    assert_int_equal(old[2], 2);
    assert_int_equal(((const uint16_t *)last)[2], 2);

    resize_at(model, "bones", 1);
    resize_at(model, "bones", 2);
    assert_int_equal(*(int16_t *)view_at(model, "bones[1].parent").data, -1);
    assert_int_equal(view_at(model, "bones[1].translation.time_lists").count, 0);
    thaw_m2_free(model);
}

static void timelines_are_copies_in_both_layouts(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_TBC; era <= THAW_M2_WOTLK; era++) {
        thaw_m2 *model = triangle_model(era);
        const char *track = "bones[1].translation";
        const uint32_t start = era == THAW_M2_TBC ? 2000 : 0;
        thaw_error error;
        size_t count;
        uint32_t times[2];
        float values[6];
        assert_true(thaw_m2_timeline_count(model, track, &count, NULL) && count == 2);
        assert_true(thaw_m2_key_count(model, track, 1, &count, NULL) && count == 2);
        assert_true(thaw_m2_timeline_timestamps(model, track, 1, times, sizeof times, NULL));
        assert_true(times[0] == start + 100 && times[1] == start + 900);
        assert_true(thaw_m2_timeline_values(model, track, 1, values, sizeof values, NULL));
        set_at(model,
               start ? "bones[1].translation.values[2].x"
                     : "bones[1].translation.value_lists[1][1].x",
               7);
        assert_true(values[0] == 1 && values[3] == 3);
        assert_true(thaw_m2_timeline_values(model, track, 1, values, sizeof values, NULL));
        assert_true(values[3] == 7);

        assert_false(thaw_m2_timeline_values(model, track, 1, values, sizeof values - 1, &error));
        assert_contains(error.message, "take 24 bytes");
        assert_false(thaw_m2_key_count(model, track, 2, &count, &error));
        assert_contains(error.message, "no timeline 2, of 2");

        track = "events[0].fires";
        assert_true(thaw_m2_key_count(model, track, 0, &count, NULL) && count == 0);
        assert_true(thaw_m2_timeline_timestamps(model, track, 1, times, sizeof *times, NULL));
        assert_int_equal(times[0], start + 500);
        assert_true(thaw_m2_timeline_values(model, track, 1, NULL, 0, NULL));
        thaw_m2_free(model);
    }
}

static void missing_skin_fails_or_makes_a_partial_model(void **state) {
    (void)state;
    thaw_m2 *made = triangle_model(THAW_M2_WOTLK);
    const char *folder = write_out(made);
    const char *skin_path = test_format("%s/a00.skin", folder);
    const bytes contents = get_bytes(skin_path);
    assert_int_equal(remove(skin_path), 0);

    thaw_error error;
    thaw_files *files = thaw_files_new(NULL);
    assert_true(thaw_files_mount(files, folder, NULL));
    assert_true(thaw_files_add_listfile(files, put_text(folder, "ids.csv", "7;a.m2\n"), NULL));
    thaw_m2_read_desc desc = {sizeof desc, .files = files, .id = 7};
    assert_null(thaw_m2_read(&desc, &error));
    assert_int_equal(error.code, THAW_ERROR_NOT_FOUND);
    desc.allow_partial = true;
    thaw_m2 *partial = thaw_m2_read(&desc, &error);
    assert_ok(partial, &error);
    assert_contains(thaw_m2_missing(partial, 0), "a00.skin");
    assert_null(thaw_m2_missing(partial, 1));
    assert_false(thaw_m2_write(partial, test_format("%s/b.m2", folder), NULL));
    desc.era = THAW_M2_TBC;
    assert_null(thaw_m2_read(&desc, NULL));

    thaw_m2 *skin = thaw_m2_read_skin(contents.data, contents.size, THAW_M2_ERA_ANY, &error);
    assert_ok(skin, &error);
    assert_int_equal(view_at(skin, "skins[0].indices").count, 3);
    assert_null(thaw_m2_read_skeleton(contents.data, contents.size, NULL));
    thaw_m2_free(skin);
    thaw_m2_free(partial);
    thaw_m2_free(made);
    thaw_files_free(files);
}

static void strict_conversion_refuses_a_loss(void **state) {
    (void)state;
    thaw_m2 *made = triangle_model(THAW_M2_VANILLA);
    thaw_error error;
    thaw_m2_convert_desc desc = {sizeof desc, .era = THAW_M2_TBC, .strict = true};
    thaw_m2 *model = thaw_m2_convert(made, &desc, &error);
    assert_ok(model, &error);
    thaw_m2_free(made);
    desc.era = THAW_M2_VANILLA;
    thaw_m2 *converted = thaw_m2_convert(model, &desc, &error);
    assert_ok(converted, &error);
    assert_int_equal(thaw_m2_get_era(converted), THAW_M2_VANILLA);
    thaw_m2_free(converted);

    set_at(model, "bones[0].name_hash", 1234); /* restated: it plays the same without */
    desc.era = THAW_M2_CATA;
    converted = thaw_m2_convert(model, &desc, &error);
    assert_ok(converted, &error);
    thaw_m2_free(model);
    model = converted;
    desc.era = THAW_M2_VANILLA;
    converted = thaw_m2_convert(model, &desc, &error);
    assert_ok(converted, &error);
    thaw_m2_free(converted);

    set_at(model, "materials[0].blend", 7); /* premultiplied, which came after Wrath */
    assert_null(thaw_m2_convert(model, &desc, &error));
    assert_int_equal(error.code, THAW_ERROR_UNSUPPORTED);
    assert_contains(error.message, "materials[].blend");
    desc.strict = false;
    desc.findings = thaw_findings_new();
    converted = thaw_m2_convert(model, &desc, &error);
    assert_ok(converted, &error);
    assert_contains(finding_codes(desc.findings), "lost-blend-mode");
    thaw_findings_free(desc.findings);
    thaw_m2_free(converted);
    thaw_m2_free(model);
}

static void documented_example_runs(void **state) {
    (void)state;
    const bytes page = get_bytes(source_path("docs/m2-api.md"));
    const bytes example = get_bytes(source_path("docs/examples/port_m2.c"));
    assert_contains(test_format("%.*s", (int)page.size, page.data),
                    test_format("```c\n%.*s```", (int)example.size, example.data));

    thaw_m2 *made = triangle_model(THAW_M2_VANILLA);
    const char *out = scratch_folder();
    const char *arguments[] = {"port_m2", write_out(made), "a.m2", test_format("%s/b.m2", out)};
    assert_int_equal(example_main(4, (char **)arguments), 0);
    thaw_m2 *ported = read_from(out, "b.m2");
    assert_int_equal(thaw_m2_get_era(ported), THAW_M2_WOTLK);
    assert_true(*(float *)view_at(ported, "vertices[2].position.z").data == 2);
    thaw_m2_free(ported);
    thaw_m2_free(made);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(model_made_from_nothing_reads_back_equal_in_every_era),
        cmocka_unit_test(every_field_is_reached_by_its_path),
        cmocka_unit_test(bad_path_is_named),
        cmocka_unit_test(view_outlives_resizing),
        cmocka_unit_test(timelines_are_copies_in_both_layouts),
        cmocka_unit_test(missing_skin_fails_or_makes_a_partial_model),
        cmocka_unit_test(strict_conversion_refuses_a_loss),
        cmocka_unit_test(documented_example_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
