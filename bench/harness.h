/* What every benchmark shares: the corpus, timing against a peer, and the table of results.
 *
 * Any failure here ends the program, with a message. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "base/arena.h"
#include "base/json.h"

/* Lives until the program ends. */
arena *bench_memory(void);

/* A path under THAW_CORPUS, or else under ../shared/corpus beside the checkout. Where it is
 * absent, the program says so and ends with status 77, which scripts/bench takes as skipped. */
const char *bench_corpus(const char *relative);

_Noreturn void bench_fail(const thaw_error *error);

/* Work that failed must not be timed. */
static inline void bench_require(bool succeeded, const thaw_error *error) {
    if (!succeeded) {
        bench_fail(error);
    }
}

/* Does the whole job once and frees what it made. */
typedef void bench_work(void *context);

typedef struct bench_figure {
    const char *name;
    bench_work *thaw;
    const char *peer_name;
    bench_work *peer; /* NULL for a time that stands alone */
    void *context;
    double target;    /* the most that thaw's time over the peer's may be; 0 for no target */
    int rounds;       /* default 15 */
    double target_ms; /* in place of `target`: the most that thaw's time may be */
    double peer_ms;   /* in place of `peer`: what one in another process has just measured */
} bench_figure;

/* Runs a script in bench/ as `node SCRIPT NODE_MODULES ARGUMENT`, and returns the JSON that it
 * prints. Without the packages of scripts/node-packages, the program is skipped. */
json_t *bench_node_peer(const char *script, const char *argument);

/* Runs thaw and its peer in turns, and prints a row with the least CPU time of each. */
void bench_time(const bench_figure *figure);

/* Prints a row with the peak resident memory of a child process that does the work once. That
 * counts what the caller holds too, so call it first. */
void bench_peak_memory(const char *name, bench_work *work, void *context, double target_mib);

/* Prints a row with a size in bytes, which may be at most `target`. */
void bench_size(const char *name, double size, double target);

/* Likewise, with a number of things. */
void bench_count(const char *name, uint32_t count, uint32_t target);

/* What main returns: 1 if some figure missed its target. */
int bench_finish(void);

#endif
