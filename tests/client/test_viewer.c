#include "m3/sample.h"

#include <cglm/struct.h>
#include <stdlib.h>

#include "client/viewer/layout.h"
#include "client/viewer/marks.h"
#include "client/viewer/panels.h"
#include "client/viewer/studio.h"
#include "render/hidden.h"

enum {
    STAND,
    WALK
};

static void drop(viewer *state, const char *name, bytes contents) {
    viewer_handle(state,
                  &(input_event){INPUT_DROP, .path = put_bytes(scratch_folder(), name, contents)});
}

static void press(viewer *state, int key) {
    viewer_handle(state, &(input_event){INPUT_PRESS, key});
}

static void drag(viewer *state, int button, vec2s from, vec2s to) {
    viewer_handle(state, &(input_event){INPUT_PRESS, button, from});
    viewer_handle(state, &(input_event){INPUT_MOVE, .cursor = to});
    viewer_handle(state, &(input_event){INPUT_RELEASE, button, to});
}

static void click(viewer *state, area box) {
    drag(state, KEY_MOUSE_LEFT, area_middle(box), area_middle(box));
}

static void roll(viewer *state, area box, float notches) {
    viewer_handle(state, &(input_event){INPUT_WHEEL, .cursor = area_middle(box), .wheel = notches});
}

static int open_viewer(void **out) {
    viewer *state = *out = ARENA_NEW(test_memory(), viewer, 1);
    *state = (viewer){.screen = {{1600, 1000}}, .density = 2};
    drop(state, "sample.m3", written_m3(sample_m3()));
    return state->shown == NULL;
}

static int close_viewer(void **state) {
    viewer_close(*state);
    return 0;
}

static void a_click_on_a_row_fades_into_its_sequence(void **context) {
    viewer *state = *context;
    const viewer_layout layout = viewer_lay_out(state);
    click(state, layout_row(&layout, 2)); /* below the last */
    assert_int_equal(state->moment.sequence, STAND);
    click(state, layout_row(&layout, WALK));
    viewer_advance(state, 50);
    assert_int_equal(state->moment.sequence, WALK);
    assert_int_equal(state->moment.previous_sequence, STAND);
    assert_true(state->moment.previous_weight > 0 && state->moment.previous_weight < 1);
    viewer_advance(state, 1200);
    assert_float_equal(state->moment.previous_weight, 0, 0);
    assert_float_equal(viewer_playhead(state), 250, 0);
}

static void the_scrubber_pauses_and_keeps_within_the_sequence(void **context) {
    viewer *state = *context;
    const viewer_layout layout = viewer_lay_out(state);
    press(state, KEY_DOWN);
    click(state, layout.scrubber);
    viewer_advance(state, 100);
    assert_float_equal(viewer_playhead(state), 500, 0.01);
    press(state, KEY_RIGHT);
    assert_float_equal(viewer_playhead(state), 533.33, 0.01);
    drag(state, KEY_MOUSE_LEFT, area_middle(layout.scrubber), (vec2s){{-50, 0}});
    click(state, layout.play);
    viewer_advance(state, 100);
    assert_float_equal(viewer_playhead(state), 100, 0);
}

static void a_long_list_scrolls_and_follows_the_keys(void **context) {
    viewer *state = *context;
    scene_sequence *many = ARENA_NEW(test_memory(), scene_sequence, 40);
    state->shown->shape->sequences = many;
    state->shown->shape->sequence_count = 40;
    const viewer_layout layout = viewer_lay_out(state);
    roll(state, layout.list, -100);
    click(state, layout_row(&layout, layout.rows - 1));
    press(state, KEY_DOWN);
    assert_int_equal(state->moment.sequence, 39);
    for (int i = 0; i < 30; i++) {
        viewer_handle(state, &(input_event){INPUT_REPEAT, KEY_UP});
    }
    assert_int_equal(state->moment.sequence, 9);
    assert_float_equal(state->scroll, 9, 0);
    drag(state, KEY_MOUSE_LEFT, area_middle(layout.scrollbar), (vec2s){0});
    assert_float_equal(state->scroll, 0, 0);
}

static void buttons_and_keys_do_the_same(void **context) {
    viewer *state = *context;
    const viewer_layout layout = viewer_lay_out(state);
    for (int i = 0; i < MARK_KINDS; i++) {
        click(state, layout.buttons[i]);
        assert_true(state->marks[i]);
        press(state, viewer_buttons[i].key);
        assert_false(state->marks[i]);
    }
    click(state, layout.teams[PLAYER_COLORS - 1]);
    assert_int_equal(state->team, PLAYER_COLORS - 1);
    press(state, 't');
    assert_int_equal(state->team, 0);
}

static vec2s target_on_screen(const viewer *state, vec3s target) {
    const mat4s to_clip =
        glms_mat4_mul(orbit_projection(&state->camera, viewer_lay_out(state).model, state->screen),
                      orbit_view(&state->camera));
    const vec3s at =
        glms_project(target, to_clip, (vec4s){{0, 0, state->screen.x, state->screen.y}});
    return (vec2s){{at.x, state->screen.y - at.y}};
}

static void the_camera_follows_the_mouse_on_the_stage_alone(void **context) {
    viewer *state = *context;
    const viewer_layout layout = viewer_lay_out(state);
    const orbit framed = state->camera;
    const vec2s from = area_middle(layout.model), to = {{from.x + 90, from.y - 40}};
    drag(state, KEY_MOUSE_LEFT, area_middle(layout.heading), to);
    roll(state, layout.list, 1);
    assert_memory_equal(&state->camera, &framed, sizeof framed);

    drag(state, KEY_MOUSE_RIGHT, from, to);
    assert_true(glms_vec2_distance(target_on_screen(state, framed.target), to) < 0.5F);
    drag(state, KEY_MOUSE_LEFT, from, to);
    roll(state, layout.stage, 1);
    assert_true(state->camera.yaw < framed.yaw && state->camera.distance < framed.distance);
    press(state, 'r');
    assert_memory_equal(&state->camera, &framed, sizeof framed);
}

static void a_bad_file_leaves_the_model_and_says_why(void **context) {
    viewer *state = *context;
    const char *const names[] = {"notes.txt", "cut.M3A"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        drop(state, names[i], (bytes){written_m3(sample_m3()).data, 40});
        assert_int_not_equal(state->notice.code, THAW_OK);
        assert_contains(state->notice.file, names[i]);
        assert_contains(state->shown->path, "sample.m3");
    }
    drop(state, "other.m3", written_m3(sample_m3()));
    assert_int_equal(state->notice.code, THAW_OK);
    assert_contains(state->shown->path, "other.m3");
}

static void dropped_animations_add_up(void **context) {
    viewer *state = *context;
    const char *const names[] = {"Dance", "Cheer"};
    press(state, KEY_DOWN);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        m3_model *extra = sample_m3();
        extra->root.sequences.items->name = m3_text_of(names[i]);
        drop(state, "extra.m3a", written_m3(extra));
    }
    assert_contains(state->shown->path, "sample.m3");
    assert_string_equal(viewer_sequence(state)->name, "Walk");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_int_not_equal(scene_find_sequence(state->shown->shape, names[i], 0), SCENE_NONE);
    }
}

static void any_input_is_safe_in_a_window_of_any_size(void **context) {
    viewer *state = *context;
    const int keys[] = {KEY_MOUSE_LEFT, KEY_MOUSE_RIGHT, KEY_UP, KEY_DOWN, KEY_LEFT, 'r', ' '};
    uint64_t seed = 1;
    for (int i = 0; i < 4000; i++) {
        if (i == 3000) {
            viewer_close(state);
        }
        state->screen = (vec2s){{1 + test_random(&seed) % 1500, 1 + test_random(&seed) % 900}};
        viewer_handle(state, &(input_event){test_random(&seed) % INPUT_DROP,
                                            keys[test_random(&seed) % COUNT_OF(keys)],
                                            {{test_random(&seed) % 900, test_random(&seed) % 900}},
                                            i % 2 ? 1 : -1});
        viewer_advance(state, 16);
        assert_true(isfinite(glms_vec3_norm(state->camera.target) + state->camera.distance +
                             state->moment.time));
        assert_in_range(state->moment.sequence, STAND, WALK);
    }
}

static void the_notice_and_the_team_colours_are_drawn_where_they_lie(void **context) {
    viewer *state = *context;
    state->screen = (vec2s){{800, 500}};
    state->density = 1;
    state->marks[MARK_BONES] = state->marks[MARK_ATTACHMENTS] = state->marks[MARK_BOUNDS] = true;
    drop(state, "Übung.m3", test_bytes("not a model"));
    const viewer_layout layout = viewer_lay_out(state);
    thaw_error error;
    studio room;
    image picture;
    hidden_context *hidden = hidden_context_open(800, 500, &error);
    assert_ok(hidden && studio_open(state->shown, NULL, &room, &error), &error);
    studio_begin(&room, &(studio_shot){state->screen, layout.model, &state->camera, state->moment});
    viewer_add_marks(state, room.drawer);
    viewer_add_panels(state, room.drawer);
    assert_ok(render_end(room.drawer, &error) &&
                  render_read_pixels(room.drawer, test_memory(), &picture, &error),
              &error);
    studio_close(&room);
    hidden_context_free(hidden);

    const vec2s swatch = area_middle(layout.teams[5]);
    const rgba yellow = lobby_color(5);
    assert_memory_equal(image_pixel(&picture, swatch.x, swatch.y), &yellow, sizeof yellow);
    const rgba *notice = image_pixel(&picture, layout.model.x + 22, layout.model.y + 30);
    assert_true(notice->r > 2 * notice->b);
}

static void a_real_mouse_and_keyboard_drive_the_window(void **state) {
    (void)state;
    const char *model = put_bytes(scratch_folder(), "sample.m3", written_m3(sample_m3()));
    /* D-Bus and Mesa's X11 driver leak. The tests of `model render` look for leaks of ours. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    const run_result result = run_program(
        NULL, (const char *[]){"xvfb-run", "-a", "-s", "-noreset -screen 0 800x600x24",
                               source_path("tests/client/drive_viewer.sh"), build_path("thaw"),
                               "model", "view", model, "--size", "800x500", "--json", NULL});
    if (result.status != 0) {
        fail_msg("status %d: %s%s", result.status, result.out, result.err);
    }
    assert_contains(result.out, "\"sequence\":\"Walk\",\"time\":500,\"team\":3}");
}

#define viewer_test(test) cmocka_unit_test_setup_teardown(test, open_viewer, close_viewer)

int main(void) {
    const struct CMUnitTest tests[] = {
        viewer_test(a_click_on_a_row_fades_into_its_sequence),
        viewer_test(the_scrubber_pauses_and_keeps_within_the_sequence),
        viewer_test(a_long_list_scrolls_and_follows_the_keys),
        viewer_test(buttons_and_keys_do_the_same),
        viewer_test(the_camera_follows_the_mouse_on_the_stage_alone),
        viewer_test(a_bad_file_leaves_the_model_and_says_why),
        viewer_test(dropped_animations_add_up),
        viewer_test(any_input_is_safe_in_a_window_of_any_size),
        viewer_test(the_notice_and_the_team_colours_are_drawn_where_they_lie),
        cmocka_unit_test(a_real_mouse_and_keyboard_drive_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
