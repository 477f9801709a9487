/* Which happenings a player sees, and how much of each. */
#include "sc2/server/view/view.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"

enum {
    STALE_TICKS = 4 * TICKS_PER_SECOND /* what has waited so long for a snapshot is dropped */
};

snapshot_name server_name(game_server *server, player_id player, const char *id) {
    server_player *watcher = &server->players[player];
    /* The empty name must come first, also after memory has run out. */
    if (!id || (*id && !watcher->names.count) ||
        !ARRAY_RESERVE(&server->memory, &watcher->names, (size_t)watcher->names.count + 1)) {
        return 0;
    }
    const uint32_t number = table_add(&watcher->name_numbers, &server->memory, span_of(id));
    if (number == watcher->names.count) {
        watcher->names.items[watcher->names.count++] = table_text(&watcher->name_numbers, number);
    }
    return number == NO_ENTRY ? 0 : number;
}

bool server_shows_point(const game_server *server, player_id player, fixed2 point) {
    return server->players[player].sees_all || player_sees_point(server->sim, player, point);
}

bool server_shows_unit(const game_server *server, player_id player, unit_id id) {
    const simulation *sim = server->sim;
    const server_player *watcher = &server->players[player];
    const sim_unit *unit = id ? sim_recall_unit(sim, id) : NULL;
    if (!unit || unit->owner == player) {
        return unit != NULL;
    }
    const uint32_t slot = unit_slot(sim, unit);
    const bool was_seen = slot < watcher->seen.count && watcher->seen.items[slot] == id;
    if (!(unit->state & UNIT_ABSENT)) {
        return watcher->sees_all || player_sees_unit(sim, player, unit);
    }
    return was_seen && (sim->tick - watcher->looked_at <= 1 ||
                        server_shows_point(server, player, unit_position(sim, unit)));
}

static bool is_worth_telling(const snapshot_happening *seen, bool sees_point) {
    switch (seen->kind) {
    case HAPPENING_EFFECT:
        return seen->unit || seen->other || sees_point;
    case HAPPENING_CONSTRUCT:
        return seen->other;
    default:
        return seen->unit;
    }
}

static void show(game_server *server, player_id player, const happening *news) {
    const simulation *sim = server->sim;
    snapshot_happening seen = {news->kind, news->moment, .amount = news->amount};
    seen.unit = server_shows_unit(server, player, news->unit) ? news->unit : NO_UNIT;
    seen.other = server_shows_unit(server, player, news->other) ? news->other : NO_UNIT;
    const sim_unit *doer = seen.unit ? sim_recall_unit(sim, seen.unit) : NULL;
    const bool is_own = doer && doer->owner == player;
    const bool is_effect = news->kind == HAPPENING_EFFECT;
    const bool sees_point =
        is_effect && !news->other && server_shows_point(server, player, news->point);
    if (!is_worth_telling(&seen, sees_point) || (news->kind == HAPPENING_TRAIN && !is_own)) {
        return;
    }
    /* Where others' units have been sent is not told, and nor is where an unseen target stands. */
    const bool has_point = is_effect ? seen.other || sees_point : is_own && !news->other;
    seen.point = has_point || !doer ? news->point : unit_position(sim, doer);
    seen.player = (is_effect ? seen.unit : seen.other) ? news->player : NEUTRAL_PLAYER;
    const bool hides_maker = news->kind == HAPPENING_BIRTH && news->other != seen.other;
    seen.name = hides_maker ? 0 : server_name(server, player, news->name);
    seen.detail = server_name(server, player, news->detail);
    (void)ARRAY_PUSH(&server->memory, &server->players[player].witnessed, seen);
}

void server_witness(game_server *server) {
    const simulation *sim = server->sim;
    for (player_id player = 0; server->watchers >> player; player++) {
        server_player *watcher = &server->players[player];
        if (!watcher->witnessed.count || sim->tick - watcher->witnessed_since > STALE_TICKS) {
            watcher->witnessed.count = 0;
            watcher->witnessed_since = sim->tick;
        }
        for (uint32_t i = server->witnessed;
             server->watchers >> player & 1 && i < sim->happenings.count; i++) {
            if (SHOWN_KINDS >> sim->happenings.items[i].kind & 1) {
                show(server, player, &sim->happenings.items[i]);
            }
        }
    }
    server->witnessed = sim->happenings.count;
}
