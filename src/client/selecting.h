/* The selection that a click or a box asks for. */
#ifndef CLIENT_SELECTING_H
#define CLIENT_SELECTING_H

#include "client/picking.h"
#include "sc2/protocol/command.h"

typedef struct selecting {
    const game_sight *sight;
    arena *memory;   /* takes the command's ids; check it for failure */
    bool toggles;    /* adds to the selection, or takes out what was clicked if it is in it */
    bool whole_type; /* a click stands for all of the unit's type */
} selecting;

game_command select_in_box(const selecting *how, screen_box box);
/* `unit` may be NO_UNIT. */
game_command select_in_world(const selecting *how, unit_id unit);
/* A click on one of the selected units, in the HUD's grid. */
game_command select_in_grid(const selecting *how, unit_id unit);

#endif
