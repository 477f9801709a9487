/* All that a host needs to give scripts its functions.
 *
 * Every value is 32 bits: a bool, an int, 20.12 fixed point, a float's bits, a function, a number
 * of the host's own, or a handle to a string, list or object on the heap. Null is 0. */
#ifndef SCRIPT_NATIVE_H
#define SCRIPT_NATIVE_H

#include <string.h>

#include "base/text.h"

typedef struct script_vm script_vm;
typedef int32_t script_value;

static inline float real_of(script_value bits) {
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline script_value real_value(double number) {
    const float real = (float)number;
    script_value bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

typedef enum native_support {
    NATIVE_IMPLEMENTED,
    NATIVE_RECORDED, /* it only shows or sounds something, and the host merely counts it */
    NATIVE_MISSING,  /* a call is counted, and is an error if the script uses its result */
} native_support;

typedef struct script_native {
    /* In the language's type names, as in "int Count(group, bool)". The name may be one of the
     * operators +, - and ==, for a handle type. A script need not declare it. */
    const char *signature;
    script_value (*run)(script_vm *vm, const script_value *args); /* NULL if it is missing */
    int32_t detail; /* tells apart the natives that share a function */
    native_support support;
} script_native;

typedef struct native_list {
    const script_native *items;
    size_t count;
} native_list;

void *script_host(const script_vm *vm);
/* The native that is running. */
const script_native *script_current_native(const script_vm *vm);

static inline int32_t native_detail(const script_vm *vm) {
    return script_current_native(vm)->detail;
}

/* The file and line that the running thread has come to; NOWHERE if none runs. */
place script_place(const script_vm *vm);

/* Ends the running thread with an error once the native returns; if none runs, the error is
 * reported at once. Gives 0, to be returned. */
script_value script_fail(script_vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);
bool script_has_failed(const script_vm *vm);

/* A native pays for each object that it looks at, and a step for each byte of a string that it
 * reads. Where its work grows in some other way it says so, in steps of about a nanosecond. */
void script_spend(script_vm *vm, size_t steps);

enum {
    STEPS_PER_FORMAT = 512,   /* of a number, by printf */
    STEPS_PER_MESSAGE = 1024, /* that someone has to print */
};

/* The heap. What no global, stack, root or other live object mentions is freed, but never while a
 * native runs. Any 32-bit word of an object counts as a mention, so objects need no tracing code;
 * they must hold no pointer. Past the limit on memory, making one fails the thread and gives 0. */

script_value script_new_string(script_vm *vm, span text);
/* Followed by a zero. Null reads as empty. */
span script_string(const script_vm *vm, script_value string);
/* For a native that reads only a part, or very fast, and spends accordingly. */
span script_string_unpaid(const script_vm *vm, script_value string);

/* Zeroed. `kind` is the host's, from 1 to 253. */
script_value script_new_object(script_vm *vm, uint8_t kind, size_t size);
/* NULL for null and for another kind. The storage moves only in script_resize. */
void *script_object(const script_vm *vm, script_value object, uint8_t kind);
size_t script_object_size(const script_vm *vm, script_value object);
/* Added bytes are zero, and growing step by step is cheap. NULL on failure. */
void *script_resize(script_vm *vm, script_value object, size_t size);

/* A list is an object that is an array of records of one size. Null is an empty one. */
#define SCRIPT_LIST_COUNT(vm, list, type) (script_object_size(vm, list) / sizeof(type))
/* Appends a zeroed record, after making the list if `*list` is null. NULL on failure. */
void *script_append(script_vm *vm, script_value *list, uint8_t kind, size_t record_size);

/* Threads. One runs at a time, until it ends or waits. Time is in the host's own units. */

typedef enum start_mode {
    START_IN_TURN,  /* after the threads that are ready now */
    START_AT_ONCE,  /* when this native returns; the caller goes on once it ends or waits */
    START_AND_WAIT, /* the caller goes on once it ends, and its result is this native's */
} start_mode;

/* A function of the script by its name; 0 if there is none with that many parameters. */
script_value script_function(const script_vm *vm, span name, uint32_t parameter_count);
/* `context` is the new thread's to keep, such as the event that started it. Where no thread
 * runs, every mode is START_IN_TURN. False on failure. */
bool script_start(script_vm *vm, script_value function, const script_value *args,
                  script_value context, start_mode mode);
script_value script_context(const script_vm *vm);

#define SCRIPT_UNTIL_WOKEN INT64_MAX

int64_t script_now(const script_vm *vm);
/* The running thread waits once this native returns. */
void script_wait_until(script_vm *vm, int64_t time);
/* These act on the threads whose context is that one. The running thread may be among them. */
void script_wake(script_vm *vm, script_value context);
void script_stop(script_vm *vm, script_value context);

#endif
