/* Natives that only show or sound something. The machine counts their calls, and these functions
 * give a script what it needs to go on: something to hold, and waits that end. */
#ifndef SC2_NATIVES_RECORDED_H
#define SC2_NATIVES_RECORDED_H

#include "sc2/natives/family.h"

/* Each kind is numbered from 1, whether scripts hold it as an int or as a handle. */
typedef enum shown_kind {
    SHOWN_ACTOR,
    SHOWN_ACTOR_SCOPE,
    SHOWN_ANIMATION_QUERY,
    SHOWN_BOARD,
    SHOWN_CUTSCENE,
    SHOWN_DOODAD,
    SHOWN_PATH,
    SHOWN_PING,
    SHOWN_PLANET,
    SHOWN_PORTRAIT,
    SHOWN_SOUND,
    SHOWN_SPEAKER,
    SHOWN_TEXT_TAG,
    SHOWN_TRANSMISSION,
    SHOWN_KIND_COUNT
} shown_kind;

script_value new_shown(script_vm *vm, shown_kind kind);
script_value last_shown(const script_vm *vm, shown_kind kind);

script_value record_only(script_vm *vm, const script_value *args);
script_value record_new(script_vm *vm, const script_value *args);
script_value record_last(script_vm *vm, const script_value *args);
script_value record_first_argument(script_vm *vm, const script_value *args);
script_value record_name(script_vm *vm, const script_value *args);
script_value record_short_wait(script_vm *vm, const script_value *args);

#define RECORDED_BY(signature, run, detail)                                                        \
    { signature, run, detail, NATIVE_RECORDED }
/* Its result, if it has one, is zero. */
#define RECORDED(signature) RECORDED_BY(signature, record_only, 0)
#define MAKES(kind, signature) RECORDED_BY(signature, record_new, SHOWN_##kind)
#define LAST_MADE(kind, signature) RECORDED_BY(signature, record_last, SHOWN_##kind)
#define ECHOES(signature) RECORDED_BY(signature, record_first_argument, 0)
/* It words a message for an actor, and gives its own name instead. */
#define WORDS(signature) RECORDED_BY(signature, record_name, 0)
/* What it waits for is over in a tick. It does wait, so that a loop around it yields. */
#define WAITS(signature) RECORDED_BY(signature, record_short_wait, 0)

#endif
