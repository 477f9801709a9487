/* Holding the game up against an `expect` line. */
#ifndef SC2_SERVER_EXPECT_H
#define SC2_SERVER_EXPECT_H

#include "sc2/protocol/expectation.h"
#include "sc2/server/server.h"

typedef struct verdict {
    bool holds;
    char found[256]; /* what is so, such as "it is 3" */
} verdict;

/* Fails where the line names a type, region or variable that does not exist. */
bool server_judge(game_server *server, const expectation *expected, verdict *out,
                  thaw_error *error);

#endif
