/* How much of what real maps call is there, by the corpus's table of call sites. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sc2/natives/family.h"
#include "sc2/natives/script_fixture.h"
#include "script/library/library.h"

enum {
    COMMONEST_ROWS = 430 /* nine call sites in ten */
};

typedef enum column {
    COLUMN_NAME,
    COLUMN_CALL_SITES = 3,
    COLUMN_CORPUS_MAPS = 5,
    COLUMN_COUNT
} column;

typedef enum standing {
    IMPLEMENTED = NATIVE_IMPLEMENTED,
    RECORDED = NATIVE_RECORDED,
    MISSING = NATIVE_MISSING,
    IN_LIBRARY,
    STANDING_COUNT
} standing;

static standing native_standing(span name) {
#define FAMILY(id, family) (family).natives,
    const native_list lists[] = {
        galaxy_maths,
        galaxy_conversions,
        galaxy_strings,
#include "sc2/natives/families.h"
    };
#undef FAMILY
    for (const native_list *list = lists; list < lists + COUNT_OF(lists); list++) {
        for (size_t i = 0; i < list->count; i++) {
            const char *own = strchr(list->items[i].signature, ' ') + 1;
            if (strncmp(own, name.data, name.size) == 0 && own[name.size] == '(') {
                return (standing)list->items[i].support;
            }
        }
    }
    return MISSING;
}

static standing standing_of(const script_vm *vm, span name) {
    for (uint32_t parameters = 0; parameters < 32; parameters++) {
        if (script_function(vm, name, parameters)) {
            return IN_LIBRARY;
        }
    }
    return native_standing(name);
}

static void print_shares(const char *title, const long *sites) {
    const double all =
        (double)(sites[IMPLEMENTED] + sites[IN_LIBRARY] + sites[RECORDED] + sites[MISSING]) / 100;
    printf("%-10s %10.1f%% %7.1f%% %7.1f%% %7.1f%%\n", title, (double)sites[IMPLEMENTED] / all,
           (double)sites[IN_LIBRARY] / all, (double)sites[RECORDED] / all,
           (double)sites[MISSING] / all);
}

static void the_commonest_functions_and_the_corpus_maps_are_all_there(void **state) {
    (void)state;
    test_match game = script_match(
        "include \"TriggerLibs/LibertyLib\" include \"TriggerLibs/CampaignLib\"\n"
        "include \"TriggerLibs/SwarmLib\" include \"TriggerLibs/SwarmCampaignLib\"\n"
        "include \"TriggerLibs/SwarmCampaignDataHelperLib\" include \"TriggerLibs/VoidLib\"\n"
        "include \"TriggerLibs/VoidCampaignLib\" include \"TriggerLibs/VoidCampaignUILib\"\n"
        "include \"TriggerLibs/VoidCampaignMissionLib\" void InitMap() {}");
    const script_vm *vm = mission_vm(server_mission(game.server));
    assert_int_equal(standing_of(vm, span_of("NoSuchFunction")), MISSING);

    const bytes table = get_bytes(corpus_path("script/native-usage.tsv"));
    span rest = {(const char *)table.data, table.size}, line;
    span_split(&rest, '\n', &line); /* the heading */
    long promised[STANDING_COUNT] = {0}, everywhere[STANDING_COUNT] = {0};
    uint32_t row = 0;
    while (span_split(&rest, '\n', &line) && line.size) {
        span cells[COLUMN_COUNT];
        for (int i = 0; i < COLUMN_COUNT; i++) {
            assert_true(span_split(&line, '\t', &cells[i]));
        }
        const standing found = standing_of(vm, cells[COLUMN_NAME]);
        const long sites = strtol(cells[COLUMN_CALL_SITES].data, NULL, 10);
        everywhere[found] += sites;
        if (++row <= COMMONEST_ROWS || *cells[COLUMN_CORPUS_MAPS].data != '0') {
            promised[found] += sites;
            if (found == MISSING) {
                printf("row %u is missing: %.*s\n", row, SPAN_ARGS(cells[COLUMN_NAME]));
            }
        }
    }
    printf("call sites implemented  library recorded  missing\n");
    print_shares("promised", promised);
    print_shares("all rows", everywhere);
    assert_true(row > COMMONEST_ROWS);
    assert_int_equal(promised[MISSING], 0);
    match_close(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_commonest_functions_and_the_corpus_maps_are_all_there),
    };
    return corpus_path("") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
