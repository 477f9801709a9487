/* Reading what `thaw run --trace actors` prints. */
#ifndef SC2_ACTOR_TRACE_FIXTURE_H
#define SC2_ACTOR_TRACE_FIXTURE_H

#include <string.h>

#include "support/test.h"

/* It also checks that the game ends with the same hash untraced. `data_folder` may be NULL. */
static inline const char *trace_of(const char *map, const char *data_folder, const char *commands) {
    const char *data = data_folder ? "--data" : NULL;
    const run_result traced =
        run_thaw(commands, "run", map, "--exec", "-", "--trace", "actors", data, data_folder);
    assert_int_equal(traced.status, 0);
    assert_contains(traced.out, "hash");
    assert_string_equal(traced.out,
                        run_thaw(commands, "run", map, "--exec", "-", data, data_folder).out);
    return traced.err;
}

static inline void assert_in_order(const char *trace, const char *const *parts) {
    for (; *parts; parts++) {
        const char *found = strstr(trace, *parts);
        if (!found) {
            fail_msg("the trace does not go on to \"%s\"", *parts);
            return;
        }
        trace = found + strlen(*parts);
    }
}

#define ASSERT_IN_ORDER(trace, ...) assert_in_order(trace, (const char *const[]){__VA_ARGS__, NULL})

#endif
