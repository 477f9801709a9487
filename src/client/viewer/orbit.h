/* A camera that circles a model. */
#ifndef CLIENT_VIEWER_ORBIT_H
#define CLIENT_VIEWER_ORBIT_H

#include "client/area.h"
#include "client/viewer/subject.h"

/* The three-quarter view, in degrees. */
enum {
    ORBIT_USUAL_YAW = 35,
    ORBIT_USUAL_PITCH = 20
};

typedef struct orbit {
    vec3s target;
    float distance;
    float yaw;           /* where the eye is, in radians counter-clockwise from +X */
    float pitch;         /* how far it is above the target */
    scene_bounds framed; /* what it last framed, which scales its zoom and its depth */
} orbit;

/* From the front of a model that faces `forward`, turned towards its left and raised by these
 * degrees. */
orbit orbit_facing(float forward, float yaw, float pitch);
/* Keeps its angles, and comes as close as leaves a margin around all the points. */
void orbit_frame(orbit *camera, const point_list *points, vec2s screen);

/* These two take how far the cursor was dragged, in pixels. */
void orbit_turn(orbit *camera, vec2s drag);
void orbit_pan(orbit *camera, vec2s drag, vec2s screen);
void orbit_zoom(orbit *camera, float notches);

mat4s orbit_view(const orbit *camera);
/* Puts the view in the part `window` of the screen, and lets it run on over the rest. */
mat4s orbit_projection(const orbit *camera, area window, vec2s screen);

#endif
