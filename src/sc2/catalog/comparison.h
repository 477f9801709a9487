/* A record's Compare field. */
#ifndef SC2_CATALOG_COMPARISON_H
#define SC2_CATALOG_COMPARISON_H

#include "base/common.h"

typedef enum comparison {
    COMPARE_EQ,
    COMPARE_NE,
    COMPARE_LT,
    COMPARE_GT,
    COMPARE_LE,
    COMPARE_GE
} comparison;

static const char *const comparison_names[] = {"Eq", "NE", "LT", "GT", "LE", "GE", NULL};

static inline bool compares(comparison how, int64_t left, int64_t right) {
    const bool results[] = {left == right,  left != right, (left < right),
                            (left > right), left <= right, left >= right};
    return results[how];
}

static inline bool compares_reals(comparison how, double left, double right) {
    return compares(how, left > right, left < right);
}

#endif
