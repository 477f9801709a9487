#include "m3/container.h"
#include "m3/sample.h"

/* Bytes in each version, as the public descriptions of the format give them. */
static const struct {
    const m3_type *type;
    struct {
        uint32_t version, size;
    } known[12];
} sizes[] = {
    {&m3_bone_type, {{1, 160}}},
    {&m3_sequence_type, {{1, 96}, {2, 92}}},
    {&m3_clip_group_type, {{0, 24}}},
    {&m3_event_type, {{0, 104}, {1, 104}, {2, 108}}},
    {&m3_clip_type, {{4, 204}}},
    {&m3_id_set_type, {{0, 28}}},
    {&m3_particles_type,
     {{10, 1300},
      {11, 1304},
      {12, 1316},
      {14, 1356},
      {17, 1460},
      {18, 1464},
      {19, 1464},
      {21, 1464},
      {22, 1484},
      {23, 1492},
      {24, 1496}}},
    {&m3_particle_copy_type, {{0, 40}}},
    {&m3_ribbon_point_type, {{0, 272}}},
    {&m3_ribbon_type, {{4, 744}, {5, 748}, {6, 748}, {8, 756}, {9, 760}}},
    {&m3_projection_type, {{4, 388}, {5, 388}}},
    {&m3_force_type, {{1, 104}, {2, 104}}},
    {&m3_warp_type, {{1, 132}}},
    {&m3_region_type, {{3, 36}, {4, 40}, {5, 48}}},
    {&m3_batch_type, {{1, 14}}},
    {&m3_section_type, {{1, 72}}},
    {&m3_division_type, {{2, 52}}},
    {&m3_layer_type, {{20, 356}, {21, 356}, {22, 356}, {23, 428}, {24, 436}, {25, 468}, {26, 464}}},
    {&m3_material_type, {{0, 8}}},
    {&m3_standard_material_type,
     {{15, 268}, {16, 280}, {17, 280}, {18, 280}, {19, 340}, {20, 352}}},
    {&m3_displacement_material_type, {{4, 68}}},
    {&m3_composite_part_type, {{0, 24}}},
    {&m3_composite_material_type, {{2, 28}}},
    {&m3_terrain_material_type, {{0, 24}, {1, 28}}},
    {&m3_volume_material_type, {{0, 84}}},
    {&m3_creep_material_type, {{0, 24}, {1, 28}}},
    {&m3_volume_noise_material_type, {{0, 268}}},
    {&m3_splat_material_type, {{0, 48}}},
    {&m3_reflection_material_type, {{1, 84}, {2, 156}, {3, 160}}},
    {&m3_flare_type, {{2, 56}}},
    {&m3_lens_flare_material_type, {{2, 80}, {3, 152}}},
    {&m3_buffer_material_type, {{1, 140}, {2, 152}, {3, 160}}},
    {&m3_attachment_type, {{1, 20}}},
    {&m3_hit_shape_type, {{1, 108}}},
    {&m3_attachment_volume_type, {{0, 116}}},
    {&m3_billboard_type, {{0, 48}}},
    {&m3_light_type, {{7, 212}}},
    {&m3_shadow_box_type, {{0, 64}}},
    {&m3_camera_type, {{2, 148}, {3, 180}, {5, 264}}},
    {&m3_view_volume_type, {{0, 40}}},
    {&m3_turret_part_type, {{1, 100}, {4, 152}}},
    {&m3_turret_type, {{0, 24}}},
    {&m3_root_type, {{23, 784}, {24, 796}, {25, 808}, {26, 820}, {28, 844}, {29, 856}, {30, 868}}},
    {&m3_path_type, {{0, 12}}},
    {&m3_bounds_type, {{0, 28}}},
};

static void every_version_of_every_record_has_its_size(void **state) {
    (void)state;
    const record_codec codec = {.reference_size = M3_REFERENCE_SIZE};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t at = 0; sizes[i].known[at].size; at++) {
            const uint32_t version = sizes[i].known[at].version;
            const size_t size = record_file_size(&codec, &sizes[i].type->record, version);
            if (size != sizes[i].known[at].size) {
                fail_msg("%s %u takes %zu bytes", sizes[i].type->tag, version, size);
            }
        }
    }
}

static void vertex_flags_give_the_layout(void **state) {
    (void)state;
    const m3_vertex_layout plain = m3_vertex_layout_of(M3_PLAIN_VERTEX_FLAGS);
    assert_int_equal(plain.size, sizeof(m3_plain_vertex));
    assert_int_equal(plain.parts[M3_VERTEX_SKIN].offset, offsetof(m3_plain_vertex, weights));
    assert_int_equal(plain.parts[M3_VERTEX_NORMAL].offset, offsetof(m3_plain_vertex, normal));
    assert_int_equal(plain.parts[M3_VERTEX_UV].offset, offsetof(m3_plain_vertex, uv));
    assert_int_equal(plain.parts[M3_VERTEX_TANGENT].offset, offsetof(m3_plain_vertex, tangent));

    const m3_vertex_layout colored = m3_vertex_layout_of(0x1860261);
    assert_int_equal(colored.size, 40);
    assert_int_equal(colored.parts[M3_VERTEX_COLOR].offset, 24);
    assert_int_equal(colored.parts[M3_VERTEX_UV].count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_of_every_record_has_its_size),
        cmocka_unit_test(vertex_flags_give_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
