/* The one way from a script to what outlasts its game, so that a replay can stand in for a disk. */
#ifndef SC2_NATIVES_BANKS_KEEPER_H
#define SC2_NATIVES_BANKS_KEEPER_H

#include "base/arena.h"
#include "base/error.h"

typedef enum errand_kind {
    ERRAND_FIND,
    ERRAND_READ,
    ERRAND_WRITE,
    ERRAND_REMOVE,
    ERRAND_KINDS
} errand_kind;

typedef enum errand_answer {
    ERRAND_DONE,
    ERRAND_MISSING,
    ERRAND_FAILED,
    ERRAND_ANSWERS
} errand_answer;

typedef struct bank_errand {
    errand_kind kind;
    const char *name; /* "Name.SC2Bank", or "2/Name.SC2Bank" for another player's */
    bytes contents;   /* to write, or what was read */
    const char *path; /* for messages: `name`, unless the keeper knows better */
    arena *memory;    /* for the keeper's answer */
} bank_errand;

/* Where `run` is NULL, banks last as long as the game. */
typedef struct bank_keeper {
    errand_answer (*run)(void *context, bank_errand *errand, thaw_error *error);
    void *context;
} bank_keeper;

/* Borrows `folder`, which may be NULL. */
bank_keeper bank_keeper_in(const char *folder);

#endif
