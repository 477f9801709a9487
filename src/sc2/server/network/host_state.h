/* The inside of a host, shared by its files. */
#ifndef SC2_SERVER_NETWORK_HOST_STATE_H
#define SC2_SERVER_NETWORK_HOST_STATE_H

#include "base/limits.h"
#include "base/reader.h"
#include "base/writer.h"
#include "net/allowance.h"
#include "net/transport.h"
#include "sc2/protocol/session.h"
#include "sc2/protocol/wire.h"
#include "sc2/server/identity.h"
#include "sc2/server/network/host.h"

typedef enum visitor_stage {
    VISITOR_ABSENT,
    VISITOR_CHALLENGED,
    VISITOR_CLAIMING, /* a slot whose holder may turn out to be gone */
    VISITOR_LOADING,  /* from here on it holds a slot */
    VISITOR_PLAYING,
} visitor_stage;

typedef struct visitor {
    visitor_stage stage;
    player_id player; /* while claiming, the one asked for or 0 */
    uint64_t challenge;
    double heard_at, shown_at;
    allowance messages, traffic;
    wire_encoder *encoder;
    uint32_t commands, commands_shown; /* carried out, by now and by its last view */
    uint32_t tick_shown;
    bool owes_receipt; /* for a view that went surely; it gets no other until then */
} visitor;

typedef struct game_host {
    thaw_serve_desc desc;
    line_printer log;
    game_server *server;
    game_identity identity;
    uint32_t user_slots, computer_slots; /* a bit for each player */
    transport *net;
    visitor visitors[LIMIT_CONNECTIONS]; /* by connection */
    writer message;
    arena scratch;
    double now;
    bool has_begun;
} game_host;

/* host_door.c: who comes and who goes. */

writer *host_begin_message(game_host *host, session_message kind);
/* Whoever cannot be sent it is dropped. */
void host_send(game_host *host, visitor *to, delivery how);
void host_dismiss(game_host *host, visitor *who, const char *format, ...) PRINTF_LIKE(3, 4);
void host_forget(visitor *who);
/* NULL where the slot is free. */
visitor *host_holder(game_host *host, player_id player);

void host_challenge(game_host *host, visitor *who);
void host_hear_hello(game_host *host, visitor *who, reader *in);
/* Seats or refuses a claimant, once it is clear which is right. */
void host_settle_claim(game_host *host, visitor *who);

#endif
