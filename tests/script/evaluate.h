/* Compiles and runs a small source with a few natives, for the tests of what programs mean:
 *
 *   Note(int)      gives its argument, and adds it to the notes
 *   Pause()        waits for one unit of time
 *   Absent()       is missing
 *
 * Galaxy has its conversions too. */
#ifndef SCRIPT_EVALUATE_H
#define SCRIPT_EVALUATE_H

#include "script/vm.h"
#include "support/test.h"

typedef struct evaluation {
    script_value result;
    char notes[256];   /* each followed by a blank */
    const char *error; /* "line: message", or NULL */
    const char *trace;
    uint64_t missing_calls;
} evaluation;

/* Runs `Main`, whose parameters take `arguments`, with a million steps between waits. A source that
 * does not compile fails the test. */
evaluation evaluate_with(const script_language *language, const char *source,
                         const script_value *arguments, uint32_t argument_count);

static inline evaluation evaluate(const script_language *language, const char *source) {
    return evaluate_with(language, source, NULL, 0);
}

#endif
