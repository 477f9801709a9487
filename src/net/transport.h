/* Messages between one listener and its callers, over UDP. Nothing is encrypted.
 *
 * Use one transport from one thread at a time. */
#ifndef NET_TRANSPORT_H
#define NET_TRANSPORT_H

#include "base/error.h"

typedef struct transport transport;

typedef struct transport_desc {
    const char *address;   /* HOST:PORT in IPv4; a listener's port may be 0, for any free one */
    uint32_t connections;  /* how many to listen for; with 0 it calls the address instead */
    size_t most_bytes_in;  /* of one message */
    size_t most_bytes_out; /* likewise */
    double timeout;        /* seconds without an answer that end a connection */
} transport_desc;

transport *transport_open(const transport_desc *desc, thaw_error *error);
/* Tells the other ends, but does not wait for them to hear. */
void transport_close(transport *net);
/* In numbers: where it listens, or what it calls. */
const char *transport_address(const transport *net);

typedef enum transport_event_kind {
    TRANSPORT_CONNECTED,
    TRANSPORT_MESSAGE,
    TRANSPORT_OVERSIZED, /* a message past the limit; one far past it never arrives at all */
    TRANSPORT_DISCONNECTED,
} transport_event_kind;

typedef struct transport_event {
    transport_event_kind kind;
    uint32_t connection; /* below the desc's `connections`; a caller's one is 0 */
    bytes message;       /* lasts until the next poll */
} transport_event;

/* Sends what is queued and takes the next event; false if none comes within `seconds`. */
bool transport_poll(transport *net, double seconds, transport_event *event);

typedef enum delivery {
    DELIVER_SURELY,    /* once, and in order with the others of its kind */
    DELIVER_IF_TIMELY, /* whole or not at all, and never after a later one */
} delivery;

/* False where the connection is gone, the message is too long or memory runs out. */
bool transport_send(transport *net, uint32_t connection, delivery how, bytes message);
/* Ends a connection once its sure messages have arrived, or after a few seconds. It gives no more
 * events. */
void transport_hang_up(transport *net, uint32_t connection);
bool transport_is_hanging_up(const transport *net);

/* Seconds on a clock that never goes back. */
double transport_now(void);

#endif
