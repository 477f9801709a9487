/* A store is a weight-balanced tree in one list. The weights also give each entry's index. */
#include "sc2/natives/store.h"

#include <string.h>

#include "sc2/natives/results.h"

enum {
    BEFORE,
    AFTER,
};

enum {
    /* Hirai and Yamamoto showed that only this pair of whole numbers keeps such a tree balanced. */
    MOST_IMBALANCE = 3,
    SINGLE_TURN_BELOW = 2,

    STEPS_PER_LEVEL = 8,
};

typedef struct node {
    store_entry entry;
    uint32_t sides[2];
    uint32_t count; /* with those under it */
} node;

/* Node 0 stands for none, and so counts nothing. Its sides hold these. */
enum {
    ROOT,
    FIRST_SPARE,
};

static node *nodes_of(const script_vm *vm, script_value store) {
    return script_object(vm, store, OBJECT_RECORDS);
}

static uint32_t root_of(const node *nodes) {
    return nodes ? nodes->sides[ROOT] : 0;
}

static uint32_t count_beside(const node *nodes, uint32_t at, int side) {
    return nodes[nodes[at].sides[side]].count;
}

uint32_t store_count(const script_vm *vm, script_value store) {
    const node *nodes = nodes_of(vm, store);
    return nodes ? nodes[root_of(nodes)].count : 0;
}

/* Which way an index lies from a node that does not have it. It then counts within that side. */
static int side_towards(const node *nodes, uint32_t at, uint32_t *index) {
    const uint32_t before = count_beside(nodes, at, BEFORE);
    if (*index <= before) {
        return BEFORE;
    }
    *index -= before + 1;
    return AFTER;
}

const store_entry *store_at(const script_vm *vm, script_value store, uint32_t index) {
    const node *nodes = nodes_of(vm, store);
    uint32_t at = root_of(nodes);
    while (index != count_beside(nodes, at, BEFORE)) {
        at = nodes[at].sides[side_towards(nodes, at, &index)];
    }
    return &nodes[at].entry;
}

static int compare(span a, span b) {
    const int order = memcmp(a.data, b.data, MIN_OF(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

typedef struct found {
    uint32_t index;
    store_entry *equal; /* or NULL */
} found;

/* The first entry that does not come before `key`; with `is_prefix`, nor start with it. */
static found search(script_vm *vm, script_value store, span key, bool is_prefix) {
    node *nodes = nodes_of(vm, store);
    uint32_t index = 0;
    for (uint32_t at = root_of(nodes); at;) {
        span other = script_string_unpaid(vm, nodes[at].entry.key);
        other.size = is_prefix ? MIN_OF(other.size, key.size) : other.size;
        script_spend(vm, STEPS_PER_LEVEL);
        const int order = compare(other, key);
        if (order == 0 && !is_prefix) {
            return (found){index + count_beside(nodes, at, BEFORE), &nodes[at].entry};
        }
        index += order <= 0 ? count_beside(nodes, at, BEFORE) + 1 : 0;
        at = nodes[at].sides[order <= 0 ? AFTER : BEFORE];
    }
    return (found){index};
}

const store_entry *store_find(script_vm *vm, script_value store, span key) {
    return search(vm, store, key, false).equal;
}

uint32_t store_range(script_vm *vm, script_value store, span prefix, uint32_t *count) {
    const uint32_t first = search(vm, store, prefix, false).index;
    *count = search(vm, store, prefix, true).index - first;
    return first;
}

/* Each function from here to store_put gives the node that now stands where `at` stood. */
static uint32_t recount(node *nodes, uint32_t at) {
    nodes[at].count = count_beside(nodes, at, BEFORE) + 1 + count_beside(nodes, at, AFTER);
    return at;
}

static uint32_t raise_side(node *nodes, uint32_t at, int side) {
    const uint32_t raised = nodes[at].sides[side];
    nodes[at].sides[side] = nodes[raised].sides[!side];
    nodes[raised].sides[!side] = recount(nodes, at);
    return recount(nodes, raised);
}

static uint32_t weight_beside(const node *nodes, uint32_t at, int side) {
    return count_beside(nodes, at, side) + 1;
}

static uint32_t balance(node *nodes, uint32_t at) {
    const int heavy = count_beside(nodes, at, AFTER) > count_beside(nodes, at, BEFORE);
    if (weight_beside(nodes, at, heavy) <= MOST_IMBALANCE * weight_beside(nodes, at, !heavy)) {
        return recount(nodes, at);
    }
    uint32_t *under = &nodes[at].sides[heavy];
    if (weight_beside(nodes, *under, !heavy) >=
        SINGLE_TURN_BELOW * weight_beside(nodes, *under, heavy)) {
        *under = raise_side(nodes, *under, !heavy);
    }
    return raise_side(nodes, at, heavy);
}

static uint32_t insert(node *nodes, uint32_t at, uint32_t index, uint32_t added) {
    if (!at) {
        return added;
    }
    uint32_t *under = &nodes[at].sides[side_towards(nodes, at, &index)];
    *under = insert(nodes, *under, index, added);
    return balance(nodes, at);
}

static uint32_t extract(node *nodes, uint32_t at, uint32_t index, store_entry *out) {
    node *here = &nodes[at];
    if (index != count_beside(nodes, at, BEFORE)) {
        uint32_t *under = &here->sides[side_towards(nodes, at, &index)];
        *under = extract(nodes, *under, index, out);
        return balance(nodes, at);
    }
    *out = here->entry;
    if (here->sides[AFTER]) {
        here->sides[AFTER] = extract(nodes, here->sides[AFTER], 0, &here->entry);
        return balance(nodes, at);
    }
    const uint32_t left = here->sides[BEFORE];
    *here = (node){.sides[FIRST_SPARE] = nodes->sides[FIRST_SPARE]};
    nodes->sides[FIRST_SPARE] = at;
    return left;
}

/* 0 when memory runs out. */
static uint32_t take_node(script_vm *vm, script_value *store) {
    node *nodes =
        *store ? nodes_of(vm, *store) : script_append(vm, store, OBJECT_RECORDS, sizeof(node));
    const uint32_t spare = nodes ? nodes->sides[FIRST_SPARE] : 0;
    if (spare) {
        nodes->sides[FIRST_SPARE] = nodes[spare].sides[FIRST_SPARE];
        return spare;
    }
    return nodes && script_append(vm, store, OBJECT_RECORDS, sizeof(node))
               ? (uint32_t)SCRIPT_LIST_COUNT(vm, *store, node) - 1
               : 0;
}

bool store_put(script_vm *vm, script_value *store, store_entry entry) {
    const found slot = search(vm, *store, script_string(vm, entry.key), false);
    if (slot.equal) {
        *slot.equal = entry;
        return true;
    }
    const uint32_t added = take_node(vm, store);
    if (added) {
        node *nodes = nodes_of(vm, *store);
        nodes[added] = (node){entry, .count = 1};
        nodes->sides[ROOT] = insert(nodes, root_of(nodes), slot.index, added);
    }
    return added != 0;
}

void store_remove(script_vm *vm, script_value store, uint32_t first, uint32_t count) {
    for (; count > 0; count--) {
        node *nodes = nodes_of(vm, store);
        nodes->sides[ROOT] = extract(nodes, root_of(nodes), first, &(store_entry){0});
    }
}

void store_remove_key(script_vm *vm, script_value store, span key) {
    const found slot = search(vm, store, key, false);
    store_remove(vm, store, slot.index, slot.equal != NULL);
}

script_value store_key(script_vm *vm, span first, span second) {
    writer out = {0};
    write_bytes(&out, first.data, first.size);
    write_u8(&out, STORE_KEY_SEPARATOR);
    write_bytes(&out, second.data, second.size);
    return take_string(vm, &out);
}
