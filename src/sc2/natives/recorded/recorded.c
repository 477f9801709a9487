#include "sc2/natives/recorded/recorded.h"

#include <string.h>

#include "sc2/natives/results.h"
#include "sc2/natives/values.h"

typedef struct shown_counts {
    script_value made[SHOWN_KIND_COUNT];
} shown_counts;

const native_family recorded_state = {.state_size = sizeof(shown_counts)};

script_value new_shown(script_vm *vm, shown_kind kind) {
    shown_counts *counts = family_state(vm, FAMILY_RECORDED);
    counts->made[kind] = counts->made[kind] % INT32_MAX + 1;
    return counts->made[kind];
}

script_value last_shown(const script_vm *vm, shown_kind kind) {
    const shown_counts *counts = family_state(vm, FAMILY_RECORDED);
    return counts->made[kind];
}

script_value record_only(script_vm *vm, const script_value *args) {
    (void)vm;
    (void)args;
    return 0;
}

script_value record_new(script_vm *vm, const script_value *args) {
    (void)args;
    return new_shown(vm, (shown_kind)native_detail(vm));
}

script_value record_last(script_vm *vm, const script_value *args) {
    (void)args;
    return last_shown(vm, (shown_kind)native_detail(vm));
}

script_value record_first_argument(script_vm *vm, const script_value *args) {
    (void)vm;
    return args[0];
}

script_value record_name(script_vm *vm, const script_value *args) {
    (void)args;
    return script_new_string(vm, current_native_name(vm));
}

script_value record_short_wait(script_vm *vm, const script_value *args) {
    (void)args;
    wait_seconds(vm, 0, 0);
    return 0;
}
