#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

#include "m2/generate.h"
#include "m2/round_trip.h"

static m2_files bake(const m2_model *model) {
    m2_files files;
    thaw_error error;
    assert_ok(m2_bake(model, "Wolf.M2", test_memory(), &files, &error), &error);
    return files;
}

static const m2_file *file_named(const m2_files *files, const char *path) {
    for (uint32_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].path, path) == 0) {
            return &files->items[i];
        }
    }
    return NULL;
}

static uint32_t u32_at(bytes file, size_t offset) {
    uint32_t value;
    assert_true(offset + sizeof value <= file.size);
    memcpy(&value, file.data + offset, sizeof value);
    return value;
}

static const char *tags_of(const m2_files *files, const char *path, size_t start) {
    const m2_file *file = file_named(files, path);
    assert_non_null(file);
    const char *tags = "";
    for (size_t at = start; at < file->contents.size; at += 8 + u32_at(file->contents, at + 4)) {
        tags = test_format("%s%.4s ", tags, (const char *)file->contents.data + at);
    }
    return tags;
}

static void generated_models_are_valid_with_at_most_too_few_ranges(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        for (uint64_t seed = 0; seed < 50; seed++) {
            m2_model *model = generate_m2(era, seed);
            thaw_findings *findings = thaw_findings_new();
            thaw_error error;
            assert_ok(m2_validate(model, findings, &error), &error);
            for (size_t i = 0; i < thaw_findings_count(findings); i++) {
                assert_contains(thaw_findings_get(findings, i)->message, ".ranges: has");
            }
            thaw_findings_free(findings);
            m2_free(model);
        }
    }
}

static void generated_models_of_every_era_read_back_equal(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        for (uint64_t seed = 0; seed < 2ull * GENERATED_SHAPES; seed++) {
            m2_model *model = generate_m2(era, 100ull * era + seed);
            assert_m2_round_trip(model);
            m2_free(model);
        }
    }
}

static void each_era_has_its_own_set_of_files(void **state) {
    (void)state;
    static const struct {
        const char *path;
        thaw_m2_era since;
    } companions[] = {
        {"Wolf00.skin", THAW_M2_WOTLK},      {"Wolf01.skin", THAW_M2_WOTLK},
        {"Wolf0060-00.anim", THAW_M2_WOTLK}, {"Wolf.phys", THAW_M2_MOP},
        {"Wolf_lod01.skin", THAW_M2_LEGION}, {"Wolf_00.bone", THAW_M2_LEGION},
        {"Wolf.skel", THAW_M2_LEGION},       {"Wolf_parent.skel", THAW_M2_LEGION},
    };
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        m2_model *model = generate_m2(era, GENERATED_PARENT_SKELETON);
        const m2_files files = bake(model);
        assert_string_equal(files.items[0].path, "Wolf.M2");
        assert_memory_equal(files.items[0].contents.data, model->chunked ? "MD21" : "MD20", 4);
        for (size_t i = 0; i < COUNT_OF(companions); i++) {
            const m2_file *file = file_named(&files, companions[i].path);
            assert_int_equal(file != NULL, era >= companions[i].since);
            assert_int_equal(file && file->id, model->chunked);
        }
        assert_null(file_named(&files, "Wolf0061-00.anim")); /* an alias */
        m2_free(model);
    }
}

/* The offsets here are the format's, not taken from the field tables. */
static void lists_are_aligned_and_an_alias_points_into_its_targets_file(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_WOTLK, 0);
    const m2_files files = bake(model);
    const bytes file = files.items[0].contents;
    static const size_t references[] = {8, 20, 28, 36, 44, 52, 60, 72, 80, 240, 288, 296};
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        assert_true(u32_at(file, references[i]) > 0);
        assert_true(u32_at(file, references[i] + 4) >= 304);
        assert_int_equal(u32_at(file, references[i] + 4) % 16, 0);
    }
    const size_t translation = u32_at(file, 48) + 16;
    const size_t timelines = u32_at(file, translation + 8);
    const m2_times *times = &model->root.bones.items[0].translation.time_lists.items[1];
    const uint32_t offset = u32_at(file, timelines + 12);
    assert_int_equal(u32_at(file, timelines + 8), times->count);
    assert_int_equal(offset % 16, 0);
    assert_memory_equal(file_named(&files, "Wolf0060-00.anim")->contents.data + offset,
                        times->items, times->count * sizeof(uint32_t));
    assert_memory_equal(file.data + timelines + 16, file.data + timelines + 8, 8);
    assert_memory_equal(file.data + timelines + 32, file.data + timelines + 8, 8);
    m2_free(model);
}

static void an_alias_with_keys_of_its_own_keeps_them(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_WOTLK, 0);
    m2_vec3 *keys = model->root.bones.items[0].translation.value_lists.items[2].items;
    keys->x += 1;
    assert_m2_round_trip(model);
    m2_free(model);
}

static void sequences_with_one_name_share_a_file(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_WOTLK, 0);
    const uint32_t usual = bake(model).count;
    model->root.sequences.items[3].id = 60;
    model->root.sequences.items[3].variation = 0;
    model->root.sequences.items[3].flags = 0;
    assert_int_equal(bake(model).count, usual);
    assert_m2_round_trip(model);
    m2_free(model);
}

static void chunks_keep_their_order_and_a_skeleton_takes_its_parts(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_BFA, GENERATED_PARENT_SKELETON);
    const m2_files files = bake(model);
    assert_string_equal(tags_of(&files, "Wolf.M2", 0), "MD21 ONEX PFID SFID SKID TWOX TXID ");
    assert_string_equal(tags_of(&files, "Wolf.skel", 0), "SKL1 SKA1 SKEX SKB1 SKPD ");
    assert_string_equal(tags_of(&files, "Wolf_parent.skel", 0), "SKL1 SKS1 PARX AFID BFID ");
    assert_string_equal(tags_of(&files, "Wolf0060-00.anim", 0), "AFM2 AFSA AFSB ");
    assert_string_equal(tags_of(&files, "Wolf_00.bone", 4), "BIDA BOMT BONX ");
    assert_int_equal(u32_at(files.items[0].contents, 8 + 28), 0); /* sequences */
    assert_int_equal(u32_at(files.items[0].contents, 8 + 44), 0); /* bones */
    m2_free(model);
}

static void a_model_with_no_chunks_listed_and_no_ids_gets_what_it_needs(void **state) {
    (void)state;
    for (uint64_t shape = 0; shape < GENERATED_SHAPES; shape++) {
        m2_model *model = generate_m2(THAW_M2_LEGION, shape);
        model->chunks.count = 0;
        model->skin_ids.count = model->bone_file_ids.count = model->physics_id = 0;
        model->bone_files.items[0].chunks.count = 0;
        assert_m2_round_trip(model);
        m2_free(model);
    }
}

/* Damage makes odd models that no generator would: each must be refused, or written faithfully. */
static void whatever_reads_and_validates_reads_back_equal(void **state) {
    (void)state;
    static const thaw_m2_era eras[] = {THAW_M2_VANILLA, THAW_M2_WOTLK, THAW_M2_CATA, THAW_M2_BFA};
    uint64_t random = 6;
    size_t written = 0;
    for (uint64_t round = 0; round < 120; round++) {
        m2_model *model = generate_m2(eras[round % COUNT_OF(eras)], round / COUNT_OF(eras));
        arena memory = {0};
        m2_files set;
        thaw_error error;
        const char *folder = write_m2_to_scratch(model);
        assert_ok(m2_bake(model, "model.m2", &memory, &set, &error), &error);
        m2_free(model);
        const m2_file *file = &set.items[test_random(&random) % 2 ? 0 : round % set.count];
        const size_t reach = MIN_OF(file->contents.size, 1024); /* where the heads are */
        ((uint8_t *)file->contents.data)[test_random(&random) % reach] ^=
            (uint8_t)(1 << test_random(&random) % 8);
        put_bytes(folder, file->path, file->contents);
        arena_free(&memory);

        model = try_m2_in(folder, "model.m2", false, &error);
        if (model && m2_validate(model, NULL, &error)) {
            assert_m2_round_trip(model);
            written++;
        }
        m2_free(model);
    }
    assert_true(written > 40);
}

static void assert_refused(m2_model *model, const char *name, const char *reason) {
    const char *folder = scratch_folder();
    thaw_error error;
    assert_false(m2_write(model, test_format("%s/%s", folder, name), &error));
    assert_contains(error.message, reason);
    assert_int_equal(rmdir(folder), 0); /* which only an empty folder allows */
    m2_free(model);
}

static void an_invalid_model_is_refused_with_the_path_of_its_fault(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_WOTLK, 1);
    model->root.bones.items[2].parent = 99;
    assert_refused(model, "a.m2", "bones[2].parent");
}

static void a_partial_model_is_refused_by_what_it_lacks(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_WOTLK, 1);
    const char *folder = write_m2_to_scratch(model);
    m2_free(model);
    assert_int_equal(unlink(test_format("%s/model0060-00.anim", folder)), 0);
    assert_refused(read_m2_in(folder, "model.m2", true), "a.m2", "it lacks model0060-00.anim");
}

static void a_companion_that_nothing_would_lead_to_is_refused(void **state) {
    (void)state;
    m2_model *model = generate_m2(THAW_M2_MOP, 1);
    model->root.flags = 0;
    assert_refused(model, "a.m2", "physics");
    model = generate_m2(THAW_M2_LEGION, GENERATED_SKELETON);
    model->chunked = false;
    assert_refused(model, "a.m2", "skeleton");
}

static void a_companions_name_is_refused_for_the_model(void **state) {
    (void)state;
    assert_refused(generate_m2(THAW_M2_LEGION, GENERATED_SKELETON), "a.skel", "needs this name");
}

static void a_write_that_fails_half_way_leaves_the_earlier_model_whole(void **state) {
    (void)state;
    m2_model *earlier = generate_m2(THAW_M2_WOTLK, 1);
    m2_model *later = generate_m2(THAW_M2_LEGION, GENERATED_SKELETON);
    const char *folder = write_m2_to_scratch(earlier);
    assert_int_equal(mkdir(test_format("%s/model.skel", folder), 0777), 0);
    thaw_error error;
    assert_false(m2_write(later, test_format("%s/model.m2", folder), &error));
    assert_contains(error.file, "model.skel");
    assert_int_not_equal(access(test_format("%s/model_00.bone", folder), F_OK), 0);
    m2_model *left = read_m2_in(folder, "model.m2", false);
    assert_m2_equal(earlier, left);
    m2_free(left);
    m2_free(later);
    m2_free(earlier);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_models_are_valid_with_at_most_too_few_ranges),
        cmocka_unit_test(generated_models_of_every_era_read_back_equal),
        cmocka_unit_test(each_era_has_its_own_set_of_files),
        cmocka_unit_test(lists_are_aligned_and_an_alias_points_into_its_targets_file),
        cmocka_unit_test(an_alias_with_keys_of_its_own_keeps_them),
        cmocka_unit_test(sequences_with_one_name_share_a_file),
        cmocka_unit_test(chunks_keep_their_order_and_a_skeleton_takes_its_parts),
        cmocka_unit_test(a_model_with_no_chunks_listed_and_no_ids_gets_what_it_needs),
        cmocka_unit_test(whatever_reads_and_validates_reads_back_equal),
        cmocka_unit_test(an_invalid_model_is_refused_with_the_path_of_its_fault),
        cmocka_unit_test(a_partial_model_is_refused_by_what_it_lacks),
        cmocka_unit_test(a_companion_that_nothing_would_lead_to_is_refused),
        cmocka_unit_test(a_companions_name_is_refused_for_the_model),
        cmocka_unit_test(a_write_that_fails_half_way_leaves_the_earlier_model_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
