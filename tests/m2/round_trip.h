/* Taking a model to disk and back, for tests. What goes wrong fails the test. */
#ifndef M2_ROUND_TRIP_H
#define M2_ROUND_TRIP_H

#include "m2/m2.h"

/* With only `folder` mounted, and no listfile. The caller frees the model. */
m2_model *read_m2_in(const char *folder, const char *name, bool allow_partial);
/* Likewise, but NULL where the model does not read. */
m2_model *try_m2_in(const char *folder, const char *name, bool allow_partial, thaw_error *error);
/* Into a new scratch folder, as model.m2. Returns the folder. */
const char *write_m2_to_scratch(const m2_model *model);

/* Prints where they differ. */
void assert_m2_equal(const m2_model *a, const m2_model *b);
/* It reads back equal, and what was read bakes to the same bytes. */
void assert_m2_round_trip(const m2_model *model);

#endif
