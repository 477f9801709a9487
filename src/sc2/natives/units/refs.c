/* Unit references, by which an event names a unit that may not exist yet. */
#include "base/writer.h"
#include "sc2/natives/units/common.h"

typedef struct unit_ref {
    unit_id unit;
    uint32_t variable; /* a global's slot plus 1, or 0 */
} unit_ref;

static script_value new_ref(script_vm *vm, unit_ref ref) {
    const script_value made = script_new_object(vm, OBJECT_UNIT_REF, sizeof ref);
    if (made) {
        *(unit_ref *)script_object(vm, made, OBJECT_UNIT_REF) = ref;
    }
    return made;
}

unit_id unit_of_ref(script_vm *vm, script_value ref) {
    const unit_ref *record = script_object(vm, ref, OBJECT_UNIT_REF);
    if (!record) {
        return NO_UNIT;
    }
    return record->variable ? (unit_id)script_global_at(vm, record->variable - 1) : record->unit;
}

static script_value from_unit(script_vm *vm, const script_value *args) {
    return args[0] ? new_ref(vm, (unit_ref){(unit_id)args[0]}) : 0;
}

static script_value from_variable(script_vm *vm, const script_value *args) {
    uint32_t slot;
    thaw_error error;
    return script_find_global(vm, script_string(vm, args[0]).data, &slot, &error)
               ? new_ref(vm, (unit_ref){.variable = slot + 1})
               : fail_as(vm, &error);
}

static script_value to_unit(script_vm *vm, const script_value *args) {
    return (script_value)unit_of_ref(vm, args[0]);
}

static script_value refs_equal(script_vm *vm, const script_value *args) {
    const unit_ref *one = script_object(vm, args[0], OBJECT_UNIT_REF);
    const unit_ref *other = script_object(vm, args[1], OBJECT_UNIT_REF);
    return one && other ? one->unit == other->unit && one->variable == other->variable
                        : one == other;
}

static const script_native natives[] = {
    {"unitref UnitRefFromUnit(unit)", from_unit},
    {"unitref UnitRefFromVariable(string)", from_variable},
    {"unit UnitRefToUnit(unitref)", to_unit},
    {"bool ==(unitref, unitref)", refs_equal},
};

const native_family unit_ref_natives = {NATIVES(natives)};
