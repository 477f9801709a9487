/* What one player is shown beside the world: their stock, and what the map's script puts up. */
#ifndef SC2_PROTOCOL_DISPLAY_H
#define SC2_PROTOCOL_DISPLAY_H

#include "base/geometry.h"
#include "sc2/protocol/ids.h"

typedef enum game_outcome {
    OUTCOME_NONE,
    OUTCOME_VICTORY,
    OUTCOME_DEFEAT,
} game_outcome;

/* Beside each kind stands what its value is. */
typedef enum widget_kind {
    WIDGET_OBJECTIVE, /* an objective_state */
    WIDGET_TIMER,     /* whole seconds */
    WIDGET_DIALOG,    /* none; its controls follow it */
    WIDGET_LABEL,
    WIDGET_BUTTON,
    WIDGET_CHECK_BOX, /* 1 if checked */
    WIDGET_BAR,       /* how full, as a fixed from 0 to 1 */
    WIDGET_OTHER,     /* a control that is not drawn, such as an image */
} widget_kind;

/* The game's numbers. */
typedef enum objective_state {
    OBJECTIVE_HIDDEN,
    OBJECTIVE_ACTIVE,
    OBJECTIVE_COMPLETED,
    OBJECTIVE_FAILED,
} objective_state;

enum {
    DISPLAY_HEIGHT = 1200, /* widgets are measured on a screen of this height */
    ANCHOR_CENTRE = 4,     /* of nine, row by row from the top left */
};

/* A control's box counts from its dialog's top left corner. A dialog's is an offset from its
 * anchor on the screen: see widget_start. */
typedef struct widget {
    uint8_t kind, anchor;
    bool is_enabled; /* of an objective: it is a primary one */
    int32_t id, value;
    int32_t x, y, width, height;
    const char *text, *detail; /* never NULL, and with no markup */
} widget;

/* Where a box starts along one axis of its frame. `side` is 0, 1 or 2 for the near edge, the middle
 * and the far edge; from the far edge, an offset counts inward. */
static inline int32_t widget_start(int32_t side, int32_t offset, int32_t size, int32_t frame) {
    return side * (frame - size) / 2 + (side == 2 ? -offset : offset);
}

/* The script's last word on the camera. A client moves there whenever `number` changes. */
typedef struct camera_cue {
    uint32_t number; /* 0 before the first */
    uint32_t has_target;
    fixed2 target;
    fixed zoom; /* 1 at the game's usual distance; 0 to leave it */
    fixed seconds;
    uint32_t is_locked;
} camera_cue;

typedef struct display {
    game_outcome outcome;
    int32_t minerals, vespene;
    fixed supply_used, supply_made;
    uint8_t colors[PLAYER_COUNT]; /* each player's team colour */
    camera_cue camera;
    const widget *widgets; /* only those that the player sees */
    uint32_t widget_count;
} display;

#endif
