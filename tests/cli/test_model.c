/* model dump, check and pose, and --anims. */
#include <math.h>

#include "base/text.h"
#include "m3/sample.h"

static const char *save(const m3_model *model) {
    const char *folder = scratch_folder();
    put_text(folder, "assets/SKIN.dds", "");
    return put_bytes(folder, "assets/Models/sample.m3", written_m3(model));
}

static json_t *get(const json_t *value, const char *path) {
    for (span rest = span_of(path), key; span_split(&rest, '/', &key);) {
        int64_t index;
        value = span_to_int(key, &index) ? json_array_get(value, index)
                                         : json_object_getn(value, key.data, key.size);
        assert_non_null(value);
    }
    return (json_t *)value;
}

static double number_at(run_result result, const char *path) {
    assert_int_equal(result.status, 0);
    return json_number_value(get(json_line(result.out, 0), path));
}
#define assert_at(result, path, expected)                                                          \
    assert_float_equal(number_at(result, path), expected, 1e-5)

static void dump_decodes_vertices_and_shows_kept_chunks(void **state) {
    (void)state;
    m3_model *model = sample_m3();
    model->root.divisions.items->regions.items->uv_offset = 3;
    SET_LIST(model->kept, m3_kept_chunk,
             {'P' << 24 | 'H' << 16 | 'R' << 8 | 'B', 5, 1, 4, test_bytes("0123456789abcdef")});
    model->root.rigid_bodies.kept = 5;
    const char *path = save(model);
    const run_result result = run_thaw(NULL, "model", "dump", "--json", path);
    assert_at(result, "bones", 2);
    assert_at(result, "versions/REGN", 5);
    assert_at(result, "records/vertices/1/uv/0/0", 4);
    assert_at(result, "records/vertices/2/position/2", 2);
    assert_at(result, "records/vertices/2/normal/1", -1);
    assert_at(result, "records/vertices/2/bones/0", 1);
    assert_at(result, "records/clips/1/vec3_tracks/0/values/1/0", 2);
    const char *text = run_thaw(NULL, "model", "dump", path).out;
    assert_contains(text, "\nbones[1].parent = 0\n");
    assert_contains(text, "\nattachments[0] = {id=-1 name=\"Ref_Hand\" bone=1}\n");
    assert_contains(text, "tag=\"PHRB\" version=4 count=1 paths=[\"rigid_bodies\"] bytes=\"303132");
}

static void assert_fault(const m3_model *model, int status, const char *message) {
    const run_result result = run_thaw(NULL, "model", "check", save(model));
    assert_contains(result.out, message);
    assert_int_equal(result.status, status);
}

/* Makes one change to a fresh sample's `root`. */
#define ASSERT_FAULT(status, message, ...)                                                         \
    do {                                                                                           \
        m3_model *model = sample_m3();                                                             \
        m3_root *root = &model->root;                                                              \
        __VA_ARGS__;                                                                               \
        assert_fault(model, status, message);                                                      \
    } while (0)
#define ASSERT_BAD(message, ...) ASSERT_FAULT(1, "error: " message, __VA_ARGS__)
#define ASSERT_BAD_BONE(list, type)                                                                \
    ASSERT_BAD(#list "[0].bone is 2", SET_LIST(root->list, type, {.bone = 2}))

static void a_sound_model_has_no_findings(void **state) {
    (void)state;
    const run_result result = run_thaw(NULL, "model", "check", save(sample_m3()));
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);
}

static void bad_indices_are_named_by_path(void **state) {
    (void)state;
    ASSERT_BAD("bones[1].parent is 1", root->bones.items[1].parent = 1);
    ASSERT_BAD("bone_lookup[1] is 7", root->bone_lookup.items[1] = 7);
    ASSERT_BAD("inverse_bind has 1", root->inverse_bind.count = 1);
    ASSERT_BAD("clip_groups has 1", root->clip_groups.count = 1);
    ASSERT_BAD("clip_groups[1].clips[0] is 2", root->clip_groups.items[1].clips.items[0] = 2);
    ASSERT_BAD("clips[1].locators[0]", root->clips.items[1].locators.items[0]++);
    ASSERT_BAD("vertices has 95 bytes", root->vertices.count--);
    ASSERT_BAD("divisions[0].indices[2] is 3", root->divisions.items->indices.items[2] = 3);
    ASSERT_BAD("divisions[0].regions[0].vertex_count",
               root->divisions.items->regions.items->first_vertex = 1);
    ASSERT_BAD("divisions[0].regions[0] has 1 bone lookups",
               root->divisions.items->regions.items->lookup_count = 1);
    ASSERT_BAD("divisions[0].batches[0].region", root->divisions.items->batches.items->region = 1);
    ASSERT_BAD("materials[0].index is 1", root->materials.items->index = 1);
    ASSERT_BAD("materials[0] is of kind 0", root->materials.items->kind = 0);
    ASSERT_BAD("ribbons[0].material is 1", SET_LIST(root->ribbons, m3_ribbon, {.material = 1}));
    ASSERT_BAD("particles[0].trail_particles is 1",
               SET_LIST(root->particles, m3_particles, {.trail_particles = 1}));
    ASSERT_BAD("turrets[0].parts[0] is 0",
               SET_LIST(root->turrets, m3_turret, {.name = m3_text_of("Gun")});
               SET_LIST(root->turrets.items->parts, uint32_t, 0));
}

static void whatever_hangs_on_a_bone_needs_that_bone(void **state) {
    (void)state;
    ASSERT_BAD_BONE(attachments, m3_attachment);
    ASSERT_BAD_BONE(particles, m3_particles);
    ASSERT_BAD_BONE(projections, m3_projection);
    ASSERT_BAD_BONE(turret_parts, m3_turret_part);
    ASSERT_BAD_BONE(hit_shapes, m3_hit_shape);
    ASSERT_BAD_BONE(lights, m3_light);
    ASSERT_BAD_BONE(cameras, m3_camera);
    ASSERT_BAD_BONE(billboards, m3_billboard);
}

static void what_a_model_can_live_with_is_a_warning(void **state) {
    (void)state;
    ASSERT_FAULT(0, "warning: standard_materials[0].diffuse[0].texture names \"Gone.dds\"",
                 root->standard_materials.items->diffuse.items->texture = m3_text_of("Gone.dds"));
    ASSERT_FAULT(0, "warning: bones[1].scale.value", root->bones.items[1].scale.value.y = NAN);
    ASSERT_FAULT(0, "warning: clips[1].vec3_tracks[0].times[1] is -5",
                 root->clips.items[1].tracks[M3_TRACK_VEC3].items->times.items[1] = -5);
    ASSERT_FAULT(0, "has 1 vertices with no bone weight",
                 root->vertices.items[offsetof(m3_plain_vertex, weights)] = 0);
}

static void a_finding_gives_the_offset_of_its_field(void **state) {
    (void)state;
    m3_model *model = sample_m3();
    model->root.bones.items[1].parent = 0x1234;
    const char *path = save(model);
    const json_t *verdict = json_line(run_thaw(NULL, "model", "check", "--json", path).out, 0);
    const json_int_t offset = json_integer_value(get(verdict, "findings/0/offset"));
    assert_memory_equal(get_bytes(path).data + offset, "\x34\x12", 2);
}

static void check_reads_on_past_a_broken_reference(void **state) {
    (void)state;
    enum {
        BONES_CHUNK_NUMBER = 32 + 84 /* the root follows the padded header */
    };
    m3_model *model = sample_m3();
    model->root.materials.items->index = 1;
    const bytes contents = written_m3(model);
    ((uint8_t *)contents.data)[BONES_CHUNK_NUMBER] = 250;
    const char *path = put_bytes(scratch_folder(), "broken.m3", contents);
    const run_result result = run_thaw(NULL, "model", "check", path);
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"bones\" refers to chunk 250");
    assert_contains(result.out, "materials[0].index");
    assert_null(strstr(result.out, "attachments"));
    assert_int_equal(run_thaw(NULL, "model", "dump", path).status, 3);
}

static void pose_places_bones_and_helps_with_names(void **state) {
    (void)state;
    const char *path = save(sample_m3());
    const run_result walking =
        run_thaw(NULL, "model", "pose", "--json", path, "--sequence", "walk", "--time", "1250.5");
    assert_at(walking, "bones/1/position/0", 0.501);
    assert_string_equal(json_string_value(get(json_line(walking.out, 0), "bones/1/name")), "Arm");
    assert_contains(run_thaw(NULL, "model", "pose", path).out, "0.00000     1.00000  Arm\n");
    assert_contains(run_thaw(NULL, "model", "pose", path, "--sequence", "Walk Fast").err,
                    "\"Walk\" is the nearest");
    const run_result wrong = run_thaw(NULL, "model", "pose", path, "--sequence", "Wakl");
    assert_int_equal(wrong.status, 1);
    assert_contains(wrong.err, "did you mean \"Walk\"?");
    assert_contains(run_thaw(NULL, "model", "pose", path, "--sequence", "Death").err,
                    "it has \"Stand\", \"Walk\"");
    assert_int_equal(
        run_thaw(NULL, "model", "pose", path, "--sequence", "Walk", "--time", "soon").status, 2);
}

/* One sequence, in which the value of `id` rises from z = 0 to `height`. */
static const char *save_rise(const char *name, uint32_t id, float height, uint16_t priority) {
    m3_model *layer = sample_m3();
    m3_root *root = &layer->root;
    SET_LIST(root->sequences, m3_sequence, {.name = m3_text_of(name), .end_ms = 1000});
    root->clips.count = root->clip_groups.count = 1;
    root->clips.items->priority = priority;
    const m3_vec3 moves[] = {{0, 0, 0}, {0, 0, height}};
    add_m3_track(root->clips.items, id, M3_TRACK_VEC3, moves, sizeof moves);
    return save(layer);
}

#define POSE(path, sequence, ...)                                                                  \
    run_thaw(NULL, "model", "pose", "--json", path, "--time", "500", "--sequence", sequence,       \
             __VA_ARGS__)

static void animation_files_add_sequences_and_override_bones(void **state) {
    (void)state;
    m3_model *model = sample_m3();
    model->root.clips.items[1].priority = 9;
    const char *base = save(model);
    const uint32_t root_id = model->root.bones.items->translation.link.id;
    const char *jump = save_rise("Jump", root_id, 8, 0), *hop = save_rise("WALK", root_id, 2, 0);
    const char *wave = save_rise("Walk", SAMPLE_ARM_TRANSLATION_ID, 6, 0);

    assert_at(POSE(base, "Jump", "--anims", jump, "--anims", hop), "bones/1/position/2", 5);
    const run_result joined = POSE(base, "Walk", "--anims", jump, "--anims", hop);
    assert_at(joined, "bones/1/position/0", 1);
    assert_at(joined, "bones/1/position/2", 2);
    const run_result overridden = POSE(base, "Walk", "--anims", wave);
    assert_at(overridden, "bones/1/position/0", 0);
    assert_at(overridden, "bones/1/position/2", 3);
    assert_contains(run_thaw(NULL, "model", "info", base, "--anims", jump, "--anims", hop).out,
                    "sequences    3\n");
    assert_string_equal(run_thaw(NULL, "model", "check", base, "--anims", jump).out, "");
    assert_contains(POSE(base, "Jump", "--anims", save_rise("Jump", 999, 1, 0)).err,
                    "[unrelated-animations]");
    assert_int_equal(POSE(base, "Jump", "--anims", "absent.m3a").status, 3);
}

static void two_sequences_share_the_body_by_priority(void **state) {
    (void)state;
    const char *base = save(sample_m3());
    const char *urgent = save_rise("Attack", SAMPLE_ARM_TRANSLATION_ID, 6, 5);
    const char *equal = save_rise("Attack", SAMPLE_ARM_TRANSLATION_ID, 6, 0);
    assert_at(POSE(base, "Walk", "--with", "Attack", "--anims", urgent), "bones/1/position/2", 3);
    assert_at(POSE(base, "Attack", "--with", "Walk", "--anims", urgent), "bones/1/position/2", 3);
    assert_at(POSE(base, "Walk", "--with", "Attack", "--anims", equal), "bones/1/position/2", 1);
    assert_at(POSE(base, "Stand", "--with", "Walk"), "bones/1/position/0", 1);
}

static void damage_never_crashes_dump_check_or_layering(void **state) {
    (void)state;
    const bytes sound = written_m3(sample_m3());
    thaw_findings *findings = thaw_findings_new();
    uint64_t seed = 5;
    for (int round = 0; round < 1500; round++) {
        uint8_t *data = arena_copy(test_memory(), sound.data, sound.size);
        for (int flip = 0; flip < 3; flip++) {
            data[test_random(&seed) % sound.size] ^= 1 << test_random(&seed) % 8;
        }
        const bytes damaged = {data, sound.size};
        m3_model *model = m3_read_damaged("damaged.m3", damaged, findings, NULL);
        if (model) {
            json_t *dump = m3_dump(model);
            assert_non_null(dump);
            json_decref(dump);
            assert_true(m3_check(model, &(vfs){0}, findings, NULL));
            if (m3_add_animations(model, "damaged.m3a", damaged, NULL, NULL)) {
                scene_free(m3_to_scene(model, NULL, NULL));
            }
        }
        m3_free(model);
    }
    assert_true(thaw_findings_count(findings) > 0);
    thaw_findings_free(findings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dump_decodes_vertices_and_shows_kept_chunks),
        cmocka_unit_test(a_sound_model_has_no_findings),
        cmocka_unit_test(bad_indices_are_named_by_path),
        cmocka_unit_test(whatever_hangs_on_a_bone_needs_that_bone),
        cmocka_unit_test(what_a_model_can_live_with_is_a_warning),
        cmocka_unit_test(a_finding_gives_the_offset_of_its_field),
        cmocka_unit_test(check_reads_on_past_a_broken_reference),
        cmocka_unit_test(pose_places_bones_and_helps_with_names),
        cmocka_unit_test(animation_files_add_sequences_and_override_bones),
        cmocka_unit_test(two_sequences_share_the_body_by_priority),
        cmocka_unit_test(damage_never_crashes_dump_check_or_layering),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
