/* Unit references, by which an event names a unit that may not exist yet. */
#include "base/writer.h"
#include "sc2/natives/units/common.h"

typedef struct unit_ref {
    unit_id unit;
    script_value variable; /* a global's name, or null */
} unit_ref;

static script_value new_ref(script_vm *vm, unit_ref ref) {
    const script_value made = script_new_object(vm, OBJECT_UNIT_REF, sizeof ref);
    if (made) {
        *(unit_ref *)script_object(vm, made, OBJECT_UNIT_REF) = ref;
    }
    return made;
}

static bool read_variable(const script_vm *vm, script_value name, unit_id *out, thaw_error *error) {
    writer text = {0};
    int64_t number;
    const bool found = script_read_global(vm, script_string(vm, name).data, &text, error);
    const bool is_set = found && span_to_int((span){(const char *)text.data, text.size}, &number);
    *out = is_set ? (unit_id)number : NO_UNIT;
    writer_free(&text);
    return found;
}

unit_id unit_of_ref(script_vm *vm, script_value ref) {
    const unit_ref *record = script_object(vm, ref, OBJECT_UNIT_REF);
    unit_id unit = record ? record->unit : NO_UNIT;
    if (record && record->variable) {
        read_variable(vm, record->variable, &unit, NULL);
    }
    return unit;
}

static script_value from_unit(script_vm *vm, const script_value *args) {
    return args[0] ? new_ref(vm, (unit_ref){(unit_id)args[0]}) : 0;
}

static script_value from_variable(script_vm *vm, const script_value *args) {
    unit_id now;
    thaw_error error;
    return read_variable(vm, args[0], &now, &error) ? new_ref(vm, (unit_ref){.variable = args[0]})
                                                    : fail_as(vm, &error);
}

static script_value to_unit(script_vm *vm, const script_value *args) {
    return (script_value)unit_of_ref(vm, args[0]);
}

static script_value refs_equal(script_vm *vm, const script_value *args) {
    const unit_ref *one = script_object(vm, args[0], OBJECT_UNIT_REF);
    const unit_ref *other = script_object(vm, args[1], OBJECT_UNIT_REF);
    return one && other
               ? one->unit == other->unit && span_equal(script_string(vm, one->variable),
                                                        script_string(vm, other->variable).data)
               : one == other;
}

static const script_native natives[] = {
    {"unitref UnitRefFromUnit(unit)", from_unit},
    {"unitref UnitRefFromVariable(string)", from_variable},
    {"unit UnitRefToUnit(unitref)", to_unit},
    {"bool ==(unitref, unitref)", refs_equal},
};

const native_family unit_ref_natives = {NATIVES(natives)};
