/* What the library's files share. */
#ifndef SCRIPT_LIBRARY_RESULTS_H
#define SCRIPT_LIBRARY_RESULTS_H

#include "base/writer.h"
#include "script/native.h"

/* Makes a string of what was written, and frees the writer. */
script_value string_from_writer(script_vm *vm, writer *text);
script_value string_from_int(script_vm *vm, int32_t number);
/* Only ASCII letters change. */
script_value string_in_case(script_vm *vm, script_value string, bool upper);

/* The start of a text that reads as a decimal number, less blanks before it. It may be empty. */
span leading_number(span text, bool with_fraction);
/* 0 where the text starts with no number. One out of range becomes the nearest in range. */
int32_t leading_int(span text);

#endif
