/* One thing that happened in the simulation. Triggers fire on these, and actors play them. */
#ifndef SC2_PROTOCOL_HAPPENING_H
#define SC2_PROTOCOL_HAPPENING_H

#include "base/geometry.h"
#include "sc2/protocol/ids.h"

/* Beside each kind stands what it has other than `unit`. */
typedef enum happening_kind {
    HAPPENING_BIRTH,   /* other (its maker), name (the ability or effect) */
    HAPPENING_DEATH,   /* other (its killer), player (the killer's), name (the effect), point */
    HAPPENING_REMOVAL, /* it is gone without dying */
    HAPPENING_DAMAGE,  /* other (the attacker), player (its owner), name (the effect), amount */
    HAPPENING_WEAPON,  /* MOMENT_START of each swing; other (the target), name */
    /* unit (the caster), other (the target), player, point, name; where it takes time, amount is
     * its number as a missile or a lasting effect */
    HAPPENING_EFFECT,
    HAPPENING_ABILITY, /* moment; other or point (the target), name, amount (the command's index) */
    HAPPENING_BEHAVIOR, /* MOMENT_START or MOMENT_STOP; name */
    HAPPENING_ORDER,    /* other or point (the target), name, amount (the command's index) */
    HAPPENING_IDLE,     /* MOMENT_START or MOMENT_STOP */
    HAPPENING_CARGO, /* MOMENT_START or MOMENT_STOP; unit (the transport), other (the passenger) */
    HAPPENING_TRAIN, /* moment; other (the new unit, at the end), name (its type) */
    HAPPENING_CONSTRUCT, /* moment; unit (the builder), other (the structure), name (its type) */
    HAPPENING_MORPH,     /* moment; name (the ability) */
    HAPPENING_KINDS
} happening_kind;

typedef enum happening_moment {
    MOMENT_START,
    MOMENT_EXECUTE,
    MOMENT_STOP, /* it ran to its end */
    MOMENT_CANCEL,
} happening_moment;

typedef struct happening {
    uint8_t kind, moment;
    uint8_t damage_kind; /* with MOMENT_STOP if the damage is fatal */
    player_id player;
    unit_id unit, other;
    const char *name; /* a catalog id that lasts as long as the game, or NULL */
    fixed2 point;
    int32_t amount;
    /* A death's kind, such as "Fire"; the type that a morph makes; the ability that trains. */
    const char *detail;
    bool is_for_script; /* a trigger was listening for its kind when it happened */
} happening;

#endif
