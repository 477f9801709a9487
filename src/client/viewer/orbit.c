#include "client/viewer/orbit.h"

#include <cglm/struct.h>

#define HALF_HEIGHT 0.25F /* of the view at a distance of 1: a portrait lens */
#define FILL 0.86F        /* how much of the view a framed model spans */
#define RADIANS_PER_PIXEL 0.008F
#define ZOOM_PER_NOTCH 0.85F
#define SMALLEST_RADIUS 1e-3F

typedef struct axes {
    vec3s right, up, back;
} axes;

static axes axes_of(const orbit *camera) {
    const float x = cosf(camera->yaw), y = sinf(camera->yaw), level = cosf(camera->pitch);
    const vec3s right = {{-y, x, 0}}, back = {{x * level, y * level, sinf(camera->pitch)}};
    return (axes){right, glms_vec3_cross(back, right), back};
}

orbit orbit_facing(float forward, float yaw, float pitch) {
    return (orbit){.distance = 1 / HALF_HEIGHT,
                   .yaw = forward + glm_rad(yaw),
                   .pitch = glm_rad(pitch),
                   .framed.radius = 1};
}

/* Each side of the view is a plane, slid inwards until it touches a point. Where two opposite
 * planes meet is the nearest that the eye can be. */
void orbit_frame(orbit *camera, const point_list *points, vec2s screen) {
    if (points->count == 0) {
        return;
    }
    const axes along = axes_of(camera);
    const float tall = HALF_HEIGHT * FILL, wide = tall * screen.x / screen.y;
    vec4s reach = glms_vec4_broadcast(-INFINITY); /* right, left, top, bottom */
    scene_bounds box = {points->items[0], points->items[0]};
    for (uint32_t i = 0; i < points->count; i++) {
        const vec3s point = points->items[i];
        const float x = glms_vec3_dot(point, along.right), y = glms_vec3_dot(point, along.up);
        const float z = glms_vec3_dot(point, along.back);
        reach = glms_vec4_maxv(reach,
                               (vec4s){{wide * z + x, wide * z - x, tall * z + y, tall * z - y}});
        box.min = glms_vec3_minv(box.min, point);
        box.max = glms_vec3_maxv(box.max, point);
    }
    box.radius = fmaxf(glms_vec3_distance(box.min, box.max) / 2, SMALLEST_RADIUS);
    const float middle = glms_vec3_dot(glms_vec3_center(box.min, box.max), along.back);
    const float eye = fmaxf((reach.x + reach.y) / (2 * wide), (reach.z + reach.w) / (2 * tall));
    camera->framed = box;
    camera->distance = fmaxf(eye - middle, 1.2F * box.radius);
    camera->target = glms_vec3_scale(along.back, middle);
    camera->target = glms_vec3_muladds(along.right, (reach.x - reach.y) / 2, camera->target);
    camera->target = glms_vec3_muladds(along.up, (reach.z - reach.w) / 2, camera->target);
}

void orbit_turn(orbit *camera, vec2s drag) {
    camera->yaw = remainderf(camera->yaw - drag.x * RADIANS_PER_PIXEL, 2 * GLM_PIf);
    camera->pitch = glm_clamp(camera->pitch + drag.y * RADIANS_PER_PIXEL, -GLM_PI_2f, GLM_PI_2f);
}

void orbit_pan(orbit *camera, vec2s drag, vec2s screen) {
    const axes along = axes_of(camera);
    const float pixel = 2 * HALF_HEIGHT * camera->distance / screen.y;
    camera->target = glms_vec3_muladds(along.right, -drag.x * pixel, camera->target);
    camera->target = glms_vec3_muladds(along.up, drag.y * pixel, camera->target);
}

void orbit_zoom(orbit *camera, float notches) {
    const float radius = camera->framed.radius;
    camera->distance =
        glm_clamp(camera->distance * powf(ZOOM_PER_NOTCH, notches), radius / 20, radius * 100);
}

mat4s orbit_view(const orbit *camera) {
    const axes along = axes_of(camera);
    const vec3s eye = glms_vec3_muladds(along.back, camera->distance, camera->target);
    return glms_look(eye, glms_vec3_negate(along.back), along.up);
}

mat4s orbit_projection(const orbit *camera, area window, vec2s screen) {
    const float near = camera->distance / 20, pixel = 2 * HALF_HEIGHT * near / window.height;
    const vec2s middle = area_middle(window);
    return glms_frustum(-middle.x * pixel, (screen.x - middle.x) * pixel,
                        (middle.y - screen.y) * pixel, middle.y * pixel, near,
                        camera->distance + 40 * camera->framed.radius);
}
