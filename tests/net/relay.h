/* A bad network on loopback: it passes one client's datagrams to a server and back. */
#ifndef NET_RELAY_H
#define NET_RELAY_H

#include <netinet/in.h>

#include "support/test.h"

typedef struct delayed_datagram {
    double due_at;
    struct sockaddr_in to;
    bytes contents;
} delayed_datagram;

typedef struct relay {
    const char *address; /* for the client to call */
    uint32_t dropped;
    ARRAY(delayed_datagram) kept; /* all that it did not drop */

    int socket;
    struct sockaddr_in server, client;
    uint32_t loss_percent, passed;
    double delay;
    uint64_t seed;
} relay;

/* `server` is 127.0.0.1:PORT. Loss and delay, in seconds, apply to each direction. */
relay relay_open(const char *server, uint32_t loss_percent, double delay, uint64_t seed);
/* Does what is due, and takes about a millisecond. */
void relay_pump(relay *line);
void relay_close(relay *line);

#endif
