/* How many messages one may send: so many a second, and no more than that at once. */
#ifndef NET_ALLOWANCE_H
#define NET_ALLOWANCE_H

#include "base/common.h"

/* A zeroed one is untouched. */
typedef struct allowance {
    double whole_at; /* the time by which all that was spent is earned again */
} allowance;

enum {
    ALLOWANCE_MESSAGE_BYTES = 32 << 10 /* a longer message counts as several */
};

static inline bool allowance_spend(allowance *left, double per_second, size_t size, double now) {
    const size_t messages = 1 + size / ALLOWANCE_MESSAGE_BYTES;
    const double whole_at = MAX_OF(left->whole_at, now) + (double)messages / per_second;
    if (whole_at > now + 1) {
        return false;
    }
    left->whole_at = whole_at;
    return true;
}

#endif
