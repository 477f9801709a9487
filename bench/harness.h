/* What every benchmark shares: the corpus, and timing against a peer and at ten times the size.
 *
 * Any failure here ends the program, with a message. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "base/arena.h"
#include "base/error.h"
#include "node_peer.h"

enum {
    BENCH_SCALE = 10
};

/* Lives until the program ends. */
arena *bench_memory(void);

/* Says why, and ends with status 77, which scripts/bench takes as skipped. */
_Noreturn void bench_skip(const char *format, ...) PRINTF_LIKE(1, 2);

/* A path under THAW_CORPUS, or else under ../shared/corpus beside the checkout. Where it is
 * absent, the program is skipped. */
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
    double target;         /* the most that thaw's time over the peer's may be; 0 for no target */
    int rounds;            /* default 15 */
    double target_ms;      /* in place of `target`: the most that thaw's time may be */
    const node_peer *node; /* in place of `peer` */
    double target_mib;     /* the most that thaw's peak memory may be */
    bool is_tenth;         /* the second size is a tenth of the usual one */
} bench_figure;

/* Runs thaw, its peer and thaw at the second size in turns, for a row with the least CPU time of
 * each and the most memory that was resident during thaw's. */
void bench_time(const bench_figure *figure);

/* For work that takes seconds at the larger size: ends its turn, so that the sizes alternate faster
 * than the machine changes its speed. Both must call it as often, and no oftener than every 20 ms,
 * since each turn starts with a cold cache. */
void bench_give_way(void);

/* What is resident now is the benchmark's own, and is left out of the peaks that follow. */
void bench_discount_memory(void);

/* A row for the usual size, with an amount that may be at most `target`. */
void bench_amount(const char *name, double amount, const char *unit, double target);

/* Measures with `scale` times the usual input: 1, or BENCH_SCALE. A figure of the second size is
 * paired with its namesake, and they must come in the same order. */
typedef void bench_body(int scale);

/* Measures at both sizes, each in a process of its own, and prints the table. Returns what main
 * does: 1 if some figure missed its target or grew faster than its input. */
int bench_main(bench_body *measure);

#endif
