/* A map's ground, cliffs, roads and water, ready to draw. */
#ifndef CLIENT_TERRAIN_VIEW_H
#define CLIENT_TERRAIN_VIEW_H

#include "client/fog_veil.h"
#include "render/render.h"
#include "thaw/map.h"

typedef struct terrain_view terrain_view;

/* The renderer and the map must outlive the view. `data` may be NULL. Without a texture's file,
 * the ground is painted in a colour and pattern that suit the texture's name. */
terrain_view *terrain_view_new(renderer *drawer, const thaw_map *map, const struct thaw_data *data,
                               thaw_findings *findings, thaw_error *error);
void terrain_view_free(terrain_view *view);

/* The light and the background that go with this terrain, for the frame's render_view. */
render_light terrain_view_light(const terrain_view *view);
rgba terrain_view_background(const terrain_view *view);

/* Borrows the fog of war until the next call, and darkens the ground by it as it is now. */
void terrain_view_set_fog(terrain_view *view, const fog_veil *fog);

/* A model's tint, faded as the ground at `spot` is. */
rgba terrain_view_dim(const terrain_view *view, vec3s spot, rgba tint);

/* Adds the terrain to the frame: call it between render_begin and render_end. */
void terrain_view_draw(terrain_view *view);

#endif
