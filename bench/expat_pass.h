/* The least that any reader of XML can do. */
#ifndef BENCH_EXPAT_PASS_H
#define BENCH_EXPAT_PASS_H

#include "base/common.h"

/* Parses with handlers that do nothing. Bad XML ends the program. */
void bare_expat_pass(const char *file, bytes text);

#endif
