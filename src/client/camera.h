/* The strategy camera: it looks north and down at a point on the ground. */
#ifndef CLIENT_CAMERA_H
#define CLIENT_CAMERA_H

#include <cglm/types-struct.h>

#include "sc2/map/terrain.h"
#include "thaw/map.h"

#define CAMERA_USUAL_DISTANCE 34.0F

typedef struct game_camera {
    const map_terrain *terrain;
    thaw_map_area area; /* the target stays inside it */
    vec2s screen;       /* its size; points on it count from the top left corner */
    vec3s target;
    float distance;
} game_camera;

/* From the near plane to the far one. */
typedef struct segment {
    vec3s from, to;
} segment;

void camera_look_at(game_camera *camera, vec2s point, float distance);
/* Backs away until the whole area is in view. */
void camera_show_all(game_camera *camera);
void camera_pan(game_camera *camera, vec2s cells);
/* Multiplies the distance, and keeps what is under `cursor` there. */
void camera_zoom(game_camera *camera, float factor, vec2s cursor);
/* Moves so that the ground under one point of the screen comes to lie under another. */
void camera_drag(game_camera *camera, vec2s from, vec2s to);
/* Eases the target toward the height of the ground, so that crossing a cliff is no jolt. */
void camera_settle(game_camera *camera, float seconds);

mat4s camera_view(const game_camera *camera);
mat4s camera_projection(const game_camera *camera);

vec2s camera_to_screen(const game_camera *camera, vec3s point);
segment camera_segment(const game_camera *camera, vec2s cursor);
/* Where the cursor first meets the terrain. */
vec3s camera_ground_point(const game_camera *camera, vec2s cursor);

#endif
