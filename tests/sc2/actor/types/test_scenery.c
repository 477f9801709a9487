#include "sc2/actor/types/cast_fixture.h"

#define AT_BIRTH "<On Terms='UnitBirth.Qux' Send='Create'/>"

static const char *map_with(const char *actors) {
    return put_cast(
        &(cast_fixture){.actors = actors, .models = "<CModel id='Own' Model='Own.m3'/>"});
}

static test_game *open_with_model(const char *actors, m3_model *model) {
    const char *map = map_with(actors);
    put_bytes(map, "Own.m3", written_m3(model));
    m3_free(model);
    return cast_open(map);
}

static void a_model_is_drawn_but_is_no_unit(void **state) {
    (void)state;
    test_game *game =
        cast_open(map_with("<CActorModel id='M' Model='Ash'>" AT_BIRTH "</CActorModel>"));
    const figure *shown = cast_figure(game, "Ash");
    assert_non_null(shown);
    assert_int_equal(shown->unit, NO_UNIT);
    assert_float_equal(shown->world.m30, 10, 0.01);
    game_close(game);
}

static void a_light_is_its_models_tinted_and_scaled(void **state) {
    (void)state;
    m3_model *model = sample_m3();
    SET_LIST(model->root.lights, m3_light,
             {.kind = 2,
              .color.value = {1, 1, 0.5F},
              .intensity.value = 2,
              .fade_end.value = 3,
              .outer_angle.value = 1});
    test_game *game = open_with_model(
        "<CActorLightSpot id='L' Model='Own' Scale='2'>" AT_BIRTH
        "<On Terms='ActorCreation' Send='SetTintColor 255,0,255'/></CActorLightSpot>"
        "<CActorLightOmni id='O'><On Terms='UnitMovementUpdate.*.Walk' "
        "Send='Create'/></CActorLightOmni>",
        model);
    const show *shown = stage_show(game->actors);
    assert_int_equal(shown->lamps.count, 1);
    const lamp spot = shown->lamps.items[0];
    assert_true(spot.color.r == 2 && spot.color.g == 0 && spot.color.b == 1);
    assert_true(spot.range == 6 && spot.cone == 0.5F && spot.position.y == 12);

    snapshot_unit unit = *timeline_find(&game->history, 1);
    unit.flags |= SNAPSHOT_MOVING;
    cast_present(game, &unit, NULL, NULL);
    assert_int_equal(shown->lamps.count, 2);
    assert_true(shown->lamps.items[1].cone == 0 && shown->lamps.items[1].range > 0);
    assert_int_equal(shown->figures.count, 1);
    game_close(game);
}

static void a_splat_is_its_models_projection_and_fades(void **state) {
    (void)state;
    m3_model *model = sample_m3();
    SET_LIST(model->root.projections, m3_projection,
             {.left.value = -2, .right.value = 2, .front.value = -3, .back.value = 3});
    test_game *game = open_with_model("<CActorSplat id='S' Model='Own' Scale='2' Color='255,9,8,7'"
                                      " HoldTime='1' FadeOut='1'>" AT_BIRTH "</CActorSplat>",
                                      model);
    const show *shown = stage_show(game->actors);
    assert_int_equal(shown->splats.count, 1);
    const splat mark = shown->splats.items[0];
    assert_string_equal(mark.texture, "Assets\\Skin.dds");
    assert_true(mark.x == 10 && mark.half_width == 4 && mark.half_length == 6);
    assert_true(mark.tint.r == 9 && mark.tint.a == 255);
    cast_pass(game, 30);
    assert_in_range(shown->splats.items[0].tint.a, 126, 129);
    cast_pass(game, 11);
    assert_int_equal(shown->splats.count, 0);
    game_close(game);
}

static void a_mark_that_outlives_its_unit_shows_in_every_frame_until_it_has_faded(void **state) {
    (void)state;
    test_game *game = cast_open(map_with(
        "<CActorSplat id='S' Model='Ash' HoldTime='2' FadeOut='1'>" AT_BIRTH "</CActorSplat>"));
    cast_present(game, NULL, &(snapshot_happening){HAPPENING_DEATH, .unit = 1}, NULL);
    const show *shown = stage_show(game->actors);
    for (int frame = 0; frame < 200; frame++) {
        assert_true(stage_update(game->actors, &game->history, 1, 1000.0F / 60, NULL));
        if (frame < 175) {
            assert_int_equal(shown->splats.count, 1);
        }
        if (frame == 160) {
            assert_in_range(shown->splats.items->tint.a, 70, 120);
        }
    }
    assert_int_equal(shown->splats.count, 0);
    game_close(game);
}

static void a_splat_with_no_projection_takes_the_first_material(void **state) {
    (void)state;
    test_game *game =
        cast_open(map_with("<CActorSplat id='S' Model='Ash'>" AT_BIRTH "</CActorSplat>"));
    const show *shown = stage_show(game->actors);
    const scene_bounds bounds = game_figure(game, 1)->model.source->bounds;
    assert_int_equal(shown->splats.count, 1);
    assert_string_equal(shown->splats.items->texture, "Assets\\Skin.dds");
    assert_float_equal(shown->splats.items->half_width, (bounds.max.x - bounds.min.x) / 2, 0.001);
    assert_null(cast_figure(game, "Ash"));
    game_close(game);
}

static void a_doodad_with_events_runs_them_and_a_still_one_stays(void **state) {
    (void)state;
    test_game *game = game_open(
        put_cast(&(cast_fixture){
            .actors =
                "<CActorDoodad id='Torch' Model='Rock'>"
                "<On Terms='ActorCreation' Send='Create Glow'/>"
                "<On Terms='ActorCreation' Send='Create Hum A'/></CActorDoodad>"
                "<CActorLightOmni id='Glow'/><CActorSound id='Hum'/>"
                "<CActorDoodad id='Mill' Model='Ash'>"
                "<On Terms='ActorCreation' Send='AnimPlay Turn Walk PlayForever'/></CActorDoodad>",
            .objects = "<ObjectDoodad Type='Rock' Position='3,4,0'/>"
                       "<ObjectDoodad Type='Torch' Position='5,6,0'/>"
                       "<ObjectDoodad Type='Mill' Position='7,8,1' Pitch='1.5708'/>"}),
        NULL);
    cast_pass(game, 3);
    const show *shown = stage_show(game->actors);
    assert_int_equal(shown->figures.count, 3);
    for (uint32_t i = 0; i < shown->figures.count; i++) {
        assert_true(shown->figures.items[i].is_scenery);
    }
    assert_int_equal(shown->lamps.count, 1);
    assert_float_equal(shown->lamps.items->position.y, 6, 0.01);
    assert_string_equal(cast_heard(game), "A");
    const figure *mill = cast_figure(game, "Ash");
    assert_string_equal(figure_sequence(mill), "Walk");
    assert_float_equal(mill->world.m32, 9, 0.01);
    assert_float_equal(mill->world.m12, 1, 0.01);
    game_close(game);
}

static void an_old_mark_with_a_guest_shows_once_in_every_frame(void **state) {
    (void)state;
    test_game *game =
        cast_open(map_with("<CActorSplat id='S' Model='Ash'>" AT_BIRTH
                           "<On Terms='ActorCreation' Send='TimerSet 1.5'/>"
                           "<On Terms='TimerExpired' Send='Create Guest'/></CActorSplat>"
                           "<CActorSite id='Guest'><Host Subject='::Creator'/></CActorSite>"));
    cast_present(game, NULL, &(snapshot_happening){HAPPENING_DEATH, .unit = 1}, NULL);
    for (int frame = 0; frame < 150; frame++) {
        assert_true(stage_update(game->actors, &game->history, 1, 1000.0F / 60, NULL));
        assert_int_equal(stage_show(game->actors)->splats.count, 1);
    }
    game_close(game);
}

static void a_still_doodad_goes_on_turning(void **state) {
    (void)state;
    test_game *game = game_open(
        put_cast(&(cast_fixture){
            .actors =
                "<CActorSiteOpRotator id='Spin' LocalAxis='0,0,1' Rate='20'/>"
                "<CActorDoodad id='Vane' Model='Rock'><HostSiteOps Ops='Spin'/></CActorDoodad>",
            .objects = "<ObjectDoodad Type='Vane' Position='5,6,0'/>"}),
        NULL);
    cast_pass(game, 3);
    const float before = stage_show(game->actors)->figures.items->world.m01;
    cast_pass(game, 3);
    assert_float_not_equal(stage_show(game->actors)->figures.items->world.m01, before, 0.01);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_drawn_but_is_no_unit),
        cmocka_unit_test(a_light_is_its_models_tinted_and_scaled),
        cmocka_unit_test(a_splat_is_its_models_projection_and_fades),
        cmocka_unit_test(a_mark_that_outlives_its_unit_shows_in_every_frame_until_it_has_faded),
        cmocka_unit_test(a_splat_with_no_projection_takes_the_first_material),
        cmocka_unit_test(a_doodad_with_events_runs_them_and_a_still_one_stays),
        cmocka_unit_test(an_old_mark_with_a_guest_shows_once_in_every_frame),
        cmocka_unit_test(a_still_doodad_goes_on_turning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
