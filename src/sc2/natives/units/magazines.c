/* Ammunition, as a count for each unit and CAbilArmMagazine. Nothing launches or spends it. */
#include <stdlib.h>

#include "sc2/catalog/catalog.h"
#include "sc2/natives/units/common.h"
#include "sc2/sim/orders.h"

typedef struct magazine {
    unit_id unit;
    uint32_t ability;
    int32_t rounds;
} magazine;

static script_value *list_of(const script_vm *vm) {
    return family_state(vm, FAMILY_MAGAZINES);
}

/* NULL where there is none yet; then `spare` may be that of a unit that has died. */
static magazine *find_magazine(script_vm *vm, unit_id unit, ability_id ability, magazine **spare) {
    magazine *all = script_object(vm, *list_of(vm), OBJECT_RECORDS);
    const size_t count = SCRIPT_LIST_COUNT(vm, *list_of(vm), magazine);
    script_spend(vm, count * STEPS_PER_UNIT_SEEN);
    *spare = NULL;
    for (size_t i = 0; i < count; i++) {
        if (all[i].unit == unit && all[i].ability == ability) {
            return &all[i];
        }
        *spare = sim_find_unit(sim_of(vm), all[i].unit) ? *spare : &all[i];
    }
    return NULL;
}

/* The ability's MaxCount; 0 if it has no magazine. */
static int32_t capacity_of(script_vm *vm, const char *ability) {
    thaw_error error;
    const catalog *abilities = catalog_load(sim_of(vm)->data, "Abil", &error);
    if (!abilities) {
        return fail_as(vm, &error);
    }
    script_spend(vm, STEPS_PER_RECORD_READ);
    catalog_reader in = {.error = &error};
    const catalog_node *root = catalog_read(&in, catalog_find(abilities, ability));
    const char *text = catalog_text(catalog_path(root, "MaxCount"));
    const long most = text ? strtol(text, NULL, 10) : 0;
    return catalog_reader_close(&in) ? (int32_t)CLAMP(most, 0, INT32_MAX) : fail_as(vm, &error);
}

static script_value arm(script_vm *vm, const script_value *args) {
    const sim_unit *unit = living_unit(vm, args[0]);
    const script_command *command = script_object(vm, args[1], OBJECT_ABILITY_COMMAND);
    const char *name = command ? id_in(vm, command->ability) : NULL;
    const ability_id ability = unit && name ? ability_of_unit(sim_of(vm), unit, name) : 0;
    if (!ability || args[2] <= 0) {
        return 0;
    }
    magazine *spare, *found = find_magazine(vm, unit->id, ability, &spare);
    const int64_t rounds = (int64_t)(found ? found->rounds : 0) + args[2];
    const int32_t capacity = capacity_of(vm, name);
    found = found ? found : spare;
    found = found ? found : script_append(vm, list_of(vm), OBJECT_RECORDS, sizeof *found);
    if (found) {
        *found = (magazine){unit->id, ability, (int32_t)MIN_OF(rounds, capacity)};
    }
    mission_warn(vm, "not-implemented",
                 "UnitMagazineArm: ammunition is counted, but never launched");
    return 0;
}

static script_value count_rounds(script_vm *vm, const script_value *args) {
    const sim_unit *unit = living_unit(vm, args[0]);
    if (!unit) {
        return 0;
    }
    magazine *spare;
    const magazine *found =
        find_magazine(vm, unit->id, ability_of_unit(sim_of(vm), unit, id_in(vm, args[1])), &spare);
    return found ? found->rounds : 0;
}

static const script_native natives[] = {
    {"void UnitMagazineArm(unit, abilcmd, int)", arm},
    {"int UnitMagazineCount(unit, string)", count_rounds},
};

const native_family magazine_natives = {NATIVES(natives), sizeof(script_value)};
