/* A peer that is written in JavaScript. It lives in a process of its own, and does one pass over
 * its files each time that it is asked, so that it can take turns with thaw. */
#ifndef BENCH_NODE_PEER_H
#define BENCH_NODE_PEER_H

#include <stdio.h>
#include <sys/types.h>

#include "base/json.h"

typedef struct node_peer {
    pid_t process;
    FILE *line;
    json_t *inputs; /* what it has chosen to read */
} node_peer;

/* Starts a script in bench/, which uses node_peer.js. Without the packages of
 * scripts/node-packages, the program is skipped. */
node_peer node_peer_start(const char *script, const char *folder);
/* Gives the CPU time of the pass, in ms. */
double node_peer_pass(const node_peer *peer);
void node_peer_stop(const node_peer *peer);

#endif
