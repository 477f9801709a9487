#include "render/frame.h"
#include "render/model.h"
#include "render/tile.h"

/* A shadow falls as far along +X as its caster is high. Level ground gets 0.4 from the sky, and 0.6
 * from the sun. */
static void begin_on_floor(stage *set, bool shadows) {
    render_view view = stage_view(set, 16);
    view.light = (render_light){.toward_sun = {{-GLM_SQRT1_2f, 0, GLM_SQRT1_2f}},
                                .sun = glms_vec3_fill(0.6F * GLM_SQRT2f),
                                .sky = glms_vec3_fill(0.4F)};
    view.shadows = shadows;
    render_begin(set->drawer, &view);
    render_add_floor(set->drawer, &(render_floor){{{8, 8, 0}}, 100, {0, 200, 0, 255}});
}

static tile *new_caster(void) {
    tile *square = tile_plain(1, 0, 0, 1);
    square->surface.casts_shadow = true;
    return square;
}

static void shadow_falls_on_the_floor_and_on_models_only_when_asked(void **state) {
    stage *set = *state;
    const render_model *model = tile_upload(set, new_caster());
    for (int shadows = 0; shadows < 2; shadows++) {
        begin_on_floor(set, shadows);
        stage_add(set, tile_at(model, 2, 2, 4));
        stage_add(set, tile_at(model, 2, 8, 4));
        stage_add(set, tile_at(model, 6, 8, 1));
        assert_int_equal(stage_end(set).draw_calls, 2 + shadows);
        assert_pixel(set, 6, 2, 0, shadows ? 80 : 200, 0);
        assert_pixel(set, 5.5F, 8, shadows ? 102 : 255, 0, 0);
        assert_pixel(set, 6.5F, 8, 255, 0, 0);
        assert_pixel(set, 2, 2, 255, 0, 0);
        assert_pixel(set, 7.3F, 2, 0, 200, 0);
        assert_pixel(set, 15, 15, 0, 200, 0);
    }
}

static void palette_is_shaded_by_vertex_and_still_shadowed_by_pixel(void **state) {
    stage *set = *state;
    set->drawer->textures.software = true;
    tile *green = tile_new("Textures/Quarters.dds", glms_vec4_one());
    assert_false(tile_upload(set, green)->batches[0].shaded_by_vertex);
    for (size_t i = 0; i < COUNT_OF(green->vertices); i++) {
        green->vertices[i].uv[0][0] = 0.75F;
        green->vertices[i].uv[0][1] = 0.25F;
    }
    const render_model *model = tile_upload(set, green);
    assert_true(model->batches[0].shaded_by_vertex);
    begin_on_floor(set, true);
    stage_add(set, tile_at(tile_upload(set, new_caster()), 2, 8, 4));
    stage_add(set, tile_at(model, 6, 8, 1));
    stage_end(set);
    assert_pixel(set, 5.5F, 8, 0, 102, 0);
    assert_pixel(set, 6.5F, 8, 0, 255, 0);
}

static void softer_shadows_of_a_gpu_fall_alike(void **state) {
    ((stage *)*state)->drawer->textures.software = false;
    shadow_falls_on_the_floor_and_on_models_only_when_asked(state);
}

static void shadow_follows_the_pose_and_has_the_holes_of_the_alpha_test(void **state) {
    stage *set = *state;
    tile *square = new_caster();
    square->surface.layers[SCENE_LAYER_ALPHA] =
        tile_layer("Textures/Quarters.dds", glms_vec4_one());
    square->surface.alpha_test = 0.5F;
    square->model.bounds.max.x = 5;
    render_instance walker = tile_at(tile_upload(set, square), 2, 2, 4);
    walker.pose = (pose_request){1, 1000};
    begin_on_floor(set, true);
    stage_add(set, walker);
    stage_end(set);
    assert_pixel(set, 9.5F, 1.5F, 0, 80, 0);
    assert_pixel(set, 10.5F, 1.5F, 0, 200, 0);
}

static void caster_out_of_view_still_casts_but_blended_and_excused_ones_do_not(void **state) {
    stage *set = *state;
    tile *tall = new_caster(), *glass = new_caster();
    tall->model.bounds.min.z = -6;
    glass->surface.blend = SCENE_BLEND_ALPHA;
    const render_instance instances[] = {
        tile_at(tile_upload(set, tall), -3, 2, 6), tile_at(tile_upload(set, glass), 2, 6, 4),
        tile_at(tile_upload(set, tile_plain(1, 0, 0, 1)), 2, 10, 4),
        tile_at(tile_upload(set, tall), 2, 14, 4)};
    begin_on_floor(set, true);
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        stage_add(set, instances[i]);
    }
    stage_end(set);
    assert_pixel(set, 3, 2, 0, 80, 0);
    assert_pixel(set, 6, 6, 0, 200, 0);
    assert_pixel(set, 6, 10, 0, 200, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(shadow_falls_on_the_floor_and_on_models_only_when_asked),
        stage_test(palette_is_shaded_by_vertex_and_still_shadowed_by_pixel),
        stage_test(softer_shadows_of_a_gpu_fall_alike),
        stage_test(shadow_follows_the_pose_and_has_the_holes_of_the_alpha_test),
        stage_test(caster_out_of_view_still_casts_but_blended_and_excused_ones_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
