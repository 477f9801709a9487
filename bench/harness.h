/* What every benchmark shares: the corpus, and timing against a peer and at ten times the size.
 *
 * Any failure here ends the program, with a message. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "base/arena.h"
#include "base/json.h"

enum {
    BENCH_SCALE = 10,
    BENCH_SCALED_ROUNDS = 3, /* at most */
};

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

static inline void require_that(bool holds, const char *otherwise) {
    thaw_error error;
    bench_require(holds || FAIL(&error, THAW_ERROR_LIMIT, NOWHERE, "%s", otherwise), &error);
}

/* Does the whole job once and frees what it made. */
typedef void bench_work(void *context);

typedef struct bench_figure {
    const char *name;
    bench_work *thaw;
    const char *peer_name;
    bench_work *peer; /* NULL for a time that stands alone */
    void *context;
    double target;     /* the most that thaw's time over the peer's may be; 0 for no target */
    int rounds;        /* default 15 */
    double target_ms;  /* in place of `target`: the most that thaw's time may be */
    double peer_ms;    /* in place of `peer`: what one in another process has just measured */
    double target_mib; /* the most that thaw's peak memory may be */
    bool is_tenth;     /* the second size is a tenth of the usual one */
} bench_figure;

/* Runs a script in bench/ as `node SCRIPT NODE_MODULES ARGUMENT`, and returns the JSON that it
 * prints. Without the packages of scripts/node-packages, the program is skipped. */
json_t *bench_node_peer(const char *script, const char *argument);

/* Runs thaw and its peer in turns, for a row with the least CPU time of each and the most memory
 * that was resident during thaw's. At the second size only thaw runs, and only growth is judged. */
void bench_time(const bench_figure *figure);

/* What is resident now is the benchmark's own, and is left out of the peaks that follow. */
void bench_discount_memory(void);

/* A row for the usual size, with an amount that may be at most `target`. */
void bench_amount(const char *name, double amount, const char *unit, double target);

/* Measures with `scale` times the usual input: 1, or BENCH_SCALE. Rows are paired by name. */
typedef void bench_body(int scale);

/* Measures at both sizes, each in a process of its own, and prints the table. Returns what main
 * does: 1 if some figure missed its target or grew faster than its input. */
int bench_main(bench_body *measure);

#endif
