/* What a player can ask for. Mouse, console and library calls all become one of these. */
#ifndef SC2_PROTOCOL_COMMAND_H
#define SC2_PROTOCOL_COMMAND_H

#include "base/geometry.h"
#include "sc2/protocol/ids.h"

typedef enum command_kind {
    COMMAND_NOTHING,      /* a blank line or a comment */
    COMMAND_SELECT,       /* units; none empties the selection */
    COMMAND_SELECT_ALL,   /* every selectable unit of the player */
    COMMAND_SMART,        /* target, queue: a right click */
    COMMAND_ORDER,        /* name (an ability), target, queue */
    COMMAND_GROUP_SET,    /* group */
    COMMAND_GROUP_ADD,    /* group */
    COMMAND_GROUP_RECALL, /* group */
    COMMAND_UNIT_INFO,    /* answered by an EVENT_TEXT for each selected unit */
    COMMAND_SPAWN,        /* name (a unit type), owner, target (a point), count; host only */

    /* These two are for the loop that hosts the server. */
    COMMAND_WAIT,       /* count, in ticks */
    COMMAND_SCREENSHOT, /* name (a file) */
} command_kind;

typedef enum target_kind {
    TARGET_NONE,
    TARGET_POINT,
    TARGET_UNIT,
} target_kind;

typedef struct order_target {
    target_kind kind;
    fixed2 point;
    unit_id unit;
} order_target;

/* Each kind uses the members listed beside it. The server keeps no pointer into a command. */
typedef struct game_command {
    command_kind kind;
    unit_ids units;
    order_target target;
    const char *name;
    uint32_t count;
    player_id owner;
    uint8_t group;
    bool queue; /* after the orders that the units already have */
} game_command;

#endif
