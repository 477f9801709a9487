/* A map's Galaxy script, compiled and run on a game. */
#include "games.h"
#include "sc2/natives/family.h"

enum {
    CALLS_IN_A_SEED = 32
};

static void run(bytes input) {
    server_desc game = skirmish();
    game.no_script = false;
    game.findings = thaw_findings_new();
    replace_file(thaw_map_path(game.map), MAP_SCRIPT_MEMBER, input);
    game_server *server = server_new(&game, NULL);
    if (server && server_mission(server)) {
        run_commands(server, test_bytes("select all\nchat Marine\nwait 3\n"));
        server_snapshot(server, LOCAL_PLAYER);
        server_hash(server);
    }
    server_free(server);
    thaw_findings_free(game.findings);
}

/* The numbers that a seed passes. */
typedef struct numbers {
    const char *whole, *fraction;
} numbers;

static const char *argument_of(span type, numbers given) {
    const char *const arguments[][2] = {
        {"int", given.whole},
        {"fixed", given.fraction},
        {"byte", "1"},
        {"bool", "true"},
        {"string", "\"Marine\""},
        {"text", "StringToText(\"a\")"},
        {"color", "Color(1.0,2.0,3.0)"},
        {"point", test_format("Point(%s,9.0)", given.fraction)},
        {"unit", "UnitFromId(2)"},
        {"unitgroup", "UnitGroup(null,-1,null,null,0)"},
        {"playergroup", "PlayerGroupAll()"},
        {"region", test_format("RegionCircle(Point(9.0,14.0),%s)", given.fraction)},
        {"trigger", "TriggerCreate(\"T\")"},
        {"timer", "TimerCreate()"},
        {"bank", "BankLoad(\"B\",1)"},
        {"abilcmd", "AbilityCommand(\"move\",0)"},
        {"order", "OrderTargetingPoint(AbilityCommand(\"move\",0),Point(3.0,3.0))"},
    };
    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        if (span_equal(type, arguments[i][0])) {
            return arguments[i][1];
        }
    }
    return "null";
}

static void write_call(writer *out, const char *signature, numbers given) {
    const char *name = strchr(signature, ' ') + 1;
    const char *open = strchr(name, '(');
    if (strchr("+-=", *name)) {
        return;
    }
    write_format(out, "%.*s(", (int)(open - name), name);
    span rest = {open + 1, strlen(open) - 2};
    const char *comma = "";
    for (span type; span_split(&rest, ',', &type) && type.size; comma = ",") {
        write_format(out, "%s%s", comma, argument_of(type, given));
    }
    write_text(out, ");");
}

/* Each call has a thread of its own, since an error ends one. */
static void put_calls(const char *folder, const char **signatures, uint32_t count, numbers given) {
    writer out = {0};
    for (uint32_t i = 0; i < count; i++) {
        write_format(&out, "bool T%u(bool a,bool b){", i);
        write_call(&out, signatures[i], given);
        write_text(&out, "return true;}\n");
    }
    write_format(&out,
                 "bool T(bool a,bool b){return true;}\n"
                 "void InitMap(){int i;for(i=0;i<%u;i+=1){"
                 "TriggerExecute(TriggerCreate(\"T\"+IntToString(i)),false,false);}}\n",
                 count);
    put_written_seed(folder, &out);
}

static void list_implemented(native_list natives, text_list *signatures) {
    for (size_t i = 0; i < natives.count; i++) {
        if (natives.items[i].support == NATIVE_IMPLEMENTED) {
            assert_true(ARRAY_PUSH(test_memory(), signatures, natives.items[i].signature));
        }
    }
}

static void seed(const char *folder) {
    static const numbers sets[] = {{"1", "2.5"},
                                   {"1", "524287.9"},
                                   {"1", "-524287.9"},
                                   {"2147483647", "2.5"},
                                   {"-2147483647-1", "0.0"}};
    text_list all = {0};
#define FAMILY(id, name) list_implemented((name).natives, &all);
#include "sc2/natives/families.h"
#undef FAMILY
    for (uint32_t at = 0; at < all.count; at += CALLS_IN_A_SEED) {
        const uint32_t count = MIN_OF(all.count - at, (uint32_t)CALLS_IN_A_SEED);
        for (size_t i = 0; i < COUNT_OF(sets); i++) {
            put_calls(folder, all.items + at, count, sets[i]);
        }
    }
}

const fuzz_target mission_target = {run, seed, .has_text = true};
