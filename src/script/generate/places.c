/* Variables, elements and fields. Fields and constant indices cost nothing at run time. */
#include "script/generate/generator.h"

enum {
    CHECKED = INT32_MAX /* as a bound: the index is in a temporary, and known to be in range */
};

static value_place place_at(place_root root, int32_t reference, int32_t offset) {
    return (value_place){root, reference, offset, NO_REGISTER, CHECKED, NO_REGISTER};
}

value_place place_of_variable(const symbol *variable) {
    return place_at(variable->kind == SYMBOL_GLOBAL ? ROOT_GLOBALS : ROOT_FRAME, NO_REGISTER,
                    variable->number);
}

static void check_index(generator *g, value_place *at, int32_t stride) {
    emit(g, OP_SCALE_INDEX, g->first_free, at->index, stride, at->bound);
    at->index = claim_register(g);
    at->bound = CHECKED;
}

/* Leaves the whole distance from the root in the index, and the offset 0. */
static void gather_offset(generator *g, value_place *at) {
    if (at->index == NO_REGISTER) {
        emit(g, OP_CONSTANT, g->first_free, at->offset, 0, 0);
        at->index = claim_register(g);
    } else if (at->offset != 0) {
        if (at->bound != CHECKED) {
            check_index(g, at, 1);
        }
        emit(g, OP_ADD_CONSTANT, g->first_free, at->index, at->offset, 0);
        at->index = claim_register(g);
    }
    at->offset = 0;
}

static void add_index(generator *g, value_place *at, const script_type *array,
                      const tree_node *index) {
    const int32_t stride = (int32_t)array->inner->slots, length = (int32_t)array->length;
    script_value constant;
    if (constant_value(g, index, &constant) && constant >= 0 && constant < length) {
        at->offset += constant * stride;
    } else if (at->index == NO_REGISTER) {
        at->index = generate_operand(g, index);
        at->bound = length;
        if (stride != 1) {
            check_index(g, at, stride);
        }
    } else {
        if (at->bound != CHECKED) {
            check_index(g, at, 1);
        }
        const int32_t first_free = g->first_free;
        emit(g, OP_ADD_INDEX, at->index, generate_operand(g, index), stride, length);
        g->first_free = first_free;
    }
}

value_place find_place(generator *g, const tree_node *node) {
    if (node->kind == TREE_NAME) {
        return place_of_variable(node->symbol);
    }
    const script_type *whole = node->first->type;
    value_place at;
    if (whole->kind == KIND_REFERENCE) {
        at = place_at(ROOT_REFERENCE, generate_operand(g, node->first), 0);
        whole = whole->inner;
    } else {
        at = find_place(g, node->first);
    }
    if (node->kind == TREE_FIELD) {
        at.offset += node->symbol->number;
    } else if (whole->kind == KIND_LIST) {
        at.item = generate_operand(g, node->second);
    } else {
        add_index(g, &at, whole, node->second);
    }
    return at;
}

/* Each instruction that sets follows the one that gets. */
static void reach_slot(generator *g, value_place at, int32_t value, bool sets) {
    if (at.index == NO_REGISTER) {
        if (at.root == ROOT_FRAME) {
            emit_move(g, sets ? at.offset : value, sets ? value : at.offset);
        } else if (at.root == ROOT_GLOBALS) {
            emit(g, OP_GET_GLOBAL + sets, value, at.offset, 0, 0);
        } else {
            emit(g, OP_GET_THROUGH + sets, value, at.reference, at.offset, 0);
        }
    } else if (at.root == ROOT_REFERENCE) {
        const int32_t first_free = g->first_free;
        gather_offset(g, &at);
        emit(g, OP_GET_THROUGH_AT + sets, value, at.reference, at.index, at.bound);
        g->first_free = first_free;
    } else {
        const opcode gets = at.root == ROOT_FRAME ? OP_GET_LOCAL_AT : OP_GET_GLOBAL_AT;
        emit(g, gets + sets, value, at.offset, at.index, at.bound);
    }
}

void load_place(generator *g, value_place from, int32_t target) {
    if (from.item == NO_REGISTER) {
        reach_slot(g, from, target, false);
    } else {
        reach_slot(g, from, g->first_free, false);
        emit(g, OP_GET_ITEM, target, g->first_free, from.item, 0);
    }
}

void store_place(generator *g, value_place to, int32_t source) {
    if (to.item == NO_REGISTER) {
        reach_slot(g, to, source, true);
    } else {
        reach_slot(g, to, g->first_free, false);
        const int32_t list = claim_register(g);
        emit(g, OP_SET_ITEM, source, list, to.item, 0);
        reach_slot(g, to, list, true);
        g->first_free = list;
    }
}

void refer_to_place(generator *g, value_place to, int32_t target) {
    if (to.index != NO_REGISTER && to.bound != CHECKED) {
        check_index(g, &to, 1);
    }
    if (to.root == ROOT_REFERENCE) {
        gather_offset(g, &to);
        emit(g, OP_REFER_AFTER, target, to.reference, to.index, 0);
        return;
    }
    const int32_t start = to.index == NO_REGISTER ? target : g->first_free;
    if (to.root == ROOT_FRAME) {
        emit(g, OP_REFER_LOCAL, start, to.offset, 0, 0);
    } else {
        emit(g, OP_CONSTANT, start, to.offset + 1, 0, 0);
    }
    if (to.index != NO_REGISTER) {
        emit(g, OP_REFER_AFTER, target, start, to.index, 0);
    }
}
