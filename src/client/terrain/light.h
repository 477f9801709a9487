/* A map's lighting, as a light that the renderer can show and a player can see by. */
#ifndef CLIENT_TERRAIN_LIGHT_H
#define CLIENT_TERRAIN_LIGHT_H

#include "render/render.h"
#include "sc2/map/terrain_look.h"

/* Daylight gives whatever the look leaves out. */
render_light terrain_light(const light_look *look);

#endif
