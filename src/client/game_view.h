/* Draws the game: terrain, the actors' show, rings, status bars, order marks and the dragged box.
 */
#ifndef CLIENT_GAME_VIEW_H
#define CLIENT_GAME_VIEW_H

#include "client/controls.h"

typedef struct game_view game_view;

/* Needs a current OpenGL context, and borrows all that it is given. Free it before the stage. */
game_view *game_view_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                         thaw_error *error);
void game_view_free(game_view *view);

/* Flashes a mark where an order was given. */
void game_view_mark(game_view *view, order_target target, bool attacks);
void game_view_advance(game_view *view, float elapsed_ms);

bool game_view_draw(game_view *view, const game_sight *sight, const show *staged,
                    const controls *hands, thaw_error *error);
/* Saves the frame last drawn as a PNG. */
bool game_view_save(const game_view *view, const char *path, thaw_error *error);

#endif
