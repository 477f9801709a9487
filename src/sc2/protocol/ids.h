/* The numbers by which server and client name units, players and time. */
#ifndef SC2_PROTOCOL_IDS_H
#define SC2_PROTOCOL_IDS_H

#include "base/common.h"

/* Ids start at 1, and one is never given to a second unit. */
typedef uint32_t unit_id;
#define NO_UNIT ((unit_id)0)

typedef struct unit_ids {
    const unit_id *items;
    uint32_t count;
} unit_ids;

/* For qsort and bsearch. */
static inline int compare_unit_ids(const void *a, const void *b) {
    const unit_id first = *(const unit_id *)a, second = *(const unit_id *)b;
    return (first > second) - (first < second);
}

typedef uint8_t player_id;

enum {
    NEUTRAL_PLAYER = 0,
    LOCAL_PLAYER = 1, /* in single player; also the host */
    PLAYER_COUNT = 16,
    CONTROL_GROUP_COUNT = 10,
    TICKS_PER_SECOND = 16, /* of game time */
};

#endif
