/* The inside of a server, shared by its files. */
#ifndef SC2_SERVER_STATE_H
#define SC2_SERVER_STATE_H

#include "base/share.h"
#include "sc2/natives/mission.h"
#include "sc2/server/server.h"
#include "sc2/sim/orders.h"

/* In rising order, with no id twice. */
typedef ARRAY(unit_id) unit_set;

/* What belongs to a player rather than to the game, and so lies outside the hash. */
typedef struct server_player {
    unit_set selection, groups[CONTROL_GROUP_COUNT];
    unit_id focus;       /* chosen since the selection last changed, or NO_UNIT */
    uint32_t focus_type; /* which outlasts that unit */
    arena event_memory;
    ARRAY(game_event) events;
    bool events_taken; /* the next event starts a new list */

    uint32_t looked_at;                  /* the tick of the player's last snapshot */
    ARRAY(unit_id) seen;                 /* by slot: what the player saw there then */
    ARRAY(snapshot_happening) witnessed; /* since then */
    uint32_t witnessed_since;            /* a tick */
    bool sees_all;

    /* Each player has their own tables, which so name nothing that only others have seen. */
    text_table name_numbers;
    text_list names, type_ids;
    ARRAY(uint32_t) type_numbers; /* by the simulation's: a place in `type_ids` plus one, or 0 */

    uint8_t *fog;
    uint32_t fog_until; /* a tick */
} server_player;

/* What a server has in common with its copies. None of it changes once the game has started. */
typedef struct server_origin {
    share_count servers;
    char *bank_folder;
    bank_keeper banks;
    thaw_findings *mistakes; /* what compiling the script found */
    script_program *program;
} server_origin;

struct game_server {
    arena memory;
    simulation *sim;
    uint32_t earlier_ticks; /* of the simulations before the last restart */
    text_list type_ids;     /* copies of the simulation's, which outlast a restart */
    server_player players[PLAYER_COUNT];
    ARRAY(snapshot_unit) view; /* always has room for every unit */
    ARRAY(snapshot_missile) missiles, lasting;
    ARRAY(snapshot_mark) marks;
    ARRAY(uint16_t)
    seen_owners; /* scratch: for each type, the players with a unit of it in sight */
    ARRAY(snapshot_button) buttons;
    ARRAY(snapshot_waypoint) waypoints;
    ARRAY(snapshot_name) contents;
    uint32_t watchers;       /* a bit for each player whose snapshot has been asked for */
    uint32_t witnessed;      /* how many of the simulation's happenings they have been shown */
    widget_list widgets;     /* of the last display */
    unit_set takers;         /* scratch: the units that take an order */
    ARRAY(sim_order) orders; /* scratch: what each of them is to do */
    unit_set spawned;        /* by the last COMMAND_SPAWN */
    uint32_t selectors;      /* a bit for each player who has ever selected */
    uint32_t
        ticks_happenings; /* how many of the simulation's were there when the last tick ended */
    bool no_onlooker;
    struct recorder *recording; /* NULL where there is none */
    struct journal *journal;    /* likewise */
    bank_keeper banks;          /* the origin's, as those two watch them */
    server_origin *origin;
    mission *script; /* NULL where none runs */
};

static inline unit_ids ids_of(const unit_set *set) {
    return (unit_ids){set->items, set->count};
}

static inline dispatch_result done_if(bool succeeded) {
    return succeeded ? DISPATCH_DONE : DISPATCH_FAILED;
}

static inline bool server_commands_unit(const simulation *sim, player_id player,
                                        const sim_unit *unit) {
    return unit->owner == player && !(sim->types.items[unit->type].flags & UNIT_FLAG_UNCOMMANDABLE);
}

/* From now on, and in the game's replay too if no tick has passed. See server_desc. */
void server_bar_onlooker(game_server *server);

/* Queues an event for a player, with a copy of its text. */
bool server_tell(game_server *server, player_id player, game_event event, thaw_error *error);

/* Call this before making `more` units. */
bool server_reserve_view(game_server *server, uint32_t more, thaw_error *error);

#endif
