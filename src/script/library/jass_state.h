/* What the JASS natives share. */
#ifndef SCRIPT_LIBRARY_JASS_STATE_H
#define SCRIPT_LIBRARY_JASS_STATE_H

#include "base/random.h"
#include "script/library/library.h"
#include "script/library/results.h"

typedef enum jass_object_kind {
    JASS_RECORDS = 1, /* which no script holds */
    JASS_HASHTABLE,
    JASS_TRIGGER,
    JASS_TIMER,
    JASS_CONDITION,
} jass_object_kind;

typedef struct jass_state {
    random_source random;
    script_value running_timers; /* a binary heap of handles */
    uint32_t timers_started;
} jass_state;

/* It is the machine's root, and is made when first needed. NULL on failure. */
jass_state *jass_state_of(script_vm *vm);

#endif
