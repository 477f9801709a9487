/* Motion as it is seen at 60 frames a second, between snapshots that come 16 times a second. */
#include <cglm/struct.h>

#include "client/game_fixture.h"
#include "sc2/map/map.h"
#include "sc2/server/range_fixture.h"

enum {
    FRAME_RATE = 60
};

/* Speeds are in cells a second, and turns in degrees a frame. */
typedef struct film {
    test_game *game;
    unit_id unit;
    uint32_t frame, tick, shots;
    vec3s position, velocity;
    vec2s nose;
    float most_speed, most_jolt, most_climb_jolt, most_turn;
    float lowest, highest;
    uint32_t moving_frames, sideways_frames, stalls;
} film;

static void show_next_frame(film *reel) {
    test_game *game = reel->game;
    const uint32_t time = ++reel->frame * TICKS_PER_SECOND;
    thaw_error error;
    for (; reel->tick * FRAME_RATE < time; reel->tick++) {
        assert_ok(server_step(game->server, &error), &error);
        const snapshot latest = server_snapshot(game->server, LOCAL_PLAYER);
        assert_ok(timeline_receive(&game->history, &latest, &error) &&
                      stage_hear(game->actors, &game->history, &error),
                  &error);
    }
    const float phase = 1 - (float)(reel->tick * FRAME_RATE - time) / FRAME_RATE;
    assert_ok(stage_update(game->actors, &game->history, phase, 1000.0F / FRAME_RATE, &error),
              &error);
}

static void measure(film *reel, mat4s world) {
    const vec3s position = glms_vec3(world.col[3]);
    const vec3s velocity = glms_vec3_scale(glms_vec3_sub(position, reel->position), FRAME_RATE);
    const vec2s nose = glms_vec2_normalize((vec2s){{-world.m10, -world.m11}});
    const float speed = glms_vec2_norm(glms_vec2(velocity));
    if (reel->shots++ >= 2) {
        const float turn = acosf(fminf(glms_vec2_dot(nose, reel->nose), 1));
        reel->most_speed = fmaxf(reel->most_speed, speed);
        reel->most_jolt = fmaxf(reel->most_jolt, glms_vec3_distance(velocity, reel->velocity));
        reel->most_climb_jolt = fmaxf(reel->most_climb_jolt, fabsf(velocity.z - reel->velocity.z));
        reel->most_turn = fmaxf(reel->most_turn, glm_deg(turn));
        reel->moving_frames += speed > 1;
        reel->sideways_frames +=
            speed > 1 && glms_vec2_dot(nose, glms_vec2(velocity)) < 0.9F * speed;
        reel->stalls += speed < 0.01F && glms_vec3_norm(reel->velocity) > 0.01F;
    }
    reel->lowest = reel->shots == 1 ? position.z : fminf(reel->lowest, position.z);
    reel->highest = fmaxf(reel->highest, position.z);
    reel->position = position;
    reel->velocity = velocity;
    reel->nose = nose;
}

static void shoot(film *reel, uint32_t frames) {
    while (frames--) {
        show_next_frame(reel);
        measure(reel, game_figure(reel->game, reel->unit)->world);
    }
}

static void a_walker_keeps_its_pace_and_faces_its_way_on_each_axis(void **state) {
    (void)state;
    test_game *game = game_open(put_map(&(map_fixture){0}), NULL);
    game_send(game, "spawn Marine 1 12 12");
    game_send(game, "select all");
    const vec2s headings[] = {{{1, 0}}, {{0, 1}}, {{-1, 0}}, {{0, -1}}};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        const mat4s start = game_figure(game, 1)->world;
        game_send(game, test_format("smartpoint %.3f %.3f", start.m30 + 8 * headings[i].x,
                                    start.m31 + 8 * headings[i].y));
        game_wait(game, 12);
        film reel = {game, 1};
        shoot(&reel, 90);
        assert_int_equal(reel.moving_frames, 88);
        assert_true(reel.most_jolt < 0.05F);
        assert_true(glms_vec2_dot(reel.nose, headings[i]) > 0.999F);
        game_wait(game, 48);
    }
    game_close(game);
}

static void a_walker_faces_its_way_all_round_a_wall(void **state) {
    (void)state;
    const map_fixture walled = {{"............", "............", "............", ".....#......",
                                 ".....#......", ".....#......", ".....#......", ".....#......"}};
    test_game *game = game_open(put_map(&walled), NULL);
    game_send(game, "spawn Marine 1 7 3");
    game_send(game, "select all");
    game_send(game, "smartpoint 15 3");
    game_wait(game, 8);
    film reel = {game, 1};
    shoot(&reel, 11 * FRAME_RATE);
    assert_true(glms_vec2_distance(glms_vec2(reel.position), (vec2s){{15, 3}}) < 0.3F);
    assert_true(reel.moving_frames > 6 * FRAME_RATE); /* the straight way takes under 4 seconds */
    assert_true(reel.most_speed < 2.3F);
    assert_int_equal(reel.stalls, 1);
    assert_true(reel.sideways_frames <= 8);
    assert_true(reel.most_turn < 20);
    game_close(game);
}

static void a_flyer_glides_over_a_cliff(void **state) {
    (void)state;
    const char *row = "111111111133333333333333";
    test_game *game =
        game_open(put_map(&(map_fixture){{row, row, row, row, row, row, row, row}}), NULL);
    game_send(game, "spawn Stork 1 3 8");
    game_send(game, "select all");
    game_send(game, "smartpoint 44 8");
    film reel = {game, 1};
    shoot(&reel, 12 * FRAME_RATE);
    assert_float_equal(reel.highest - reel.lowest, 4, 0.1);
    assert_true(reel.most_climb_jolt < 0.1F);
    game_close(game);
}

static void the_demos_dropship_flies_in_without_a_step(void **state) {
    (void)state;
    thaw_map *demo = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc)}, NULL);
    test_game *game = game_open(thaw_map_path(demo), NULL);
    film reel = {game};
    for (int tick = 0; !reel.unit && tick < 5 * TICKS_PER_SECOND; tick++) {
        game_wait(game, 1);
        const snapshot *view = &game->history.later;
        for (uint32_t i = 0; i < view->unit_count; i++) {
            if (text_equal_nocase(view->type_ids[view->units[i].type], "Stork")) {
                reel.unit = view->units[i].id;
            }
        }
    }
    assert_int_not_equal(reel.unit, NO_UNIT);
    shoot(&reel, 10 * FRAME_RATE);
    assert_true(reel.moving_frames > 2 * FRAME_RATE);
    assert_true(reel.stalls <= 1);
    assert_true(reel.most_jolt < 0.25F);
    assert_true(reel.most_climb_jolt < 0.1F);
    game_close(game);
    thaw_map_free(demo);
}

static void a_figure_carries_what_picking_goes_by(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){0});
    put_range_catalog(map, "Unit", "<CUnit id='Marine' SubgroupPriority='77'/>");
    put_range_catalog(map, "Model", "<CModel id='Marine' SelectionLayer='3'/>");
    test_game *game = game_open(map, NULL);
    game_send(game, "spawn Marine 1 12 12");
    assert_int_equal(game_figure(game, 1)->selection_layer, 3);
    game_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_keeps_its_pace_and_faces_its_way_on_each_axis),
        cmocka_unit_test(a_walker_faces_its_way_all_round_a_wall),
        cmocka_unit_test(a_flyer_glides_over_a_cliff),
        cmocka_unit_test(the_demos_dropship_flies_in_without_a_step),
        cmocka_unit_test(a_figure_carries_what_picking_goes_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
