/* A clone, a restored world and a loaded one go on exactly as a world that was never copied. */
#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <string.h>

#include "support/test.h"
#include "thaw/world.h"

enum {
    MOST_UNITS = 1024,
    SIDE = 96, /* of the demo's map */
    THREADS = 4,
};

/* `play` gives the commands of one tick. They depend on the world and on `random` alone. */
typedef struct scenario {
    thaw_world_desc desc;
    const char *opening;
    void (*play)(thaw_world *world, uint64_t *random);
    uint32_t ticks;
} scenario;

static thaw_error error;

static void run(thaw_world *world, const char *commands) {
    assert_ok(thaw_world_execute(world, commands, &error), &error);
}

static thaw_world *open_world(thaw_world_desc desc) {
    desc.size = sizeof desc;
    thaw_world *world = thaw_world_open(&desc, &error);
    assert_ok(world, &error);
    return world;
}

static thaw_world *begin(const scenario *game) {
    thaw_world *world = open_world(game->desc);
    run(world, game->opening);
    return world;
}

static thaw_world *clone_of(const thaw_world *world) {
    thaw_world *clone = thaw_world_clone(world, NULL, &error);
    assert_ok(clone, &error);
    return clone;
}

/* One in `odds` of that player's units of a type, or of any type, gets the order. */
static void order_some(thaw_world *world, uint64_t *random, uint32_t owner, const char *type,
                       uint32_t odds, thaw_order_desc order) {
    thaw_unit units[MOST_UNITS];
    uint32_t ids[MOST_UNITS];
    const size_t count =
        thaw_world_observe(world, THAW_EVERY_UNIT, units, MOST_UNITS, sizeof *units);
    for (size_t i = 0; i < MIN_OF(count, (size_t)MOST_UNITS); i++) {
        if (units[i].owner == owner && test_random(random) % odds == 0 &&
            (!type || strcmp(thaw_world_type_name(world, units[i].type), type) == 0)) {
            ids[order.unit_count++] = units[i].id;
        }
    }
    order.size = sizeof order;
    order.units = ids;
    thaw_world_order(world, &order, NULL);
}

static thaw_order_desc aimed(const char *ability, uint64_t *random, double x, double y,
                             uint32_t spread) {
    x += test_random(random) % spread;
    y += test_random(random) % spread;
    return (thaw_order_desc){.ability = ability, .x = x, .y = y, .at_point = true};
}

static void spawn(thaw_world *world, const char *type, uint32_t owner, thaw_order_desc at) {
    thaw_world_spawn(world, &(thaw_spawn_desc){sizeof(thaw_spawn_desc), type, owner, 1, at.x, at.y},
                     NULL, NULL);
}

static void play_mission(thaw_world *world, uint64_t *random) {
    static const char *const types[] = {"Marine", "Badger", "Zergling", "Zealot", "Thornpod"};
    switch (test_random(random) % 48) {
    case 0:
    case 1:
        order_some(world, random, 1, NULL, 2, aimed("attack", random, 56, 50, 24));
        break;
    case 2:
        order_some(world, random, 1, "Marine", 3, (thaw_order_desc){.ability = "Surge"});
        break;
    case 3:
    case 4:
    case 5: {
        const uint32_t pick = test_random(random) % COUNT_OF(types);
        spawn(world, types[pick], pick < 2 ? 1 : 2, aimed(NULL, random, 57, 29, 8));
        break;
    }
    case 6: /* to whatever was selected before the copy was made */
        thaw_world_execute(world, "smartpoint 60 32\ngroup add 1", NULL);
        break;
    case 7:
        thaw_world_execute(world, "group recall 1\norder hold", NULL);
        break;
    default:
        break;
    }
}

static void play_economy(thaw_world *world, uint64_t *random) {
    switch (test_random(random) % 40) {
    case 0:
        order_some(world, random, 1, "SCV", 6, aimed("SupplyDepot", random, 18, 18, 14));
        break;
    case 1:
        order_some(world, random, 1, "SCV", 6, aimed("Barracks", random, 18, 18, 14));
        break;
    case 2:
        order_some(world, random, 1, "CommandCenter", 1, (thaw_order_desc){.ability = "SCV"});
        break;
    case 3:
        order_some(world, random, 1, "Barracks", 1, (thaw_order_desc){.ability = "Marine"});
        break;
    case 4:
        order_some(world, random, 1, "Marine", 1, aimed("move", random, 8, 8, 40));
        break;
    case 5:
        thaw_world_execute(world, "chat more", NULL);
        break;
    default:
        break;
    }
}

/* More goals than the router has steps or fields for, on ground that keeps changing. */
static void play_crowd(thaw_world *world, uint64_t *random) {
    const uint32_t pick = test_random(random) % 24;
    for (int i = 0; pick == 0 && i < 150; i++) {
        order_some(world, random, 3, NULL, 100, aimed("move", random, 0, 0, SIDE));
    }
    if (pick == 1) {
        spawn(world, "SupplyDepot", 0, aimed(NULL, random, 8, 8, SIDE - 16));
    }
}

/* It changes what the rules were loaded as, and restarts the game once. */
static const char economy_script[] =
    "include \"TriggerLibs/NativeLib\"\n"
    "int gv_chats;\n"
    "bool More (bool testConds, bool runActions) {\n"
    "    gv_chats += 1;\n"
    "    PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperAdd, 400);\n"
    "    CatalogFieldValueSet(c_gameCatalogUnit, \"SCV\", \"Speed\", 1, IntToString(2 + "
    "gv_chats));\n"
    "    TechTreeUnitAllow(1, \"Marine\", ModI(gv_chats, 4) != 0);\n"
    "    CreepModify(Point(RandomFixed(4.0, 40.0), 40.0), 3.0, true, true);\n"
    "    Wait(3.0, c_timeGame);\n"
    "    UnitCreate(1, \"Zergling\", 0, 2, Point(RandomFixed(4.0, 40.0), 40.0), 0.0);\n"
    "    if (gv_chats == 4 && PlayerGetPropertyInt(2, c_playerPropMinerals) == 1) {\n"
    "        RestartGame(PlayerGroupAll());\n"
    "    }\n"
    "    return true;\n"
    "}\n"
    "bool Arm (bool testConds, bool runActions) {\n"
    "    PlayerModifyPropertyInt(2, c_playerPropMinerals, c_playerPropOperSetTo, 1);\n"
    "    return true;\n"
    "}\n"
    "void InitMap () {\n"
    "    UnitCreate(1, \"CommandCenter\", 0, 1, Point(12.5, 12.5), 0.0);\n"
    "    UnitCreate(1, \"MineralField\", 0, 0, Point(5.0, 12.5), 0.0);\n"
    "    UnitCreate(10, \"SCV\", 0, 1, Point(8.0, 12.0), 0.0);\n"
    "    UnitGroupIssueOrder(UnitLastCreatedGroup(), OrderTargetingUnit(\n"
    "        AbilityCommand(\"SCVHarvest\", 0),\n"
    "        UnitGroupUnit(UnitGroup(\"MineralField\", 0, RegionEntireMap(), null, 0), 1)),\n"
    "        c_orderQueueReplace);\n"
    "    TriggerAddEventChatMessage(TriggerCreate(\"More\"), c_playerAny, \"more\", true);\n"
    "    TriggerAddEventChatMessage(TriggerCreate(\"Arm\"), c_playerAny, \"arm\", true);\n"
    "}\n";

static const char bank_script[] =
    "include \"TriggerLibs/NativeLib\"\n"
    "bool Visit (bool testConds, bool runActions) {\n"
    "    bank book = BankLoad(\"Guests\", 1);\n"
    "    int visits = BankValueGetAsInt(book, \"Door\", \"Visits\") + 1;\n"
    "    BankValueSetFromInt(book, \"Door\", \"Visits\", visits);\n"
    "    BankSave(book);\n"
    "    PlayerModifyPropertyInt(1, c_playerPropMinerals, c_playerPropOperSetTo, visits);\n"
    "    return true;\n"
    "}\n"
    "void InitMap () {\n"
    "    TriggerAddEventChatMessage(TriggerCreate(\"Visit\"), c_playerAny, \"visit\", true);\n"
    "}\n";

static const scenario mission = {{.seed = 1}, "", play_mission, 1600};
static const scenario crowd = {{.no_script = true},
                               "spawn Marine 3 30 30 200\nspawn Badger 3 30 30 20\n"
                               "alliance 3 1 ally\nalliance 3 2 ally",
                               play_crowd,
                               400};

static const char *put_scripted_map(const char *script) {
    const char *map = test_format("%s/Scripted.SC2Map", scratch_folder());
    const char *const copy[] = {"/bin/cp", "-r", build_path("share/thaw/Maps/Blank.SC2Map"), map,
                                NULL};
    assert_int_equal(run_program(NULL, copy).status, 0);
    put_text(map, "MapScript.galaxy", script);
    return map;
}

static scenario economy(void) {
    return (scenario){
        {.map = put_scripted_map(economy_script), .seed = 2}, "chat arm", play_economy, 1600};
}

static bool play_tick(const scenario *game, thaw_world *world) {
    uint64_t random = thaw_world_tick(world) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    game->play(world, &random);
    return thaw_world_step(world, 1, NULL);
}

/* It takes another way, and loads types, effects and behaviours in an order of its own. */
static void stray(const scenario *game, thaw_world *world, uint64_t *random) {
    static const char *const types[] = {"Thornpod", "Stork", "Hatchery", "Badger", "Probe"};
    for (int i = 0; i < 3; i++) {
        spawn(world, types[test_random(random) % COUNT_OF(types)], 1,
              aimed(NULL, random, 9, 9, 30));
        game->play(world, random);
        assert_ok(thaw_world_step(world, 1, &error), &error);
    }
}

static void assert_same(const thaw_world *copy, const thaw_world *control) {
    if (thaw_world_hash(copy) != thaw_world_hash(control)) {
        fail_msg("the copy differs at tick %" PRIu32, thaw_world_tick(control));
    }
    assert_int_equal(thaw_world_tick(copy), thaw_world_tick(control));
}

static void assert_same_summary(const thaw_world *copy, const thaw_world *control) {
    char *texts[] = {thaw_world_summary_json(copy, &error),
                     thaw_world_summary_json(control, &error)};
    assert_string_equal(texts[0], texts[1]);
    thaw_text_free(texts[0]);
    thaw_text_free(texts[1]);
}

static thaw_world *load(const thaw_world *world) {
    char *text = thaw_world_save(world, &error);
    assert_ok(text, &error);
    thaw_world *loaded = open_world((thaw_world_desc){.replay_text = text});
    thaw_text_free(text);
    return loaded;
}

/* The game passes from copy to copy, so a fault at any of the moments shows from there on. Returns
 * the world that was never copied. */
static thaw_world *relay(const scenario *game) {
    thaw_world *control = begin(game), *runner = begin(game), *spare = clone_of(runner);
    uint64_t random = 7;
    for (uint32_t tick = 0; tick < game->ticks; tick++) {
        const uint32_t pick = test_random(&random) % 16;
        if (pick == 0) {
            thaw_world *original = runner;
            runner = clone_of(original);
            stray(game, original, &random);
            thaw_world_free(original);
        } else if (pick == 1) {
            assert_ok(thaw_world_restore(spare, runner, &error), &error);
            stray(game, runner, &random);
            assert_ok(thaw_world_restore(runner, spare, &error), &error);
            stray(game, spare, &random);
        }
        assert_true(play_tick(game, control) && play_tick(game, runner));
        assert_same(runner, control);
    }
    assert_same_summary(runner, control);
    thaw_world *loaded = load(runner);
    assert_same(loaded, control);
    thaw_world_free(loaded);
    thaw_world_free(runner);
    thaw_world_free(spare);
    return control;
}

static thaw_player_state state_of(const thaw_world *world, uint32_t player) {
    thaw_player_state state = {sizeof state};
    assert_ok(thaw_world_player(world, player, &state, &error), &error);
    return state;
}

static void copies_of_the_mission_go_on_as_it_does(void **state) {
    (void)state;
    thaw_world *world = relay(&mission);
    assert_true(state_of(world, 1).units_killed > 10 && state_of(world, 1).units_lost > 10);
    thaw_world_free(world);
}

static void copies_of_an_economy_go_on_as_it_does(void **state) {
    (void)state;
    const scenario game = economy();
    thaw_world *world = relay(&game);
    assert_true(state_of(world, 1).supply_used > 10 && state_of(world, 1).supply_made > 15);
    assert_int_equal(state_of(world, 2).minerals, 0); /* it has restarted */
    thaw_world_free(world);
}

static void copies_of_a_crowd_go_on_as_it_does(void **state) {
    (void)state;
    thaw_world_free(relay(&crowd));
}

typedef struct rollout {
    const thaw_world *root;
    const char *type;
    uint64_t hash; /* 0 after a failure */
} rollout;

static void *roll_out(void *context) {
    rollout *job = context;
    thaw_world *world = thaw_world_clone(job->root, NULL, NULL);
    bool is_well = world != NULL;
    for (int tick = 0; is_well && tick < 300; tick++) {
        if (tick % 100 == 0) {
            is_well = thaw_world_restore(world, job->root, NULL);
            spawn(world, job->type, 1, (thaw_order_desc){.x = 40, .y = 40});
        }
        is_well = is_well && play_tick(&mission, world);
    }
    job->hash = is_well ? thaw_world_hash(world) : 0;
    thaw_world_free(world);
    return NULL;
}

static void clones_on_threads_give_what_they_give_alone(void **state) {
    (void)state;
    static const char *const types[THREADS] = {"Barracks", "Probe", "Nexus", "Drone"};
    thaw_world *root = begin(&mission);
    while (thaw_world_tick(root) < 100) {
        assert_true(play_tick(&mission, root));
    }
    rollout jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (rollout){root, types[i]};
        assert_int_equal(pthread_create(&threads[i], NULL, roll_out, &jobs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        rollout alone = {root, types[i]};
        roll_out(&alone);
        assert_true(alone.hash != 0 && alone.hash != jobs[(i + 1) % THREADS].hash);
        assert_int_equal(jobs[i].hash, alone.hash);
    }
    thaw_world_free(root);
}

static void a_loaded_world_is_cloned_saved_and_restored_like_any(void **state) {
    (void)state;
    thaw_world *first = begin(&mission), *other = open_world(economy().desc);
    run(first, "wait 40\nspawn Badger 1 30 30\nwait 9\nselect all\norder move 40 40");
    thaw_world *loaded = load(first);
    assert_ok(thaw_world_restore(other, loaded, &error), &error);
    assert_ok(thaw_world_restore(other, other, &error), &error);
    thaw_world_free(loaded);
    run(first, "wait 30\norder stop\nwait 5");
    run(other, "wait 30\norder stop\nwait 5");
    loaded = load(other);
    assert_same(loaded, first);
    thaw_world_free(loaded);
    thaw_world_free(other);
    thaw_world_free(first);
}

static void what_a_clone_reads_from_a_bank_is_saved_with_it(void **state) {
    (void)state;
    const thaw_world_desc desc = {.map = put_scripted_map(bank_script),
                                  .bank_folder = scratch_folder()};
    thaw_world *original = open_world(desc), *clone = clone_of(original);
    run(original, "chat visit\nchat visit");
    thaw_world_free(original);
    run(clone, "wait 3\nchat visit");
    assert_int_equal(state_of(clone, 1).minerals, 3);
    thaw_world *loaded = load(clone);
    assert_int_equal(state_of(loaded, 1).minerals, 3);
    assert_same(loaded, clone);
    thaw_world_free(loaded);
    thaw_world_free(clone);
}

static void a_saved_world_that_is_cut_short_is_refused(void **state) {
    (void)state;
    thaw_world *world = begin(&mission);
    run(world, "wait 4\nselect all\nwait 20");
    char *text = thaw_world_save(world, &error);
    assert_ok(text, &error);
    for (size_t size = strlen(text) - 1; size-- > 0;) {
        text[size] = '\0';
        assert_null(thaw_world_open(
            &(thaw_world_desc){sizeof(thaw_world_desc), .replay_text = text}, &error));
    }
    thaw_text_free(text);
    thaw_world_free(world);
}

static void a_world_that_records_is_not_restored(void **state) {
    (void)state;
    thaw_world *world = open_world((thaw_world_desc){.keep_replay = true});
    thaw_world *clone = clone_of(world);
    assert_false(thaw_world_restore(world, clone, &error));
    assert_contains(error.message, "records a replay");
    assert_ok(thaw_world_restore(clone, world, &error), &error);
    thaw_world_free(world);
    thaw_world_free(clone);
}

int main(void) {
    mallopt(M_PERTURB, 0xA5); /* so that reading what is freed, or was never set, shows */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_of_the_mission_go_on_as_it_does),
        cmocka_unit_test(copies_of_an_economy_go_on_as_it_does),
        cmocka_unit_test(copies_of_a_crowd_go_on_as_it_does),
        cmocka_unit_test(clones_on_threads_give_what_they_give_alone),
        cmocka_unit_test(a_loaded_world_is_cloned_saved_and_restored_like_any),
        cmocka_unit_test(what_a_clone_reads_from_a_bank_is_saved_with_it),
        cmocka_unit_test(a_saved_world_that_is_cut_short_is_refused),
        cmocka_unit_test(a_world_that_records_is_not_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
