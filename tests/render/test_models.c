#include "render/frame.h"
#include "render/tile.h"

static void texture_shows_upright_with_team_colour_under_clear_texels(void **state) {
    stage *set = *state;
    tile *square = tile_new("textures\\QUARTERS.dds", glms_vec4_one());
    square->surface.team_color = true;
    tile_show(set, square);
    assert_pixel(set, 0.5F, 1.5F, 255, 0, 0);
    assert_pixel(set, 1.5F, 1.5F, 0, 255, 0);
    assert_pixel(set, 0.5F, 0.5F, 255, 255, 255);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 255);
}

static void blocks_uploaded_as_they_are_look_the_same(void **state) {
    ((stage *)*state)->drawer->textures.software = false;
    texture_shows_upright_with_team_colour_under_clear_texels(state);
}

static void alpha_test_cuts_holes(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 1, 0, 1);
    square->surface.layers[SCENE_LAYER_ALPHA] =
        tile_layer("Textures/Quarters.dds", glms_vec4_one());
    square->surface.alpha_test = 0.5F;
    tile_show(set, square);
    assert_pixel(set, 0.5F, 0.5F, 255, 255, 0);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 0);
}

static void absent_textures_are_reported_once_and_show_the_team(void **state) {
    stage *set = *state;
    const char *const paths[] = {"Gone.dds", "GONE.DDS", "Cut.dds"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tile_show(set, tile_new(paths[i], glms_vec4_one()));
        assert_pixel(set, 1, 1, 61, 61, 240);
    }
    assert_int_equal(stage_findings(set, "missing-texture"), 1);
    assert_int_equal(stage_findings(set, "bad-texture"), 1);
}

static void sun_lights_the_diffuse_layer_but_not_the_emissive(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 0, 0, 1);
    scene_layer *glow = tile_layer("", (vec4s){{0, 0.8F, 0, 1}});
    glow->combine = SCENE_COMBINE_ADD;
    square->surface.layers[SCENE_LAYER_EMISSIVE] = glow;
    const render_model *model = tile_upload(set, square);
    render_view view = stage_view(set, 2);
    view.light = (render_light){.toward_sun = {{0.8F, 0, 0.6F}}, .sun = {{1, 1, 1}}};
    render_begin(set->drawer, &view);
    stage_add(set, tile_at(model, 1, 1, 0));
    stage_end(set);
    assert_pixel(set, 1, 1, 153, 204, 0);
}

static void back_shows_only_if_two_sided(void **state) {
    stage *set = *state;
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        tile *square = tile_plain(1, 0, 0, 1);
        square->surface.two_sided = two_sided;
        render_instance flipped = tile_at(tile_upload(set, square), 1, 1, 0);
        flipped.world = glms_rotate_x(flipped.world, GLM_PIf);
        stage_begin(set, 2);
        stage_add(set, flipped);
        stage_end(set);
        assert_pixel(set, 1, 1, 255 * two_sided, 0, 0);
    }
}

static void each_blend_mode_meets_what_is_behind(void **state) {
    stage *set = *state;
    static const uint8_t reds[] = {
        [SCENE_BLEND_OPAQUE] = 51,     [SCENE_BLEND_ALPHA] = 76,    [SCENE_BLEND_ADD] = 153,
        [SCENE_BLEND_ALPHA_ADD] = 127, [SCENE_BLEND_MULTIPLY] = 61, [SCENE_BLEND_MULTIPLY_2X] = 71};
    const render_model *behind = tile_upload(set, tile_plain(0.4F, 0, 0, 1));
    for (size_t mode = 0; mode < COUNT_OF(reds); mode++) {
        tile *square = tile_plain(0.2F, 0, 0, 0.5F);
        square->surface.blend = (scene_blend)mode;
        const render_model *front = tile_upload(set, square);
        stage_begin(set, 2);
        stage_add(set, tile_at(front, 1, 1, 1));
        stage_add(set, tile_at(behind, 1, 1, 0));
        stage_end(set);
        assert_pixel(set, 1, 1, reds[mode], 0, 0);
    }
}

static void translucent_things_are_drawn_from_far_to_near(void **state) {
    stage *set = *state;
    const render_model *red = tile_upload(set, tile_plain(1, 0, 0, 1));
    const render_model *green = tile_upload(set, tile_plain(0, 1, 0, 1));
    render_instance faded[] = {tile_at(red, 1, 1, 50), tile_at(green, 1, 1, 0),
                               tile_at(red, 3, 1, 0), tile_at(green, 3, 1, 50)};
    stage_begin(set, 4);
    for (size_t i = 0; i < COUNT_OF(faded); i++) {
        faded[i].tint = (rgba){255, 255, 255, 128};
        stage_add(set, faded[i]);
    }
    stage_end(set);
    assert_pixel(set, 1, 1, 128, 64, 0);
    assert_pixel(set, 3, 1, 64, 128, 0);
}

static void each_instance_has_its_own_pose_and_still_ones_cost_none(void **state) {
    stage *set = *state;
    tile *halfway = tile_plain(0, 1, 0, 1);
    for (int i = 0; i < 4; i++) {
        halfway->vertices[i].weights[0] = 128;
        halfway->vertices[i].weights[1] = 127;
    }
    const render_model *model = tile_upload(set, tile_plain(1, 0, 0, 1));
    render_instance rows[] = {tile_at(model, 1, 1, 0), tile_at(model, 1, 3, 0),
                              tile_at(model, 1, 5, 0), tile_at(tile_upload(set, halfway), 1, 7, 0),
                              tile_at(model, 1, 9, 0)};
    rows[0].pose = (pose_request){1, 500};
    rows[1].pose = rows[2].pose = rows[3].pose = (pose_request){1, 1000};
    rows[2].still = true;
    stage_begin(set, 10);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        stage_add(set, rows[i]);
    }
    assert_int_equal(stage_end(set).instances_posed, 3);
    assert_pixel(set, 1, 1, 0, 0, 0);
    assert_pixel(set, 3, 1, 255, 0, 0);
    assert_pixel(set, 5, 3, 255, 0, 0);
    assert_pixel(set, 1, 5, 255, 0, 0);
    assert_pixel(set, 3, 7, 0, 255, 0);
    assert_pixel(set, 1, 9, 255, 0, 0);
}

static void a_crowd_is_one_draw_call_and_the_unseen_are_culled(void **state) {
    stage *set = *state;
    const render_model *model = tile_upload(set, tile_plain(1, 1, 1, 1));
    stage_begin(set, 64);
    for (int i = 0; i < 2048; i++) {
        const int column = i % 32, row = i / 32;
        render_instance unit = tile_at(model, 2 * column + 0.5F, 2 * row + 1.5F, 0);
        unit.pose = (pose_request){1, 0};
        unit.tint = (rgba){8 * column, 4 * row, 0, 255};
        stage_add(set, unit);
    }
    const render_counts counts = stage_end(set);
    assert_int_equal(counts.draw_calls, 1);
    assert_int_equal(counts.instances_drawn, 1024);
    assert_int_equal(counts.instances_culled, 1024);
    assert_pixel(set, 40.5F, 61.5F, 160, 120, 0);
}

static void hidden_batch_is_not_drawn(void **state) {
    stage *set = *state;
    tile *square = tile_plain(1, 1, 1, 1);
    square->batch.visible.rest.x = 0;
    tile_show(set, square);
    assert_pixel(set, 1, 1, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(texture_shows_upright_with_team_colour_under_clear_texels),
        stage_test(blocks_uploaded_as_they_are_look_the_same),
        stage_test(alpha_test_cuts_holes),
        stage_test(absent_textures_are_reported_once_and_show_the_team),
        stage_test(sun_lights_the_diffuse_layer_but_not_the_emissive),
        stage_test(back_shows_only_if_two_sided),
        stage_test(each_blend_mode_meets_what_is_behind),
        stage_test(translucent_things_are_drawn_from_far_to_near),
        stage_test(each_instance_has_its_own_pose_and_still_ones_cost_none),
        stage_test(a_crowd_is_one_draw_call_and_the_unseen_are_culled),
        stage_test(hidden_batch_is_not_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
