/* What the script targets share. Every machine that they make has small limits. */
#ifndef FUZZ_SCRIPTS_H
#define FUZZ_SCRIPTS_H

#include "script/vm.h"

/* Compiles `source` as `desc` says, and starts its `main`, if it has one. `run` then runs it. */
void run_script(program_desc desc, bytes source, void (*run)(script_vm *vm));

#endif
