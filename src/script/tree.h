/* The syntax tree that both languages parse to. The checker then fills in what is marked as its. */
#ifndef SCRIPT_TREE_H
#define SCRIPT_TREE_H

#include "base/table.h"
#include "script/program.h"

/* A number in the compilation's table of names. */
typedef uint32_t name_id;

/* A byte of a source file. Lines and columns are worked out only when they are needed. */
typedef struct source_spot {
    uint32_t file, offset;
} source_spot;

typedef enum value_kind {
    KIND_WRONG, /* of what has been reported already: it fits anywhere */
    KIND_VOID,
    KIND_NULL,
    KIND_BOOL,
    KIND_BYTE, /* an int that is cut to 8 bits when it is stored */
    KIND_INT,
    KIND_FIXED,
    KIND_FLOAT,
    KIND_STRING,
    KIND_HANDLE,   /* the host's; `inner` is the type that it extends, or NULL */
    KIND_FUNCTION, /* `prototype` is what it must look like, or NULL */
    KIND_ARRAY,    /* `length` of `inner`, in place */
    KIND_LIST,   /* an array of `inner` with no declared size: one slot, which grows on the heap */
    KIND_STRUCT, /* `fields`, in place */
    KIND_REFERENCE, /* to `inner`, an array or a struct */
} value_kind;

typedef struct script_type {
    value_kind kind;
    const char *name;
    uint32_t slots; /* how many values it takes */
    uint32_t length;
    const struct script_type *inner;
    const struct symbol *fields, *prototype;
} script_type;

/* Beside each kind stand the members of a tree_node that it uses. */
typedef enum tree_kind {
    /* Types, as written. */
    TREE_NAMED_TYPE,    /* name */
    TREE_ARRAY_TYPE,    /* first (the element's type), second (its length; NULL for a list).
                         * T[2][3] is an array of 2 arrays of 3. */
    TREE_FUNCREF_TYPE,  /* name (a prototype) */
    TREE_ARRAYREF_TYPE, /* first */
    TREE_STRUCTREF_TYPE,

    /* Expressions. The checker gives each its `type`. */
    TREE_LITERAL,  /* literal_kind, value; a string's is its name_id, with escapes undone */
    TREE_NAME,     /* name; the checker's symbol. It makes a constant's name a literal */
    TREE_FUNCTION, /* name, as a value; the checker's symbol. It makes a function's name this */
    TREE_INDEX,    /* first[second] */
    TREE_FIELD,    /* first.name; the checker's symbol */
    TREE_CALL,     /* first (what is called), second (a list of arguments). The checker sets symbol
                    * for a direct call, and makes a host's operator a call */
    TREE_UNARY,    /* operation, first */
    TREE_BINARY,   /* operation, first, second; the checker leaves both of one kind, or one null */
    TREE_CONVERT,  /* the checker's: first, as `type`. An int becomes a byte, fixed or float, and an
                    * array or a struct a reference. INDEX and FIELD see through a reference */

    /* Statements. A body is a list of them, and may be NULL. */
    TREE_EVALUATE, /* first */
    TREE_ASSIGN,   /* first = second; with an operation, as in +=, first is evaluated once. The
                    * checker sets symbol where that is a host's operator */
    TREE_IF,       /* first (the condition), second (a body), third (the body otherwise) */
    TREE_WHILE,    /* first (a condition or NULL), second (a body), third (a body run after each
                    * turn, which `continue` goes to). A `for` is its first clause and then this */
    TREE_DO,       /* second (a body), first (the condition) */
    TREE_BREAK,
    TREE_CONTINUE,
    TREE_RETURN, /* first, or NULL */

    /* Declarations. The checker sets the symbol of a variable or a function. */
    TREE_VARIABLE,  /* name, first (its type), second (its first value, or NULL); also a parameter,
                     * a field, and a local, which is a statement */
    TREE_PROCEDURE, /* name, first (the result's type), second (a list of parameters), third (body)
                     */
    TREE_STRUCT,    /* name, first (a list of fields) */
    TREE_TYPEDEF,   /* name, first */
    TREE_SUBTYPE,   /* name, first (the handle type that it extends) */
    TREE_INCLUDE,   /* name (the path as written) */
} tree_kind;

typedef enum operation {
    OPERATION_NONE,
    OPERATION_NEGATE,
    OPERATION_NOT,
    OPERATION_COMPLEMENT,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_REMAINDER,
    OPERATION_SHIFT_LEFT,
    OPERATION_SHIFT_RIGHT,
    OPERATION_BIT_AND,
    OPERATION_BIT_OR,
    OPERATION_BIT_XOR,
    OPERATION_EQUAL,
    OPERATION_NOT_EQUAL,
    OPERATION_LESS,
    OPERATION_LESS_OR_EQUAL,
    OPERATION_GREATER,
    OPERATION_GREATER_OR_EQUAL,
    OPERATION_AND, /* these two stop early */
    OPERATION_OR,
} operation;

typedef enum declaration_flag {
    DECLARED_CONSTANT = 1 << 0,
    DECLARED_STATIC = 1 << 1,
    DECLARED_NATIVE = 1 << 2,
    DECLARED_WITH_BODY = 1 << 3,
} declaration_flag;

typedef struct tree_node {
    uint8_t kind;         /* tree_kind */
    uint8_t operation;    /* operation */
    uint8_t flags;        /* declaration_flag */
    uint8_t literal_kind; /* value_kind */
    union {
        name_id name;
        script_value value;
    };
    source_spot spot;
    struct tree_node *first, *second, *third;
    struct tree_node *next; /* in a list */
    const script_type *type;
    struct symbol *symbol;
} tree_node;

typedef enum symbol_kind {
    SYMBOL_TYPE,
    SYMBOL_CONSTANT, /* one whose value is known here; any other is a global or a local */
    SYMBOL_GLOBAL,
    SYMBOL_LOCAL, /* parameters too */
    SYMBOL_FIELD,
    SYMBOL_FUNCTION,
    SYMBOL_NATIVE,
} symbol_kind;

typedef struct symbol {
    symbol_kind kind;
    name_id name;
    uint8_t flags;
    source_spot spot;
    const script_type *type; /* a function's is its result's */
    struct symbol *next;     /* the next parameter or field */
    /* A constant's value; a global's or a field's first slot; a function's or a native's place in
     * its list. A local's is the compiler's to set. */
    int32_t number;

    /* A function or a native has these. */
    struct symbol *parameters;
    uint32_t parameter_count;
    const tree_node *definition; /* the TREE_PROCEDURE with the body; NULL if there is none */
    const script_native *native; /* NULL for one that the host does not know */
} symbol;

#endif
