/* Creep, as scripts paint it and ask for it. */
#include "sc2/sim/creep.h"

#include "sc2/natives/values.h"

static script_value modify(script_vm *vm, const script_value *args) {
    const script_point *centre = need_point(vm, args[0]);
    if (centre) {
        creep_paint(sim_of(vm), centre->at, args[1], args[2], args[3]);
    }
    return 0;
}

static script_value is_present(script_vm *vm, const script_value *args) {
    const script_point *point = need_point(vm, args[0]);
    return point && creep_is_present(sim_of(vm), point->at);
}

static const script_native natives[] = {
    {"void CreepModify(point, fixed, bool, bool)", modify},
    {"bool CreepIsPresent(point)", is_present},
};

const native_family creep_natives = {NATIVES(natives)};
