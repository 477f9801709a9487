#include "sc2/natives/results.h"

#include <stdio.h>
#include <string.h>

script_value take_string(script_vm *vm, writer *text) {
    script_spend(vm, STEPS_PER_LOOKUP + text->size);
    const span written = {text->size ? (const char *)text->data : "", text->size};
    const script_value string =
        text->failed ? script_fail(vm, "out of memory") : script_new_string(vm, written);
    writer_free(text);
    return string;
}

script_value string_or_null(script_vm *vm, const char *text) {
    return text ? script_new_string(vm, span_of(text)) : 0;
}

script_value fail_native(script_vm *vm, const char *format, ...) {
    char words[sizeof((thaw_error *)NULL)->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    const char *name = strchr(script_current_native(vm)->signature, ' ') + 1;
    return script_fail(vm, "%.*s: %s", (int)strcspn(name, "("), name, words);
}
