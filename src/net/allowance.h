/* How much one may send: so much a second, of which some may be saved up. */
#ifndef NET_ALLOWANCE_H
#define NET_ALLOWANCE_H

#include "base/common.h"

/* Set the first two, and it starts with all that can be saved. */
typedef struct allowance {
    double per_second, at_once;
    double whole_at; /* the time by which all that was spent is earned again */
} allowance;

static inline bool allowance_covers(const allowance *left, double amount, double now) {
    return MAX_OF(left->whole_at - now, 0) * left->per_second + amount <= left->at_once;
}

/* Spends nothing where there is too little. */
static inline bool allowance_spend(allowance *left, double amount, double now) {
    if (!allowance_covers(left, amount, now)) {
        return false;
    }
    left->whole_at = MAX_OF(left->whole_at, now) + amount / left->per_second;
    return true;
}

#endif
