/* What the parts of the checker share. It makes one pass, in the order of the source.
 *
 * What is wrong is reported once and gets the type KIND_WRONG, which fits anywhere. Running out of
 * memory gives that type too, and shows in the arena's `failed`. */
#ifndef SCRIPT_CHECK_CHECKER_H
#define SCRIPT_CHECK_CHECKER_H

#include "script/compilation.h"

/* All that one name means. */
typedef struct meaning {
    symbol *global; /* with `static` there may be one for each file, linked by `next` */
    symbol *local;
    symbol *undeclared; /* the host's native, once it has been called with no declaration */
    bool reported;      /* as unknown, or as having no body */
} meaning;

/* The host's natives by name. A signature is parsed only when a script comes to it. */
typedef struct host_index {
    text_table names;
    ARRAY(struct host_entry *) entries; /* beside the names */
} host_index;

typedef struct loop_exits {
    bool breaks, continues;
} loop_exits;

typedef struct checker {
    compilation *unit;
    arena *memory;
    const script_language *language;
    const script_type *basic[KIND_REFERENCE + 1]; /* the language's first of each kind */
    const script_type *any_handle;
    ARRAY(meaning) meanings; /* by name_id */
    host_index host;

    text_table paths; /* of the files read so far */
    uint32_t include_depth;
    bool names_lost;      /* to a missing include, so that unknown ones are no news */
    bool syntax_mistakes; /* in this file, so that its bodies may lack statements */
    const tree_node *declaration;

    symbol *function; /* whose body this is, or NULL */
    ARRAY(name_id) locals;
    uint32_t local_slots;
    loop_exits *loop; /* the innermost, or NULL */
} checker;

#define MISTAKE(check, node, ...) report_mistake((check)->unit, (node)->spot, __VA_ARGS__)

static inline const char *name_text(const checker *check, name_id name) {
    return table_text(&check->unit->names, name);
}

static inline meaning *meaning_of(const checker *check, name_id name) {
    return &check->meanings.items[name];
}

static inline const script_type *wrong_type(const checker *check) {
    return check->basic[KIND_WRONG];
}

static inline bool is_function(const symbol *found) {
    return found->kind == SYMBOL_FUNCTION || found->kind == SYMBOL_NATIVE;
}

/* Of a type that is never passed, returned or assigned whole. */
static inline bool is_aggregate(const script_type *type) {
    return type->kind == KIND_ARRAY || type->kind == KIND_LIST || type->kind == KIND_STRUCT;
}

static inline bool is_integer(const script_type *type) {
    return type->kind == KIND_INT || type->kind == KIND_BYTE;
}

static inline bool is_number(const script_type *type) {
    return is_integer(type) || type->kind == KIND_FIXED || type->kind == KIND_FLOAT;
}

/* scope.c */

typedef enum name_role {
    ROLE_TYPE,
    ROLE_VARIABLE,
    ROLE_FUNCTION
} name_role;

/* Gives every name in the table a meaning; call it after names have been added. */
bool cover_names(checker *check);
/* Named and placed as `declaration` is. NULL when memory runs out. */
symbol *new_symbol(checker *check, symbol_kind kind, const tree_node *declaration,
                   const script_type *type);
symbol *find_global(const checker *check, name_id name, uint32_t file);
/* These report a name that is taken, and return false. */
bool declare_global(checker *check, symbol *declared);
bool declare_local(checker *check, symbol *declared);
void forget_locals(checker *check);
void report_unknown(checker *check, const tree_node *use, name_role role);

/* types.c */

bool declare_basic_types(checker *check);
const script_type *resolve_type(checker *check, const tree_node *written);
const script_type *function_type(checker *check, const symbol *prototype);
bool same_type(const script_type *a, const script_type *b);
bool same_signature(const symbol *a, const symbol *b);
/* Whether a handle type is `ancestor` or descends from it. */
bool extends(const script_type *type, const script_type *ancestor);
/* As in "int Count(group, bool)". */
const char *signature_text(checker *check, const symbol *function);

/* host.c */

bool index_host(checker *check);
/* The host's native of that name, as if it had been declared; or NULL. */
symbol *find_undeclared_native(checker *check, name_id name);
void bind_native(checker *check, symbol *declared);
/* The host's +, - or == for two of that type; or NULL. */
symbol *find_host_operator(checker *check, operation wanted, const script_type *type);
/* Gives a native its place among those that the source calls. */
void use_native(checker *check, symbol *native);

/* conversions.c */

/* Moves a node's contents to a new one, which becomes its `first`. */
bool wrap_node(checker *check, tree_node *node, tree_kind kind, const script_type *type);
void make_literal(tree_node *node, const script_type *type, script_value value);
/* Makes a checked expression one of that type, if it converts by itself. */
bool convert(checker *check, tree_node *value, const script_type *type);
/* Reports why `value` did not convert. `target` says what wanted it, as in "argument 2 of Wait". */
void report_mismatch(checker *check, const tree_node *value, const script_type *type,
                     const char *target);
/* Checks an expression and makes it a bool. */
void check_condition(checker *check, tree_node *condition);

/* fold.c: makes an operation on literals a literal. */
void fold(tree_node *node);

/* operators.c */

const script_type *check_unary(checker *check, tree_node *node);
const script_type *check_binary(checker *check, tree_node *node);
void check_compound_assignment(checker *check, tree_node *node);

/* expressions.c */

/* Sets the node's type, and returns it. */
const script_type *check_expression(checker *check, tree_node *node);

/* calls.c */

const script_type *check_call(checker *check, tree_node *call);
/* Makes a node the value of a function; false if it has none. */
bool check_function_value(checker *check, tree_node *node, symbol *function);
void check_called_functions_have_bodies(checker *check);

/* statements.c and declarations.c */

/* Returns whether control can reach the end. It unlinks local constants whose values are known. */
bool check_body(checker *check, tree_node **body);
void check_variable(checker *check, tree_node *node);
void check_declaration(checker *check, tree_node *node);

#endif
