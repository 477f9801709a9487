/* Snapshots and events as bytes, for a channel that may lose, repeat and reorder messages.
 *
 * A message holds what changed since the last one that the client acknowledged, so each stands on
 * its own and none is ever sent again. Happenings and events ride along until they are
 * acknowledged, and arrive once and in order; a client that is far behind loses the oldest.
 *
 * A connection has one encoder and one decoder. One that is made again starts with new ones. */
#ifndef SC2_PROTOCOL_WIRE_H
#define SC2_PROTOCOL_WIRE_H

#include "base/error.h"
#include "sc2/protocol/event.h"
#include "sc2/protocol/snapshot.h"

typedef struct wire_encoder wire_encoder;
typedef struct wire_decoder wire_decoder;

/* Both give NULL when memory runs out. */
wire_encoder *wire_encoder_new(void);
wire_decoder *wire_decoder_new(void);
void wire_encoder_free(wire_encoder *encoder);
void wire_decoder_free(wire_decoder *decoder);

/* Give it each snapshot and each event once; it copies them. Several snapshots may be of one tick.
 * `message` lasts until the next call. */
bool wire_encode(wire_encoder *encoder, const snapshot *latest, game_events events, bytes *message,
                 thaw_error *error);
/* Takes a wire_acknowledgement, however old or often. False if no such message was ever made. */
bool wire_acknowledge(wire_encoder *encoder, uint32_t number);
/* How many messages were made after the last one that is acknowledged. */
uint32_t wire_unacknowledged(const wire_encoder *encoder);

typedef enum wire_result {
    WIRE_DECODED,
    WIRE_STALE,  /* no newer than one already decoded, so it is ignored */
    WIRE_FAILED, /* `error` says why; the decoder is as it was */
} wire_result;

/* Gives the snapshot with the happenings and events that no earlier call gave. They last until the
 * next call; the texts in `type_ids` and `names` last as long as the decoder. Every index, player
 * and enum in them is in range, but for a unit's `object`, which only the map can judge. */
wire_result wire_decode(wire_decoder *decoder, bytes message, snapshot *latest, game_events *events,
                        thaw_error *error);
/* The number of the newest message decoded, to send back by any channel; 0 before the first. */
uint32_t wire_acknowledgement(const wire_decoder *decoder);

/* These two cover every member but the happenings, which a lost message hands on to the next. */
bool snapshot_equal(const snapshot *a, const snapshot *b);
uint64_t snapshot_hash(const snapshot *view);

#endif
