/* Mouse and keys, turned into camera moves and commands. A zeroed struct is ready for use. */
#ifndef CLIENT_CONTROLS_H
#define CLIENT_CONTROLS_H

#include "client/commanding.h"
#include "client/hud.h"
#include "client/prompt.h"

/* What the left button began when it went down. */
typedef enum drag_kind {
    DRAG_NONE,
    DRAG_BOX,
    DRAG_MINIMAP,
} drag_kind;

/* What the last press did, which the same press again builds on. */
typedef struct last_press {
    unit_id unit; /* clicked, at `time_ms` */
    uint32_t time_ms;
    bool recalled; /* `group`, with the camera on `view` */
    uint8_t group;
    vec2s view;
} last_press;

typedef struct controls {
    bool held[KEY_COUNT];
    bool cursor_inside, cursor_on_hud;
    vec2s cursor, pressed_at; /* the second is where the left button went down */
    drag_kind drag;
    last_press last;
    /* The camera went to the selection with this focus, and until that tick follows a change. */
    unit_id centred_on;
    uint32_t centres_until;
    commanding orders;
    prompt console;
} controls;

/* Gives the command that an event asks for, with its ids in `memory`, or else COMMAND_NOTHING. */
bool controls_handle(controls *hands, const input_event *event, const game_sight *sight,
                     arena *memory, game_command *out, thaw_error *error);
/* After each snapshot. */
void controls_follow(controls *hands, const game_sight *sight);

/* Scrolls by the arrow keys and by a cursor at the window's edge. */
void controls_scroll(const controls *hands, game_camera *camera, float seconds);

/* False unless a box is being dragged. */
bool controls_box(const controls *hands, screen_box *out);
/* The unit under the cursor, or NO_UNIT. */
unit_id controls_hovered(const controls *hands, const game_sight *sight);
hud_scene controls_hud_scene(const controls *hands, const game_sight *sight);

#endif
