/* Turns a posed scene's billboards to a viewer. Only drawing does this. */
#ifndef SCENE_BILLBOARD_H
#define SCENE_BILLBOARD_H

#include "scene/pose.h"

/* Changes the bones and skin of the billboards and of all that hangs from them. `world` places the
 * model, and `view` leads on to the viewer's space, which looks along -Z. */
void billboards_turn(const scene *model, const mat4s *view, const mat4s *world, const pose *posed);

#endif
