/* JASS's hashtables: a value of each type under each pair of integers. A null one holds nothing. */
#include "script/library/jass_state.h"

enum {
    LEAST_SLOTS = 16
};

/* From 1: a slot of no type has never been used. */
enum {
    AN_INTEGER = 1,
    A_REAL,
    A_BOOLEAN,
    A_STRING,
    A_HANDLE,
    A_PARENT, /* no value: it starts the chain of those that have its parent key */
};

/* A removed value leaves its key behind until the table is rebuilt, so that searches go past it. */
typedef struct table_slot {
    int32_t parent, child;
    script_value value;
    uint32_t next; /* in its parent's chain: a slot's number from 1, or 0 at the end */
    uint16_t type;
    bool present, is_chained;
} table_slot;

typedef struct hashtable {
    script_value slots; /* a list whose length is a power of two */
    uint32_t used;
} hashtable;

typedef struct slot_list {
    table_slot *items;
    size_t count;
} slot_list;

static slot_list slots_of(const script_vm *vm, script_value handle) {
    const hashtable *table = script_object(vm, handle, JASS_HASHTABLE);
    const script_value list = table ? table->slots : 0;
    return (slot_list){script_object(vm, list, JASS_RECORDS),
                       SCRIPT_LIST_COUNT(vm, list, table_slot)};
}

/* The slot with that key, or else the unused one where it belongs. */
static table_slot *slot_for(slot_list slots, table_slot key) {
    random_source hash = {((uint64_t)(uint32_t)key.parent << 32 | (uint32_t)key.child) * 5 +
                          key.type};
    for (size_t at = random_next(&hash);; at++) {
        table_slot *slot = &slots.items[at & (slots.count - 1)];
        if (!slot->type ||
            (slot->parent == key.parent && slot->child == key.child && slot->type == key.type)) {
            return slot;
        }
    }
}

static table_slot key_of(const script_vm *vm, const script_value *args) {
    return (table_slot){args[1], args[2], .type = (uint16_t)native_detail(vm)};
}

static table_slot *find_value(const script_vm *vm, const script_value *args) {
    const slot_list slots = slots_of(vm, args[0]);
    table_slot *slot = slots.count ? slot_for(slots, key_of(vm, args)) : NULL;
    return slot && slot->present ? slot : NULL;
}

/* There is room for two more slots. Gives how many were new. */
static uint32_t put(slot_list slots, table_slot saved) {
    table_slot *slot = slot_for(slots, saved);
    uint32_t added = !slot->type;
    if (!slot->is_chained) {
        *slot = (table_slot){saved.parent, saved.child, .type = saved.type, .is_chained = true};
        table_slot *head = slot_for(slots, (table_slot){saved.parent, .type = A_PARENT});
        added += !head->type;
        slot->next = head->next;
        *head = (table_slot){saved.parent, .next = (uint32_t)(slot - slots.items) + 1,
                             .type = A_PARENT};
    }
    slot->value = saved.value;
    slot->present = true;
    return added;
}

static bool rebuild(script_vm *vm, hashtable *table, slot_list old) {
    uint32_t needed = 0;
    for (size_t i = 0; i < old.count; i++) {
        const table_slot *slot = &old.items[i];
        needed += slot->present || (slot->type == A_PARENT && slot->next);
    }
    slot_list fresh = {.count = LEAST_SLOTS};
    while (fresh.count < (size_t)needed * 3) {
        fresh.count *= 2;
    }
    const script_value list = script_new_object(vm, JASS_RECORDS, fresh.count * sizeof(table_slot));
    fresh.items = script_object(vm, list, JASS_RECORDS);
    if (!fresh.items) {
        return false;
    }
    *table = (hashtable){list};
    for (size_t i = 0; i < old.count; i++) {
        table->used += old.items[i].present ? put(fresh, old.items[i]) : 0;
    }
    return true;
}

static script_value create(script_vm *vm, const script_value *args) {
    (void)args;
    return script_new_object(vm, JASS_HASHTABLE, sizeof(hashtable));
}

static script_value save(script_vm *vm, const script_value *args) {
    hashtable *table = script_object(vm, args[0], JASS_HASHTABLE);
    const slot_list slots = slots_of(vm, args[0]);
    if (!table || (table->used >= slots.count / 2 && !rebuild(vm, table, slots))) {
        return false;
    }
    table_slot saved = key_of(vm, args);
    saved.value = args[3];
    table->used += put(slots_of(vm, args[0]), saved);
    return true;
}

static script_value load(script_vm *vm, const script_value *args) {
    const table_slot *slot = find_value(vm, args);
    return slot ? slot->value : 0;
}

static script_value have(script_vm *vm, const script_value *args) {
    return find_value(vm, args) != NULL;
}

static void clear_slot(table_slot *slot) {
    slot->present = false;
    slot->value = 0;
}

static script_value remove_value(script_vm *vm, const script_value *args) {
    table_slot *slot = find_value(vm, args);
    if (slot) {
        clear_slot(slot);
    }
    return 0;
}

static script_value flush_child(script_vm *vm, const script_value *args) {
    const slot_list slots = slots_of(vm, args[0]);
    if (!slots.count) {
        return 0;
    }
    table_slot *head = slot_for(slots, (table_slot){args[1], .type = A_PARENT});
    while (head->next) {
        table_slot *slot = &slots.items[head->next - 1];
        head->next = slot->next;
        slot->is_chained = false;
        clear_slot(slot);
    }
    return 0;
}

static script_value flush_all(script_vm *vm, const script_value *args) {
    hashtable *table = script_object(vm, args[0], JASS_HASHTABLE);
    if (table) {
        *table = (hashtable){0};
    }
    return 0;
}

#define KEYS "(hashtable, integer, integer"

static const script_native natives[] = {
    {"hashtable InitHashtable()", create},
    {"nothing FlushParentHashtable(hashtable)", flush_all},
    {"nothing FlushChildHashtable(hashtable, integer)", flush_child},
    {"nothing SaveInteger" KEYS ", integer)", save, AN_INTEGER},
    {"nothing SaveReal" KEYS ", real)", save, A_REAL},
    {"nothing SaveBoolean" KEYS ", boolean)", save, A_BOOLEAN},
    {"boolean SaveStr" KEYS ", string)", save, A_STRING},
    {"boolean SaveTimerHandle" KEYS ", timer)", save, A_HANDLE},
    {"boolean SaveTriggerHandle" KEYS ", trigger)", save, A_HANDLE},
    {"boolean SaveHashtableHandle" KEYS ", hashtable)", save, A_HANDLE},
    {"integer LoadInteger" KEYS ")", load, AN_INTEGER},
    {"real LoadReal" KEYS ")", load, A_REAL},
    {"boolean LoadBoolean" KEYS ")", load, A_BOOLEAN},
    {"string LoadStr" KEYS ")", load, A_STRING},
    {"timer LoadTimerHandle" KEYS ")", load, A_HANDLE},
    {"trigger LoadTriggerHandle" KEYS ")", load, A_HANDLE},
    {"hashtable LoadHashtableHandle" KEYS ")", load, A_HANDLE},
    {"boolean HaveSavedInteger" KEYS ")", have, AN_INTEGER},
    {"boolean HaveSavedReal" KEYS ")", have, A_REAL},
    {"boolean HaveSavedBoolean" KEYS ")", have, A_BOOLEAN},
    {"boolean HaveSavedString" KEYS ")", have, A_STRING},
    {"boolean HaveSavedHandle" KEYS ")", have, A_HANDLE},
    {"nothing RemoveSavedInteger" KEYS ")", remove_value, AN_INTEGER},
    {"nothing RemoveSavedReal" KEYS ")", remove_value, A_REAL},
    {"nothing RemoveSavedBoolean" KEYS ")", remove_value, A_BOOLEAN},
    {"nothing RemoveSavedString" KEYS ")", remove_value, A_STRING},
    {"nothing RemoveSavedHandle" KEYS ")", remove_value, A_HANDLE},
};

const native_list jass_tables = {natives, COUNT_OF(natives)};
