#include "net/relay.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/transport.h"

relay relay_open(const char *server, uint32_t loss_percent, double delay, uint64_t seed) {
    relay line = {.socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                  .server = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}},
                  .loss_percent = loss_percent,
                  .delay = delay,
                  .seed = seed};
    struct sockaddr_in own = line.server;
    socklen_t size = sizeof own;
    assert_int_equal(bind(line.socket, (struct sockaddr *)&own, size), 0);
    assert_int_equal(getsockname(line.socket, (struct sockaddr *)&own, &size), 0);
    line.address = test_format("127.0.0.1:%u", ntohs(own.sin_port));
    line.server.sin_port = htons((uint16_t)strtoul(server + strlen("127.0.0.1:"), NULL, 10));
    return line;
}

static bool take_one(relay *line) {
    uint8_t data[4096];
    struct sockaddr_in from = {0};
    socklen_t from_size = sizeof from;
    const ssize_t size =
        recvfrom(line->socket, data, sizeof data, 0, (struct sockaddr *)&from, &from_size);
    if (size < 0) {
        return false;
    }
    const bool is_from_server = from.sin_port == line->server.sin_port;
    line->client = is_from_server ? line->client : from;
    if (test_random(&line->seed) % 100 < line->loss_percent) {
        line->dropped++;
        return true;
    }
    const delayed_datagram kept = {transport_now() + line->delay,
                                   is_from_server ? line->client : line->server,
                                   {arena_copy(test_memory(), data, (size_t)size), (size_t)size}};
    assert_true(ARRAY_PUSH(test_memory(), &line->kept, kept));
    return true;
}

void relay_pump(relay *line) {
    poll(&(struct pollfd){line->socket, POLLIN}, 1, 1);
    while (take_one(line)) {
    }
    for (; line->passed < line->kept.count; line->passed++) {
        const delayed_datagram *next = &line->kept.items[line->passed];
        if (next->due_at > transport_now()) {
            break;
        }
        sendto(line->socket, next->contents.data, next->contents.size, 0,
               (const struct sockaddr *)&next->to, sizeof next->to);
    }
}

void relay_close(relay *line) {
    close(line->socket);
}
