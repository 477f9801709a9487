/* Turning what the engine gives into what a native returns. */
#ifndef SC2_NATIVES_RESULTS_H
#define SC2_NATIVES_RESULTS_H

#include "sc2/natives/family.h"

/* Frees the writer. */
script_value take_string(script_vm *vm, writer *text);
/* NULL becomes null. */
script_value string_or_null(script_vm *vm, const char *text);

/* Sends a player text, and pays for it. */
void tell_player(script_vm *vm, player_id player, event_kind kind, script_value text);

/* Ends the thread with the native's name and then these words. */
script_value fail_native(script_vm *vm, const char *format, ...) PRINTF_LIKE(2, 3);

static inline script_value fail_as(script_vm *vm, const thaw_error *error) {
    return fail_native(vm, "%s", error->message);
}

/* An argument as a catalog id or the like. */
static inline const char *text_of(const script_vm *vm, script_value string) {
    return script_string(vm, string).data;
}

#endif
