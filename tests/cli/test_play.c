#include "sc2/map/map_fixture.h"

#include <stdlib.h>
#include <unistd.h>

#include "image/image.h"

static image load(const char *path) {
    image picture;
    thaw_error error;
    assert_ok(image_read(path, get_bytes(path), test_memory(), &picture, &error), &error);
    return picture;
}

/* Between the parts of the HUD, which have green of their own. */
static size_t count_ring_pixels(image picture) {
    const size_t size = (size_t)picture.width * picture.height;
    size_t count = 0;
    for (size_t i = size / 6; i < size * 2 / 3; i++) {
        count += picture.pixels[i].g > 225 && picture.pixels[i].r < 110;
    }
    return count;
}

static void play_and_run_take_the_same_commands_to_the_same_state(void **state) {
    (void)state;
    const char *commands = "spawn Zealot 1 24 20 3\nselect all\nsmartpoint 30 14\nwait 40\n";
    const run_result ran = run_thaw(commands, "run", "--exec", "-", "--json");
    const run_result played = run_thaw(commands, "play", "--hidden", "--size", "64x36", "--frames",
                                       "3", "--exec", "-", "--json");
    assert_int_equal(played.status, 0);
    json_t *summary = json_line(played.out, 0);
    assert_int_equal(json_array_size(json_object_get(summary, "missing_models")), 0);
    assert_int_equal(json_object_del(summary, "missing_models"), 0);
    assert_true(json_equal(summary, json_line(ran.out, 0)));
    assert_int_equal(json_integer_value(json_object_get(summary, "tick")), 40);
}

static void a_screenshot_shows_the_selection_with_no_display(void **state) {
    (void)state;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const char *map = put_map(&(map_fixture){0});
    const char *before = test_format("%s/new folder/before.png", scratch_folder());
    const char *after = test_format("%s/after.png", scratch_folder());
    const char *commands = test_format("spawn Marine 1 16 16\nscreenshot %s\nselect all", before);
    const run_result result = run_thaw(commands, "play", map, "--hidden", "--size", "320x180",
                                       "--camera", "16,16,6", "--exec", "-", "--screenshot", after);
    assert_contains(result.err, after);
    assert_int_equal(result.status, 0);
    assert_int_equal(load(after).width, 320);
    assert_int_equal(count_ring_pixels(load(before)), 0);
    assert_true(count_ring_pixels(load(after)) > 50);
}

static void what_cannot_be_played_says_why(void **state) {
    (void)state;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const run_result no_window = run_thaw(NULL, "play", "--frames", "1");
    assert_contains(no_window.err, "--hidden");
    assert_int_equal(no_window.status, 3);
    const run_result no_map = run_thaw(NULL, "play", "Absent.SC2Map", "--hidden", "--json");
    assert_string_equal(table_cell(json_line(no_map.out, 0), "file"), "Absent.SC2Map");
    assert_int_equal(no_map.status, 3);
}

static void the_engine_form_finds_a_map_in_the_data_and_saves_a_screenshot(void **state) {
    (void)state;
    const char *data = test_format("%s/install", scratch_folder());
    const char *tree = test_format("%s/tree", scratch_folder());
    put_text(tree, "Maps/Readme.txt", "");
    put_text(data, "Campaigns/Story.SC2Campaign/Readme.txt", "");
    assert_int_equal(rename(put_map(&(map_fixture){0}), test_format("%s/Maps/One.SC2Map", tree)),
                     0);
    assert_int_equal(rename(tree, test_format("%s/Campaigns/Story.SC2Campaign/Base.SC2Maps", data)),
                     0);
    assert_int_equal(chdir(scratch_folder()), 0);
    for (int i = 0; i < 2; i++) {
        const run_result result =
            run_thaw(NULL, "play", "-data", data, "+map", "maps\\one.sc2map", "+com_maxfps", "16",
                     "+vid_hidden", "1", "--size", "64x36", "+r_gamma", "2", "+screenshot", "18",
                     "+com_frame_limit", "21", "--json");
        assert_contains(result.err, "warning: +r_gamma");
        assert_int_equal(result.status, 0);
        assert_int_equal(json_integer_value(json_object_get(json_line(result.out, 0), "tick")), 20);
        assert_int_equal(load(test_format("screenshots/shot000%d.png", i)).width, 64);
    }
    assert_int_equal(run_thaw(NULL, "play", "+map", "Maps/Two.SC2Map", "--hidden").status, 3);
    assert_int_equal(run_thaw(NULL, "play", "+com_maxfps", "fast").status, 2);
    assert_int_equal(run_thaw(NULL, "play", "+map").status, 2);
}

static void start_up_names_the_scripts_units_and_its_errors_exit_1(void **state) {
    (void)state;
    const char *map = put_map(&(map_fixture){0});
    put_text(map, "MapScript.galaxy",
             "include \"TriggerLibs/NativeLib\"\n"
             "void InitMap() { int zero; UnitCreate(2, \"Marine\", 0, 1, Point(9.0, 9.0), 0.0);"
             " zero = 1 / zero; }");
    const run_result result = run_thaw(NULL, "play", map, "--hidden", "--size", "64x36");
    assert_contains(result.err, "created the units 1-2 (Marine, player 1)");
    assert_int_equal(result.status, 1);
}

static void the_demo_can_be_named(void **state) {
    (void)state;
    assert_int_equal(run_thaw(NULL, "play", "demo", "--hidden", "--size", "64x64").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_and_run_take_the_same_commands_to_the_same_state),
        cmocka_unit_test(a_screenshot_shows_the_selection_with_no_display),
        cmocka_unit_test(what_cannot_be_played_says_why),
        cmocka_unit_test(start_up_names_the_scripts_units_and_its_errors_exit_1),
        cmocka_unit_test(the_engine_form_finds_a_map_in_the_data_and_saves_a_screenshot),
        cmocka_unit_test(the_demo_can_be_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
