/* Mouse and keys, turned into camera moves and commands. A zeroed struct is ready for use. */
#ifndef CLIENT_CONTROLS_H
#define CLIENT_CONTROLS_H

#include "client/input.h"
#include "client/picking.h"
#include "sc2/actor/stage.h"
#include "sc2/protocol/command.h"

typedef struct controls {
    bool held[KEY_COUNT];
    bool cursor_inside;
    vec2s cursor, pressed_at; /* the second is where the left button went down */
} controls;

/* What the player has in front of them. */
typedef struct game_sight {
    game_camera *camera;
    const figure_list *figures;
    const timeline *history;
    player_id player;
} game_sight;

/* Gives the command that an event asks for, with its ids in `memory`, or else COMMAND_NOTHING. */
bool controls_handle(controls *hands, const input_event *event, const game_sight *sight,
                     arena *memory, game_command *out, thaw_error *error);

/* Scrolls by the arrow keys and by a cursor at the window's edge. */
void controls_scroll(const controls *hands, game_camera *camera, float seconds);

/* False unless a box is being dragged. */
bool controls_box(const controls *hands, screen_box *out);
/* The unit under the cursor, or NO_UNIT. */
unit_id controls_hovered(const controls *hands, const game_sight *sight);

#endif
