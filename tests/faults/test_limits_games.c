/* What a game does at its limits, as the command and the library show it. */
#include <string.h>

#include "base/limits.h"
#include "faults/refusal.h"
#include "thaw/world.h"

#define CATALOG(name) "Base.SC2Data/GameData/" name "Data.xml"

/* All that the command prints. */
static const char *played(const char *map, const char *commands) {
    const run_result result = run_thaw(commands, "run", map, "--exec", "-", "--trace", "actors");
    return test_format("%s%s", result.err, result.out);
}

static const char *map_with_unit(const char *fields) {
    return map_with(
        CATALOG("Unit"),
        test_format("<Catalog><CUnit id='U' LifeStart='1' LifeMax='1'>%s</CUnit></Catalog>",
                    fields));
}

static void weapons_past_the_limit_are_named(void **state UNUSED) {
    const char *map = map_with_unit(repeated(
        "", "<WeaponArray Link='W'/>", LIMIT_UNIT_WEAPONS + 1,
        "<Sight value='9'/><AbilArray Link='attack'/><PlaneArray index='Ground' value='1'/>"));
    put_text(map, CATALOG("Weapon"),
             "<Catalog><CWeaponLegacy id='W' Range='5' Period='1' Arc='360'/></Catalog>");
    assert_contains(played(map, "spawn U 1 9 9\nspawn U 2 11 9\nwait 32\n"),
                    "WeaponArray past its limit");
}

static void behaviors_past_the_limit_are_named(void **state UNUSED) {
    const int count = LIMIT_UNIT_BEHAVIORS + 1;
    const char *map = map_with_unit(repeated("", "<BehaviorArray Link='B@'/>", count, ""));
    put_text(map, CATALOG("Behavior"),
             repeated("<Catalog>", "<CBehaviorBuff id='B@' Duration='9'/>", count, "</Catalog>"));
    assert_contains(played(map, "spawn U 1 9 9\nwait 1\n"), "so many behaviors on one unit");
}

static void a_huge_footprint_is_ignored_by_name(void **state UNUSED) {
    const char *map = map_with_unit("<Footprint value='F'/>");
    const char *const areas[] = {"0,0,129,1", "-65,0,64,1", "0,-65,1,64"};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        put_text(map, CATALOG("Footprint"),
                 test_format("<Catalog><CFootprint id='F'><Layers index='Place' "
                             "Area='%s'/></CFootprint></Catalog>",
                             areas[i]));
        assert_contains(played(map, "spawn U 1 9 9\n"), "spans more than 128 cells");
    }
}

static void an_actor_has_only_so_many_macros_and_removals(void **state UNUSED) {
    const char *start =
        "<Catalog><CActorSimple id='A'><On Terms='UnitBirth.Marine' Send='Create'/>";
    const char *map =
        map_with(CATALOG("Actor"), repeated(start, "<Remove Terms='Signal.@'/>",
                                            LIMIT_ACTOR_REMOVALS + 1, "</CActorSimple></Catalog>"));
    assert_contains(played(map, "spawn Marine 1 9 9\n"), "removes more than 1024 events");

    const char *user =
        repeated(start, "<Macros value='M@'/>", LIMIT_ACTOR_MACROS + 1, "</CActorSimple>");
    put_text(map, CATALOG("Actor"),
             repeated(user, "<CActorEventMacro id='M@'/>", LIMIT_ACTOR_MACROS + 1, "</Catalog>"));
    assert_contains(played(map, "spawn Marine 1 9 9\n"), "more than 1024 macros");
}

static void endless_commands_are_refused(void **state UNUSED) {
    only_when_capped();
    const run_result result = run_program(
        NULL, (const char *const[]){"sh", "-c", "yes '' | \"$0\" run --no-script --exec -",
                                    build_path("thaw"), NULL});
    assert_contains(result.err, "longer than 536870912 bytes");
}

static void a_replay_stops_growing_at_the_size_that_can_be_read(void **state UNUSED) {
    only_when_capped();
    thaw_error error;
    const thaw_world_desc desc = {sizeof desc, map_with_unit(""), .record = "/dev/null"};
    thaw_world *world = thaw_world_open(&desc, &error);
    assert_ok(world, &error);
    const int length = LIMIT_CONSOLE_LINE_BYTES / 2;
    const char *commands = repeated("chat ", "a", length, "\nwait 1\n");
    int done = 0;
    while (done <= LIMIT_FILE_BYTES / length && thaw_world_execute(world, commands, &error)) {
        done++;
    }
    assert_int_equal(done, LIMIT_FILE_BYTES / length - 1);
    assert_contains(error.message, "replay would pass the limit of 512 MiB");
    thaw_world_free(world);
}

static void a_huge_radius_or_speed_counts_as_the_largest(void **state UNUSED) {
    const char *fields = "<Radius value='%d'/><Speed value='%d'/><Acceleration "
                         "value='9999'/><AbilArray Link='move'/>";
    const char *commands = "spawn U 1 9 9\nselect 1\nsmartpoint 60 60\nwait 3\nunitinfo\n";
    const char *largest =
        played(map_with_unit(test_format(fields, LIMIT_UNIT_RADIUS, LIMIT_UNIT_SPEED)), commands);
    assert_string_equal(played(map_with_unit(test_format(fields, 30000, 30000)), commands),
                        largest);
    assert_string_not_equal(played(map_with_unit(test_format(fields, 1, 1)), commands), largest);
}

static void a_production_queue_has_a_greatest_length(void **state UNUSED) {
    const char *map =
        map_with(CATALOG("Abil"), "<Catalog><CAbilQueue id='que5' QueueSize='99'/></Catalog>");
    put_text(
        map, CATALOG("Unit"),
        "<Catalog><CUnit id='Marine'><CostResource index='Minerals' value='0'/></CUnit></Catalog>");
    const char *start = "spawn Barracks 1 9 9\nspawn SupplyDepot 1 20 20 2\nselect 1\n";
    assert_null(strstr(played(map, repeated(start, "order Marine\n", LIMIT_PRODUCTION_QUEUE, "")),
                       "full production queue"));
    assert_contains(played(map, repeated(start, "order Marine\n", LIMIT_PRODUCTION_QUEUE + 1, "")),
                    "full production queue");
}

int main(int count, char **arguments) {
    cap_thaw(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weapons_past_the_limit_are_named),
        cmocka_unit_test(behaviors_past_the_limit_are_named),
        cmocka_unit_test(a_huge_footprint_is_ignored_by_name),
        cmocka_unit_test(an_actor_has_only_so_many_macros_and_removals),
        cmocka_unit_test(endless_commands_are_refused),
        cmocka_unit_test(a_replay_stops_growing_at_the_size_that_can_be_read),
        cmocka_unit_test(a_huge_radius_or_speed_counts_as_the_largest),
        cmocka_unit_test(a_production_queue_has_a_greatest_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
