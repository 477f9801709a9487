/* `thaw serve` and its clients as processes, on loopback and on ports that the system picks. */
#ifndef SC2_SERVER_SERVE_FIXTURE_H
#define SC2_SERVER_SERVE_FIXTURE_H

#include "support/process.h"

/* Player 1, a user, has `marines` at (10, 10). Player 2, a computer, has three Zerglings out of
 * their sight at (38, 38). Whoever loses their last unit is defeated, and the other wins. */
const char *put_duel_map(int marines);

typedef struct test_server {
    process program;
    const char *address;
} test_server;

/* Returns once it listens. */
test_server start_server_with(const char *const *arguments);
#define start_server(map, ...)                                                                     \
    start_server_with((const char *const[]){build_path("thaw"), "serve", map, "--listen",          \
                                            "127.0.0.1:0", __VA_ARGS__, NULL})
process start_client_with(const char *commands, const char *const *arguments);
#define start_client(commands, map, address, ...)                                                  \
    start_client_with(commands, (const char *const[]){build_path("thaw"), "run", map, "--connect", \
                                                      address, "--exec", "-", __VA_ARGS__, NULL})

/* Waits until it has written `part` to stderr, and returns the text from there on. */
const char *await_words(process child, const char *part);
/* Sends SIGTERM, and requires a clean end. */
run_result stop_server(test_server server);
/* A teardown: kills what a failed test has left running. */
int stop_strays(void **state);

#endif
