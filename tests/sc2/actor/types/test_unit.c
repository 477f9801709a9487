#include "sc2/actor/types/cast_fixture.h"

static snapshot_unit qux(const test_game *game) {
    return *timeline_find(&game->history, 1);
}

static void a_unit_with_no_actor_gets_a_stand_in(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", "<Catalog><CUnit id='Qux'/></Catalog>");
    test_game *game = cast_open(map);
    assert_non_null(game_figure(game, 1));
    assert_true(game_figure(game, 1)->insignia->status_bars & 1U << BAR_LIFE);
    cast_present(game, NULL, NULL, NULL);
    assert_int_equal(stage_show(game->actors)->figures.count, 0);
    game_close(game);
}

static void the_walk_follows_ground_speed_and_its_baseline(void **state) {
    (void)state;
    test_game *game = cast_open(put_cast(
        &(cast_fixture){"<WalkAnimMoveSpeed value='4'/><SoundArray index='Movement' value='A'/>"
                        "<Baselines index='Walk' AnimProps='Stand,Work' BlendIn='1'/>"}));
    snapshot_unit unit = qux(game);
    unit.flags |= SNAPSHOT_MOVING;
    unit.speed = 2 * FIXED_ONE;
    cast_present(game, &unit, NULL, NULL);
    cast_pass(game, 1);
    const pose_request before = game_figure(game, 1)->pose;
    cast_pass(game, 1);
    const figure *shown = game_figure(game, 1);
    assert_string_equal(figure_sequence(shown), "Stand Work");
    assert_float_equal(shown->pose.time - before.time, 25, 0.01);
    assert_true(shown->pose.previous_weight > 0.8F);
    assert_string_equal(cast_heard(game), "A");

    unit.flags &= (uint16_t)~SNAPSHOT_MOVING;
    cast_present(game, &unit, NULL, NULL);
    assert_string_equal(cast_heard(game), "");
    game_close(game);
}

static void a_unit_with_a_turn_time_plays_its_turn(void **state) {
    (void)state;
    test_game *game = cast_open(put_cast(
        &(cast_fixture){"<StandAnimTurnTime value='2'/><SoundArray index='Turning' value='B'/>"}));
    snapshot_unit unit = qux(game);
    for (int way = 1; way >= -1; way -= 2) {
        for (int i = 0; i < 2; i++) {
            unit.facing += way * 9 * FIXED_ONE;
            cast_present(game, &unit, NULL, NULL);
        }
        assert_string_equal(figure_sequence(game_figure(game, 1)),
                            way > 0 ? "Stand Left" : "Stand Right");
        assert_string_equal(cast_heard(game), "B");
    }
    cast_pass(game, 2);
    assert_string_equal(figure_sequence(game_figure(game, 1)), "Stand");
    game_close(game);
}

static void the_build_model_is_worn_during_construction(void **state) {
    (void)state;
    test_game *game = cast_open(put_cast(&(cast_fixture){
        "<BuildModel value='Shell'/><SoundArray index='Construction' value='C'/>"}));
    snapshot_unit unit = qux(game);
    unit.flags ^= SNAPSHOT_UNDER_CONSTRUCTION;
    cast_present(game, &unit, NULL, NULL);
    stage_cue(game->actors, 1, CUE_SELECTED, false);
    cast_pass(game, 1);
    assert_string_equal(game_figure(game, 1)->model.source->name, "Shell");
    assert_string_equal(cast_heard(game), "C");
    unit.flags ^= SNAPSHOT_UNDER_CONSTRUCTION;
    cast_present(game, &unit, NULL, NULL);
    assert_string_equal(game_figure(game, 1)->model.source->name, "Qux");
    game_close(game);
}

static const char *mortal_map(const char *events) {
    return put_cast(&(cast_fixture){
        test_format("<DeathActorModel value='Remains'/><DeathActorModelLow value='Remains'/>"
                    "<DeathActorSound value='Cry'/>"
                    "<DeathArray index='Normal' AnimProps='Death' ModelLink='Wreck' SoundLink='A'/>"
                    "<DeathArray index='Fire' AnimProps='Death,Fire' SoundLink='B'/>"
                    "<DeathCustoms Name='Odd' ModelLink='Shell'/>%s",
                    events),
        "<CActorModel id='Remains'><On Terms='AnimDone' Send='Destroy'/></CActorModel>"
        "<CActorSound id='Cry'><On Terms='SoundDone' Send='Destroy'/></CActorSound>",
        "<CModel id='Wreck' LowQualityModel='Ash'/>"});
}

static void check_death(test_game *game, const char *kind, const char *model, const char *sequence,
                        const char *sound) {
    cast_present(game, NULL, &(snapshot_happening){HAPPENING_DEATH, .unit = 1}, kind);
    assert_null(game_figure(game, 1));
    assert_string_equal(figure_sequence(cast_figure(game, model)), sequence);
    assert_float_equal(cast_figure(game, model)->world.m31, 12, 0.01);
    assert_string_equal(cast_heard(game), sound);
    cast_pass(game, 30);
    assert_int_equal(stage_show(game->actors)->figures.count, 0);
    game_close(game);
}

static void a_death_is_chosen_by_its_kind_and_by_events(void **state) {
    (void)state;
    const char *map = mortal_map("");
    check_death(cast_open(map), NULL, "Wreck", "Death", "A");
    check_death(cast_open(map), "Fire", "Wreck", "Death Fire", "B");
    check_death(cast_open(mortal_map("<On Terms='UnitDeathCustomize' Send='DeathCustomize Odd'/>")),
                NULL, "Shell", "Death", "A");
}

static void low_quality_takes_the_low_death_model(void **state) {
    (void)state;
    test_game *game = game_open_at(mortal_map(""), NULL, THAW_QUALITY_LOW);
    game_send(game, "spawn Qux 1 10 12");
    check_death(game, NULL, "Ash", "Death", "A");
}

static void a_figure_carries_its_insignia(void **state) {
    (void)state;
    test_game *game = cast_open(put_cast(&(cast_fixture){
        "<MinimapIcon value='m.dds'/><UnitIcon value='u.dds'/><HeroIcon value=''/>"
        "<GroupIcon><Image value='g.dds'/></GroupIcon><Wireframe><Image value='w.dds'/></Wireframe>"
        "<LifeArmorIcon value='l.dds'/><ShieldArmorIcon value='s.dds'/><BarWidth value='42'/>"
        "<StatusBarFlags index='Cargo' value='1'/><StatusBarFlags index='Life' value='0'/>"}));
    const insignia *badges = game_figure(game, 1)->insignia;
    assert_string_equal(test_format("%s%s%s%s%s%s", badges->minimap_icon, badges->unit_icon,
                                    badges->group_icon, badges->wireframe, badges->life_armor_icon,
                                    badges->shield_armor_icon),
                        "m.ddsu.ddsg.ddsw.ddsl.ddss.dds");
    assert_null(badges->hero_icon);
    assert_float_equal(badges->bar_width, 42, 0);
    assert_int_equal(badges->status_bars & (1U << BAR_CARGO | 1U << BAR_LIFE), 1U << BAR_CARGO);
    game_close(game);
}

static const char *answer(test_game *game, player_cue cue, bool in_group) {
    cast_pass(game, 12);
    stage_cue(game->actors, 1, cue, in_group);
    cast_pass(game, 1);
    return cast_heard(game);
}

static void a_unit_answers_from_its_slots_and_loses_patience(void **state) {
    (void)state;
    test_game *game = cast_open(put_cast(&(cast_fixture){
        "<SoundArray index='What' value='A'/><SoundArray index='Pissed' value='B'/>"
        "<SoundArray index='Yes' value='C'/><GroupSoundArray index='Yes' value='D'/>"
        "<SoundArray index='Attack' value='B'/><SoundArray index='Click' value='D'/>"}));
    for (int i = 0; i < 5; i++) {
        assert_string_equal(answer(game, CUE_SELECTED, false), i < 4 ? "A" : "B");
    }
    assert_string_equal(answer(game, CUE_ORDERED, false), "C");
    assert_string_equal(answer(game, CUE_ORDERED, true), "D");
    assert_string_equal(answer(game, CUE_ATTACK, true), "B");
    assert_string_equal(answer(game, CUE_SELECTED, false), "A");
    game_close(game);
}

static void only_the_players_own_unit_says_that_it_is_ready(void **state) {
    (void)state;
    const char *map = put_cast(&(cast_fixture){
        "<SoundArray index='Ready' value='A'/><SoundArray index='Birth' value='B'/>"});
    for (player_id owner = 1; owner <= 2; owner++) {
        test_game *game = cast_open(map);
        snapshot_unit unit = qux(game);
        unit.id = 2;
        unit.owner = owner;
        cast_present(game, &unit, &(snapshot_happening){HAPPENING_BIRTH, .unit = 2}, NULL);
        assert_string_equal(cast_heard(game), owner == 1 ? "AB" : "B");
        game_close(game);
    }
}

static void a_portrait_talks_while_its_unit_does(void **state) {
    (void)state;
    test_game *game = cast_open(put_cast(
        &(cast_fixture){"<PortraitModel value='Face'/><SoundArray index='What' value='A'/>"
                        "<On Terms='UnitMovementUpdate.*.Walk' Send='PortraitCustomize Ash'/>"}));
    const figure *portrait = &stage_show(game->actors)->portrait;
    assert_null(portrait->model.source);
    stage_set_portrait(game->actors, 1);
    answer(game, CUE_SELECTED, false);
    cast_pass(game, 2);
    assert_string_equal(figure_sequence(portrait), "Talk");
    assert_string_equal(portrait->model.source->name, "Face");
    assert_float_equal(portrait->world.m30, 0, 0);
    assert_null(cast_figure(game, "Face"));
    cast_pass(game, 12);
    assert_string_equal(figure_sequence(portrait), "Stand");

    snapshot_unit unit = qux(game);
    unit.flags |= SNAPSHOT_MOVING;
    cast_present(game, &unit, NULL, NULL);
    assert_string_equal(portrait->model.source->name, "Ash");
    cast_present(game, NULL, NULL, NULL);
    assert_null(portrait->model.source);
    game_close(game);
}

static void a_preview_shows_its_own_model_for_one_frame(void **state) {
    (void)state;
    test_game *game = game_open(
        put_cast(&(cast_fixture){"<PlacementModel value='Shell'/><EditorModel value='Ash'/>"
                                 "<GlossaryAnim value='Stand,Work'/>"}),
        NULL);
    const char *const models[] = {"Shell", "Shell", "Ash", "Qux"};
    for (preview_kind kind = PREVIEW_PLACEMENT; kind <= PREVIEW_GLOSSARY; kind++) {
        thaw_error error;
        assert_ok(stage_preview(game->actors, "Qux", kind, (vec2s){{5, 6}}, &error), &error);
        const figure *shown = cast_figure(game, models[kind]);
        assert_string_equal(figure_sequence(shown),
                            kind == PREVIEW_GLOSSARY ? "Stand Work" : "Stand");
        assert_float_equal(shown->world.m31, 6, 0);
        assert_int_equal(shown->transparency > 0, kind <= PREVIEW_PLACEHOLDER);
        cast_pass(game, 1);
        assert_int_equal(stage_show(game->actors)->figures.count, 0);
    }
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_with_no_actor_gets_a_stand_in),
        cmocka_unit_test(the_walk_follows_ground_speed_and_its_baseline),
        cmocka_unit_test(a_unit_with_a_turn_time_plays_its_turn),
        cmocka_unit_test(the_build_model_is_worn_during_construction),
        cmocka_unit_test(a_death_is_chosen_by_its_kind_and_by_events),
        cmocka_unit_test(low_quality_takes_the_low_death_model),
        cmocka_unit_test(a_figure_carries_its_insignia),
        cmocka_unit_test(a_unit_answers_from_its_slots_and_loses_patience),
        cmocka_unit_test(only_the_players_own_unit_says_that_it_is_ready),
        cmocka_unit_test(a_portrait_talks_while_its_unit_does),
        cmocka_unit_test(a_preview_shows_its_own_model_for_one_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
