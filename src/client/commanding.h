/* The command card in use: which card is open, and which command waits for a target. */
#ifndef CLIENT_COMMANDING_H
#define CLIENT_COMMANDING_H

#include "client/picking.h"
#include "sc2/protocol/event.h"

/* A zeroed one shows the main card. */
typedef struct commanding {
    snapshot_name card;
    snapshot_button pending; /* its command is 0 where there is none */
    /* Sent and not yet answered. Play goes on as if it were taken; a refusal brings it back. */
    snapshot_button sent;
    bool has_queued;     /* the pending one was given with Shift, and ends with that key */
    const char *refusal; /* of the client's own, for whoever takes it to show and clear */
} commanding;

game_command commanding_press(commanding *state, const snapshot *world,
                              const snapshot_button *button, bool queue);
game_command commanding_switch_autocast(const snapshot *world, const snapshot_button *button);
/* Gives the pending command on `unit` or at `point`. Either may be missing: NO_UNIT, or NULL. */
game_command commanding_aim(commanding *state, const snapshot *world, unit_id unit,
                            const fixed2 *point, bool queue);
/* Drops the pending command, or else closes the card. False if there is neither. */
bool commanding_cancel(commanding *state);

void commanding_hear(commanding *state, const game_event *event);
/* Drops what the selection no longer offers. */
void commanding_follow(commanding *state, const snapshot *world);

#endif
