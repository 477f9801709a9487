/* The natives that know no game: maths, conversions and strings, and enough to run plain JASS. */
#ifndef SCRIPT_LIBRARY_LIBRARY_H
#define SCRIPT_LIBRARY_LIBRARY_H

#include "script/native.h"

/* These keep no state and ask nothing of the host. A `text` is a string, and a `color` is ARGB. */
extern const native_list galaxy_maths, galaxy_conversions, galaxy_strings;

/* The host of a machine with the JASS natives is a jass_host, or a struct that starts with one.
 * The machine's root is theirs. */
typedef struct jass_host {
    void (*print)(void *context, span line);
    void *context;
} jass_host;

enum {
    JASS_CLOCK_RATE = 10000 /* units of the machine's time in a second */
};

/* Values, strings and printing; hashtables; threads, triggers and timers. */
extern const native_list jass_values, jass_tables, jass_triggers;

/* Runs threads and timers until none is left to run, or the next is due after `end`. */
void jass_run_until(script_vm *vm, int64_t end);

#endif
