#include "net/transport.h"

#include <enet/enet.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/arena.h"
#include "base/text.h"

#define LINGER_SECONDS 4.0

enum {
    CHANNEL_COUNT = DELIVER_IF_TIMELY + 1,
    HOST_NAME_SIZE = 256,
};

struct transport {
    arena memory;
    ENetHost *host;
    ENetPacket *held;  /* the last event's */
    double *let_go_at; /* by connection; 0 unless it is being hung up */
    size_t most_bytes_in, most_bytes_out;
    double timeout;
    char address[sizeof "255.255.255.255:65535"];
};

double transport_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static enet_uint32 milliseconds(double seconds) {
    return (enet_uint32)ceil(CLAMP(seconds, 0, 1e6) * 1000);
}

static bool resolve(const transport_desc *desc, ENetAddress *out, thaw_error *error) {
    const char *colon = strchr(desc->address, ':');
    const int least_port = desc->connections ? 0 : 1;
    int64_t port = 0;
    if (!colon || colon == desc->address || colon - desc->address >= HOST_NAME_SIZE ||
        !span_to_int(span_of(colon + 1), &port) || port < least_port || port > UINT16_MAX) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "\"%s\" is not HOST:PORT, with an IPv4 host and a port from %d to %d",
                    desc->address, least_port, UINT16_MAX);
    }
    char name[HOST_NAME_SIZE] = "";
    memcpy(name, desc->address, (size_t)(colon - desc->address));
    out->port = (enet_uint16)port;
    return enet_address_set_host(out, name) == 0 ||
           FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "cannot find the host \"%s\"", name);
}

static void set_timeout(const transport *net, ENetPeer *peer) {
    enet_peer_timeout(peer, 0, milliseconds(net->timeout), milliseconds(net->timeout));
}

/* ENet drops a message past its limit without a word to either end, so it gets some slack. */
static size_t slack_limit(const transport *net) {
    return 2 * net->most_bytes_in;
}

static bool start(transport *net, const transport_desc *desc, thaw_error *error) {
    ENetAddress address = {0};
    if (!resolve(desc, &address, error)) {
        return false;
    }
    net->host = enet_host_create(desc->connections ? &address : NULL, MAX_OF(desc->connections, 1),
                                 CHANNEL_COUNT, 0, 0);
    if (!net->host) {
        return FAIL_SYSTEM(error, desc->address, desc->connections ? "listen" : "connect");
    }
    net->host->maximumPacketSize = net->host->maximumWaitingData = slack_limit(net);
    if (desc->connections) {
        address = net->host->address;
    } else {
        ENetPeer *listener = enet_host_connect(net->host, &address, CHANNEL_COUNT, 0);
        if (!listener) {
            return fail_memory(error);
        }
        set_timeout(net, listener);
    }
    char numbers[sizeof "255.255.255.255"] = "";
    enet_address_get_host_ip(&address, numbers, sizeof numbers);
    (void)snprintf(net->address, sizeof net->address, "%s:%u", numbers, address.port);
    return true;
}

transport *transport_open(const transport_desc *desc, thaw_error *error) {
    arena memory = {0};
    transport *net = ARENA_NEW(&memory, transport, 1);
    double *let_go_at = ARENA_NEW(&memory, double, MAX_OF(desc->connections, 1));
    if (!net || !let_go_at || enet_initialize() != 0) {
        arena_free(&memory);
        fail_memory(error);
        return NULL;
    }
    *net = (transport){.memory = memory,
                       .let_go_at = let_go_at,
                       .most_bytes_in = desc->most_bytes_in,
                       .most_bytes_out = desc->most_bytes_out,
                       .timeout = desc->timeout};
    if (!start(net, desc, error)) {
        transport_close(net);
        return NULL;
    }
    return net;
}

void transport_close(transport *net) {
    if (!net) {
        return;
    }
    if (net->host) {
        enet_host_flush(net->host);
        for (size_t i = 0; i < net->host->peerCount; i++) {
            enet_peer_disconnect_now(&net->host->peers[i], 0);
        }
    }
    enet_packet_destroy(net->held);
    enet_host_destroy(net->host);
    enet_deinitialize();
    arena_free(&net->memory);
}

const char *transport_address(const transport *net) {
    return net->address;
}

static void let_go_of_overdue(transport *net, double now) {
    for (size_t i = 0; i < net->host->peerCount; i++) {
        ENetPeer *peer = &net->host->peers[i];
        if (net->let_go_at[i] > 0 &&
            (now >= net->let_go_at[i] || peer->state == ENET_PEER_STATE_DISCONNECTED)) {
            enet_peer_disconnect_now(peer, 0);
            net->let_go_at[i] = 0;
        }
    }
}

/* False for what the caller is not to hear of. */
static bool translate(transport *net, const ENetEvent *heard, transport_event *event) {
    const uint32_t connection = (uint32_t)(heard->peer - net->host->peers);
    const bool is_wanted = net->let_go_at[connection] == 0;
    *event = (transport_event){TRANSPORT_CONNECTED, connection};
    if (heard->type == ENET_EVENT_TYPE_RECEIVE) {
        net->held = heard->packet;
        event->message = (bytes){net->held->data, net->held->dataLength};
        event->kind =
            event->message.size > net->most_bytes_in ? TRANSPORT_OVERSIZED : TRANSPORT_MESSAGE;
        return is_wanted;
    }
    net->let_go_at[connection] = 0;
    if (heard->type == ENET_EVENT_TYPE_DISCONNECT) {
        event->kind = TRANSPORT_DISCONNECTED;
        return is_wanted;
    }
    set_timeout(net, heard->peer);
    /* Otherwise ENet answers jitter by dropping timely messages itself. */
    enet_peer_throttle_configure(heard->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    return true;
}

bool transport_poll(transport *net, double seconds, transport_event *event) {
    let_go_of_overdue(net, transport_now());
    enet_packet_destroy(net->held);
    net->held = NULL;
    ENetEvent heard;
    /* Anyone can make it fail, as with one overlong datagram, so a failure only ends this poll. */
    return enet_host_service(net->host, &heard, milliseconds(seconds)) > 0 &&
           translate(net, &heard, event);
}

bool transport_send(transport *net, uint32_t connection, delivery how, bytes message) {
    /* With neither flag, ENet would send a message of several datagrams reliably. */
    ENetPacket *packet = enet_packet_create(
        message.data, message.size,
        how == DELIVER_SURELY ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    /* It has one limit for both directions. */
    net->host->maximumPacketSize = net->most_bytes_out;
    const bool is_queued =
        packet && enet_peer_send(&net->host->peers[connection], (enet_uint8)how, packet) == 0;
    net->host->maximumPacketSize = slack_limit(net);
    if (!is_queued) {
        enet_packet_destroy(packet);
    }
    return is_queued;
}

void transport_hang_up(transport *net, uint32_t connection) {
    net->let_go_at[connection] = transport_now() + MIN_OF(net->timeout, LINGER_SECONDS);
    enet_peer_disconnect_later(&net->host->peers[connection], 0);
}

bool transport_is_hanging_up(const transport *net) {
    for (size_t i = 0; i < net->host->peerCount; i++) {
        if (net->let_go_at[i] > 0) {
            return true;
        }
    }
    return false;
}
