#include "support/test.h"

#include <math.h>

#include "base/limits.h"
#include "m2/generate.h"

typedef struct pair {
    m2_model *a, *b;
} pair;

static pair twins(thaw_m2_era era) {
    return (pair){generate_m2(era, GENERATED_PARENT_SKELETON),
                  generate_m2(era, GENERATED_PARENT_SKELETON)};
}

/* A line for each finding. Frees the models. */
static const char *differences(pair models) {
    thaw_findings *findings = thaw_findings_new();
    const bool equal = m2_equal(models.a, models.b, findings);
    assert_int_equal(equal, thaw_findings_count(findings) == 0);
    assert_int_equal(equal, m2_equal(models.b, models.a, NULL));
    writer lines = {0};
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        assert_string_equal(thaw_findings_get(findings, i)->code, "differs");
        write_format(&lines, "%s\n", thaw_findings_get(findings, i)->message);
    }
    write_u8(&lines, 0);
    const char *text = test_format("%s", (const char *)lines.data);
    writer_free(&lines);
    thaw_findings_free(findings);
    m2_free(models.a);
    m2_free(models.b);
    return text;
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

static void every_difference_has_its_path_and_both_values(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        const pair models = twins(era);
        m2_root *root = &models.b->root;
        root->name.items[0] = '\n';
        root->bones.items[0].parent = 5;
        root->bones.items[1].flags = UINT32_MAX;
        models.a->root.vertices.items[3].uv[1].y = 0.5f;
        root->vertices.items[3].uv[1].y = -2;
        root->skins.items[1].batches.items[0].priority = -1;
        root->ribbons.count = 1;
        assert_string_equal(differences(models), "name: \"Generated\" and \"<0a>enerated\"\n"
                                                 "bones[0].parent: -1 and 5\n"
                                                 "bones[1].flags: 512 and 4294967295\n"
                                                 "vertices[3].uv[1].y: 0.5 and -2\n"
                                                 "skins[1].batches[0].priority: 0 and -1\n"
                                                 "ribbons.count: 2 and 1\n");
    }
}

static void a_key_is_named_by_its_timeline(void **state) {
    (void)state;
    const pair models = {generate_m2(THAW_M2_WOTLK, 0), generate_m2(THAW_M2_WOTLK, 0)};
    models.b->root.bones.items[0].translation.time_lists.items[1].items[0] = 7;
    assert_string_equal(differences(models), "bones[0].translation.time_lists[1][0]: 0 and 7\n");
}

static void companions_ids_and_unknown_chunks_count(void **state) {
    (void)state;
    const pair models = twins(THAW_M2_BFA);
    m2_model *b = models.b;
    b->lod_skins.items[0].most_bones = 64;
    models.a->chunks.items[1].contents = test_bytes("ab");
    b->chunks.items[1].contents = test_bytes("ac");
    b->texture_ids.items[2] = 7;
    b->anim_ids.items[0].variation = 1;
    b->skeleton->parent->chunks.count = 2;
    b->bone_files.items[0].bones.items[1] = 0;
    b->physics.size--;
    assert_string_equal(differences(models), "lod_skins[0].most_bones: 21 and 64\n"
                                             "chunks[1].contents[1]: 98 and 99\n"
                                             "texture_ids[2]: 0 and 7\n"
                                             "anim_ids[0].variation: 0 and 1\n"
                                             "skeleton.parent.chunks[2].tag: \"PARX\" and \"\"\n"
                                             "bone_files[0].bones[1]: 1 and 0\n"
                                             "physics: 10 and 9 bytes\n");
}

static void what_is_only_stored_differently_is_equal(void **state) {
    (void)state;
    const pair models = twins(THAW_M2_LEGION);
    models.b->era = THAW_M2_TWW;
    models.b->root.name.count--;   /* its final zero */
    models.b->texture_ids.count--; /* an id of 0 */
    models.b->chunks.count--;      /* the place of TXID */
    models.a->root.bounds.min = (m2_vec3){0.0f, NAN};
    models.b->root.bounds.min = (m2_vec3){-0.0f, NAN};
    assert_string_equal(differences(models), "");
}

static void two_layouts_are_told_apart_briefly(void **state) {
    (void)state;
    const char *text =
        differences((pair){generate_m2(THAW_M2_VANILLA, 1), generate_m2(THAW_M2_LEGION, 2)});
    assert_contains(text, "version: 256 (vanilla) and 274 (legion)");
    assert_contains(text, "flipbooks.count: 1 and 0");
    assert_in_range(count_lines(text), 2, 20);
}

static void a_long_list_does_not_crowd_out_the_rest(void **state) {
    (void)state;
    const pair models = twins(THAW_M2_WOTLK);
    for (int i = 0; i < LIMIT_M2_LIST_DIFFERENCES + 9; i++) {
        models.b->root.sequence_lookup.items[i] = 99;
    }
    models.b->root.particles.items[1].rows = 9;
    const char *text = differences(models);
    assert_contains(text, "sequence_lookup: 9 more items differ\nparticles[1].rows: 2 and 9\n");
    assert_int_equal(count_lines(text), LIMIT_M2_LIST_DIFFERENCES + 2);
}

static void the_list_of_differences_is_bounded(void **state) {
    (void)state;
    const char *text =
        differences((pair){generate_m2(THAW_M2_WOTLK, 1), generate_m2(THAW_M2_WOTLK, 101)});
    assert_int_equal(count_lines(text), LIMIT_M2_DIFFERENCES + 1);
    assert_contains(text, "more places differ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_difference_has_its_path_and_both_values),
        cmocka_unit_test(a_key_is_named_by_its_timeline),
        cmocka_unit_test(companions_ids_and_unknown_chunks_count),
        cmocka_unit_test(what_is_only_stored_differently_is_equal),
        cmocka_unit_test(two_layouts_are_told_apart_briefly),
        cmocka_unit_test(a_long_list_does_not_crowd_out_the_rest),
        cmocka_unit_test(the_list_of_differences_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
