/* A map's Galaxy script, compiled and run on a game. */
#include "games.h"
#include "sc2/natives/family.h"

enum {
    CALLS_IN_A_SEED = 8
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

static const char *argument_of(span type) {
    static const char *const arguments[][2] = {
        {"int", "1"},
        {"fixed", "2.5"},
        {"bool", "true"},
        {"string", "\"Marine\""},
        {"text", "StringToText(\"a\")"},
        {"color", "Color(1.0,2.0,3.0)"},
        {"point", "Point(9.0,9.0)"},
        {"unit", "UnitFromId(2)"},
        {"unitgroup", "UnitGroup(null,-1,null,null,0)"},
        {"playergroup", "PlayerGroupAll()"},
        {"region", "RegionCircle(Point(9.0,9.0),8.0)"},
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

static void write_call(writer *out, const char *signature) {
    const char *name = strchr(signature, ' ') + 1;
    const char *open = strchr(name, '(');
    if (strchr("+-=", *name)) {
        return;
    }
    write_format(out, "%.*s(", (int)(open - name), name);
    span rest = {open + 1, strlen(open) - 2};
    const char *comma = "";
    for (span type; span_split(&rest, ',', &type) && type.size; comma = ",") {
        write_format(out, "%s%s", comma, argument_of(type));
    }
    write_text(out, ");\n");
}

/* A call of each native that does something. */
static void put_calls(const char *folder, native_list natives) {
    for (size_t next = 0; next < natives.count;) {
        writer out = {0};
        write_text(&out, "bool T(bool a,bool b){return true;}\nvoid InitMap(){\n");
        int calls = 0;
        for (; next < natives.count && calls < CALLS_IN_A_SEED; next++) {
            if (natives.items[next].support == NATIVE_IMPLEMENTED) {
                write_call(&out, natives.items[next].signature);
                calls++;
            }
        }
        write_text(&out, "}\n");
        put_written_seed(folder, &out);
    }
}

static void seed(const char *folder) {
#define FAMILY(id, name) put_calls(folder, (name).natives);
#include "sc2/natives/families.h"
#undef FAMILY
}

const fuzz_target mission_target = {run, seed};
