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
    COMMAND_CLICK,        /* count (a dialog control) */
    COMMAND_CHAT,         /* name (the message), which only the script hears */
    COMMAND_FOCUS,        /* target (a selected unit), whose card is then shown */
    COMMAND_FOCUS_NEXT,   /* the selection's next subgroup */
    COMMAND_FOCUS_PREVIOUS,
    COMMAND_AUTOCAST, /* name (as for an order), is_on */

    /* Only the host may give these. */
    COMMAND_SPAWN,    /* name (a unit type), player, target (a point), count */
    COMMAND_PAUSE,    /* units */
    COMMAND_UNPAUSE,  /* units */
    COMMAND_ALLIANCE, /* player, other_player, stance, shares_vision */
    COMMAND_UPGRADE,  /* player, name (an upgrade), count (its level) */

    /* These are for the loop that hosts the server. */
    COMMAND_WAIT,       /* count, in ticks */
    COMMAND_SCREENSHOT, /* name (a file) */
    COMMAND_EXPECT,     /* expected, count (the ticks that it may take to come true) */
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

typedef enum player_stance {
    STANCE_ALLY,
    STANCE_NEUTRAL,
    STANCE_ENEMY,
} player_stance;

/* Each kind uses the members listed beside it. The server keeps no pointer into a command. */
typedef struct game_command {
    command_kind kind;
    unit_ids units;
    order_target target;
    const char *name;
    const struct expectation *expected;
    uint32_t count;
    player_stance stance;
    player_id player, other_player;
    uint8_t group;
    bool queue; /* after the orders that the units already have */
    bool shares_vision;
    bool acts_as; /* the host gives it in the name of `player` */
    bool is_on;
} game_command;

#endif
