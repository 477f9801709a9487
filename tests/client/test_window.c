#include "sc2/map/map_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/hud/layout.h"

static void a_dragged_box_and_a_right_click_bring_the_units_round_a_wall(void **state) {
    (void)state;
    const char *open = "................", *wall = ".....#..........";
    const map_fixture fixture = {
        {open, open, open, open, open, open, wall, wall, wall, wall, open, open, open, open, open,
         open},
        .objects = "<ObjectUnit UnitType='Marine' Position='7,15,0' Player='1'/>"
                   "<ObjectUnit UnitType='Marine' Position='7,17,0' Player='1'/>"
                   "<ObjectUnit UnitType='Zealot' Position='8,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='Zergling' Position='6,16,0' Player='1'/>"
                   "<ObjectUnit UnitType='Marine' Position='24,16,0' Player='2'/>"};
    const run_result result =
        run_program(NULL, (const char *[]){"xvfb-run", "-a", "-s", "-noreset -screen 0 640x480x24",
                                           source_path("tests/client/drive_window.sh"),
                                           build_path("thaw"), "play", put_map(&fixture), "--size",
                                           "480x270", "--camera", "16,16", "--json", NULL});
    if (result.status != 0) {
        fail_msg("status %d: %s%s", result.status, result.out, result.err);
    }
    const json_t *units = json_object_get(json_line(strchr(result.out, '{'), 0), "units");
    assert_int_equal(json_array_size(units), 5);
    for (size_t i = 0; i < json_array_size(units); i++) {
        const json_t *unit = json_array_get(units, i);
        const double x = json_real_value(json_object_get(unit, "x"));
        const double y = json_real_value(json_object_get(unit, "y"));
        assert_true(i < 4 ? hypot(x - 16, y - 16) < 2 : x == 24);
    }
}

/* The script asks the environment where the HUD's parts are. */
static void tell_place(const char *name, float x, float y) {
    setenv(name, test_format("%.0f %.0f", x, y), 1);
}

static void tell_places(void) {
    const hud_layout layout = layout_of((vec2s){{480, 270}});
    for (uint32_t i = 0; i < CARD_ROWS * CARD_COLUMNS; i++) {
        const area cell = layout_card_cell(&layout, i / CARD_COLUMNS, i % CARD_COLUMNS);
        tell_place(test_format("CARD_%u_%u", i / CARD_COLUMNS, i % CARD_COLUMNS),
                   cell.x + cell.width / 2, cell.y + cell.height / 2);
    }
    const area chart = layout.minimap;
    const float x = chart.x + chart.width / 2, y = chart.y + chart.height / 2;
    const float cell = chart.width / 76; /* the demo's playable width, around (40, 32) */
    tell_place("MAP_FIELD", x + (32 - 40) * cell, y - (20 - 32) * cell);
    tell_place("MAP_RAMP", x + (62 - 40) * cell, y - (36 - 32) * cell);
    tell_place("MAP_HIVE", x + (65 - 40) * cell, y - (50 - 32) * cell);
}

static void mouse_and_keys_use_the_cards_and_win_the_demo(void **state) {
    (void)state;
    tell_places();
    setenv("LOG", test_format("%s/play.log", scratch_folder()), 1);
    const run_result result =
        run_program(NULL, (const char *[]){"xvfb-run", "-a", "-s", "-noreset -screen 0 640x480x24",
                                           source_path("tests/client/drive_demo.sh"),
                                           build_path("thaw"), "play", "--size", "480x270",
                                           "--camera", "27,20,44", "--json", NULL});
    if (result.status != 0) {
        fail_msg("status %d: %s", result.status, result.err);
    }
    assert_string_equal(table_cell(json_line(strchr(result.out, '{'), 0), "outcome"), "victory");
}

int main(void) {
    /* D-Bus and Mesa's X11 driver leak. The tests of `play --hidden` look for leaks of ours. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dragged_box_and_a_right_click_bring_the_units_round_a_wall),
        cmocka_unit_test(mouse_and_keys_use_the_cards_and_win_the_demo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
