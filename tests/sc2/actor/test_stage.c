#include "client/game_fixture.h"

#include <cglm/struct.h>

#define GAME_DATA "Base.SC2Data/GameData/"

static const char *playing(const figure *shown) {
    return shown->model.source->sequences[shown->pose.sequence].name;
}

static void a_unit_walks_facing_forward_and_then_stands(void **state) {
    (void)state;
    test_game *game = game_open(put_map(&(map_fixture){0}), NULL);
    game_send(game, "spawn Marine 1 16 16");
    game_send(game, "select all");
    const vec2s headings[] = {{{1, 0}}, {{0, 1}}, {{-1, 0}}, {{0, -1}}};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        const mat4s start = game_figure(game, 1)->world;
        game_send(game, test_format("smartpoint %.2f %.2f", start.m30 + 6 * headings[i].x,
                                    start.m31 + 6 * headings[i].y));
        game_wait(game, 20);
        const figure *shown = game_figure(game, 1);
        assert_contains(playing(shown), "Walk");
        const vec3s nose = glms_mat4_mulv3(shown->world, (vec3s){{0, -1, 0}}, 0);
        assert_true(glms_vec2_dot(glms_vec2_normalize(glms_vec2(nose)), headings[i]) > 0.99F);
        game_wait(game, 60);
        assert_contains(playing(game_figure(game, 1)), "Stand");
    }
    game_close(game);
}

static void placed_objects_keep_their_rotation_scale_and_height(void **state) {
    (void)state;
    const map_fixture fixture = {
        .objects = "<ObjectDoodad Type='Banner' Position='5,6,1' Rotation='1.5708' Scale='2,3,4'/>"
                   "<ObjectUnit UnitType='Marine' Position='9,9,0' Rotation='1.5708'"
                   "            Scale='2,3,4'/>"};
    test_game *game = game_open(put_map(&fixture), NULL);
    for (unit_id unit = NO_UNIT; unit <= 1; unit++) {
        const mat4s world = game_figure(game, unit)->world;
        assert_float_equal(world.m01, 2, 0.01); /* the model's X lies along the map's Y */
        assert_float_equal(world.m10, -3, 0.01);
        assert_float_equal(world.m22, 4, 0.01);
        assert_float_equal(world.m32, unit ? 8 : 9, 0.01);
    }
    game_close(game);
}

static const char *map_with_model(const char *id, const char *unit, const char *path) {
    const char *objects = test_format("<ObjectUnit UnitType='%s' Position='9,9,0'/>", id);
    const char *map = put_map(&(map_fixture){.objects = objects});
    put_text(map, GAME_DATA "UnitData.xml",
             test_format("<Catalog><CUnit id='%s'>%s</CUnit></Catalog>", id, unit));
    put_text(map, GAME_DATA "ActorData.xml",
             test_format("<Catalog><CActorUnit id='%s' unitName='%s'/></Catalog>", id, id));
    put_text(map, GAME_DATA "ModelData.xml",
             test_format("<Catalog><CModel id='%s' Model='%s'/></Catalog>", id, path));
    return map;
}

static void check_drawn_with(const char *map, const char *model, float scale, size_t missing) {
    test_game *game = game_open(map, NULL);
    const figure *shown = game_figure(game, 1);
    assert_contains(shown->model.source->name, model);
    assert_float_equal(shown->world.m22, scale, 0.001);
    assert_int_equal(stage_missing_models(game->actors)->count, missing);
    game_close(game);
}

static void a_maps_own_model_is_used(void **state) {
    (void)state;
    const char *map = map_with_model("Marine", "", "ASSETS\\own.m3");
    const char *builtin = "share/thaw/Mods/Thaw.SC2Mod/Base.SC2Assets/Assets/Thaw/Units/Zealot.m3";
    put_bytes(map, "Assets/Own.m3", get_bytes(build_path(builtin)));
    check_drawn_with(map, "Zealot", 1, 0);
}

static void a_missing_model_is_counted_and_something_stands_in(void **state) {
    (void)state;
    check_drawn_with(map_with_model("Marine", "", "Absent.m3"), "Marine", 1, 1);
    const char *structure = "<Radius value='2.5'/><Attributes index='Structure' value='1'/>";
    check_drawn_with(map_with_model("Qux", structure, "Absent.m3"), "Building", 2.5F, 1);
}

static void a_damaged_model_is_a_finding_and_not_fatal(void **state) {
    (void)state;
    const char *map = map_with_model("Marine", "", "Broken.m3");
    put_text(map, "Broken.m3", "43DM");
    test_game *game = game_open(map, NULL);
    assert_non_null(game_figure(game, 1));
    assert_string_equal(thaw_findings_get(game->findings, 0)->code, "bad-model");
    assert_contains(thaw_findings_get(game->findings, 0)->file, "Broken.m3");
    game_close(game);
}

static void a_models_scale_radii_and_speeds_are_applied(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){0});
    put_text(map, GAME_DATA "ModelData.xml",
             "<Catalog><CModel id='Marine' ScaleMin='2' ScaleMax='3' SelectionRadius='1'"
             " ShadowRadius='0.5' AnimSpeed='0.5' WalkAnimMoveSpeed='4.5'/></Catalog>");
    test_game *game = game_open(map, NULL);
    game_send(game, "spawn Marine 1 4 16 2");
    const figure *shown = game_figure(game, 1);
    const float scale = shown->world.m22;
    assert_true(scale >= 2 && scale <= 3 && scale != game_figure(game, 2)->world.m22);
    assert_float_equal(shown->ring_radius, scale + 0.1, 0.001);
    assert_float_equal(shown->shadow_radius, scale / 2, 0.001);

    game_send(game, "select 1");
    game_send(game, "smartpoint 28 16");
    game_wait(game, 16);
    const float before = game_figure(game, 1)->pose.time;
    game_wait(game, 1); /* 62.5 ms at half the speed, walking at half of 4.5 */
    assert_float_equal(game_figure(game, 1)->pose.time - before, 62.5 / 4, 0.1);
    game_close(game);
}

static void a_unit_plays_attack_until_its_victim_has_left_the_stage(void **state) {
    (void)state;
    test_game *game = game_open(put_map(&(map_fixture){0}), NULL);
    game_send(game, "spawn Marine 1 16 16");
    game_send(game, "spawn Zergling 2 19 16");
    game_send(game, "pause 2");
    int swings = 0; /* it stands between them */
    for (int tick = 0; tick < 32; tick++) {
        const bool was_swinging = text_contains_nocase(playing(game_figure(game, 1)), "Attack");
        game_wait(game, 1);
        swings += !was_swinging && text_contains_nocase(playing(game_figure(game, 1)), "Attack");
    }
    assert_in_range(swings, 2, 3);
    assert_non_null(game_figure(game, 2));
    game_wait(game, 112);
    assert_contains(playing(game_figure(game, 1)), "Stand");
    assert_null(game_figure(game, 2));
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_walks_facing_forward_and_then_stands),
        cmocka_unit_test(placed_objects_keep_their_rotation_scale_and_height),
        cmocka_unit_test(a_models_scale_radii_and_speeds_are_applied),
        cmocka_unit_test(a_unit_plays_attack_until_its_victim_has_left_the_stage),
        cmocka_unit_test(a_maps_own_model_is_used),
        cmocka_unit_test(a_missing_model_is_counted_and_something_stands_in),
        cmocka_unit_test(a_damaged_model_is_a_finding_and_not_fatal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
