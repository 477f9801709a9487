/* Where the player's input goes: to the console, to the link's pace, or to the controls. */
#include "client/client.h"

#include "sc2/protocol/console.h"

static bool enter_line(game_client *client, const char *line, arena *memory, thaw_error *error) {
    const char *echo = arena_format(memory, "> %s", line);
    if (!echo) {
        return fail_memory(error);
    }
    client_print(client, echo);
    game_command request;
    thaw_error mistake;
    if (!console_parse(span_of(line), NOWHERE, memory, &request, &mistake)) {
        client_print(client, mistake.message);
    } else if (request.kind == COMMAND_WAIT || request.kind == COMMAND_EXPECT) {
        client_print(client, "`wait` and `expect` are for a file of commands");
    } else if (request.kind == COMMAND_SCREENSHOT) {
        snprintf(client->wanted_picture, sizeof client->wanted_picture, "%s", request.name);
    } else {
        return client_send(client, &request, error);
    }
    return true;
}

static bool changes_pace(game_link *link, const input_event *event) {
    const bool is_faster = event->key == '+' || event->key == '=';
    if (event->kind != INPUT_PRESS || !link->kind->change_pace ||
        !(is_faster || event->key == '-' || event->key == ' ')) {
        return false;
    }
    const float factor = is_faster ? 2 : 0.5F;
    link->kind->change_pace(link, event->key == ' ' ? 0 : factor);
    return true;
}

static bool use_controls(game_client *client, const input_event *event, arena *memory,
                         thaw_error *error) {
    const game_sight sight = client_sight(client);
    const game_camera before = client->camera;
    game_command request;
    if (!controls_handle(&client->hands, event, &sight, memory, &request, error)) {
        return false;
    }
    if (client->history.later.shown.camera.is_locked) {
        client->camera = before;
    }
    commanding *orders = &client->hands.orders;
    if (orders->refusal) {
        client_hear(client, &(game_event){EVENT_ORDER_REFUSED, .text = orders->refusal});
        orders->refusal = NULL;
    }
    return request.kind == COMMAND_NOTHING || client_send(client, &request, error);
}

bool client_input(game_client *client, const input_event *event, thaw_error *error) {
    arena scratch = {0};
    const char *line;
    bool taken;
    if (prompt_handle(&client->hands.console, event, &line)) {
        taken = !line || enter_line(client, line, &scratch, error);
    } else {
        taken = changes_pace(client->link, event) || use_controls(client, event, &scratch, error);
    }
    arena_free(&scratch);
    return taken;
}
