/* What both ends of the wire agree on. A message is:
 *
 *     its number, from 1
 *     how many messages back its baseline is; 0 for none
 *     the snapshot, as net/delta.h writes it
 *     the news of unacknowledged messages, oldest first: 1 + how many back, and the bytes; then 0
 */
#ifndef SC2_PROTOCOL_WIRE_TABLES_H
#define SC2_PROTOCOL_WIRE_TABLES_H

#include "base/limits.h"
#include "net/delta.h"
#include "sc2/protocol/wire.h"

enum {
    /* Neither a baseline nor news is this many messages old. */
    WIRE_WINDOW = LIMIT_RESENT_SNAPSHOTS + 1,
    USUAL_NUMBER_BITS = 12,
    USUAL_AGE_BITS = 2,
};

/* What came with one snapshot and is told only once. */
typedef struct wire_news {
    const snapshot_happening *happenings;
    uint32_t happening_count;
    game_events events;
} wire_news;

extern const delta_record wire_snapshot_record, wire_news_record;

/* A message that a later one may build on. It lies in a window, at its number's remainder. */
typedef struct wire_frame {
    uint32_t number; /* 0 where there is none */
    arena memory;
    snapshot view;
    bytes news; /* only the encoder keeps these */
} wire_frame;

static inline void wire_forget_before(wire_frame window[WIRE_WINDOW], uint64_t number) {
    for (wire_frame *frame = window; frame < window + WIRE_WINDOW; frame++) {
        if (frame->number && frame->number < number) {
            arena_free(&frame->memory);
            *frame = (wire_frame){0};
        }
    }
}

static inline void wire_remember(wire_frame window[WIRE_WINDOW], const wire_frame *frame) {
    arena_free(&window[frame->number % WIRE_WINDOW].memory);
    window[frame->number % WIRE_WINDOW] = *frame;
}

#endif
