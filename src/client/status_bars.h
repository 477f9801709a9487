/* The bars over units: shields, life, energy, cargo, progress and what is left of a timed life. */
#ifndef CLIENT_STATUS_BARS_H
#define CLIENT_STATUS_BARS_H

#include "client/controls.h"
#include "render/render.h"

typedef struct bar_reading {
    float full; /* from 0 to 1 */
    rgba color;
} bar_reading;

/* Those of the `allowed` status_bar bits that the unit has, from the top down. Returns how many:
 * none unless it is `singled_out` or damaged. */
uint32_t status_bars_read(const snapshot_unit *unit, uint32_t allowed, bool singled_out,
                          bar_reading out[BAR_KINDS]);

/* Adds them to the frame that has begun. */
void status_bars_draw(renderer *drawer, const game_sight *sight, unit_id hovered);

#endif
