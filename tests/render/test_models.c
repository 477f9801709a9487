#include "render/frame.h"
#include "render/stage.h"

static const rgba blue_team = {0, 0, 255, 255};

/* A square from (-1, -1) to (1, 1) that faces up, on bone 1 of two. In "Walk" that bone moves four
 * units along +X in a second. */
typedef struct tile {
    scene model;
    scene_vertex vertices[4];
    scene_material surface;
    scene_batch batch;
} tile;

static scene_layer *layer_of(const char *texture, vec4s color) {
    scene_layer *layer = ARENA_NEW(test_memory(), scene_layer, 1);
    *layer = (scene_layer){.texture = texture,
                           .channels = SCENE_CHANNELS_RGBA,
                           .color.rest = color,
                           .multiply.rest.x = 1,
                           .uv_scale.rest = {{1, 1}}};
    return layer;
}

static tile *new_tile(const char *texture, vec4s color) {
    static const uint32_t indices[] = {0, 1, 3, 0, 3, 2};
    static const scene_bone bones[] = {{"Root", SCENE_NONE}, {"Body", 0}};
    static const mat4s binds[] = {{GLM_MAT4_IDENTITY_INIT}, {GLM_MAT4_IDENTITY_INIT}};
    static const vec4s rest[] = {{{0}}, {{0, 0, 0, 1}}, {{1, 1, 1}},
                                 {{0}}, {{0, 0, 0, 1}}, {{1, 1, 1}}};
    static const float times[] = {0, 1000};
    static const vec4s places[] = {{{0}}, {{4}}};
    static const scene_track track = {times, places, 2, SCENE_BONE_PROPERTIES, SCENE_LINEAR};
    static const scene_clip clip = {"Walk", &track, 1};
    static const scene_sequence sequences[] = {{"Stand", .duration = 1000},
                                               {"Walk", &clip, 1, .duration = 1000}};

    tile *out = ARENA_NEW(test_memory(), tile, 1);
    for (int i = 0; i < 4; i++) {
        const float x = i % 2 ? 1 : -1, y = i / 2 ? 1 : -1;
        out->vertices[i] = (scene_vertex){.position = {x, y},
                                          .normal = {0, 0, 1},
                                          .uv = {{(1 + x) / 2, (1 - y) / 2}},
                                          .bones = {1},
                                          .weights = {255}};
    }
    out->surface = (scene_material){.layers = {layer_of(texture, color)}, .emissive_scale = 1};
    out->batch = (scene_batch){.index_count = 6, .visible.rest.x = 1, .opacity.rest.x = 1};
    out->model = (scene){.vertices = out->vertices,
                         .vertex_count = 4,
                         .indices = indices,
                         .index_count = 6,
                         .batches = &out->batch,
                         .batch_count = 1,
                         .materials = &out->surface,
                         .material_count = 1,
                         .bones = bones,
                         .inverse_bind = binds,
                         .bone_count = 2,
                         .rest = rest,
                         .property_count = COUNT_OF(rest),
                         .sequences = sequences,
                         .sequence_count = 2};
    return out;
}

static tile *plain_tile(float red, float green, float blue, float alpha) {
    return new_tile("", (vec4s){{red, green, blue, alpha}});
}

/* Textures/Quarters.dds has red and green above, and below them white and clear. */
static const render_model *upload(stage *set, const tile *source) {
    const rgba quarters[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {255, 255, 255, 255}, {0}};
    rgba pixels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = quarters[i % 16 / 8 + i / 128 * 2];
    }
    writer dds = {0};
    vfs files = {0};
    thaw_error *error = &set->error;
    archive *textures = archive_new("textures", error);
    assert_ok(textures && image_write_dds(&(image){16, 16, pixels}, IMAGE_BC3, &dds, error) &&
                  archive_put(textures, "Textures/Quarters.dds", writer_bytes(&dds), error) &&
                  archive_put(textures, "Cut.dds", (bytes){dds.data, 140}, error) &&
                  vfs_mount(&files, test_memory(), textures, "", error),
              error);
    const render_model *model =
        render_model_new(set->drawer, &source->model, &files, set->findings, error);
    archive_free(textures);
    writer_free(&dds);
    assert_ok(model, error);
    return model;
}

static render_instance at(const render_model *model, float x, float y, float z) {
    return (render_instance){glms_translate_make((vec3s){{x, y, z}}), model, .team = blue_team};
}

static void add(stage *set, render_instance instance) {
    render_add_instance(set->drawer, &instance);
}

/* Alone, filling the stage from (0, 0) to (2, 2). */
static void show(stage *set, const tile *source) {
    const render_model *model = upload(set, source);
    stage_begin(set, 2);
    add(set, at(model, 1, 1, 0));
    stage_end(set);
}

static void texture_shows_upright_with_team_colour_under_clear_texels(void **state) {
    stage *set = *state;
    tile *square = new_tile("textures\\QUARTERS.dds", glms_vec4_one());
    square->surface.team_color = true;
    show(set, square);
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
    tile *square = plain_tile(1, 1, 0, 1);
    square->surface.layers[SCENE_LAYER_ALPHA] = layer_of("Textures/Quarters.dds", glms_vec4_one());
    square->surface.alpha_test = 0.5F;
    show(set, square);
    assert_pixel(set, 0.5F, 0.5F, 255, 255, 0);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 0);
}

static void absent_textures_are_reported_once_and_show_the_team(void **state) {
    stage *set = *state;
    const char *const paths[] = {"Gone.dds", "GONE.DDS", "Cut.dds"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        show(set, new_tile(paths[i], glms_vec4_one()));
        assert_pixel(set, 1, 1, 61, 61, 240);
    }
    assert_int_equal(stage_findings(set, "missing-texture"), 1);
    assert_int_equal(stage_findings(set, "bad-texture"), 1);
}

static void sun_lights_the_diffuse_layer_but_not_the_emissive(void **state) {
    stage *set = *state;
    tile *square = plain_tile(1, 0, 0, 1);
    scene_layer *glow = layer_of("", (vec4s){{0, 0.8F, 0, 1}});
    glow->combine = SCENE_COMBINE_ADD;
    square->surface.layers[SCENE_LAYER_EMISSIVE] = glow;
    const render_model *model = upload(set, square);
    render_view view = stage_view(set, 2);
    view.light = (render_light){.toward_sun = {{0.8F, 0, 0.6F}}, .sun = {{1, 1, 1}}};
    render_begin(set->drawer, &view);
    add(set, at(model, 1, 1, 0));
    stage_end(set);
    assert_pixel(set, 1, 1, 153, 204, 0);
}

static void back_shows_only_if_two_sided(void **state) {
    stage *set = *state;
    for (int two_sided = 0; two_sided < 2; two_sided++) {
        tile *square = plain_tile(1, 0, 0, 1);
        square->surface.two_sided = two_sided;
        render_instance flipped = at(upload(set, square), 1, 1, 0);
        flipped.world = glms_rotate_x(flipped.world, GLM_PIf);
        stage_begin(set, 2);
        add(set, flipped);
        stage_end(set);
        assert_pixel(set, 1, 1, 255 * two_sided, 0, 0);
    }
}

static void each_blend_mode_meets_what_is_behind(void **state) {
    stage *set = *state;
    static const uint8_t reds[] = {
        [SCENE_BLEND_OPAQUE] = 51,     [SCENE_BLEND_ALPHA] = 76,    [SCENE_BLEND_ADD] = 153,
        [SCENE_BLEND_ALPHA_ADD] = 127, [SCENE_BLEND_MULTIPLY] = 61, [SCENE_BLEND_MULTIPLY_2X] = 71};
    const render_model *behind = upload(set, plain_tile(0.4F, 0, 0, 1));
    for (size_t mode = 0; mode < COUNT_OF(reds); mode++) {
        tile *square = plain_tile(0.2F, 0, 0, 0.5F);
        square->surface.blend = (scene_blend)mode;
        const render_model *front = upload(set, square);
        stage_begin(set, 2);
        add(set, at(front, 1, 1, 1));
        add(set, at(behind, 1, 1, 0));
        stage_end(set);
        assert_pixel(set, 1, 1, reds[mode], 0, 0);
    }
}

static void translucent_things_are_drawn_from_far_to_near(void **state) {
    stage *set = *state;
    const render_model *red = upload(set, plain_tile(1, 0, 0, 1));
    const render_model *green = upload(set, plain_tile(0, 1, 0, 1));
    render_instance faded[] = {at(red, 1, 1, 50), at(green, 1, 1, 0), at(red, 3, 1, 0),
                               at(green, 3, 1, 50)};
    stage_begin(set, 4);
    for (size_t i = 0; i < COUNT_OF(faded); i++) {
        faded[i].tint = (rgba){255, 255, 255, 128};
        add(set, faded[i]);
    }
    stage_end(set);
    assert_pixel(set, 1, 1, 128, 64, 0);
    assert_pixel(set, 3, 1, 64, 128, 0);
}

static void each_instance_has_its_own_pose_and_still_ones_cost_none(void **state) {
    stage *set = *state;
    tile *halfway = plain_tile(0, 1, 0, 1);
    for (int i = 0; i < 4; i++) {
        halfway->vertices[i].weights[0] = 128;
        halfway->vertices[i].weights[1] = 127;
    }
    const render_model *model = upload(set, plain_tile(1, 0, 0, 1));
    render_instance rows[] = {at(model, 1, 1, 0), at(model, 1, 3, 0), at(model, 1, 5, 0),
                              at(upload(set, halfway), 1, 7, 0), at(model, 1, 9, 0)};
    rows[0].pose = (pose_request){1, 500};
    rows[1].pose = rows[2].pose = rows[3].pose = (pose_request){1, 1000};
    rows[2].still = true;
    stage_begin(set, 10);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        add(set, rows[i]);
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
    const render_model *model = upload(set, plain_tile(1, 1, 1, 1));
    stage_begin(set, 64);
    for (int i = 0; i < 2048; i++) {
        const int column = i % 32, row = i / 32;
        render_instance unit = at(model, 2 * column + 0.5F, 2 * row + 1.5F, 0);
        unit.pose = (pose_request){1, 0};
        unit.tint = (rgba){8 * column, 4 * row, 0, 255};
        add(set, unit);
    }
    const render_counts counts = stage_end(set);
    assert_int_equal(counts.draw_calls, 1);
    assert_int_equal(counts.instances_drawn, 1024);
    assert_int_equal(counts.instances_culled, 1024);
    assert_pixel(set, 40.5F, 61.5F, 160, 120, 0);
}

static void hidden_batch_is_not_drawn(void **state) {
    stage *set = *state;
    tile *square = plain_tile(1, 1, 1, 1);
    square->batch.visible.rest.x = 0;
    show(set, square);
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
