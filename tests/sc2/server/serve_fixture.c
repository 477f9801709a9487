#include "sc2/server/serve_fixture.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "net/transport.h"
#include "sc2/map/map_fixture.h"

#define PATIENCE_SECONDS 60

static ARRAY(process) started;

const char *put_duel_map(int marines) {
    const char *map = put_map(&(map_fixture){.width = 48, .height = 48});
    put_text(map, "MapScript.galaxy",
             test_format("include \"TriggerLibs/NativeLib\"\n"
                         "unitgroup[3] armies;\n"
                         "bool Judge(bool conditions, bool actions) {\n"
                         "    int owner = UnitGetOwner(EventUnit());\n"
                         "    if (UnitGroupCount(armies[owner], c_unitCountAlive) == 0) {\n"
                         "        GameOver(owner, c_gameOverDefeat, true, false);\n"
                         "        GameOver(3 - owner, c_gameOverVictory, true, false);\n"
                         "    }\n"
                         "    return true;\n"
                         "}\n"
                         "void InitMap() {\n"
                         "    UnitCreate(%d, \"Marine\", 0, 1, Point(10.0, 10.0), 0.0);\n"
                         "    armies[1] = UnitGroupCopy(UnitLastCreatedGroup());\n"
                         "    UnitCreate(3, \"Zergling\", 0, 2, Point(38.0, 38.0), 0.0);\n"
                         "    armies[2] = UnitGroupCopy(UnitLastCreatedGroup());\n"
                         "    TriggerAddEventUnitDied(TriggerCreate(\"Judge\"), null);\n"
                         "    UIDisplayMessage(PlayerGroupAll(), c_messageAreaSubtitle,\n"
                         "                     StringToText(\"Fight!\"));\n"
                         "}\n",
                         marines));
    return map;
}

process start_client_with(const char *commands, const char *const *arguments) {
    const process child = start_program(commands, arguments);
    assert_true(ARRAY_PUSH(test_memory(), &started, child));
    return child;
}

const char *await_words(process child, const char *part) {
    for (const double began = transport_now();; usleep(20000)) {
        const bool may_say_more = is_running(child) && transport_now() < began + PATIENCE_SECONDS;
        const char *log = (const char *)get_bytes(child.err).data, *found = strstr(log, part);
        if (found && strchr(found, '\n')) {
            return found;
        }
        if (!may_say_more) {
            fail_msg("\"%s\" never came, but only:\n%s", part, log);
        }
    }
}

test_server start_server_with(const char *const *arguments) {
    const process program = start_client_with(NULL, arguments);
    const char *address = await_words(program, "listening on 127.0.0.1:") + strlen("listening on ");
    return (test_server){program, test_format("%.*s", (int)strcspn(address, "\n"), address)};
}

run_result stop_server(test_server server) {
    kill(server.program.id, SIGTERM);
    const run_result result = finish_program(server.program);
    assert_int_equal(result.status, 0);
    return result;
}

int stop_strays(UNUSED void **state) {
    for (; started.count > 0; started.count--) {
        const process child = started.items[started.count - 1];
        if (is_running(child)) {
            kill(child.id, SIGKILL);
            finish_program(child);
        }
    }
    return 0;
}
