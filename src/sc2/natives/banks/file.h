/* A bank on disk: the game's .SC2Bank XML, in the folder that the user named. */
#ifndef SC2_NATIVES_BANKS_FILE_H
#define SC2_NATIVES_BANKS_FILE_H

#include "sc2/natives/store.h"

/* The game's numbers. */
typedef enum bank_type {
    BANK_FIXED,
    BANK_FLAG,
    BANK_INT,
    BANK_STRING,
    BANK_UNIT,
    BANK_POINT,
    BANK_TEXT,
    BANK_TYPES
} bank_type;

typedef struct bank {
    script_value name;
    int32_t player;
    script_value values; /* a store of strings, by store_key(section, key) */
} bank;

/* With no keeper these do nothing. Each fails the thread where it cannot do its work. */
bool bank_file_exists(script_vm *vm, const bank *which);
void bank_file_read(script_vm *vm, bank *into);
void bank_file_write(script_vm *vm, const bank *from);
void bank_file_remove(script_vm *vm, const bank *which);

/* The parts of an entry's key. */
span bank_section_of(const script_vm *vm, const store_entry *entry);
span bank_key_of(const script_vm *vm, const store_entry *entry);

#endif
