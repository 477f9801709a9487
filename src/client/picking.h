/* Which units the cursor means. Only selectable ones count, so scenery never hides a unit. */
#ifndef CLIENT_PICKING_H
#define CLIENT_PICKING_H

#include "client/camera.h"
#include "sc2/actor/stage.h"

/* What the player has in front of them. */
typedef struct game_sight {
    game_camera *camera;
    const figure_list *figures;
    const timeline *history;
    player_id player;
    struct hud *overlay;
    const show *staged;
    const char *status; /* the link's */
} game_sight;

typedef struct screen_box {
    vec2s min, max;
} screen_box;

/* The figure whose authored bounds the segment crosses, or NULL. Bounds overlap in a crowd, so of
 * several it is one of the lowest selection layer, a unit rather than a structure, and then the one
 * whose middle the segment passes closest to. */
const figure *pick_at(const figure_list *figures, segment sight);

/* A box that only grazes a unit touches it, as players expect. */
bool pick_touches(const figure *shown, const game_camera *camera, screen_box box);

/* What a dragged box selects: the player's units; without any, the player's structures; without
 * any, one thing of someone else's. `out` has room for every figure. Returns how many. */
uint32_t pick_in_box(const figure_list *figures, const game_camera *camera, screen_box box,
                     player_id player, unit_id *out);

#endif
