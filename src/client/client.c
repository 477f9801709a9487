#include "client/client.h"

#include <cglm/struct.h>

#include "sc2/map/map.h"

/* Fewer units than this are likely a script's props, parked in some corner. */
#define SMALLEST_CAMP 4
#define LONGEST_ANSWER_TICKS 4

bool client_open_unseen(game_client *client, game_link *link, thaw_findings *findings,
                        thaw_error *error) {
    const thaw_map *map = link->map;
    const thaw_data *data = link->data;
    client->link = link;
    client->camera.area = thaw_map_playable(map);
    client->camera.terrain = map_load_terrain(map, findings, error);
    client->actors = client->camera.terrain
                         ? stage_new(&(stage_desc){map, data, findings, link->player}, error)
                         : NULL;
    client->overlay = client->actors ? hud_new(map, data, findings, error) : NULL;
    return client->overlay != NULL;
}

bool client_open(game_client *client, game_link *link, thaw_findings *findings, thaw_error *error) {
    if (client_open_unseen(client, link, findings, error)) {
        client->view = game_view_new(link->map, link->data, findings, error);
    }
    return client->view != NULL;
}

void client_close(game_client *client) {
    audio_close(&client->speakers);
    hud_free(client->overlay);
    game_view_free(client->view);
    stage_free(client->actors);
    timeline_free(&client->history);
}

static unit_id focus_of(const game_client *client) {
    return client->history.later.selected.focus;
}

static void cue(game_client *client, unit_id unit, player_cue kind) {
    const snapshot_unit *speaker = timeline_find(&client->history, unit);
    if (speaker && speaker->owner == client->link->player) {
        stage_cue(client->actors, unit, kind, client->history.later.selection.count > 1);
    }
}

void client_print(game_client *client, const char *line) {
    fprintf(client->console, "%s\n", line);
    hud_take_event(client->overlay, &(game_event){EVENT_TEXT, .text = line});
}

/* The server does not know what the player is aiming. */
static void print_unit_info(game_client *client, const char *line) {
    const snapshot_name pending = client->hands.orders.pending.command;
    char whole[1024];
    snprintf(whole, sizeof whole, "%.800s, pending target: %s", line,
             pending ? client->history.later.names[pending] : "none");
    client_print(client, whole);
}

void client_hear(game_client *client, const game_event *event) {
    if (event->kind == EVENT_TEXT) {
        (event->unit == NO_UNIT ? client_print : print_unit_info)(client, event->text);
        return;
    }
    hud_take_event(client->overlay, event);
    if (event->kind == EVENT_ORDER_REFUSED) {
        cue(client, focus_of(client), CUE_CLICK_ERROR);
    } else if (event->kind == EVENT_ORDER_CONFIRMED) {
        const bool attacks = event->order == WAYPOINT_ATTACK;
        cue(client, event->unit, attacks ? CUE_ATTACK : CUE_ORDERED);
        if (client->view) {
            game_view_mark(client->view, event->target, attacks);
        }
    }
}

static bool take(void *context, const snapshot *latest, game_events events, thaw_error *error) {
    game_client *client = context;
    const unit_id focus_before = focus_of(client);
    if (!timeline_receive(&client->history, latest, error) ||
        !stage_hear(client->actors, &client->history, error)) {
        return false;
    }
    for (uint32_t i = 0; i < events.count; i++) {
        commanding_hear(&client->hands.orders, &events.items[i]);
        client_hear(client, &events.items[i]);
    }
    const game_sight sight = client_sight(client);
    controls_follow(&client->hands, &sight);
    /* A distant server may answer late. If the focus has not moved by then, it is not going to. */
    if (client->answers_at &&
        (focus_of(client) != focus_before || latest->tick >= client->answers_at)) {
        cue(client, focus_of(client), CUE_SELECTED);
        client->answers_at = 0;
    }
    return true;
}

link_listener client_listener(game_client *client) {
    return (link_listener){take, client};
}

bool client_send(game_client *client, const game_command *request, thaw_error *error) {
    if (request->kind == COMMAND_SELECT || request->kind == COMMAND_GROUP_RECALL) {
        client->answers_at = client->history.later.tick + LONGEST_ANSWER_TICKS;
    }
    return client->link->kind->send(client->link, request, client_listener(client), error);
}

bool client_advance(game_client *client, float phase, float elapsed_ms, thaw_error *error) {
    if (client->view) {
        game_view_advance(client->view, elapsed_ms);
    }
    stage_set_portrait(client->actors, focus_of(client));
    if (!stage_update(client->actors, &client->history, phase, elapsed_ms, error)) {
        return false;
    }
    if (client->camera.distance == 0) {
        client_aim_camera(client);
    }
    director_advance(&client->script_camera, &client->history.later.shown.camera, &client->camera,
                     elapsed_ms / 1000);
    const game_sight sight = client_sight(client);
    const unit_id hovered = controls_hovered(&client->hands, &sight);
    if (hovered != client->hovered) {
        cue(client, hovered, CUE_HIGHLIGHT);
        client->hovered = hovered;
    }
    return placement_show(&client->site, &client->hands, &sight, client->link->data, client->actors,
                          error) &&
           audio_play(&client->speakers, stage_show(client->actors), &client->camera, error);
}

void client_pass_real_time(game_client *client, float seconds) {
    if (!client->history.later.shown.camera.is_locked) {
        controls_scroll(&client->hands, &client->camera, seconds);
    }
    camera_settle(&client->camera, seconds);
    hud_advance(client->overlay, seconds * 1000);
}

static vec2s foot_of(const figure *shown) {
    return (vec2s){{shown->world.m30, shown->world.m31}};
}

static bool is_own(const game_client *client, const figure *shown) {
    return shown->owner == client->link->player && (shown->flags & SNAPSHOT_SELECTABLE);
}

/* The first selected unit, or else the player's first. */
static const figure *find_anchor(const game_client *client, const figure_list *figures) {
    const figure *own = NULL;
    for (uint32_t i = 0; i < figures->count; i++) {
        const figure *shown = &figures->items[i];
        if (timeline_is_selected(&client->history, shown->unit)) {
            return shown;
        }
        own = !own && is_own(client, shown) ? shown : own;
    }
    return own;
}

void client_aim_camera(game_client *client) {
    const figure_list *figures = &stage_show(client->actors)->figures;
    const figure *anchor = find_anchor(client, figures);
    vec2s sum = GLMS_VEC2_ZERO_INIT;
    uint32_t count = 0;
    /* Only those near one of them: the middle of all could be empty ground between two camps. */
    for (uint32_t i = 0; anchor && i < figures->count; i++) {
        const figure *shown = &figures->items[i];
        if (shown == anchor ||
            (is_own(client, shown) &&
             glms_vec2_distance(foot_of(shown), foot_of(anchor)) < CAMERA_USUAL_DISTANCE / 2)) {
            sum = glms_vec2_add(sum, foot_of(shown));
            count++;
        }
    }
    if (count >= SMALLEST_CAMP || (count && client->history.later.selection.count)) {
        camera_look_at(&client->camera, glms_vec2_divs(sum, (float)count), CAMERA_USUAL_DISTANCE);
    } else {
        camera_show_all(&client->camera);
    }
}

game_sight client_sight(game_client *client) {
    const show *staged = stage_show(client->actors);
    return (game_sight){&client->camera,      &staged->figures, &client->history,
                        client->link->player, client->overlay,  staged,
                        client->link->status};
}
