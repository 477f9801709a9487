/* Conversions of generated models: every pair of eras, and each rule by itself. */
#include "support/test.h"

#include "base/limits.h"
#include "m2/conversion_checks.h"
#include "m2/generate.h"
#include "m2/round_trip.h"

typedef struct trip {
    m2_model *source, *result;
    gateway *files;
    thaw_findings *report;
} trip;

static int begin(void **state) {
    trip *run = *state = ARENA_NEW(test_memory(), trip, 1);
    run->files = thaw_files_new(NULL);
    return !run->files;
}

static void forget_result(trip *run) {
    m2_free(run->result);
    thaw_findings_free(run->report);
}

static int end(void **state) {
    trip *run = *state;
    forget_result(run);
    m2_free(run->source);
    thaw_files_free(run->files);
    return 0;
}

static m2_root *start_from(trip *run, thaw_m2_era era, uint64_t seed) {
    run->source = generate_m2(era, seed);
    return &run->source->root;
}

static const m2_root *convert_to(trip *run, thaw_m2_era era) {
    thaw_error error;
    forget_result(run);
    run->report = thaw_findings_new();
    run->result = m2_convert(run->source, era, run->files, run->report, &error);
    assert_ok(run->result, &error);
    assert_converts(run->source, era, run->files);
    return &run->result->root;
}

static bool warns(const trip *run, const char *code, const char *path) {
    const thaw_finding *loss = find_loss(run->report, code, path);
    return loss && loss->severity == THAW_SEVERITY_WARNING;
}

/* Gives a LIST_OF a copy of an array. */
#define SET_LIST(run, list, array) set_list(run, &(list), array, COUNT_OF(array), sizeof(array))

static void set_list(const trip *run, void *list, const void *items, uint32_t count, size_t size) {
    const record_list made = {arena_copy(&run->source->memory, items, size), count,
                              run->source->version};
    memcpy(list, &made, sizeof made);
}

static void set_keys(const trip *run, m2_track *track, const void *values, uint32_t count,
                     size_t size) {
    const uint32_t times[] = {0, 10};
    record_list lists[2][1];
    set_list(run, lists[0], times, count, count * sizeof *times);
    set_list(run, lists[1], values, count, count * size);
    *track = (m2_track){M2_LINEAR, -1};
    SET_LIST(run, track->time_lists, lists[0]);
    SET_LIST(run, track->value_lists, lists[1]);
}

static void every_pair_of_eras_keeps_the_promises(void **state) {
    (void)state;
    for (thaw_m2_era from = THAW_M2_VANILLA; from <= THAW_M2_TWW; from++) {
        for (uint64_t seed = 0; seed < GENERATED_SHAPES; seed++) {
            m2_model *model = generate_m2(from, seed + (uint64_t)GENERATED_SHAPES * from);
            for (thaw_m2_era to = THAW_M2_VANILLA; to <= THAW_M2_TWW; to++) {
                assert_converts(model, to, NULL);
            }
            m2_free(model);
        }
    }
}

static void its_own_era_gives_a_copy_and_no_findings(void **state) {
    (void)state;
    for (thaw_m2_era era = THAW_M2_VANILLA; era <= THAW_M2_TWW; era++) {
        m2_model *source = generate_m2(era, GENERATED_PARENT_SKELETON);
        thaw_findings *report = thaw_findings_new();
        m2_model *copy = m2_convert(source, era, NULL, report, NULL);
        m2_free(source); /* so the sanitizers see whatever is still shared */
        source = generate_m2(era, GENERATED_PARENT_SKELETON);
        assert_m2_equal(source, copy);
        assert_int_equal(thaw_findings_count(report), 0);
        thaw_findings_free(report);
        m2_free(copy);
        m2_free(source);
    }
}

static void texture_ids_become_paths_only_through_a_listfile(void **state) {
    trip *run = *state;
    m2_texture *texture = start_from(run, THAW_M2_BFA, 0)->textures.items;
    texture->type = texture->path.count = 0;
    run->source->texture_ids.items[0] = 77;
    assert_int_equal(convert_to(run, THAW_M2_WOTLK)->textures.items->path.count, 0);
    assert_true(warns(run, "lost-texture", "texture_ids"));

    assert_true(gateway_add_id(run->files, 77, "creature/fur.blp", NULL));
    assert_string_equal(convert_to(run, THAW_M2_WOTLK)->textures.items->path.items,
                        "creature\\fur.blp");
    assert_false(warns(run, "lost-texture", "texture_ids"));
}

static void paths_become_ids_and_none_is_invented(void **state) {
    trip *run = *state;
    m2_texture *texture = start_from(run, THAW_M2_WOTLK, 0)->textures.items;
    texture->type = 0;
    SET_LIST(run, texture->path, "Creature\\Fur.blp");
    run->source->file = "game/creature/cat.m2";
    assert_true(gateway_add_id(run->files, 77, "creature/fur.blp", NULL));
    assert_true(gateway_add_id(run->files, 78, "creature/cat01.skin", NULL));
    convert_to(run, THAW_M2_BFA);
    assert_int_equal(run->result->texture_ids.items[0], 77);
    assert_int_equal(run->result->texture_ids.items[1], 0);
    assert_int_equal(run->result->skin_ids.items[0], 0);
    assert_int_equal(run->result->skin_ids.items[1], 78);
    assert_non_null(find_loss(run->report, "no-file-id", "skin_ids"));
}

static void later_companions_are_merged_or_listed(void **state) {
    trip *run = *state;
    const uint32_t bones = start_from(run, THAW_M2_TWW, GENERATED_PARENT_SKELETON)->bones.count;
    const m2_root *root = convert_to(run, THAW_M2_WOTLK);
    assert_null(run->result->skeleton);
    assert_int_equal(root->bones.count, bones);
    assert_false(root->sequences.items[1].flags & M2_SEQUENCE_INSIDE);
    assert_true(warns(run, "lost-physics", "physics"));
    assert_true(warns(run, "lost-face-poses", "bone_files"));
    assert_true(warns(run, "lost-skins", "lod_skins"));
    assert_true(warns(run, "lost-chunks", "chunks"));

    convert_to(run, THAW_M2_WOD);
    assert_false(warns(run, "lost-physics", "physics"));
    assert_false(warns(run, "lost-face-poses", "bone_files"));
}

static void shader_ids_become_combiners_and_return(void **state) {
    trip *run = *state;
    m2_root *root = start_from(run, THAW_M2_CATA, 0);
    SET_LIST(run, root->texture_lookup, ((uint16_t[64]){0}));
    m2_batch *batch = root->skins.items->batches.items;
    batch->texture_count = 2;
    batch->shader = 0x001C; /* Mod, then Mod2x from a sphere map */
    root->materials.items[batch->material].blend = 7;

    const m2_root *wrath = convert_to(run, THAW_M2_WOTLK);
    const m2_batch *old = wrath->skins.items->batches.items;
    assert_true(wrath->flags & M2_FLAG_COMBINERS);
    assert_memory_equal(wrath->combiners.items + old->shader, ((uint16_t[]){1, 4}), 4);
    assert_memory_equal(wrath->uv_lookup.items + old->uv_lookup, ((int16_t[]){0, -1}), 4);
    assert_int_equal(wrath->materials.items[old->material].blend, 4);
    assert_true(warns(run, "lost-blend-mode", "materials[].blend"));
    m2_model *back = m2_convert(run->result, THAW_M2_CATA, NULL, NULL, NULL);
    assert_int_equal(back->root.skins.items->batches.items->shader, 0x001C);
    m2_free(back);

    assert_int_equal(convert_to(run, THAW_M2_VANILLA)->skins.items->batches.items->texture_count,
                     1);
    assert_true(warns(run, "lost-batch-textures", "skins[].batches[].texture_count"));
}

static void packed_gravity_and_three_textures_are_simplified(void **state) {
    trip *run = *state;
    m2_particle *particle = start_from(run, THAW_M2_CATA, 0)->particles.items;
    particle->flags = 0x10800000;
    particle->texture = 1 | 1 << 5 | 1 << 10;
    set_keys(run, &particle->gravity, (int16_t[]){0, -100}, 1, 4);
    const m2_particle *old = convert_to(run, THAW_M2_WOTLK)->particles.items;
    assert_int_equal(old->flags, 0);
    assert_int_equal(old->texture, 1);
    assert_float_equal(*(const float *)old->gravity.value_lists.items->items, 4.238648, 1e-5);
    assert_true(warns(run, "lost-particle-textures", "particles[].texture"));
    assert_false(warns(run, "lost-gravity", "particles[].gravity"));

    set_keys(run, &particle->gravity, (int16_t[]){64, -100}, 1, 4);
    convert_to(run, THAW_M2_WOTLK);
    assert_true(warns(run, "lost-gravity", "particles[].gravity"));
}

static void curves_become_stages_and_a_fourth_is_a_loss(void **state) {
    trip *run = *state;
    m2_root *root = start_from(run, THAW_M2_WOTLK, 0);
    m2_particle *particle = root->particles.items;
    root->particles.count = 1;
    particle->flags = 0x40000;
    SET_LIST(run, particle->colors.times, ((uint16_t[]){0, INT16_MAX}));
    SET_LIST(run, particle->colors.values, ((m2_vec3[]){{200, 100, 0}, {0, 100, 40}}));
    SET_LIST(run, particle->alphas.times, ((uint16_t[]){0, 8192, INT16_MAX}));
    SET_LIST(run, particle->alphas.values, ((int16_t[]){0, INT16_MAX, 0}));
    const m2_particle *old = convert_to(run, THAW_M2_TBC)->particles.items;
    assert_float_equal(old->middle, 0.25, 0);
    assert_memory_equal(old->stage_colors,
                        ((uint8_t[]){0, 100, 200, 0, 10, 100, 150, 255, 40, 100, 0, 0}), 12);
    assert_int_equal(old->kind, 1);
    assert_false(warns(run, "lost-curve", "particles[].alphas"));

    SET_LIST(run, particle->alphas.times, ((uint16_t[]){0, 8192, 30000, INT16_MAX}));
    SET_LIST(run, particle->alphas.values, ((int16_t[]){0, INT16_MAX, INT16_MAX, 0}));
    convert_to(run, THAW_M2_TBC);
    assert_true(warns(run, "lost-curve", "particles[].alphas"));
}

static void only_a_zoom_is_a_loss_to_a_fixed_field_of_view(void **state) {
    trip *run = *state;
    m2_root *root = start_from(run, THAW_M2_CATA, 0);
    root->cameras.count = 1;
    root->camera_lookup.count = 0;
    const m2_float_spline keys[] = {{0.5F}, {0.9F}};
    for (uint32_t count = 1; count <= 2; count++) {
        set_keys(run, &root->cameras.items->animated_field_of_view, keys, count, sizeof *keys);
        assert_float_equal(convert_to(run, THAW_M2_VANILLA)->cameras.items->field_of_view, 0.5, 0);
        assert_int_equal(warns(run, "lost-zoom", "cameras[].animated_field_of_view"), count == 2);
    }
}

static void a_client_finds_every_id_in_the_hash_table(void **state) {
    trip *run = *state;
    m2_sequence sequences[40] = {0};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        sequences[i] = (m2_sequence){(uint16_t)(i * 81), .next_variation = -1}; /* all collide */
    }
    run->source = m2_new(THAW_M2_TBC);
    SET_LIST(run, run->source->root.sequences, sequences);
    const m2_root *root = convert_to(run, THAW_M2_WOTLK);
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        size_t slot = sequences[i].id % root->sequence_lookup.count;
        for (size_t stride = 1; root->sequence_lookup.items[slot] != (int)i; stride++) {
            assert_true(root->sequence_lookup.items[slot] >= 0);
            slot = (slot + stride * stride) % root->sequence_lookup.count;
        }
    }
}

static void old_clients_limits_are_listed(void **state) {
    trip *run = *state;
    m2_root *root = start_from(run, THAW_M2_CATA, 0);
    root->skin_count = root->skins.count = 1;
    m2_skin *skin = root->skins.items;
    static const uint16_t indices[0x10000 + 5];
    SET_LIST(run, skin->indices, indices);
    SET_LIST(run, root->bone_lookup, ((uint16_t[200]){0}));
    m2_submesh *far = skin->submeshes.items;
    far->index_start_high = 1;
    far->index_start = 2;
    far->index_count = 3;
    far->bone_count = 76;
    const m2_skin *old = convert_to(run, THAW_M2_WOTLK)->skins.items;
    assert_int_equal(old->submeshes.items->index_count, 0);
    assert_true(old->indices.count <= UINT16_MAX);
    assert_true(warns(run, "lost-triangles", "skins[].submeshes"));
    assert_true(warns(run, "lost-skinning", "skins[].submeshes[].bone_count"));
}

static void what_cannot_convert_is_refused_by_name(void **state) {
    trip *run = *state;
    m2_root *root = start_from(run, THAW_M2_WOTLK, 0);
    thaw_error error;
    assert_null(m2_convert(run->source, THAW_M2_ERA_ANY, NULL, NULL, &error));
    assert_int_equal(error.code, THAW_ERROR_ARGUMENT);
    root->sequences.items->duration = UINT32_MAX;
    assert_null(m2_convert(run->source, THAW_M2_TBC, NULL, NULL, &error));
    assert_contains(error.message, "too long to share one timeline");
    root->bones.items->parent = 999;
    assert_null(m2_convert(run->source, THAW_M2_CATA, NULL, NULL, &error));
    assert_contains(error.message, "bones[0].parent");
}

/* Every sequence plays the one timeline, so joining them would make 2^32 keys. */
static void shared_keys_do_not_multiply_past_the_limit(void **state) {
    enum {
        KEYS = 1 << 17
    };
    trip *run = *state;
    run->source = m2_new(THAW_M2_WOTLK);
    m2_root *root = &run->source->root;
    static m2_sequence sequences[LIMIT_M2_SEQUENCES];
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        sequences[i] = (m2_sequence){(uint16_t)i, .duration = 1000, .next_variation = -1};
    }
    SET_LIST(run, root->sequences, sequences);
    static uint32_t times[KEYS];
    static int16_t values[KEYS];
    m2_weight weight = {{M2_LINEAR, -1}};
    SET_LIST(run, weight.weight.time_lists, ((m2_times[]){{times, KEYS}}));
    SET_LIST(run, weight.weight.value_lists, ((record_list[]){{values, KEYS}}));
    SET_LIST(run, root->weights, ((m2_weight[]){weight}));
    thaw_error error;
    assert_null(m2_convert(run->source, THAW_M2_TBC, NULL, NULL, &error));
    assert_contains(error.message, "converted keys would take more than 512 MiB");
}

#define TRIP(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_eras_keeps_the_promises),
        cmocka_unit_test(its_own_era_gives_a_copy_and_no_findings),
        TRIP(texture_ids_become_paths_only_through_a_listfile),
        TRIP(paths_become_ids_and_none_is_invented),
        TRIP(later_companions_are_merged_or_listed),
        TRIP(shader_ids_become_combiners_and_return),
        TRIP(packed_gravity_and_three_textures_are_simplified),
        TRIP(curves_become_stages_and_a_fourth_is_a_loss),
        TRIP(only_a_zoom_is_a_loss_to_a_fixed_field_of_view),
        TRIP(a_client_finds_every_id_in_the_hash_table),
        TRIP(old_clients_limits_are_listed),
        TRIP(what_cannot_convert_is_refused_by_name),
        TRIP(shared_keys_do_not_multiply_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
