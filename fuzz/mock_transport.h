/* Stands in for net/transport.c, with no socket and a clock of its own. */
#ifndef FUZZ_MOCK_TRANSPORT_H
#define FUZZ_MOCK_TRANSPORT_H

#include "base/common.h"

/* A part of the bundle is an event, and its name's first two bytes say which and whose: "+0"
 * connects, "-0" disconnects, "m0" is a message, "!0" one too large, and anything else a pause. */
void mock_transport_play(bytes bundle);
bool mock_transport_has_more(void *unused);

#endif
