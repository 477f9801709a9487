/* Values by name, on the script's heap and in order of name. A null store is an empty one. */
#ifndef SC2_NATIVES_STORE_H
#define SC2_NATIVES_STORE_H

#include "sc2/natives/family.h"

typedef struct store_entry {
    script_value key; /* a string */
    script_value value;
    int32_t type; /* the user's */
} store_entry;

uint32_t store_count(const script_vm *vm, script_value store);
/* `index` is below the count. Entries move when the store changes. */
const store_entry *store_at(const script_vm *vm, script_value store, uint32_t index);
const store_entry *store_find(script_vm *vm, script_value store, span key);
/* Where the entries whose keys start with `prefix` begin, and how many they are. */
uint32_t store_range(script_vm *vm, script_value store, span prefix, uint32_t *count);

/* Adds or replaces. False when memory runs out. */
bool store_put(script_vm *vm, script_value *store, store_entry entry);
void store_remove(script_vm *vm, script_value store, uint32_t first, uint32_t count);
void store_remove_key(script_vm *vm, script_value store, span key);

/* A string of two parts, with a byte between them that no name has. */
script_value store_key(script_vm *vm, span first, span second);
#define STORE_KEY_SEPARATOR '\x01'

#endif
