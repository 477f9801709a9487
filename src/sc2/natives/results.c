#include "sc2/natives/results.h"

#include <stdio.h>

#include "script/library/results.h"

script_value take_string(script_vm *vm, writer *text) {
    script_spend(vm, STEPS_PER_LOOKUP + text->size);
    return string_from_writer(vm, text);
}

script_value string_or_null(script_vm *vm, const char *text) {
    return text ? script_new_string(vm, span_of(text)) : 0;
}

void tell_player(script_vm *vm, player_id player, event_kind kind, script_value text) {
    const mission_server *server = &mission_of(vm)->server;
    script_spend(vm, STEPS_PER_MESSAGE);
    server->tell(server->context, player, (game_event){kind, .text = text_of(vm, text)});
}

script_value fail_native(script_vm *vm, const char *format, ...) {
    char words[sizeof((thaw_error *)NULL)->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    return script_fail(vm, "%.*s: %s", SPAN_ARGS(current_native_name(vm)), words);
}
