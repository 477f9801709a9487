#include "render/tile.h"

static const rgba white = {255, 255, 255, 255};

/* Marks.png has red and green above, and below them white and clear. Cut.png is no picture. */
static void supply_assets(stage *set) {
    const rgba quarters[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, white, {0}};
    rgba pixels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = quarters[i % 16 / 8 + i / 128 * 2];
    }
    const char *folder = scratch_folder();
    put_text(folder, "Cut.png", "\x89PNG");
    assert_ok(
        image_save_png(&(image){16, 16, pixels}, test_format("%s/Marks.png", folder), &set->error),
        &set->error);
    static archive *source;
    archive_free(source);
    source = archive_open(folder, &set->error);
    vfs *files = ARENA_NEW(test_memory(), vfs, 1);
    assert_ok(source && vfs_mount(files, test_memory(), source, "", &set->error), &set->error);
    render_set_assets(set->drawer, files, set->findings);
}

static void begin_on_grey(stage *set, float side) {
    render_view view = stage_view(set, side);
    view.background = (rgba){100, 100, 100, 255};
    render_begin(set->drawer, &view);
}

static void splats_cover_glow_turn_and_fade_in_one_call(void **state) {
    stage *set = *state;
    supply_assets(set);
    begin_on_grey(set, 8);
    const render_splat splats[] = {
        {"Marks.png", 2, 2, 0, 2, 2, white},
        {"marks.PNG", 6, 2, 0, 2, 2, white, .glows = true},
        {"Marks.png", 2, 6, GLM_PI_2f, 2, 2, white},
        {"Marks.png", 6, 6, 0, 2, 2, {255, 255, 255, 128}},
        {"Marks.png", NAN, 6, 0, 2, 2, white},
    };
    for (size_t i = 0; i < COUNT_OF(splats); i++) {
        render_add_splat(set->drawer, &splats[i]);
    }
    assert_int_equal(stage_end(set).draw_calls, 1);
    assert_pixel(set, 1, 3, 255, 0, 0);
    assert_pixel(set, 3, 1, 100, 100, 100);
    assert_pixel(set, 5, 3, 255, 100, 100);
    assert_pixel(set, 1, 7, 0, 255, 0);
    assert_pixel(set, 5, 7, 178, 50, 50);
}

static void pictures_keep_their_order_with_rectangles(void **state) {
    stage *set = *state;
    supply_assets(set);
    stage_begin(set, STAGE_PIXELS);
    render_add_rectangle(set->drawer, &(render_rectangle){0, 0, 128, 128, 0, {0, 0, 255, 255}});
    for (int i = 0; i < 2; i++) {
        assert_true(
            render_add_picture(set->drawer, &(render_picture){"Marks.png", 0, 0, 128, 128}));
        assert_false(render_add_picture(set->drawer, &(render_picture){"None.png", 0, 0, 9, 9}));
        assert_false(render_add_picture(set->drawer, &(render_picture){"Cut.png", 0, 0, 9, 9}));
    }
    render_add_rectangle(set->drawer, &(render_rectangle){0, 0, 16, 16, 0, white});
    assert_int_equal(stage_end(set).draw_calls, 3); /* the covers, the first box, and the rest */
    assert_pixel(set, 8, 120, 255, 255, 255);
    assert_pixel(set, 0, 96, 255, 0, 0);
    assert_pixel(set, 127, 127, 0, 255, 0);
    assert_pixel(set, 96, 32, 0, 0, 255);
    assert_int_equal(stage_findings(set, "missing-texture"), 1);
    assert_int_equal(stage_findings(set, "bad-texture"), 1);
}

static void raw_pixels_are_read_again_when_their_revision_changes(void **state) {
    stage *set = *state;
    const uint32_t revisions[] = {0, 0, 1}, shown[] = {50, 50, 150};
    for (uint8_t i = 0; i < 3; i++) {
        const image map = {1, 1, &(rgba){50 + 50 * i, 0, 0, 255}};
        stage_begin(set, STAGE_PIXELS);
        render_add_picture(set->drawer,
                           &(render_picture){"map", 0, 0, 128, 128, {0}, &map, revisions[i]});
        stage_end(set);
        assert_pixel(set, 64, 64, shown[i], 0, 0);
    }
}

static void a_full_atlas_starts_again(void **state) {
    stage *set = *state;
    image big;
    assert_ok(image_new(&big, 1024, 1024, test_memory(), &set->error), &set->error);
    stage_begin(set, STAGE_PIXELS);
    assert_true(render_add_picture(set->drawer, &(render_picture){"a", .pixels = &big}));
    assert_false(render_add_picture(set->drawer, &(render_picture){"b", .pixels = &big}));
    stage_begin(set, STAGE_PIXELS);
    assert_true(render_add_picture(set->drawer, &(render_picture){"b", .pixels = &big}));
}

static void the_nearest_lamps_light_ground_and_models_within_range_and_cone(void **state) {
    stage *set = *state;
    const render_model *grey = tile_upload(set, tile_plain(0.4F, 0.4F, 0.4F, 1));
    begin_on_grey(set, 32);
    stage_add(set, tile_at(grey, 8, 8, 0));
    stage_add(set, tile_at(grey, 28, 4, 0));
    for (int i = 0; i < 8; i++) {
        render_add_lamp(set->drawer, &(render_lamp){{{28, 28, -50}}, .color = {{1, 1, 1}}, 1});
    }
    render_add_lamp(set->drawer, &(render_lamp){{{8, 8, 2}}, .color = {{1, 0, 0}}, 8});
    render_add_lamp(set->drawer, &(render_lamp){{{8, 24, 3}}, {{0, 0, -1}}, {{0, 1, 0}}, 8, 0.5F});
    stage_end(set);
    assert_in_range(stage_pixel(set, 8, 8).r, 160, 200);
    assert_in_range(stage_pixel(set, 8, 8).g, 100, 104);
    assert_in_range(stage_pixel(set, 11, 8).r, 130, 170);
    assert_pixel(set, 17, 8, 100, 100, 100);
    assert_pixel(set, 28, 4, 102, 102, 102);
    assert_in_range(stage_pixel(set, 8, 24).g, 160, 200);
    assert_pixel(set, 11, 24, 100, 100, 100);
}

static void a_silhouette_shows_through_what_hides_and_nothing_else(void **state) {
    stage *set = *state;
    const render_model *red = tile_upload(set, tile_plain(1, 0, 0, 1));
    const render_model *green = tile_upload(set, tile_plain(0, 1, 0, 1));
    const struct {
        uint8_t unit, cover;
        float height;
    } cases[] = {{RENDER_OCCLUSION_SHOW, RENDER_OCCLUSION_HIDE, 1},
                 {RENDER_OCCLUSION_SHOW, RENDER_OCCLUSION_NONE, 1},
                 {RENDER_OCCLUSION_NONE, RENDER_OCCLUSION_HIDE, 1},
                 {RENDER_OCCLUSION_SHOW, RENDER_OCCLUSION_HIDE, -1}};
    stage_begin(set, 16);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        render_instance unit = tile_at(green, 2 + 4.0F * i, 2, 0);
        render_instance cover = tile_at(red, 2 + 4.0F * i, 3, cases[i].height);
        unit.occlusion = cases[i].unit;
        cover.occlusion = cases[i].cover;
        stage_add(set, unit);
        stage_add(set, cover);
    }
    stage_end(set);
    assert_pixel(set, 2, 2.5F, 102, 0, 153);
    assert_pixel(set, 2, 1.5F, 0, 255, 0);
    assert_pixel(set, 2, 3.5F, 255, 0, 0);
    assert_pixel(set, 6, 2.5F, 255, 0, 0);
    assert_pixel(set, 10, 2.5F, 255, 0, 0);
    assert_pixel(set, 14, 2.5F, 0, 255, 0);
}

static void a_portrait_keeps_to_its_rectangle_and_its_order(void **state) {
    stage *set = *state;
    tile *square = tile_plain(0, 1, 0, 1);
    square->model.bounds = scene_measure(&square->model);
    const render_model *green = tile_upload(set, square);
    stage_begin(set, STAGE_PIXELS);
    render_add_rectangle(set->drawer, &(render_rectangle){0, 0, 128, 128, 0, {255, 0, 0, 255}});
    render_add_portrait(set->drawer, &(render_portrait){tile_at(green, 500, 0, 0), 0, 64, 64, 64});
    render_add_rectangle(set->drawer, &(render_rectangle){34, 0, 4, 128, 0, white});
    assert_int_equal(stage_end(set).draw_calls, 4); /* one is for the covers */
    assert_int_equal(set->picture.width, STAGE_PIXELS);
    assert_true(stage_pixel(set, 30, 32).g > 128 && stage_pixel(set, 30, 32).r == 0);
    assert_pixel(set, 36, 32, 255, 255, 255);
    assert_pixel(set, 30, 62, 255, 0, 0);
    assert_pixel(set, 66, 32, 255, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(splats_cover_glow_turn_and_fade_in_one_call),
        stage_test(pictures_keep_their_order_with_rectangles),
        stage_test(raw_pixels_are_read_again_when_their_revision_changes),
        stage_test(a_full_atlas_starts_again),
        stage_test(the_nearest_lamps_light_ground_and_models_within_range_and_cone),
        stage_test(a_silhouette_shows_through_what_hides_and_nothing_else),
        stage_test(a_portrait_keeps_to_its_rectangle_and_its_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
