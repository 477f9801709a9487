#include "base/limits.h"
#include "render/tile.h"

/* No mesh, and one particle at a time that covers the tile's square. */
static tile *fountain(const char *texture) {
    tile *made = tile_new(texture, glms_vec4_one());
    scene_emitter *emitter = ARENA_NEW(test_memory(), scene_emitter, 1);
    const scene_range one = {{glms_vec4_one()}, {glms_vec4_one()}};
    const scene_value two = {glms_vec4_broadcast(2)};
    *emitter = (scene_emitter){.active = one.from,
                               .rate = one.from,
                               .most = 1,
                               .life = one,
                               .size = {two, two},
                               .colors = {one, one, one},
                               .flipbook = {1, 1, .middle = 1}};
    made->surface.blend = SCENE_BLEND_ALPHA;
    made->surface.unshaded = true;
    made->model.batch_count = 0;
    made->model.emitters = emitter;
    made->model.emitter_count = 1;
    return made;
}

static void a_particle_shows_its_texture_upright(void **state) {
    stage *set = *state;
    tile_show(set, fountain("Textures/Quarters.dds"));
    assert_pixel(set, 0.5F, 1.5F, 255, 0, 0);
    assert_pixel(set, 1.5F, 1.5F, 0, 255, 0);
    assert_pixel(set, 0.5F, 0.5F, 255, 255, 255);
    assert_pixel(set, 1.5F, 0.5F, 0, 0, 0);
}

static void each_layer_reads_its_own_texture(void **state) {
    stage *set = *state;
    tile *source = fountain("");
    scene_layer *mask = tile_layer("Textures/Quarters.dds", glms_vec4_one());
    mask->channels = SCENE_CHANNELS_GREEN;
    source->surface.layers[SCENE_LAYER_ALPHA] = mask;
    tile_show(set, source);
    assert_pixel(set, 0.5F, 1.5F, 0, 0, 0);
    assert_pixel(set, 1.5F, 1.5F, 255, 255, 255);
}

static void a_missing_texture_gives_a_soft_spot(void **state) {
    stage *set = *state;
    tile_show(set, fountain("Gone.dds"));
    const int middle = brightness(stage_pixel(set, 1, 1));
    assert_in_range(brightness(stage_pixel(set, 1.5F, 1)), 1, middle / 2);
    assert_pixel(set, 0.1F, 0.1F, 0, 0, 0);
}

static void instances_share_one_draw_call(void **state) {
    stage *set = *state;
    const render_model *model = tile_upload(set, fountain("Textures/Quarters.dds"));
    stage_begin(set, 20);
    for (int i = 0; i < 10; i++) {
        render_instance instance = tile_at(model, (float)(2 * i), 10, 0);
        instance.skip_effects = i == 0;
        stage_add(set, instance);
    }
    const render_counts counts = stage_end(set);
    assert_int_equal(counts.draw_calls, 1);
    assert_int_equal(counts.triangles, 18);
}

static void a_frame_has_a_greatest_number_of_particles(void **state) {
    stage *set = *state;
    tile *source = fountain("");
    scene_emitter *emitter = (scene_emitter *)source->model.emitters;
    emitter->most = 5000; /* so that the limit falls within an instance */
    emitter->rate.rest.x = 5000;
    const render_model *model = tile_upload(set, source);
    stage_begin(set, 400);
    for (int i = 0; i < 15; i++) {
        render_instance instance = tile_at(model, 200, 200, 0);
        instance.pose = (pose_request){SCENE_NONE, .time = 2000, .global_time = 2000};
        stage_add(set, instance);
    }
    assert_int_equal(stage_end(set).triangles, 2 * LIMIT_FRAME_QUADS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_particle_shows_its_texture_upright),
        stage_test(each_layer_reads_its_own_texture),
        stage_test(a_missing_texture_gives_a_soft_spot),
        stage_test(instances_share_one_draw_call),
        stage_test(a_frame_has_a_greatest_number_of_particles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
