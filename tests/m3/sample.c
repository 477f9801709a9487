#include "m3/sample.h"

#include <math.h>

static m3_bone make_bone(const char *name, int16_t parent, float z, uint32_t id) {
    return (m3_bone){
        .name = m3_text_of(name),
        .parent = parent,
        .translation = {.link = {M3_LINEAR, .id = id + 1}, .value = {0, 0, z}},
        .rotation = {.link = {M3_LINEAR, .id = id + 2}, .value = {0, 0, 0, 1}},
        .scale = {.link = {M3_LINEAR, .id = id + 3}, .value = {1, 1, 1}},
        .visible = {.link.id = id + 4, .value = 1},
    };
}

static m3_matrix lowered_by(float z) {
    return (m3_matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, -z, 1}}};
}

static void *with_room_for_one_more(const void *items, uint32_t count, size_t size) {
    void *grown = arena_alloc(test_memory(), count + 1, size);
    assert_non_null(grown);
    return count ? memcpy(grown, items, count * size) : grown;
}

#define APPEND(list, item)                                                                         \
    ((list).items = with_room_for_one_more((list).items, (list).count, sizeof(item)),              \
     (list).items[(list).count++] = (item))

void add_m3_track(m3_clip *clip, uint32_t id, m3_track_kind kind, const void *two_values,
                  size_t size) {
    m3_track track = {.end_ms = 1000, .values = {arena_copy(test_memory(), two_values, size), 2}};
    SET_LIST(track.times, int32_t, 0, 1000);
    const uint32_t locator = M3_LOCATOR(kind, clip->tracks[kind].count);
    APPEND(clip->ids, id);
    APPEND(clip->locators, locator);
    APPEND(clip->tracks[kind], track);
}

static void add_animation(m3_root *root) {
    SET_LIST(root->sequences, m3_sequence, {.name = m3_text_of("Stand"), .end_ms = 500},
             {.name = m3_text_of("Walk"), .end_ms = 1000, .move_speed = 2.5f, .frequency = 100});
    SET_LIST(root->clips, m3_clip, {.name = m3_text_of("Stand_full")},
             {.name = m3_text_of("Walk_full")});
    SET_LIST(root->clip_groups, m3_clip_group, {.name = m3_text_of("Stand")},
             {.name = m3_text_of("Walk")});
    SET_LIST(root->clip_groups.items[0].clips, uint32_t, 0);
    SET_LIST(root->clip_groups.items[1].clips, uint32_t, 1);
    const m3_quat turns[] = {{0, 0, 0, 1}, {0, 0, (float)M_SQRT1_2, (float)M_SQRT1_2}};
    const m3_vec3 moves[] = {{0, 0, 1}, {2, 0, 1}};
    add_m3_track(&root->clips.items[1], SAMPLE_ARM_ROTATION_ID, M3_TRACK_QUAT, turns, sizeof turns);
    add_m3_track(&root->clips.items[1], SAMPLE_ARM_TRANSLATION_ID, M3_TRACK_VEC3, moves,
                 sizeof moves);
}

static void add_mesh(m3_root *root) {
    const m3_plain_vertex vertices[] = {
        {{0, 0, 0}, {255}, {1}, {128, 0, 128}, 255, {0, 0}, {255, 128, 128}},
        {{1, 0, 1}, {255}, {0}, {128, 0, 128}, 255, {2048, 0}, {255, 128, 128}},
        {{0, 0, 2}, {200, 55}, {0, 1}, {128, 0, 128}, 0, {0, 1024}, {255, 128, 128}},
    };
    root->vertex_flags = M3_PLAIN_VERTEX_FLAGS;
    root->vertices =
        (m3_u8_list){arena_copy(test_memory(), vertices, sizeof vertices), sizeof vertices};
    root->bounds = (m3_bounds){{0, 0, 0}, {1, 0, 2}, 1.2f};
    SET_LIST(root->bone_lookup, uint16_t, 1, 0);
    SET_LIST(root->divisions, m3_division, {.instances = 1});
    m3_division *division = root->divisions.items;
    SET_LIST(division->indices, uint16_t, 0, 1, 2);
    SET_LIST(
        division->regions, m3_region,
        {.vertex_count = 3, .index_count = 3, .lookup_count = 2, .uv_scale = M3_USUAL_UV_SCALE});
    SET_LIST(division->batches, m3_batch, {.visibility_bone = -1});
    SET_LIST(root->materials, m3_material, {M3_MATERIAL_STANDARD, 0});
    SET_LIST(root->standard_materials, m3_standard_material, {.name = m3_text_of("Skin")});
    const m3_layer diffuse = m3_plain_layer("Assets\\Skin.dds");
    APPEND(root->standard_materials.items->diffuse, diffuse);
}

m3_model *sample_m3(void) {
    m3_model *model = ARENA_NEW(test_memory(), m3_model, 1);
    assert_non_null(model);
    m3_root *root = &model->root;
    model->version = M3_USUAL_VERSION;
    root->name = m3_text_of("Sample");
    SET_LIST(root->bones, m3_bone, make_bone("Root", -1, 0, 10), make_bone("Arm", 0, 1, 20));
    SET_LIST(root->inverse_bind, m3_matrix, lowered_by(0), lowered_by(1));
    SET_LIST(root->attachments, m3_attachment, {-1, m3_text_of("Ref_Hand"), 1});
    add_animation(root);
    add_mesh(root);
    return model;
}

bytes written_m3(const m3_model *model) {
    writer out = {0};
    thaw_error error;
    assert_ok(m3_write(model, &out, &error), &error);
    const bytes contents = {arena_copy(test_memory(), out.data, out.size), out.size};
    writer_free(&out);
    return contents;
}

m3_model *read_m3(bytes contents, thaw_findings *findings) {
    thaw_error error;
    m3_model *model = m3_read("sample.m3", contents, findings, &error);
    assert_ok(model, &error);
    return model;
}

void assert_same_m3(const m3_model *a, const m3_model *b) {
    writer path = {0};
    assert_int_equal(a->version, b->version);
    if (!record_equal(&m3_root_type.record, a->version, &a->root, &b->root, &path)) {
        fail_msg("%s differs at %s", a->file, writer_take_text(&path, NULL));
    }
    writer_free(&path);
    assert_int_equal(a->kept.count, b->kept.count);
    for (uint32_t i = 0; i < a->kept.count; i++) {
        const m3_kept_chunk *ours = &a->kept.items[i], *theirs = &b->kept.items[i];
        assert_true(ours->number == theirs->number && ours->tag == theirs->tag);
        assert_true(ours->count == theirs->count && ours->version == theirs->version);
        assert_int_equal(ours->contents.size, theirs->contents.size);
        assert_memory_equal(ours->contents.data, theirs->contents.data, ours->contents.size);
    }
}
