#include <string.h>

#include "m2/by_path.h"

typedef struct fault {
    const char *list; /* resized to one item first, if not NULL */
    const char *path; /* a number to set, or a list to resize */
    double value;
    const char *reported; /* the path of the finding; NULL for `path` */
    thaw_m2_era era;      /* the only one to try; default Vanilla and Wrath */
} fault;

static void expect_in(thaw_m2_era era, const fault *change, thaw_severity severity) {
    thaw_m2 *model = triangle_model(era);
    if (change->list) {
        resize_at(model, change->list, 1);
    }
    if (!thaw_m2_resize(model, change->path, (uint16_t)(int64_t)change->value, NULL, NULL)) {
        set_at(model, change->path, change->value);
    }
    thaw_error error;
    thaw_findings *findings = thaw_findings_new();
    const bool valid = thaw_m2_validate(model, findings, &error);
    const char *start = test_format("%s: ", change->reported ? change->reported : change->path);
    bool found = false;
    for (size_t at = 0; at < thaw_findings_count(findings); at++) {
        const thaw_finding *finding = thaw_findings_get(findings, at);
        found |= finding->severity == severity && !strncmp(finding->message, start, strlen(start));
    }
    if (!found || valid != (severity == THAW_SEVERITY_WARNING)) {
        fail_msg("%s: no %s at %s", thaw_m2_era_name(era), thaw_severity_name(severity), start);
    }
    assert_int_equal(thaw_m2_write(model, test_format("%s/a.m2", scratch_folder()), NULL), valid);
    thaw_findings_free(findings);
    thaw_m2_free(model);
}

static void expect(const fault *changes, size_t count, thaw_severity severity) {
    for (const fault *change = changes; change < changes + count; change++) {
        expect_in(change->era ? change->era : THAW_M2_VANILLA, change, severity);
        if (!change->era) {
            expect_in(THAW_M2_WOTLK, change, severity);
        }
    }
}

static void broken_reference_is_named_and_stops_a_write(void **state) {
    (void)state;
    static const fault faults[] = {
        {NULL, "bones[1].parent", 2},
        {NULL, "bones[1].parent", -2},
        {NULL, "bones[0].parent", 1},
        {NULL, "sequences[0].next_variation", 2},
        {NULL, "sequences[1].next_variation", 1},
        {NULL, "sequences[0].flags", 0x40, "sequences[0].alias"},
        {NULL, "sequences[1].end", 1999, NULL, THAW_M2_TBC},
        {"sequence_lookup", "sequence_lookup[0]", 2},
        {"key_bone_lookup", "key_bone_lookup[0]", 2},
        {"attachment_lookup", "attachment_lookup[0]", 0},
        {"camera_lookup", "camera_lookup[0]", 0},
        {NULL, "bone_lookup[0]", 2},
        {NULL, "vertices[2].bones[0]", 2},
        {NULL, "bones[1].translation.global_loop", 0},
        {NULL, "bones[1].translation.interpolation", 4},
        {NULL, "bones[1].translation.values", 2, NULL, THAW_M2_TBC},
        {NULL, "bones[1].translation.ranges[1].last", 3, "bones[1].translation.ranges[1]",
         THAW_M2_TBC},
        {NULL, "events[0].fires.ranges[1].last", 2, "events[0].fires.ranges[1]", THAW_M2_TBC},
        {NULL, "bones[1].translation.value_lists", 1, NULL, THAW_M2_WOTLK},
        {NULL, "bones[1].translation.value_lists[1]", 1, NULL, THAW_M2_WOTLK},
        {NULL, "events[0].bone", 2},
        {"attachments", "attachments[0].bone", 2},
        {"lights", "lights[0].bone", 2},
        {"ribbons", "ribbons[0].bone", 2},
        {"particles", "particles[0].bone", 2},
        {"particles", "particles[0].texture", 1},
        {"particles", "particles[0].sizes.values", 1, NULL, THAW_M2_WOTLK},
        {NULL, "collision_indices", 3, "collision_normals"},
        {NULL, "skins[0].vertices[1]", 3},
        {NULL, "skins[0].indices[2]", 3},
        {NULL, "skins[0].bones", 2},
        {NULL, "skins[0].submeshes[0].vertex_start", 1},
        {NULL, "skins[0].submeshes[0].index_start_high", 1, "skins[0].submeshes[0].index_start"},
        {NULL, "skins[0].submeshes[0].bone_lookup", 1},
        {NULL, "skins[0].batches[0].submesh", 1},
        {NULL, "skins[0].batches[0].material", 1},
        {NULL, "skins[0].batches[0].color", 0},
        {NULL, "skins[0].batches[0].texture_count", 5},
        {NULL, "skins[0].batches[0].texture_count", 2, "skins[0].batches[0].texture_lookup"},
        {NULL, "texture_lookup[0]", 1, "skins[0].batches[0].texture_lookup"},
        {NULL, "weights", 0, "skins[0].batches[0].weight_lookup"},
        {"skins[0].shadow_batches", "skins[0].shadow_batches[0].submesh", 1, NULL, THAW_M2_CATA},
        {"lod_skins", "lod_skins[0].indices", 3, "lod_skins[0].indices[0]", THAW_M2_LEGION},
        {"bone_files", "bone_files[0].matrices", 15, NULL, THAW_M2_LEGION},
        {NULL, "texture_ids", 2, NULL, THAW_M2_LEGION},
        {NULL, "skins", 101},
    };
    expect(faults, COUNT_OF(faults), THAW_SEVERITY_ERROR);
}

static void fault_that_working_models_have_is_a_warning(void **state) {
    (void)state;
    static const fault faults[] = {
        {NULL, "name[2]", 0, "name"},
        {NULL, "textures[0].path", 5},
        {NULL, "materials[0].blend", 7},
        {NULL, "uv_lookup", 0, "skins[0].batches[0].uv_lookup"},
        {NULL, "uv_transform_lookup[0]", 0},
        {NULL, "flags", 8, "skins[0].batches[0].shader", THAW_M2_WOTLK},
        {NULL, "skins[0].bones[1].bones[0]", 1},
        {"collision_normals", "collision_indices", 3, "collision_indices[0]"},
        {NULL, "events[0].fires.times", 2, NULL, THAW_M2_TBC},
        {NULL, "events[0].fires.time_lists[1]", 2, NULL, THAW_M2_WOTLK},
        {NULL, "bones[1].translation.ranges", 1, NULL, THAW_M2_TBC},
    };
    expect(faults, COUNT_OF(faults), THAW_SEVERITY_WARNING);
}

static void damaged_model_is_refused_or_survives_writing(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_TBC; era <= THAW_M2_WOTLK; era++) {
        const char *folder = scratch_folder();
        const char *path = test_format("%s/a.m2", folder);
        thaw_m2 *sound = triangle_model(era);
        thaw_files *files = thaw_files_new(NULL);
        assert_true(thaw_m2_write(sound, path, NULL) && thaw_files_mount(files, folder, NULL));
        const bytes file = get_bytes(path);
        const char *out = scratch_folder();
        int verdicts[2] = {0};
        for (size_t at = 0; at < file.size; at++) {
            uint8_t *damaged = arena_copy(test_memory(), file.data, file.size);
            damaged[at] ^= 0x42;
            put_bytes(folder, "a.m2", (bytes){damaged, file.size});
            thaw_m2 *model =
                thaw_m2_read(&(thaw_m2_read_desc){sizeof(thaw_m2_read_desc), files, "a.m2"}, NULL);
            if (!model) {
                continue;
            }
            thaw_error error;
            const bool valid = thaw_m2_validate(model, NULL, NULL);
            verdicts[valid]++;
            if (valid) {
                assert_ok(thaw_m2_write(model, test_format("%s/a.m2", out), &error), &error);
                thaw_m2 *again = read_from(out, "a.m2");
                assert_true(thaw_m2_equal(model, again, NULL));
                thaw_m2_free(again);
            }
            thaw_m2_free(model);
        }
        assert_true(verdicts[false] && verdicts[true]);
        thaw_files_free(files);
        thaw_m2_free(sound);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_reference_is_named_and_stops_a_write),
        cmocka_unit_test(fault_that_working_models_have_is_a_warning),
        cmocka_unit_test(damaged_model_is_refused_or_survives_writing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
