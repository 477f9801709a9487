#include "base/file.h"
#include "nav/nav_fixture.h"
#include "nav/scenario.h"

/* The check gives the body some width, so it cannot pass where two cells meet at a corner. */
static void benchmark_paths_are_found_clear_and_short(void **state) {
    (void)state;
    const text_list files = file_names_in(corpus_path("pathfinding"), test_memory());
    const nav_body body = nav_body_of(0);
    double ratios = 0, count = 0;
    for (uint32_t file = 0; file < files.count; file++) {
        if (!text_ends_nocase(files.items[file], ".scen")) {
            continue;
        }
        const char *name = corpus_path(test_format("pathfinding/%s", files.items[file]));
        nav_scenario scenario;
        nav_router router = {.grid = &scenario.grid, .steps = NAV_UNLIMITED};
        thaw_error error;
        assert_ok(nav_read_scenario(name, test_memory(), &scenario, &error), &error);
        assert_ok(nav_router_prepare(&router, body, &error), &error);
        for (uint32_t i = 0; i < scenario.queries.count; i += 10, count++) {
            const nav_query *query = &scenario.queries.items[i];
            nav_path path;
            assert_int_equal(nav_find_path(&router, body, query->from, query->to, &path),
                             NAV_FOUND);
            assert_true(fixed2_equal(path.points[path.count - 1], query->to));
            assert_path_is_clear(&scenario.grid, body, query->from, &path);
            ratios += (double)path.length / FIXED_ONE / (double)query->best;
        }
        nav_router_free(&router);
    }
    assert_true(count > 0 && ratios <= count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(benchmark_paths_are_found_clear_and_short)};
    return corpus_path("pathfinding") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
