/* Real models to every era and back, and against what Blizzard's exporter made of the same art. */
#include "support/test.h"

#include "m2/conversion_checks.h"
#include "m2/round_trip.h"

static m2_model *read_model(const char *file) {
    return read_m2_in(corpus_path("m2"), file, true);
}

static m2_model *converted(const m2_model *model, thaw_m2_era era, const gateway *files,
                           thaw_findings *report) {
    thaw_error error;
    m2_model *result = m2_convert(model, era, files, report, &error);
    assert_ok(result && m2_validate(result, NULL, &error), &error);
    return result;
}

static void every_complete_model_converts_to_every_era(void **state) {
    (void)state;
    const json_t *table = read_table(corpus_path("m2/expected.tsv"));
    size_t complete = 0;
    for (size_t i = 0; i < json_array_size(table); i++) {
        const json_t *row = json_array_get(table, i);
        if (strcmp(table_cell(row, "complete"), "yes") != 0) {
            continue;
        }
        m2_model *model = read_model(table_cell(row, "file"));
        /* Eras of one layout take turns. */
        const thaw_m2_era eras[] = {THAW_M2_VANILLA, THAW_M2_TBC, THAW_M2_WOTLK,
                                    THAW_M2_CATA + complete % 3, THAW_M2_LEGION + complete % 5};
        for (size_t j = 0; j < COUNT_OF(eras); j++) {
            if (eras[j] != model->era) {
                assert_converts(model, eras[j], NULL);
            }
        }
        m2_free(model);
        complete++;
    }
    assert_true(complete > 0);
}

static void vanilla_to_tbc_gives_the_exporters_keys_and_bounds(void **state) {
    (void)state;
    m2_model *old = read_model("vanilla/interface/glues/models/ui_rs_human/ui_rs_human.m2");
    m2_model *theirs = read_model("tbc/interface/glues/models/ui_rs_human/ui_rs_human.m2");
    m2_model *ours = converted(old, THAW_M2_TBC, NULL, NULL);
    size_t parts = 0;
    for (uint32_t bone = 0; bone < ours->root.bones.count; bone++) {
        const record_list *a = &ours->root.bones.items[bone].rotation.values;
        const record_list *b = &theirs->root.bones.items[bone].rotation.values;
        /* Some tracks were sampled anew. */
        const m2_times *times = &ours->root.bones.items[bone].rotation.times;
        const bool same_keys =
            a->count && a->count == b->count &&
            memcmp(times->items, theirs->root.bones.items[bone].rotation.times.items,
                   a->count * sizeof(uint32_t)) == 0;
        for (size_t i = 0; same_keys && i < 4 * (size_t)a->count; i++, parts++) {
            const uint16_t apart = ((uint16_t *)a->items)[i] - ((uint16_t *)b->items)[i];
            assert_in_range((uint16_t)(apart + 1), 0, 2);
        }
    }
    assert_true(parts > 0);
    const m2_skin *skin = ours->root.skins.items;
    for (uint32_t i = 0; i < skin->submeshes.count; i++) {
        const m2_submesh *a = &skin->submeshes.items[i];
        const m2_submesh *b = &theirs->root.skins.items->submeshes.items[i];
        assert_float_equal(a->sort_center.x, b->sort_center.x, 1e-3);
        assert_float_equal(a->sort_center.y, b->sort_center.y, 1e-3);
        assert_float_equal(a->sort_center.z, b->sort_center.z, 1e-3);
        assert_float_equal(a->sort_radius, b->sort_radius, 1e-3);
    }
    m2_free(ours);
    m2_free(theirs);
    m2_free(old);
}

static void old_tables_are_rebuilt_as_the_exporter_made_them(void **state) {
    (void)state;
    m2_model *theirs = read_model("tbc/interface/cooldown/ui-cooldown-indicator.m2");
    m2_model *wrath = converted(theirs, THAW_M2_WOTLK, NULL, NULL);
    m2_model *ours = converted(wrath, THAW_M2_TBC, NULL, NULL);
    const m2_root *a = &ours->root;
    const m2_root *b = &theirs->root;
    assert_int_equal(a->sequence_lookup.count, b->sequence_lookup.count);
    assert_memory_equal(a->sequence_lookup.items, b->sequence_lookup.items,
                        b->sequence_lookup.count * sizeof(int16_t));
    for (uint32_t id = 0; id < b->fallbacks.count; id++) {
        assert_int_equal(a->fallbacks.items[id].id, b->fallbacks.items[id].id);
        /* The exporter's Vanilla plays this stand-in backward, as we do, and its TBC does not. */
        const uint32_t walk_backward = 13;
        assert_int_equal(a->fallbacks.items[id].flags,
                         b->fallbacks.items[id].flags | (id == walk_backward));
    }
    m2_free(ours);
    m2_free(wrath);
    m2_free(theirs);
}

static void a_fixed_field_of_view_becomes_the_exporters_track(void **state) {
    (void)state;
    m2_model *old = read_model("wotlk/scourgefemale.m2");
    m2_model *theirs = read_model("cata-wod/character/scourge/female/scourgefemale.m2");
    m2_model *ours = converted(old, THAW_M2_CATA, NULL, NULL);
    writer path = {0};
    assert_true(record_equal(&m2_float_spline_track, ours->version,
                             &ours->root.cameras.items->animated_field_of_view,
                             &theirs->root.cameras.items->animated_field_of_view, &path));
    assert_int_equal(ours->missing.count, old->missing.count);
    writer_free(&path);
    m2_free(ours);
    m2_free(theirs);
    m2_free(old);
}

int main(void) {
    if (!corpus_path("m2")) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_complete_model_converts_to_every_era),
        cmocka_unit_test(vanilla_to_tbc_gives_the_exporters_keys_and_bounds),
        cmocka_unit_test(old_tables_are_rebuilt_as_the_exporter_made_them),
        cmocka_unit_test(a_fixed_field_of_view_becomes_the_exporters_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
