/* A function known by its types alone, so that a map which calls it compiles, and the call is named
 * in the run's summary. Whoever implements one deletes its row. */
#ifndef SC2_NATIVES_MISSING_H
#define SC2_NATIVES_MISSING_H

#include "sc2/natives/family.h"

#define MISSING(signature)                                                                         \
    { signature, NULL, 0, NATIVE_MISSING }

#endif
