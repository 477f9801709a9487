/* A machine with the library's natives and a small host, which logs all that it is told.
 *
 * Galaxy also has Log(string), Sleep(int), Now(), Start(function, context, mode), Wake(context),
 * Stop(context), Where(), Link(handle, string), Next(handle), Label(handle), Beep() and Absent().
 */
#ifndef SCRIPT_MACHINE_FIXTURE_H
#define SCRIPT_MACHINE_FIXTURE_H

#include "script/library/library.h"
#include "script/vm.h"
#include "support/test.h"

typedef struct test_machine {
    jass_host printing;
    script_program *program;
    script_vm *vm;
    writer log, errors, ends;
} test_machine;

/* Compiles `source` as the file `name`, and starts its `main`, which has not run yet. Of `limits`,
 * only the limits count. */
test_machine *machine_with(const char *name, const char *source, vm_desc limits);
/* Galaxy, after its first run. */
test_machine *machine_run(const char *source);
void machine_free(test_machine *machine);

/* Takes what was written to one of the three, each entry followed by a bar. */
const char *machine_take(writer *written);
const char *machine_global(const test_machine *machine, const char *path);

#endif
