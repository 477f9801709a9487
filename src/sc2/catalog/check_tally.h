/* The findings of a check, with the repeats of one cause counted, and what it could not decide. */
#ifndef SC2_CATALOG_CHECK_TALLY_H
#define SC2_CATALOG_CHECK_TALLY_H

#include "base/table.h"

typedef enum check_topic {
    TOPIC_LINKS,
    TOPIC_ACTORS,
    TOPIC_TYPES,
    TOPIC_TERRAIN_TEXTURES,
    TOPIC_FILES,
    TOPIC_STRINGS,
    TOPIC_BOUNDS,
    TOPIC_ROUTES,
    TOPIC_COUNT,
} check_topic;

typedef enum check_gap {
    GAP_BASE_DATA,
    GAP_DEPENDENCY,
    GAP_BASE_ART,
    GAP_BASE_STRINGS,
    GAP_DAMAGE,
    GAP_COUNT,
} check_gap;

typedef struct check_fault {
    thaw_severity severity;
    const char *code;
    place where;
    const char *cause; /* faults with the same code, severity and cause are one finding */
} check_fault;

/* Start one as {.error = error}. */
typedef struct check_tally {
    thaw_error *error; /* never NULL: a damaged member is told from it */
    bool survives_damage;

    arena memory;
    text_table causes;
    ARRAY(struct tally_entry) entries; /* numbered as `causes` */
    text_table skipped[TOPIC_COUNT];
    bool gaps[GAP_COUNT];
} check_tally;

/* Counts the fault. True for the first of its cause, which tally_describe must then word. */
bool tally_count(check_tally *tally, check_fault fault);
void tally_describe(check_tally *tally, const char *format, ...) PRINTF_LIKE(2, 3);

/* The message is worked out only for the first fault of a cause. */
#define TALLY(tally, fault, ...)                                                                   \
    (tally_count(tally, fault) ? tally_describe(tally, __VA_ARGS__) : (void)0)
#define FAULT(severity, code, where, cause) ((check_fault){severity, code, where, cause})

/* The id less its last digits: the cause that a numbered series of records shares. */
const char *tally_series(check_tally *tally, const char *id);

/* Records that `gap` leaves the thing `name` undecided. */
void tally_skip(check_tally *tally, check_topic topic, check_gap gap, const char *name);

/* Whether the check goes on after a step. With `survives_damage`, the error of one that failed
 * becomes the finding "damaged-member", once for each file. */
bool tally_survive(check_tally *tally, bool succeeded);

/* Appends the findings and one note for all that was skipped, and frees the tally. */
bool tally_close(check_tally *tally, thaw_findings *findings);

#endif
