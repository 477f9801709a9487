#include "mock_transport.h"

#include <stdlib.h>
#include <string.h>

#include "net/transport.h"
#include "target.h"

#define PAUSE_SECONDS 0.07 /* over a tick */
#define QUIET_SECONDS 10.0 /* once the events have run out */

enum {
    MOST_CONNECTIONS = 4
};

struct transport {
    uint32_t connections;
    bool is_open[MOST_CONNECTIONS];
    uint8_t *message; /* a copy, so that a read past its end is seen */
};

static bytes events;
static double now;

void mock_transport_play(bytes bundle) {
    events = bundle;
    now = 0;
}

bool mock_transport_has_more(UNUSED void *unused) {
    return events.size > 0;
}

transport *transport_open(const transport_desc *desc, UNUSED thaw_error *error) {
    transport *net = calloc(1, sizeof *net);
    assert_non_null(net);
    net->connections = CLAMP(desc->connections, 1U, (uint32_t)MOST_CONNECTIONS);
    return net;
}

void transport_close(transport *net) {
    if (net) {
        free(net->message);
        free(net);
    }
}

const char *transport_address(UNUSED const transport *net) {
    return "mock";
}

bool transport_poll(transport *net, UNUSED double seconds, transport_event *event) {
    static const char kinds[] = "+m!-"; /* by transport_event_kind */
    bundle_part part;
    if (!bundle_next(&events, &part)) {
        now += QUIET_SECONDS;
        return false;
    }
    const char *kind = part.name[0] ? strchr(kinds, part.name[0]) : NULL;
    const uint32_t connection = (uint8_t)part.name[1] % net->connections;
    if (!kind || net->is_open[connection] == (*kind == '+')) {
        now += PAUSE_SECONDS;
        return false;
    }
    net->is_open[connection] = *kind != '-';
    free(net->message);
    net->message = malloc(MAX_OF(part.contents.size, 1U));
    assert_non_null(net->message);
    memcpy(net->message, part.contents.data, part.contents.size);
    *event = (transport_event){
        (transport_event_kind)(kind - kinds), connection, {net->message, part.contents.size}};
    return true;
}

bool transport_send(transport *net, uint32_t connection, UNUSED delivery how,
                    UNUSED bytes message) {
    return net->is_open[connection];
}

void transport_hang_up(transport *net, uint32_t connection) {
    net->is_open[connection] = false;
}

bool transport_is_hanging_up(UNUSED const transport *net) {
    return false;
}

double transport_now(void) {
    return now;
}
