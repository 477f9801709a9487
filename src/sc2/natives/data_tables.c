/* Data tables: values by name, for the whole game or for one thread. */
#include "sc2/natives/events/triggers.h"
#include "sc2/natives/results.h"
#include "sc2/natives/store.h"

enum {
    TYPE_UNKNOWN = -1
};

static script_value *table_of(script_vm *vm, bool is_global) {
    script_value *tables = family_state(vm, FAMILY_DATA_TABLES);
    trigger_thread *thread = is_global ? NULL : current_thread(vm);
    return thread ? &thread->data_table : &tables[is_global];
}

static const store_entry *find(script_vm *vm, const script_value *args) {
    return store_find(vm, *table_of(vm, args[0]), script_string(vm, args[1]));
}

/* In these two, the detail is the game's number for the type. */
static script_value set(script_vm *vm, const script_value *args) {
    return store_put(vm, table_of(vm, args[0]), (store_entry){args[1], args[2], native_detail(vm)});
}

static script_value get(script_vm *vm, const script_value *args) {
    const store_entry *entry = find(vm, args);
    return entry && entry->type == native_detail(vm) ? entry->value : 0;
}

static script_value exists(script_vm *vm, const script_value *args) {
    return find(vm, args) != NULL;
}

static script_value type(script_vm *vm, const script_value *args) {
    const store_entry *entry = find(vm, args);
    return entry ? entry->type : TYPE_UNKNOWN;
}

static script_value count(script_vm *vm, const script_value *args) {
    return (script_value)store_count(vm, *table_of(vm, args[0]));
}

/* Counts from 1. */
static script_value name(script_vm *vm, const script_value *args) {
    const script_value table = *table_of(vm, args[0]);
    const uint32_t index = (uint32_t)args[1] - 1;
    return index < store_count(vm, table) ? store_at(vm, table, index)->key : 0;
}

static script_value remove_value(script_vm *vm, const script_value *args) {
    store_remove_key(vm, *table_of(vm, args[0]), script_string(vm, args[1]));
    return 0;
}

static script_value clear(script_vm *vm, const script_value *args) {
    return *table_of(vm, args[0]) = 0;
}

// clang-format off
#define DATA_TYPE(word, type_name, number)                                                         \
    {"void DataTableSet" word "(bool, string, " type_name ")", set, number},                       \
    {type_name " DataTableGet" word "(bool, string)", get, number}
// clang-format on

static const script_native natives[] = {
    {"bool DataTableValueExists(bool, string)", exists},
    {"int DataTableValueType(bool, string)", type},
    {"int DataTableValueCount(bool)", count},
    {"string DataTableValueName(bool, int)", name},
    {"void DataTableValueRemove(bool, string)", remove_value},
    {"void DataTableClear(bool)", clear},
    DATA_TYPE("AbilCmd", "abilcmd", 0),
    DATA_TYPE("Actor", "actor", 1),
    DATA_TYPE("ActorScope", "actorscope", 2),
    DATA_TYPE("AIFilter", "aifilter", 3),
    DATA_TYPE("Bank", "bank", 4),
    DATA_TYPE("Bool", "bool", 5),
    DATA_TYPE("Byte", "byte", 6),
    DATA_TYPE("CameraInfo", "camerainfo", 7),
    DATA_TYPE("Cinematic", "int", 8),
    DATA_TYPE("Color", "color", 9),
    DATA_TYPE("Control", "int", 10),
    DATA_TYPE("Conversation", "int", 11),
    DATA_TYPE("Dialog", "int", 13),
    DATA_TYPE("Doodad", "doodad", 14),
    DATA_TYPE("Fixed", "fixed", 15),
    DATA_TYPE("GenericHandle", "generichandle", 16),
    DATA_TYPE("Int", "int", 17),
    DATA_TYPE("Marker", "marker", 18),
    DATA_TYPE("Objective", "int", 19),
    DATA_TYPE("Order", "order", 20),
    DATA_TYPE("Ping", "int", 21),
    DATA_TYPE("Planet", "int", 22),
    DATA_TYPE("PlayerGroup", "playergroup", 23),
    DATA_TYPE("Point", "point", 24),
    DATA_TYPE("Portrait", "int", 25),
    DATA_TYPE("Region", "region", 26),
    DATA_TYPE("Reply", "int", 27),
    DATA_TYPE("Revealer", "revealer", 28),
    DATA_TYPE("Sound", "sound", 29),
    DATA_TYPE("SoundLink", "soundlink", 30),
    DATA_TYPE("String", "string", 31),
    DATA_TYPE("Text", "text", 32),
    DATA_TYPE("Timer", "timer", 33),
    DATA_TYPE("Transmission", "int", 34),
    DATA_TYPE("TransmissionSource", "transmissionsource", 35),
    DATA_TYPE("Trigger", "trigger", 36),
    DATA_TYPE("Unit", "unit", 37),
    DATA_TYPE("UnitFilter", "unitfilter", 38),
    DATA_TYPE("UnitGroup", "unitgroup", 39),
    DATA_TYPE("UnitRef", "unitref", 40),
    DATA_TYPE("Wave", "wave", 41),
    DATA_TYPE("WaveInfo", "waveinfo", 42),
    DATA_TYPE("WaveTarget", "wavetarget", 43),
};

/* The first table is for the thread that gives the globals their first values. */
const native_family data_table_natives = {NATIVES(natives), 2 * sizeof(script_value)};
