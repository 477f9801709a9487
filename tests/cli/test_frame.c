/* What every command shares. `map info` stands for them all. */
#include "sc2/map/map_fixture.h"

#include <string.h>

static void wrong_usage_is_status_2_and_says_what_is_wrong(void **state) {
    (void)state;
    const struct {
        run_result result;
        const char *says;
    } cases[] = {
        {run_thaw(NULL, "melt"), "no such command: melt"},
        {run_thaw(NULL, "map"), "map info"},
        {run_thaw(NULL, "map", "info"), "an argument is missing"},
        {run_thaw(NULL, "map", "info", "--jsno", "a"), "--jsno: unknown option"},
        {run_thaw(NULL, "map", "info", "--jobs", "0", "a"), "--jobs takes a whole number from 1"},
        {run_thaw(NULL, "play", "--size", "12"), "--size takes WIDTHxHEIGHT"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(cases[i].result.err, cases[i].says);
        assert_int_equal(cases[i].result.status, 2);
        assert_string_equal(cases[i].result.out, "");
    }
}

static void help_goes_to_stdout(void **state) {
    (void)state;
    assert_contains(run_thaw(NULL, "--help").out, "map info");
    assert_contains(run_thaw(NULL, "play", "--help").out, "--screenshot");
    const run_result help = run_thaw(NULL, "map", "info", "--help");
    assert_contains(help.out, "thaw map info MAP");
    assert_int_equal(help.status, 0);
}

static void a_batch_answers_in_order_and_goes_on_after_a_bad_file(void **state) {
    (void)state;
    const char *large = put_map(&(map_fixture){.name = "Large", .width = 256, .height = 256});
    const char *small = put_map(&(map_fixture){.name = "Small"});
    const run_result result =
        run_thaw(NULL, "map", "info", large, "-5", "--json", "no\xFF\"", small, "--jobs=4");
    assert_int_equal(result.status, 3);
    assert_string_equal(table_cell(json_line(result.out, 0), "name"), "Large");
    assert_string_equal(table_cell(json_line(result.out, 1), "file"), "-5");
    assert_contains(table_cell(json_line(result.out, 2), "error"), "no such file");
    assert_string_equal(table_cell(json_line(result.out, 3), "name"), "Small");
}

static void the_command_loads_no_graphics_library(void **state) {
    (void)state;
    const char *command = run_program(NULL, (const char *[]){"ldd", build_path("thaw"), NULL}).out;
    const char *client =
        run_program(NULL, (const char *[]){"ldd", build_path("thaw-client"), NULL}).out;
    assert_contains(client, "libSDL2");
    assert_null(strstr(command, "libSDL2"));
    assert_null(strstr(command, "libepoxy"));
}

static void an_option_past_its_limit_is_wrong_usage(void **state) {
    (void)state;
    const struct {
        run_result result;
        const char *says;
    } cases[] = {
        {run_thaw(NULL, "map", "info", "--jobs=257", "a"), "from 1 to 256, not 257"},
        {run_thaw(NULL, "script", "run", "--ticks=268435457", "a"), "to 268435456, not"},
        {run_thaw(NULL, "serve", "a", "--listen=127.0.0.1:0", "--ticks=268435457"),
         "to 268435456, not"},
        {run_thaw(NULL, "serve", "a", "--listen=127.0.0.1:0", "--players=33"), "to 32, not 33"},
        {run_thaw(NULL, "model", "render", "a", "-o", "a.png", "--frames=257"), "to 256, not 257"},
        {run_thaw(NULL, "model", "render", "a", "-o", "a.png", "--size=8193x1"), "to 8192, not"},
        {run_thaw(NULL, "model", "render", "a", "-o", "a.png", "--size=1x8193"), "to 8192, not"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(cases[i].result.err, cases[i].says);
        assert_int_equal(cases[i].result.status, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_status_2_and_says_what_is_wrong),
        cmocka_unit_test(help_goes_to_stdout),
        cmocka_unit_test(a_batch_answers_in_order_and_goes_on_after_a_bad_file),
        cmocka_unit_test(the_command_loads_no_graphics_library),
        cmocka_unit_test(an_option_past_its_limit_is_wrong_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
