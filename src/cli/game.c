#include "cli/game.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

static char *seed_text, *bank_folder;
static int no_script;

const struct poptOption cli_game_options[] = {
    {"seed", 0, POPT_ARG_STRING, &seed_text, 0, "of the game's random numbers (default: 0)", "N"},
    {"no-script", 0, POPT_ARG_NONE, &no_script, 0, "do not run the map's script", NULL},
    {"banks", 0, POPT_ARG_STRING, &bank_folder, 0, "keep the script's banks in this folder", "DIR"},
    POPT_TABLEEND,
};

const char *cli_map_or_demo(const char *map) {
    return map && strcmp(map, "demo") == 0 && access(map, F_OK) != 0 ? NULL : map;
}

bool cli_game_options_are_given(void) {
    return seed_text || no_script || bank_folder;
}

bool cli_describe_game(const invocation *call, thaw_world_desc *out) {
    errno = 0;
    const uint64_t seed = seed_text ? strtoull(seed_text, NULL, 10) : 0;
    if (seed_text && (!*seed_text || seed_text[strspn(seed_text, "0123456789")] || errno)) {
        cli_usage_error(call, "--seed takes a number from 0 to %" PRIu64, UINT64_MAX);
        return false;
    }
    *out =
        (thaw_world_desc){.size = sizeof *out,
                          .map = cli_map_or_demo(call->argument_count ? call->arguments[0] : NULL),
                          .data_folders = call->data_folders,
                          .data_folder_count = call->data_folder_count,
                          .mods = call->mods,
                          .mod_count = call->mod_count,
                          .seed = seed,
                          .no_script = no_script,
                          .bank_folder = bank_folder};
    return true;
}

exit_status cli_game_status(const thaw_findings *findings) {
    for (size_t i = 0; i < thaw_findings_count(findings); i++) {
        const thaw_finding *finding = thaw_findings_get(findings, i);
        if (finding->severity == THAW_SEVERITY_ERROR &&
            (text_starts_nocase(finding->code, "script-") ||
             strcmp(finding->code, "expectation-failed") == 0)) {
            return EXIT_FINDING;
        }
    }
    return EXIT_DONE;
}
