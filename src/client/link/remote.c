/* The guest decodes each view at once, to acknowledge it. The link keeps the few bytes that it came
 * as, which costs less than a copy, and decodes them again when their turn comes. */
#include "client/link/remote.h"

#include <stdlib.h>
#include <string.h>

#include "base/writer.h"
#include "net/playout.h"
#include "net/transport.h"
#include "sc2/protocol/wire.h"
#include "sc2/server/network/guest.h"

#define NAP_SECONDS 0.02
#define WORRYING_SECONDS 1.0

enum {
    QUEUE_SIZE = 64
};

typedef struct queued_view {
    uint32_t tick;
    writer delta;
} queued_view;

typedef struct remote_link {
    game_link link;
    guest *me;
    wire_decoder *decoder;
    link_listener to; /* during an advance */
    playout clock;
    queued_view queue[QUEUE_SIZE]; /* a ring */
    uint32_t arrived, shown;
    uint32_t earlier_tick, later_tick; /* of the last two that were shown */
    double arrived_at;
    thaw_error complaint; /* about a command that could not be sent, for the next view */
} remote_link;

static bool show_next(remote_link *remote, thaw_error *error) {
    const queued_view *next = &remote->queue[remote->shown++ % QUEUE_SIZE];
    snapshot latest;
    game_events events;
    if (wire_decode(remote->decoder, writer_bytes(&next->delta), &latest, &events, error) !=
        WIRE_DECODED) {
        return false;
    }
    if (next->tick != remote->later_tick) {
        remote->earlier_tick = remote->shown > 1 ? remote->later_tick : next->tick;
        remote->later_tick = next->tick;
    }
    if (!remote->to.take(remote->to.context, &latest, events, error)) {
        return false;
    }
    if (remote->complaint.code == THAW_OK) {
        return true;
    }
    remote->complaint.code = THAW_OK;
    latest.happening_count = 0;
    const game_event complaint = {EVENT_TEXT, latest.tick, .text = remote->complaint.message};
    return remote->to.take(remote->to.context, &latest, (game_events){&complaint, 1}, error);
}

static bool enqueue(void *context, const snapshot *latest, UNUSED game_events events, bytes delta,
                    thaw_error *error) {
    remote_link *remote = context;
    if (remote->arrived - remote->shown == QUEUE_SIZE && !show_next(remote, error)) {
        return false;
    }
    queued_view *last = &remote->queue[remote->arrived++ % QUEUE_SIZE];
    last->tick = latest->tick;
    last->delta.size = 0;
    write_bytes(&last->delta, delta.data, delta.size);
    playout_note_arrival(&remote->clock, latest->tick);
    remote->arrived_at = transport_now();
    return writer_ok(&last->delta, error);
}

static bool is_next_due(const remote_link *remote) {
    return remote->shown != remote->arrived &&
           (remote->shown == 0 || remote->clock.moment > remote->later_tick ||
            remote->queue[remote->shown % QUEUE_SIZE].tick == remote->later_tick);
}

static const char *status_words(const remote_link *remote) {
    const guest_status *status = guest_status_of(remote->me);
    if (status->has_ended) {
        return remote->link.has_ended ? "The game has ended" : NULL;
    }
    if (transport_now() - remote->arrived_at > WORRYING_SECONDS) {
        return "Waiting for the server";
    }
    return status->players_awaited ? "Waiting for players" : NULL;
}

static bool advance(game_link *link, float seconds, link_listener to, float *game_seconds,
                    thaw_error *error) {
    remote_link *remote = (remote_link *)link;
    remote->to = to;
    playout_pass(&remote->clock, seconds);
    do { /* there is nothing to draw before the first view */
        const double patience = remote->arrived ? 0 : NAP_SECONDS;
        if (!guest_poll(remote->me, patience, (guest_listener){enqueue, remote}, error)) {
            return false;
        }
    } while (remote->arrived == 0);
    *game_seconds = (float)(playout_advance(&remote->clock, seconds) / TICKS_PER_SECOND);
    while (is_next_due(remote)) {
        if (!show_next(remote, error)) {
            return false;
        }
    }
    const double gap = remote->later_tick - remote->earlier_tick;
    const double phase = gap > 0 ? (remote->clock.moment - remote->earlier_tick) / gap : 1;
    link->phase = (float)CLAMP(phase, 0, 1);
    link->has_ended = guest_status_of(remote->me)->has_ended && remote->shown == remote->arrived;
    link->status = status_words(remote);
    return true;
}

static bool send_command(game_link *link, const game_command *request, UNUSED link_listener to,
                         UNUSED thaw_error *error) {
    remote_link *remote = (remote_link *)link;
    if (request->kind != COMMAND_NOTHING) {
        (void)guest_command(remote->me, request, &remote->complaint);
    }
    return true;
}

static json_t *summary(const game_link *link) {
    return guest_summary(((const remote_link *)link)->me);
}

static void close_link(game_link *link) {
    remote_link *remote = (remote_link *)link;
    for (size_t i = 0; i < QUEUE_SIZE; i++) {
        writer_free(&remote->queue[i].delta);
    }
    wire_decoder_free(remote->decoder);
    guest_leave(remote->me);
    free(remote);
}

static const link_kind remote_kind = {
    .advance = advance, .send = send_command, .summary = summary, .close = close_link};

game_link *link_remote_open(const thaw_data_desc *files, const thaw_join_desc *desc,
                            thaw_error *error) {
    remote_link *remote = calloc(1, sizeof *remote);
    if (!remote) {
        fail_memory(error);
        return NULL;
    }
    remote->decoder = wire_decoder_new();
    remote->me = remote->decoder || fail_memory(error) ? guest_join(files, desc, error) : NULL;
    if (!remote->me) {
        close_link(&remote->link);
        return NULL;
    }
    const guest_status *status = guest_status_of(remote->me);
    remote->link = (game_link){&remote_kind, status->map, status->data, status->player};
    remote->clock.rate = (double)status->speed * TICKS_PER_SECOND;
    return &remote->link;
}
