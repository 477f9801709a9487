/* What every conversion promises, as assertions. */
#ifndef M2_CONVERSION_CHECKS_H
#define M2_CONVERSION_CHECKS_H

#include "m2/m2.h"

/* The finding of that code whose path is `path`, or NULL. */
const thaw_finding *find_loss(const thaw_findings *report, const char *code, const char *path);

/* The result validates and reads back equal. It strikes the source's poses; every track that no
 * warning names plays the same; and converted back, it differs only where the report says. */
void assert_converts(const m2_model *source, thaw_m2_era era, const gateway *files);

#endif
