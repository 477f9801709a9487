#include "sc2/natives/script_fixture.h"

#include <string.h>

#include "sc2/natives/mission.h"

static const char *first_error(const test_match *game, const char *code) {
    for (size_t i = 0; i < thaw_findings_count(game->findings); i++) {
        const thaw_finding *finding = thaw_findings_get(game->findings, i);
        if (finding->severity == THAW_SEVERITY_ERROR &&
            (!code || strcmp(finding->code, code) == 0)) {
            return test_format("%s:%u: %s", path_name(finding->file), finding->line,
                               finding->message);
        }
    }
    return NULL;
}

test_match script_match_on(const char *map, const char *data_folder, const char *source) {
    put_text(map, MAP_SCRIPT_MEMBER, test_format("include \"TriggerLibs/NativeLib\" %s", source));
    const test_match game = match_open_scripted(map, data_folder);
    if (!server_mission(game.server)) {
        fail_msg("%s", first_error(&game, NULL));
    }
    return game;
}

test_match script_match(const char *source) {
    return script_match_on(put_match_map(&(map_fixture){.width = 64, .height = 64}), NULL, source);
}

const char *script_global(test_match *game, const char *path) {
    thaw_error error;
    writer value = {0};
    assert_ok(script_read_global(mission_vm(server_mission(game->server)), path, &value, &error),
              &error);
    char *text = writer_take_text(&value, &error);
    assert_ok(text, &error);
    const char *kept = test_format("%s", text);
    thaw_text_free(text);
    return kept;
}

const char *script_error(test_match *game) {
    return first_error(game, SCRIPT_ERROR_CODE);
}
