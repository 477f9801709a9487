/* The one command dispatcher: who may do what. */
#include "sc2/server/ordering.h"
#include "sc2/server/replay/journal.h"
#include "sc2/server/replay/recorder.h"
#include "sc2/server/selection.h"
#include "sc2/server/staging.h"
#include "sc2/server/summary.h"

static bool is_hosts_alone(const game_command *request) {
    return request->acts_as || request->kind == COMMAND_SPAWN || request->kind == COMMAND_PAUSE ||
           request->kind == COMMAND_UNPAUSE || request->kind == COMMAND_ALLIANCE ||
           request->kind == COMMAND_UPGRADE;
}

static bool anyone_may_send(const game_command *request, thaw_error *error) {
    return !is_hosts_alone(request) ||
           FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "only the host may give that command");
}

static bool may_send(player_id sender, const game_command *request, thaw_error *error) {
    const player_id highest = MAX_OF(sender, MAX_OF(request->player, request->other_player));
    if (highest >= PLAYER_COUNT) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no player %u", highest);
    }
    return sender == LOCAL_PLAYER || anyone_may_send(request, error);
}

static dispatch_result carry_out(game_server *server, player_id player, const game_command *request,
                                 thaw_error *error) {
    const player_id actor = request->acts_as ? request->player : player;
    switch (request->kind) {
    case COMMAND_SELECT:
    case COMMAND_SELECT_ALL:
    case COMMAND_GROUP_SET:
    case COMMAND_GROUP_ADD:
    case COMMAND_GROUP_RECALL:
        return done_if(server_select(server, actor, request, error));
    case COMMAND_SMART:
    case COMMAND_ORDER:
        return server_order(server, actor, player, request, error);
    case COMMAND_FOCUS:
    case COMMAND_FOCUS_NEXT:
    case COMMAND_FOCUS_PREVIOUS:
        return server_move_focus(server, actor, request, error);
    case COMMAND_AUTOCAST:
        return server_autocast(server, actor, player, request, error);
    case COMMAND_UNIT_INFO:
        return done_if(server_describe_selection(server, actor, player, error));
    case COMMAND_CLICK:
        if (server->script && mission_click(server->script, actor, (int32_t)request->count)) {
            return DISPATCH_DONE;
        }
        FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "no control %u is shown and enabled",
             request->count);
        return DISPATCH_REFUSED;
    case COMMAND_CHAT:
        if (server->script) {
            mission_chat(server->script, actor, request->name);
        }
        return DISPATCH_DONE;
    case COMMAND_SPAWN:
        return done_if(stage_spawn(server, request, error));
    case COMMAND_PAUSE:
    case COMMAND_UNPAUSE:
        return done_if(stage_pause(server, request, error));
    case COMMAND_ALLIANCE:
        return done_if(stage_alliance(server, request, error));
    case COMMAND_UPGRADE:
        return done_if(stage_upgrade(server, request, error));
    case COMMAND_NOTHING:
    case COMMAND_WAIT:
    case COMMAND_SCREENSHOT:
    case COMMAND_EXPECT:
        break;
    }
    return done_if(FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "that command is not for a server"));
}

dispatch_result server_dispatch(game_server *server, player_id player, const game_command *request,
                                thaw_error *error) {
    if (request->kind == COMMAND_NOTHING) {
        return DISPATCH_DONE;
    }
    if (!may_send(player, request, error) ||
        !recorder_announce(server->recording, request, error) ||
        !journal_announce(server->journal, request, error)) {
        return DISPATCH_FAILED;
    }
    const dispatch_result result = carry_out(server, player, request, error);
    /* Even one that is refused may leave a trace, such as a type that it had loaded. */
    recorder_add_command(server->recording, player, result == DISPATCH_DONE);
    journal_add_command(server->journal, server_tick(server), player, result == DISPATCH_DONE);
    const bool heard =
        result != DISPATCH_DONE || !server->script || mission_hear(server->script, error);
    server_prune_selections(server); /* a command may take a unit away, as Cancel does */
    if (result != DISPATCH_DONE) {
        return result;
    }
    return done_if(heard && server_reserve_view(server, 0, error));
}

dispatch_result server_dispatch_guest(game_server *server, player_id player,
                                      const game_command *request, thaw_error *error) {
    return anyone_may_send(request, error) ? server_dispatch(server, player, request, error)
                                           : DISPATCH_FAILED;
}
