/* Statements, and where control can go. Each function returns whether it can go on past them. */
#include <stdio.h>

#include "script/check/checker.h"

/* The variable that a checked target is part of; NULL if it is none's. */
static const symbol *variable_of(const tree_node *target) {
    while (target->kind == TREE_INDEX || target->kind == TREE_FIELD) {
        target = target->first;
    }
    const bool is_name = target->kind == TREE_NAME || target->kind == TREE_LITERAL;
    return is_name ? target->symbol : NULL;
}

static const symbol *check_target(checker *check, tree_node *target) {
    const script_type *type = check_expression(check, target);
    if (type->kind == KIND_WRONG) {
        return NULL;
    }
    const symbol *variable = variable_of(target);
    if (!variable) {
        MISTAKE(check, target, "bad-assignment", "only a variable can be given a value");
    } else if (variable->flags & DECLARED_CONSTANT) {
        MISTAKE(check, target, "constant", "\"%s\" is a constant, so it cannot be changed",
                name_text(check, variable->name));
    } else if (is_aggregate(type)) {
        MISTAKE(check, target, "bad-assignment", "%s cannot be assigned whole; set each %s",
                type->name, type->kind == KIND_STRUCT ? "field" : "element");
    } else if (variable->kind == SYMBOL_GLOBAL && (check->function->flags & DECLARED_CONSTANT)) {
        MISTAKE(check, target, "constant", "a constant function cannot change the global \"%s\"",
                name_text(check, variable->name));
    } else {
        return variable;
    }
    return NULL;
}

static void check_assignment(checker *check, tree_node *node) {
    const symbol *variable = check_target(check, node->first);
    if (check_expression(check, node->second)->kind == KIND_WRONG || !variable) {
        return;
    }
    if (node->operation != OPERATION_NONE) {
        check_compound_assignment(check, node);
    } else if (!convert(check, node->second, node->first->type)) {
        const tree_node *first = node->first;
        char target[160];
        (void)snprintf(target, sizeof target, "%s \"%.120s\"",
                       first->kind == TREE_INDEX ? "an element of" : "the value of",
                       name_text(check, first->kind == TREE_FIELD ? first->name : variable->name));
        report_mismatch(check, node->second, first->type, target);
    }
}

static void check_evaluation(checker *check, tree_node *node) {
    if (is_aggregate(check_expression(check, node->first))) {
        MISTAKE(check, node->first, "type-mismatch", "%s is not a value by itself",
                node->first->type->name);
    }
}

static void check_return(checker *check, tree_node *node) {
    const script_type *result = check->function->type;
    const char *name = name_text(check, check->function->name);
    if (!node->first) {
        if (result->kind != KIND_VOID && result->kind != KIND_WRONG && !check->syntax_mistakes) {
            MISTAKE(check, node, "bad-return", "\"%s\" must return %s", name, result->name);
        }
        return;
    }
    if (check_expression(check, node->first)->kind == KIND_WRONG) {
        return;
    }
    if (result->kind == KIND_VOID) {
        MISTAKE(check, node->first, "bad-return", "\"%s\" returns nothing, so this takes no value",
                name);
    } else if (!convert(check, node->first, result)) {
        char target[160];
        (void)snprintf(target, sizeof target, "the result of %.120s", name);
        report_mismatch(check, node->first, result, target);
    }
}

/* A chain of `else if` may be long, so it is walked in a loop. */
static bool check_if(checker *check, tree_node *node) {
    bool goes_on = false;
    for (;; node = node->third) {
        check_condition(check, node->first);
        goes_on |= check_body(check, &node->second);
        if (!node->third || node->third->kind != TREE_IF || node->third->next) {
            return check_body(check, &node->third) || goes_on;
        }
    }
}

static bool check_loop(checker *check, tree_node *node) {
    loop_exits exits = {0}, *outer = check->loop;
    const bool tests_first = node->kind == TREE_WHILE;
    if (tests_first) {
        check_condition(check, node->first);
    }
    check->loop = &exits;
    const bool turns = check_body(check, &node->second) || exits.continues;
    check->loop = outer;
    check_body(check, &node->third);
    if (!tests_first) {
        check_condition(check, node->first);
    }
    const bool endless = !node->first || (node->first->kind == TREE_LITERAL && node->first->value);
    return exits.breaks || (!endless && (tests_first || turns));
}

static void check_jump(checker *check, const tree_node *node) {
    const bool breaks = node->kind == TREE_BREAK;
    if (!check->loop) {
        MISTAKE(check, node, "outside-loop", "there is no loop here to %s",
                breaks ? "leave" : "continue");
    } else if (breaks) {
        check->loop->breaks = true;
    } else {
        check->loop->continues = true;
    }
}

static bool check_statement(checker *check, tree_node *node) {
    switch (node->kind) {
    case TREE_VARIABLE:
        check_variable(check, node);
        return true;
    case TREE_EVALUATE:
        check_evaluation(check, node);
        return true;
    case TREE_ASSIGN:
        check_assignment(check, node);
        return true;
    case TREE_IF:
        return check_if(check, node);
    case TREE_WHILE:
    case TREE_DO:
        return check_loop(check, node);
    case TREE_RETURN:
        check_return(check, node);
        return false;
    default:
        check_jump(check, node);
        return false;
    }
}

bool check_body(checker *check, tree_node **body) {
    bool goes_on = true;
    while (*body && !check->memory->failed) {
        tree_node *node = *body;
        goes_on &= check_statement(check, node);
        if (node->kind == TREE_VARIABLE && node->symbol && node->symbol->kind == SYMBOL_CONSTANT) {
            *body = node->next;
        } else {
            body = &node->next;
        }
    }
    return goes_on;
}
