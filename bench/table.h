/* The rows that a benchmark measures at its two sizes, and how they are judged and printed. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "base/common.h"

enum {
    TABLE_MOST_ROWS = 64,
    TABLE_MOST_ROUNDS = 50,
};

typedef struct table_row {
    char name[64], unit[8], peer_name[32];
    double value, peer, peak_mib; /* the last two are 0 where there is none */
    double times[TABLE_MOST_ROUNDS];
    int rounds;
    bool has_target;
    double target; /* for the ratio to the peer, if there is one, or else for the value */
    double target_mib;
    bool is_tenth; /* of the usual size, in place of ten times it */
} table_row;

/* It holds no pointer, so that a child process can fill it. */
typedef struct row_table {
    table_row rows[TABLE_MOST_ROWS];
    uint32_t count;
} row_table;

/* Prints each usual row beside its namesake in `scaled`. False if one misses a target or grows
 * too fast. */
bool table_print(const row_table *usual, const row_table *scaled);

#endif
