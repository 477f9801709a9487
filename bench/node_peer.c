#include "node_peer.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness.h"

static const char modules[] = SOURCE_DIR "/build/node_modules";

static json_t *read_answer(const node_peer *peer) {
    json_t *answer = json_loadf(peer->line, JSON_DISABLE_EOF_CHECK, NULL);
    require_that(answer, "the peer in Node gave no answer");
    return answer;
}

node_peer node_peer_start(const char *script, const char *folder) {
    if (access(modules, R_OK) != 0) {
        bench_skip("%s needs scripts/node-packages", script);
    }
    const char *const arguments[] = {"node",
                                     arena_format(bench_memory(), SOURCE_DIR "/bench/%s", script),
                                     modules, folder, NULL};
    node_peer peer = {0};
    int ends[2];
    posix_spawn_file_actions_t actions;
    require_that(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
                     posix_spawn_file_actions_init(&actions) == 0 &&
                     posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO) == 0 &&
                     posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
                     posix_spawnp(&peer.process, "node", &actions, NULL, (char *const *)arguments,
                                  environ) == 0,
                 "cannot start Node");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    peer.line = fdopen(ends[0], "r");
    require_that(peer.line, "out of memory");
    peer.inputs = read_answer(&peer);
    return peer;
}

double node_peer_pass(const node_peer *peer) {
    require_that(send(fileno(peer->line), "\n", 1, MSG_NOSIGNAL) == 1, "the peer in Node has gone");
    json_t *answer = read_answer(peer);
    const double ms = json_number_value(json_object_get(answer, "ms"));
    json_decref(answer);
    return ms;
}

void node_peer_stop(const node_peer *peer) {
    fclose(peer->line);
    waitpid(peer->process, NULL, 0);
    json_decref(peer->inputs);
}
