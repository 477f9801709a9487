/* Programs that run beside a test. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <sys/types.h>

#include "support/test.h"

typedef struct process {
    pid_t id;
    const char *out, *err; /* the files that it writes to */
} process;

/* The two halves of run_program. */
process start_program(const char *input, const char *const *arguments);
run_result finish_program(process child);
bool is_running(process child);

#endif
