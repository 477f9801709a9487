/* Real models against the corpus's expected.tsv. */
#include "support/test.h"

#include "m2/companions.h"

static gateway *mount(const char *folder) {
    thaw_error error;
    gateway *files = thaw_files_new(&error);
    assert_ok(files && thaw_files_mount(files, corpus_path(folder), &error), &error);
    return files;
}

static m2_model *read_partial(const gateway *files, file_key key) {
    thaw_error error;
    m2_model *model = m2_read(files, key, &(m2_read_options){.allow_partial = true}, &error);
    assert_ok(model, &error);
    return model;
}

static void check_counts(const json_t *row, const json_t *info) {
    static const char *const keys[] = {"version",   "vertices", "triangles",   "bones",
                                       "sequences", "textures", "attachments", "particles",
                                       "ribbons",   "skins"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *value = json_object_get(info, keys[i]);
        const json_int_t count =
            json_is_array(value) ? (json_int_t)json_array_size(value) : json_integer_value(value);
        const char *found = json_is_null(value) ? "" : test_format("%lld", count);
        if (strcmp(found, table_cell(row, keys[i])) != 0) {
            fail_msg("%s: %s is %s", table_cell(row, "file"), keys[i], found);
        }
    }
}

static void every_model_agrees_with_the_table(void **state) {
    (void)state;
    const json_t *table = read_table(corpus_path("m2/expected.tsv"));
    gateway *files = mount("m2");
    assert_true(json_array_size(table) > 0);
    for (size_t i = 0; i < json_array_size(table); i++) {
        const json_t *row = json_array_get(table, i);
        const file_key key = {table_cell(row, "file")};
        m2_model *model = read_partial(files, key);
        json_t *info = m2_info(model, files);
        check_counts(row, info);
        const char *era = json_string_value(json_object_get(info, "era"));
        assert_contains(table_cell(row, "era"), era);
        assert_string_equal(model->chunked ? "yes" : "no", table_cell(row, "chunked"));
        assert_string_equal(model->missing.count ? "no" : "yes", table_cell(row, "complete"));
        if (model->missing.count) {
            thaw_error error;
            assert_null(m2_read(files, key, &(m2_read_options){0}, &error));
            assert_int_equal(error.code, THAW_ERROR_NOT_FOUND);
            assert_contains(error.message, model->missing.items[0]);
        }
        json_decref(info);
        m2_free(model);
    }
    thaw_files_free(files);
}

/* Keys read from the wrong file are out of order, or past their sequence's end. */
static uint32_t count_external_keys(const m2_root *root, const m2_track *track) {
    uint32_t count = 0;
    for (uint32_t i = 0; track->global_loop < 0 && i < track->time_lists.count; i++) {
        const m2_sequence *owner = m2_anim_owner(root, i);
        const m2_times *times = &track->time_lists.items[i];
        assert_int_equal(times->count, track->value_lists.items[i].count);
        for (uint32_t key = 0; owner && key < times->count; key++) {
            assert_in_range(times->items[key], key ? times->items[key - 1] : 0, owner->duration);
            count++;
        }
    }
    return count;
}

static void keys_come_from_anim_files(void **state) {
    (void)state;
    static const struct {
        const char *path;
        uint32_t missing;
        bool has_keys;
    } models[] = {
        {"Creature\\Hobgoblin\\Hobgoblin.M2", 0, true},
        {"character/goblin/male/goblinmale.m2", 1, true},
        {"scourgefemale.m2", 43, false},
    };
    gateway *files = mount("m2/wotlk");
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        m2_model *model = read_partial(files, (file_key){models[i].path});
        uint32_t keys = 0;
        for (uint32_t bone = 0; bone < model->root.bones.count; bone++) {
            keys += count_external_keys(&model->root, &model->root.bones.items[bone].rotation);
        }
        assert_int_equal(model->missing.count, models[i].missing);
        assert_int_equal(keys > 0, models[i].has_keys);
        m2_free(model);
    }
    thaw_files_free(files);
}

static void a_chunked_model_reads_by_id(void **state) {
    (void)state;
    thaw_error error;
    gateway *files = mount("m2/legion");
    assert_ok(thaw_files_add_listfile(files, corpus_path("m2/legion/listfile.csv"), &error),
              &error);
    m2_model *model = read_partial(files, (file_key){.id = 5408474});
    assert_int_equal(model->lod_skins.count, 3);
    assert_true(model->lod_skins.items[0].indices.count > 0);
    assert_int_equal(model->missing.count, 2);
    assert_string_equal(model->missing.items[0], "m2/5408474_lod02.skin");
    assert_int_equal(model->chunks.count, 7);
    assert_string_equal(model->chunks.items[2].tag, "LDV1");
    assert_int_equal(model->chunks.items[2].contents.size, 16);
    json_t *info = m2_info(model, files);
    assert_string_equal(json_string_value(json_array_get(json_object_get(info, "textures"), 0)),
                        "m2/5408474_5408779.blp");
    json_decref(info);
    m2_free(model);
    thaw_files_free(files);
}

static void a_dump_has_the_skins_in_every_era(void **state) {
    (void)state;
    static const char *const paths[] = {
        "vanilla/interface/buttons/talktome.m2",
        "tbc/interface/buttons/ui-buffon.m2",
        /* Its name is not text. */
        "wotlk/item/objectcomponents/head/helm_cloth_raidwarlock_i_01_gof.m2",
        "cata-wod/item/objectcomponents/weapon/axe_1h_blacksmithing_d_01.m2",
        "legion/m2/7152354.m2",
    };
    gateway *files = mount("m2");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        m2_model *model = read_partial(files, (file_key){paths[i]});
        json_t *dump = m2_dump(model, NULL), *indices = NULL;
        assert_int_equal(json_unpack(dump, "{s{s[{so}]}}", "records", "skins", "indices", &indices),
                         0);
        assert_int_equal(json_array_size(indices),
                         3 * json_integer_value(json_object_get(dump, "triangles")));
        json_decref(dump);
        m2_free(model);
    }
    thaw_files_free(files);
}

static bool reads(bytes contents) {
    thaw_error error;
    gateway *files = thaw_files_new(&error);
    archive *store = archive_new("damaged", &error);
    assert_ok(files && store && archive_put(store, "m.m2", contents, &error) &&
                  gateway_mount(files, store, &error),
              &error);
    m2_model *model = m2_read(files, (file_key){"m.m2"}, NULL, &error);
    const bool read = model;
    m2_free(model);
    thaw_files_free(files);
    return read;
}

/* Hand-made files cover the layouts from Wrath on. */
static void damaged_models_give_errors(void **state) {
    (void)state;
    static const char *const paths[] = {"m2/vanilla/interface/minimap/ping/minimapping.m2",
                                        "m2/tbc/interface/buttons/ui-buffon.m2"};
    uint64_t seed = 6;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const bytes whole = get_bytes(corpus_path(paths[i]));
        uint8_t *copy = arena_alloc(test_memory(), whole.size, 1);
        uint32_t refused = 0;
        for (size_t at = 0; at < whole.size; at += 3) {
            memcpy(copy, whole.data, whole.size);
            copy[at] ^= 1 << test_random(&seed) % 8;
            refused += !reads((bytes){copy, whole.size});
            assert_false(reads((bytes){whole.data, at}) && at < whole.size / 2);
        }
        assert_true(refused > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_agrees_with_the_table),
        cmocka_unit_test(keys_come_from_anim_files),
        cmocka_unit_test(a_chunked_model_reads_by_id),
        cmocka_unit_test(a_dump_has_the_skins_in_every_era),
        cmocka_unit_test(damaged_models_give_errors),
    };
    return corpus_path("m2") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
