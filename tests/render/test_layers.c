#include "render/tile.h"

static scene_layer *give(tile *square, scene_layer_role role, const char *texture, vec4s color) {
    scene_layer *layer = tile_layer(texture, color);
    square->surface.layers[role] = layer;
    return layer;
}

/* Seen from straight above its middle, in sunlight alone. */
static void show_in_sun(stage *set, const tile *square, vec3s toward_sun, float turn_x) {
    render_instance instance = tile_at(tile_upload(set, square), 1, 1, 0);
    instance.world = glms_rotate_x(instance.world, turn_x);
    render_view view = stage_view(set, 2);
    view.light = (render_light){.toward_sun = toward_sun, .sun = {{1, 1, 1}}};
    render_begin(set->drawer, &view);
    stage_add(set, instance);
    stage_end(set);
}

static void normal_layer_leans_along_u_and_v(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 0, 0, 1);
    scene_layer *bumps = give(square, SCENE_LAYER_NORMAL, "", (vec4s){{0.8F, 0.5F}});
    show_in_sun(set, square, (vec3s){{0.6F, 0, 0.8F}}, 0);
    assert_pixel(set, 1, 1, 255, 0, 0);
    bumps->color.rest = (vec4s){{0.5F, 0.8F}};
    show_in_sun(set, square, (vec3s){{0, -0.6F, 0.8F}}, 0);
    assert_pixel(set, 1, 1, 255, 0, 0);
    show_in_sun(set, square, (vec3s){{0, 0.6F, 0.8F}}, 0);
    assert_pixel(set, 1, 1, 71, 0, 0);
}

static void normal_texture_keeps_x_in_alpha(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 0, 0, 1);
    give(square, SCENE_LAYER_NORMAL, "Textures/Quarters.dds", glms_vec4_one())->channels =
        SCENE_CHANNELS_NORMAL_AG;
    show_in_sun(set, square, (vec3s){{1, 0, 0}}, 0);
    assert_pixel(set, 1.5F, 1.5F, 180, 0, 0);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 0);
}

static void highlight_narrows_with_shininess_and_widens_with_low_gloss(void **state) {
    stage *set = *state;
    const vec3s slanting = {{0.96F, 0, 0.28F}}; /* the cosine of half its angle is 0.8 */
    tile *square = tile_plain(0, 0, 0, 1);
    give(square, SCENE_LAYER_SPECULAR, "", (vec4s){{0, 1, 0, 1}});
    square->surface.specular_scale = 0.5F;
    square->surface.shininess = 8;
    show_in_sun(set, square, (vec3s){{0, 0, 1}}, 0);
    assert_pixel(set, 1, 1, 0, 128, 0);
    show_in_sun(set, square, slanting, 0);
    assert_pixel(set, 1, 1, 0, 21, 0);
    give(square, SCENE_LAYER_GLOSS, "", (vec4s){{0, 0, 0, 0.5F}});
    show_in_sun(set, square, slanting, 0);
    assert_pixel(set, 1, 1, 0, 82, 0);
}

static void decal_covers_the_diffuse_and_is_lit_with_it(void **state) {
    stage *set = *state;
    tile *square = tile_plain(0, 0, 1, 1);
    give(square, SCENE_LAYER_DECAL, "Textures/Quarters.dds", glms_vec4_one())->combine =
        SCENE_COMBINE_MIX;
    show_in_sun(set, square, (vec3s){{0.8F, 0, 0.6F}}, 0);
    assert_pixel(set, 0.5F, 1.5F, 153, 0, 0);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 153);
}

static void occlusion_dims_the_sky_but_not_the_sun(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 0, 0, 1);
    give(square, SCENE_LAYER_OCCLUSION, "", glms_vec4_fill(0.4F));
    tile_show(set, square);
    assert_pixel(set, 1, 1, 102, 0, 0);
    show_in_sun(set, square, (vec3s){{0, 0, 1}}, 0);
    assert_pixel(set, 1, 1, 255, 0, 0);
}

static void back_of_a_two_sided_sheet_is_lit_as_a_front(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 0, 0, 1);
    square->surface.two_sided = true;
    show_in_sun(set, square, (vec3s){{0, 0, 1}}, GLM_PIf);
    assert_pixel(set, 1, 1, 255, 0, 0);
}

static tile *mirror(const char *texture, scene_mapping mapping, vec3s normal) {
    tile *square = tile_plain(0, 0, 0, 1);
    scene_layer *layer = give(square, SCENE_LAYER_ENVIRONMENT, texture, glms_vec4_one());
    layer->mapping = mapping;
    layer->combine = SCENE_COMBINE_ADD;
    for (int i = 0; i < 4; i++) {
        glm_vec3_copy(normal.raw, square->vertices[i].normal);
    }
    return square;
}

static void sphere_map_goes_by_the_normal_and_through_its_mask(void **state) {
    stage *set = *state;
    tile_show(set, mirror("Textures/Quarters.dds", SCENE_MAPPING_SPHERE, (vec3s){{-1, 1, 1}}));
    assert_pixel(set, 1.5F, 0.5F, 255, 0, 0);
    tile *masked = mirror("Textures/Quarters.dds", SCENE_MAPPING_SPHERE, (vec3s){{1, 1, 1}});
    give(masked, SCENE_LAYER_ENVIRONMENT_MASK, "Textures/Quarters.dds", glms_vec4_one());
    tile_show(set, masked);
    assert_pixel(set, 0.5F, 0.5F, 0, 255, 0);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 0);
    give(masked, SCENE_LAYER_ENVIRONMENT_MASK, "Gone.dds", glms_vec4_one());
    tile_show(set, masked);
    assert_pixel(set, 0.5F, 0.5F, 0, 0, 0);
}

static void cube_map_shows_the_face_that_is_reflected(void **state) {
    stage *set = *state;
    tile_show(set, mirror("Cube.dds", SCENE_MAPPING_CUBE, (vec3s){{0, 0, 1}}));
    assert_pixel(set, 1, 1, 200, 0, 0);
    tile_show(set, mirror("Cube.dds", SCENE_MAPPING_CUBE, (vec3s){{-1, 0, 1}}));
    assert_pixel(set, 1, 1, 80, 0, 0);
    assert_int_equal(stage_findings(set, "bad-texture"), 0);
    tile_show(set, mirror("CutCube.dds", SCENE_MAPPING_CUBE, (vec3s){{0, 0, 1}}));
    tile_show(set, mirror("Textures/Quarters.dds", SCENE_MAPPING_CUBE, (vec3s){{0, 0, 1}}));
    assert_int_equal(stage_findings(set, "bad-texture"), 2);
}

static void uv_offset_slides_the_texture(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 1, 1, 1);
    scene_layer *layer =
        give(square, SCENE_LAYER_DIFFUSE, "Textures/Quarters.dds", glms_vec4_one());
    layer->uv_offset.rest.x = 0.5F;
    layer->wrap_u = true;
    tile_show(set, square);
    assert_pixel(set, 0.5F, 1.5F, 0, 255, 0);
    assert_pixel(set, 1.5F, 1.5F, 255, 0, 0);
}

static void fresnel_mask_keeps_its_fade_without_its_texture(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 0, 0, 1);
    square->surface.blend = SCENE_BLEND_ALPHA;
    square->surface.unshaded = true;
    scene_layer *rim = give(square, SCENE_LAYER_ALPHA, "Gone.dds", glms_vec4_one());
    rim->fresnel.exponent = rim->fresnel.grazing = 1;
    show_in_sun(set, square, (vec3s){{0, 0, 1}}, glm_rad(60));
    assert_pixel(set, 1, 1, 128, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(normal_layer_leans_along_u_and_v),
        stage_test(normal_texture_keeps_x_in_alpha),
        stage_test(highlight_narrows_with_shininess_and_widens_with_low_gloss),
        stage_test(decal_covers_the_diffuse_and_is_lit_with_it),
        stage_test(occlusion_dims_the_sky_but_not_the_sun),
        stage_test(back_of_a_two_sided_sheet_is_lit_as_a_front),
        stage_test(sphere_map_goes_by_the_normal_and_through_its_mask),
        stage_test(cube_map_shows_the_face_that_is_reflected),
        stage_test(uv_offset_slides_the_texture),
        stage_test(fresnel_mask_keeps_its_fade_without_its_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
