#include "cli/network.h"

#include <stdlib.h>

#include "cli/game.h"
#include "cli/game_data.h"

enum {
    LAST_PLAYER = 15,
    LONGEST_TIMEOUT = 3600,
};

static char *password_text, *timeout_text, *address, *player_text;

const struct poptOption cli_network_options[] = {
    {"password", 0, POPT_ARG_STRING, &password_text, 0, "the server's (default: THAW_PASSWORD)",
     "TEXT"},
    {"timeout", 0, POPT_ARG_STRING, &timeout_text, 0,
     "the silence that ends a connection (default: 30)", "SECONDS"},
    POPT_TABLEEND,
};

const struct poptOption cli_join_options[] = {
    {"connect", 0, POPT_ARG_STRING, &address, 0, "join a game of `thaw serve`", "HOST:PORT"},
    {"player", 0, POPT_ARG_STRING, &player_text, 0, "to join as (default: the first free user)",
     "N"},
    CLI_NETWORK_OPTIONS,
    POPT_TABLEEND,
};

bool cli_describe_network(const invocation *call, const char **password, double *timeout) {
    int64_t seconds = 0;
    const bool is_right =
        cli_parse_number(call, "--timeout", timeout_text, 1, LONGEST_TIMEOUT, &seconds);
    *password = password_text ? password_text : getenv("THAW_PASSWORD");
    *timeout = (double)seconds;
    return is_right;
}

bool cli_describe_join(const invocation *call, bool sets_up_a_game, thaw_join_desc *out) {
    if (!address && (player_text || password_text || timeout_text)) {
        cli_usage_error(call, "--player, --password and --timeout go with --connect");
        return false;
    }
    if (address && sets_up_a_game) {
        cli_usage_error(call, "with --connect, --seed, --no-script, --banks and --record are for "
                              "the server to give");
        return false;
    }
    int64_t player = 0;
    const bool is_right = cli_parse_number(call, "--player", player_text, 1, LAST_PLAYER, &player);
    *out = (thaw_join_desc){sizeof *out, address, .player = (uint32_t)player};
    return is_right && cli_describe_network(call, &out->password, &out->timeout);
}

exit_status cli_conclude_network(findings_shown *shown, const char *file, json_t *summary,
                                 const char *hash_key, const thaw_error *error) {
    if (summary && !shown->out.json) {
        fprintf(shown->out.results, "tick %" JSON_INTEGER_FORMAT ", %s %s\n",
                json_integer_at(summary, "tick"), hash_key, json_text_at(summary, hash_key));
    }
    const exit_status found = cli_game_status(shown->findings);
    const exit_status concluded = cli_conclude(shown, file, summary, error);
    return MAX_OF(found, concluded);
}

exit_status cli_run_as_client(const invocation *call, thaw_world_desc game,
                              const thaw_join_desc *joining, const char *exec_path,
                              uint32_t last_tick) {
    findings_shown shown = {cli_output(call), thaw_findings_new()};
    if (!shown.findings) {
        return cli_out_of_memory();
    }
    game.findings = shown.findings;
    game.print = cli_show_line;
    game.print_context = &shown;
    thaw_error error;
    json_t *summary =
        cli_take_json(thaw_join(&game, joining, exec_path, last_tick, &error), &error);
    return cli_conclude_network(&shown, game.map, summary, "view", &error);
}
