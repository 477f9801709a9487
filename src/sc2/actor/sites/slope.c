#include "sc2/actor/sites/site.h"
#include "sc2/map/terrain.h"

static float rise_along(const map_terrain *terrain, const mat4s *bearings, int axis, float base) {
    const float x = bearings->col[axis].x * base / 2, y = bearings->col[axis].y * base / 2;
    return (terrain_height_at(terrain, bearings->m30 + x, bearings->m31 + y) -
            terrain_height_at(terrain, bearings->m30 - x, bearings->m31 - y)) /
           base;
}

vec2s slope_under(const stage *actors, const mat4s *bearings, float width, float length) {
    return (vec2s){{rise_along(actors->terrain, bearings, 0, width > 0 ? width : 1),
                    rise_along(actors->terrain, bearings, 1, length > 0 ? length : 1)}};
}

void slope_lean(mat4s *bearings, vec2s rise) {
    if (rise.x != 0 || rise.y != 0) {
        bearings_aim(bearings, glms_mat4_mulv3(*bearings, (vec3s){{0, -1, -rise.y}}, 0),
                     glms_mat4_mulv3(*bearings, (vec3s){{-rise.x, -rise.y, 1}}, 0));
    }
}
