/* What happened, as opposed to what is: the server tells each event to a player once. */
#ifndef SC2_PROTOCOL_EVENT_H
#define SC2_PROTOCOL_EVENT_H

#include "sc2/protocol/command.h"

typedef enum event_kind {
    EVENT_ORDER_CONFIRMED, /* unit (the first that took it), target, order */
    EVENT_ORDER_REFUSED,   /* text (why), target */
    EVENT_TEXT,            /* text: a line for the console */
    EVENT_MESSAGE,         /* text, from the script; an empty one clears those before it */
} event_kind;

typedef struct game_event {
    event_kind kind;
    uint32_t tick;
    unit_id unit;
    order_target target;
    const char *text;
    uint8_t order; /* waypoint_kind */
} game_event;

typedef struct game_events {
    const game_event *items;
    uint32_t count;
} game_events;

#endif
