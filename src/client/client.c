#include "client/client.h"

#include <cglm/struct.h>

#include "sc2/map/map.h"

/* Fewer units than this are likely a script's props, parked in some corner. */
#define SMALLEST_CAMP 4

bool client_open(game_client *client, game_link *link, thaw_findings *findings, thaw_error *error) {
    const thaw_map *map = link->map;
    const thaw_data *data = link->data;
    client->link = link;
    client->camera.area = thaw_map_playable(map);
    client->camera.terrain = map_load_terrain(map, findings, error);
    client->actors = client->camera.terrain
                         ? stage_new(&(stage_desc){map, data, findings, link->player}, error)
                         : NULL;
    client->view = client->actors ? game_view_new(map, data, findings, error) : NULL;
    return client->view != NULL;
}

void client_close(game_client *client) {
    audio_close(&client->speakers);
    game_view_free(client->view);
    stage_free(client->actors);
    timeline_free(&client->history);
}

static unit_id first_selected(const game_client *client) {
    const unit_ids selection = client->history.later.selection;
    return selection.count ? selection.items[0] : NO_UNIT;
}

static void cue(game_client *client, unit_id unit, player_cue kind) {
    const snapshot_unit *speaker = timeline_find(&client->history, unit);
    if (speaker && speaker->owner == client->link->player) {
        stage_cue(client->actors, unit, kind, client->history.later.selection.count > 1);
    }
}

/* The event does not say which order was taken, so this goes by whose unit the target is. */
static player_cue answer_to_order(const game_client *client, order_target target) {
    const snapshot_unit *other =
        target.kind == TARGET_UNIT ? timeline_find(&client->history, target.unit) : NULL;
    return other && other->owner != client->link->player && other->owner != NEUTRAL_PLAYER
               ? CUE_ATTACK
               : CUE_ORDERED;
}

static void answer_command(game_client *client, const game_command *request) {
    if (request->kind == COMMAND_SELECT || request->kind == COMMAND_GROUP_RECALL) {
        cue(client, first_selected(client), CUE_SELECTED);
    }
}

static void take_events(game_client *client, game_events events) {
    for (uint32_t i = 0; i < events.count; i++) {
        const game_event *event = &events.items[i];
        if (event->kind == EVENT_ORDER_CONFIRMED) {
            game_view_mark(client->view, event->target);
            cue(client, event->unit, answer_to_order(client, event->target));
        } else if (event->kind == EVENT_ORDER_REFUSED) {
            cue(client, first_selected(client), CUE_CLICK_ERROR);
        } else if (event->kind == EVENT_TEXT) {
            fprintf(client->console, "%s\n", event->text);
        }
    }
}

static bool take(void *context, const snapshot *latest, game_events events, thaw_error *error) {
    game_client *client = context;
    take_events(client, events);
    return timeline_receive(&client->history, latest, error) &&
           stage_hear(client->actors, &client->history, error);
}

link_listener client_listener(game_client *client) {
    return (link_listener){take, client};
}

bool client_send(game_client *client, const game_command *request, thaw_error *error) {
    if (!client->link->kind->send(client->link, request, client_listener(client), error)) {
        return false;
    }
    answer_command(client, request);
    return true;
}

bool client_advance(game_client *client, float phase, float elapsed_ms, thaw_error *error) {
    game_view_advance(client->view, elapsed_ms);
    stage_set_portrait(client->actors, first_selected(client));
    return stage_update(client->actors, &client->history, phase, elapsed_ms, error) &&
           audio_play(&client->speakers, stage_show(client->actors), &client->camera, error);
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
    return (game_sight){&client->camera, &stage_show(client->actors)->figures, &client->history,
                        client->link->player};
}
