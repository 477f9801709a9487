/* Which units the cursor means. Only selectable ones count, so scenery never hides a unit. */
#ifndef CLIENT_PICKING_H
#define CLIENT_PICKING_H

#include "client/camera.h"
#include "sc2/actor/stage.h"

typedef struct screen_box {
    vec2s min, max;
} screen_box;

/* The figure whose authored bounds the segment crosses, or NULL. Bounds overlap in a crowd, so of
 * several it is the one whose middle the segment passes closest to. */
const figure *pick_at(const figure_list *figures, segment sight);

/* What a dragged box selects: the player's units; without any, the player's structures; without
 * any, one thing of someone else's. `out` has room for every figure. Returns how many. */
uint32_t pick_in_box(const figure_list *figures, const game_camera *camera, screen_box box,
                     player_id player, unit_id *out);

#endif
