/* Banks: what a map keeps for a player from one game to the next. */
#include <stdio.h>

#include "sc2/natives/banks/file.h"
#include "sc2/natives/results.h"
#include "sc2/natives/values.h"

typedef struct bank_state {
    script_value open[PLAYER_COUNT]; /* stores of banks by name */
    script_value last_loaded;
} bank_state;

static bank_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_BANKS);
}

static bank *need_bank(script_vm *vm, script_value handle) {
    bank *found = script_object(vm, handle, OBJECT_BANK);
    if (!found) {
        fail_native(vm, "the bank is null");
    }
    return found;
}

/* `args` are a name and a player. */
static const store_entry *find_open(script_vm *vm, const script_value *args) {
    return store_find(vm, state_of(vm)->open[args[1]], script_string(vm, args[0]));
}

static script_value load(script_vm *vm, const script_value *args) {
    if (!need_player(vm, args[1])) {
        return 0;
    }
    const store_entry *open = find_open(vm, args);
    const script_value handle =
        open ? open->value : script_new_object(vm, OBJECT_BANK, sizeof(bank));
    if (!open && handle) {
        bank *made = need_bank(vm, handle);
        *made = (bank){args[0], args[1]};
        bank_file_read(vm, made);
        /* One that could not be read must not be saved over its file. */
        if (!script_has_failed(vm)) {
            store_put(vm, &state_of(vm)->open[args[1]], (store_entry){args[0], handle});
        }
    }
    return state_of(vm)->last_loaded = script_has_failed(vm) ? 0 : handle;
}

static script_value exists(script_vm *vm, const script_value *args) {
    if (!need_player(vm, args[1])) {
        return false;
    }
    const store_entry *open = find_open(vm, args);
    return mission_of(vm)->banks.run ? bank_file_exists(vm, &(bank){args[0], args[1]})
                                     : open && store_count(vm, need_bank(vm, open->value)->values);
}

static script_value last_loaded(script_vm *vm, const script_value *args) {
    (void)args;
    return state_of(vm)->last_loaded;
}

/* The entries of the section that starts at `at`. */
static uint32_t section_length(script_vm *vm, const bank *source, uint32_t at) {
    const span section = bank_section_of(vm, store_at(vm, source->values, at));
    uint32_t count;
    store_range(vm, source->values, (span){section.data, section.size + 1}, &count);
    return MAX_OF(count, 1);
}

typedef enum bank_action {
    BANK_SAVE,
    BANK_RELOAD,
    BANK_REMOVE,
    BANK_READY, /* loading is done at once, and no signature is kept that could be wrong */
    BANK_NAME,
    BANK_PLAYER,
    BANK_SECTION_COUNT,
    BANK_SECTION_NAME, /* from 0 */
} bank_action;

static script_value of_bank(script_vm *vm, const script_value *args) {
    bank *target = need_bank(vm, args[0]);
    const bank_action action = (bank_action)native_detail(vm);
    if (!target) {
        return 0;
    }
    int32_t sections = 0;
    switch (action) {
    case BANK_SAVE:
        script_spend(vm, STEPS_PER_FILE);
        bank_file_write(vm, target);
        break;
    case BANK_RELOAD:
        script_spend(vm, STEPS_PER_FILE);
        bank_file_read(vm, target);
        break;
    case BANK_REMOVE:
        target->values = 0;
        bank_file_remove(vm, target);
        break;
    case BANK_READY:
        return true;
    case BANK_NAME:
        return target->name;
    case BANK_PLAYER:
        return target->player;
    case BANK_SECTION_COUNT:
    case BANK_SECTION_NAME:
        for (uint32_t at = 0; at < store_count(vm, target->values);
             at += section_length(vm, target, at)) {
            if (sections++ == (action == BANK_SECTION_NAME ? args[1] : -1)) {
                return script_new_string(vm, bank_section_of(vm, store_at(vm, target->values, at)));
            }
        }
        break;
    }
    return action == BANK_SECTION_COUNT ? sections : 0;
}

typedef enum section_action {
    SECTION_EXISTS,
    SECTION_REMOVE,
    SECTION_KEY_COUNT,
    SECTION_KEY_NAME, /* from 0 */
} section_action;

static script_value of_section(script_vm *vm, const script_value *args) {
    const bank *target = need_bank(vm, args[0]);
    const script_value prefix = target ? store_key(vm, script_string(vm, args[1]), span_of("")) : 0;
    if (!prefix) {
        return 0;
    }
    uint32_t count;
    const uint32_t first = store_range(vm, target->values, script_string(vm, prefix), &count);
    switch ((section_action)native_detail(vm)) {
    case SECTION_EXISTS:
        return count > 0;
    case SECTION_KEY_COUNT:
        return (script_value)count;
    case SECTION_KEY_NAME:
        return (uint32_t)args[2] < count
                   ? script_new_string(vm, bank_key_of(vm, store_at(vm, target->values,
                                                                    first + (uint32_t)args[2])))
                   : 0;
    case SECTION_REMOVE:
        store_remove(vm, target->values, first, count);
    }
    return 0;
}

/* In the rest, `args` start with a bank, a section and a key. */
static script_value key_in(script_vm *vm, const script_value *args) {
    return store_key(vm, script_string(vm, args[1]), script_string(vm, args[2]));
}

static const store_entry *find_value(script_vm *vm, const script_value *args) {
    const bank *source = need_bank(vm, args[0]);
    return source ? store_find(vm, source->values, script_string(vm, key_in(vm, args))) : NULL;
}

static script_value key_exists(script_vm *vm, const script_value *args) {
    return find_value(vm, args) != NULL;
}

static script_value is_type(script_vm *vm, const script_value *args) {
    const store_entry *entry = find_value(vm, args);
    return entry && entry->type == args[3];
}

static script_value remove_key(script_vm *vm, const script_value *args) {
    const bank *target = need_bank(vm, args[0]);
    if (target) {
        store_remove_key(vm, target->values, script_string(vm, key_in(vm, args)));
    }
    return 0;
}

/* In these two, the detail is a bank_type. */
static script_value get_value(script_vm *vm, const script_value *args) {
    const store_entry *entry = find_value(vm, args);
    span text = script_string(vm, entry ? entry->value : 0), x, y;
    int64_t whole = 0;
    fixed2 numbers = {0};
    switch ((bank_type)native_detail(vm)) {
    case BANK_FIXED:
        return span_to_fixed(text, &numbers.x) ? numbers.x : 0;
    case BANK_FLAG:
        return span_to_int(text, &whole) && whole;
    case BANK_INT:
        return span_to_int(text, &whole) ? (script_value)CLAMP(whole, INT32_MIN, INT32_MAX) : 0;
    case BANK_POINT:
        return span_split(&text, ',', &x) && span_split(&text, ',', &y) &&
                       span_to_fixed(x, &numbers.x) && span_to_fixed(y, &numbers.y)
                   ? new_point(vm, numbers)
                   : 0;
    default:
        return script_new_string(vm, text);
    }
}

static script_value set_value(script_vm *vm, const script_value *args) {
    bank *target = need_bank(vm, args[0]);
    const bank_type type = (bank_type)native_detail(vm);
    const script_point *point = type == BANK_POINT ? need_point(vm, args[3]) : NULL;
    char text[2 * FIXED_TEXT_SIZE] = "", x[FIXED_TEXT_SIZE], y[FIXED_TEXT_SIZE];
    if (point) {
        snprintf(text, sizeof text, "%s,%s", fixed_text(point->at.x, x),
                 fixed_text(point->at.y, y));
    } else if (type == BANK_FIXED) {
        fixed_text(args[3], text);
    } else if (type == BANK_INT || type == BANK_FLAG) {
        snprintf(text, sizeof text, "%d", args[3]);
    }
    const store_entry entry = {key_in(vm, args), *text ? string_or_null(vm, text) : args[3], type};
    return target && !script_has_failed(vm) && store_put(vm, &target->values, entry);
}

// clang-format off
#define BANK_VALUE(word, type_name, type)                                                          \
    {"void BankValueSetFrom" word "(bank, string, string, " type_name ")", set_value, type},       \
    {type_name " BankValueGetAs" word "(bank, string, string)", get_value, type}
// clang-format on

static const script_native natives[] = {
    {"bank BankLoad(string, int)", load},
    {"bool BankExists(string, int)", exists},
    {"bank BankLastCreated()", last_loaded},
    {"void BankSave(bank)", of_bank, BANK_SAVE},
    {"void BankReload(bank)", of_bank, BANK_RELOAD},
    {"void BankRemove(bank)", of_bank, BANK_REMOVE},
    {"void BankWait(bank)", of_bank, BANK_READY},
    {"bool BankVerify(bank)", of_bank, BANK_READY},
    {"string BankName(bank)", of_bank, BANK_NAME},
    {"int BankPlayer(bank)", of_bank, BANK_PLAYER},
    {"int BankSectionCount(bank)", of_bank, BANK_SECTION_COUNT},
    {"string BankSectionName(bank, int)", of_bank, BANK_SECTION_NAME},
    {"bool BankSectionExists(bank, string)", of_section, SECTION_EXISTS},
    {"void BankSectionRemove(bank, string)", of_section, SECTION_REMOVE},
    {"int BankKeyCount(bank, string)", of_section, SECTION_KEY_COUNT},
    {"string BankKeyName(bank, string, int)", of_section, SECTION_KEY_NAME},
    {"bool BankKeyExists(bank, string, string)", key_exists},
    {"void BankKeyRemove(bank, string, string)", remove_key},
    {"bool BankValueIsType(bank, string, string, int)", is_type},
    BANK_VALUE("Fixed", "fixed", BANK_FIXED),
    BANK_VALUE("Flag", "bool", BANK_FLAG),
    BANK_VALUE("Int", "int", BANK_INT),
    BANK_VALUE("String", "string", BANK_STRING),
    BANK_VALUE("Point", "point", BANK_POINT),
    BANK_VALUE("Text", "text", BANK_TEXT),
};

const native_family bank_natives = {NATIVES(natives), sizeof(bank_state)};
