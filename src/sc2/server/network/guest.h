/* A client's end of a connection, with no graphics: commands out, snapshots in. */
#ifndef SC2_SERVER_NETWORK_GUEST_H
#define SC2_SERVER_NETWORK_GUEST_H

#include "base/json.h"
#include "sc2/protocol/event.h"
#include "sc2/protocol/snapshot.h"
#include "thaw/data.h"
#include "thaw/map.h"
#include "thaw/network.h"

typedef struct guest guest;

typedef struct guest_status {
    const thaw_map *map; /* the guest owns both */
    const thaw_data *data;
    player_id player;
    float speed;              /* game seconds in a second */
    snapshot latest;          /* lasts until the next poll; empty before the first */
    uint32_t views;           /* how many have come */
    uint32_t commands_out;    /* given, but not yet carried out in `latest` */
    uint32_t players_awaited; /* before the game begins */
    bool has_ended;
} guest_status;

/* Opens `files->map`, or else the demo, and its data, and waits to be given a slot. The server
 * counts the guest as ready from its first poll. */
guest *guest_join(const thaw_data_desc *files, const thaw_join_desc *desc, thaw_error *error);
void guest_leave(guest *me);
const guest_status *guest_status_of(const guest *me);

/* `delta` is the wire's message that the other two were decoded from. All last only for the call.
 */
typedef struct guest_listener {
    bool (*take)(void *context, const snapshot *latest, game_events events, bytes delta,
                 thaw_error *error);
    void *context;
} guest_listener;

/* Takes what has come, waiting at most `seconds` for it. Poll several times a second, or be taken
 * for gone. It fails, in words, where the server drops the guest, falls silent or talks nonsense.
 */
bool guest_poll(guest *me, double seconds, guest_listener to, thaw_error *error);
/* Queues a command; polls send them as fast as the server allows. Fails if it cannot be written. */
bool guest_command(guest *me, const game_command *request, thaw_error *error);

/* {tick, player, view, outcome, selection, units} of the latest snapshot. */
json_t *guest_summary(const guest *me);

#endif
