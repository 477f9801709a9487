/* What the families of natives share. Each family is one file, with one table and its own state.
 *
 * All of that state lies on the script's heap, which is how it is hashed, saved and freed. */
#ifndef SC2_NATIVES_FAMILY_H
#define SC2_NATIVES_FAMILY_H

#include <string.h>

#include "sc2/natives/mission.h"

typedef struct native_family {
    native_list natives;
    size_t state_size; /* of a zeroed record with no pointer in it */
    /* These may be NULL. The second runs after every tick, so it must cost nothing when idle. */
    void (*start)(script_vm *vm);
    void (*step)(script_vm *vm);
} native_family;

#define NATIVES(table)                                                                             \
    { table, COUNT_OF(table) }

/* FAMILY(UNITS, unit_natives) declares FAMILY_UNITS, whose file defines `unit_natives`. */
#define FAMILY(id, name) FAMILY_##id,
typedef enum family_id {
#include "sc2/natives/families.h"
    FAMILY_COUNT
} family_id;
#undef FAMILY

#define FAMILY(id, name) extern const native_family name;
#include "sc2/natives/families.h"
#undef FAMILY

/* The kinds of object on the heap. */
typedef enum object_kind {
    OBJECT_RECORDS = 1, /* a family's own state and lists, which no script holds */
    OBJECT_TRIGGER,
    OBJECT_THREAD,
    OBJECT_TIMER,
    OBJECT_POINT,
    OBJECT_REGION,
    OBJECT_PLAYER_GROUP,
    OBJECT_CAMERA,
    OBJECT_REVEALER,
    OBJECT_BANK,
    OBJECT_UNIT_GROUP,
    OBJECT_UNIT_FILTER,
    OBJECT_UNIT_REF,
    OBJECT_ABILITY_COMMAND,
    OBJECT_ORDER,
    OBJECT_WAVE,
    OBJECT_PRESENTATION, /* a sound, an actor or the like that is only recorded */
} object_kind;

enum {
    ANY_PLAYER = 16,                        /* c_playerAny */
    EVERY_PLAYER = (1 << PLAYER_COUNT) - 1, /* as a group's bits */
};

/* What slow work costs a thread, for script_spend. */
enum {
    STEPS_PER_UNIT_SEEN = 24,
    STEPS_PER_SHAPE = 4,
    STEPS_PER_CELL = 16,
    STEPS_PER_LISTENER = 16,
    STEPS_PER_SPOT = 64, /* that is tried for a new unit */
    STEPS_PER_PAUSE = 64,
    STEPS_PER_COMPARISON = 8, /* of two names */
    STEPS_PER_LOOKUP = 512,   /* by a name that has to be put together */
    STEPS_PER_UNIT_CHANGED = 2048,
    STEPS_PER_RECORD_READ = 1 << 11,
    STEPS_PER_FILE = 1 << 18,
};

const mission_desc *mission_of(const script_vm *vm);

static inline simulation *sim_of(const script_vm *vm) {
    return mission_of(vm)->sim;
}

void *family_state(const script_vm *vm, family_id family);

/* For messages. */
static inline span current_native_name(const script_vm *vm) {
    const char *name = strchr(script_current_native(vm)->signature, ' ') + 1;
    return (span){name, strcspn(name, "(")};
}

/* A warning with the script's file and line, once for each line; the thread goes on. */
void mission_warn(script_vm *vm, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
