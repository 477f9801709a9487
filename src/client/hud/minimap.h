/* The map in small: terrain, fog, units and the camera's frame. */
#ifndef CLIENT_HUD_MINIMAP_H
#define CLIENT_HUD_MINIMAP_H

#include "client/area.h"
#include "client/hud.h"

typedef struct minimap minimap;

/* Borrows all that it is given. It needs no OpenGL until it draws. */
minimap *minimap_new(const thaw_map *map, const thaw_data *data, thaw_findings *findings,
                     thaw_error *error);
void minimap_free(minimap *chart);

/* The map keeps its shape, in the middle of `rectangle`. */
bool minimap_draw(minimap *chart, renderer *drawer, const hud_scene *scene, area rectangle,
                  thaw_error *error);
/* The point of the playable area, in cells, that is nearest to what a pixel shows. */
vec2s minimap_point(const minimap *chart, area rectangle, vec2s pixel);

#endif
