/* @wowserhq/format, an independent reader of Wrath's models. */
#ifndef M2_PEER_H
#define M2_PEER_H

#include "m2/m2.h"

typedef struct peer_check {
    text_list names, paths;
    json_t *counts;
} peer_check;

/* Skips the test where the peer is not installed. */
peer_check peer_check_start(void);
/* Converts a model of another era to Wrath, and writes it. */
void peer_check_add(peer_check *check, const char *name, const m2_model *model);
/* Fails the test unless the peer opens each, and counts what thaw counts. */
void peer_check_run(peer_check *check);

#endif
