/* What the parts of the M2 generator share. */
#ifndef M2_GENERATOR_H
#define M2_GENERATOR_H

#include "base/random.h"
#include "m2/m2.h"

typedef struct generator {
    m2_model *model;
    m2_root *root;
    random_source random;
    uint32_t tracks; /* made so far */
} generator;

static inline uint16_t pick(generator *make, uint32_t bound) {
    return (uint16_t)random_below(&make->random, bound);
}

/* Makes a LIST_OF `count` zeroed items. */
void *make_list(generator *make, void *list, uint32_t count, size_t size);
#define MAKE_LIST(make, list, count) make_list(make, &(list), count, sizeof *(list).items)

/* Gives every float, track and curve a value, and leaves integers zero. Needs the sequences. */
void fill_record(generator *make, const record_type *type, void *item);
void make_records(generator *make, void *list, const record_type *type, uint32_t count);

#endif
