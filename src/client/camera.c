#include "client/camera.h"

#include <cglm/struct.h>

/* The game's own default angles. */
#define PITCH glm_rad(56.0F)
#define FIELD_OF_VIEW glm_rad(27.8F)

#define LEAST_DISTANCE 4.0F
#define SETTLE_SECONDS 0.25F

static vec3s forward(void) {
    return (vec3s){{0, cosf(PITCH), -sinf(PITCH)}};
}

static vec3s upward(void) {
    return (vec3s){{0, sinf(PITCH), cosf(PITCH)}};
}

static vec3s eye(const game_camera *camera) {
    return glms_vec3_sub(camera->target, glms_vec3_scale(forward(), camera->distance));
}

/* The screen is this many pixels from the eye. */
static float focal_length(const game_camera *camera) {
    return camera->screen.y / 2 / tanf(FIELD_OF_VIEW / 2);
}

/* The depth range keeps in step with the distance, which keeps the depth buffer precise. */
static float near_depth(const game_camera *camera) {
    return camera->distance / 8;
}

static float far_depth(const game_camera *camera) {
    return camera->distance * 2 + 100;
}

/* The near edge of the area is the one that looks widest and lies farthest from the middle. */
static float overview_distance(const game_camera *camera) {
    const float half_width = (float)(camera->area.right - camera->area.left) / 2;
    const float half_depth = (float)(camera->area.top - camera->area.bottom) / 2;
    const float across = half_width / (camera->screen.x / 2);
    const float along = half_depth * sinf(PITCH) / (camera->screen.y / 2);
    const float margin = 1.06F; /* for ground that lies above or below the target */
    return fmaxf(across, along) * margin * focal_length(camera) + half_depth * cosf(PITCH);
}

static float ground_under(const game_camera *camera, vec3s point) {
    return terrain_height_at(camera->terrain, point.x, point.y);
}

static void set_distance(game_camera *camera, float distance) {
    const float most = fmaxf(overview_distance(camera) * 1.2F, CAMERA_USUAL_DISTANCE);
    camera->distance = glm_clamp(distance, LEAST_DISTANCE, most);
}

void camera_pan(game_camera *camera, vec2s cells) {
    const thaw_map_area area = camera->area;
    camera->target.x = glm_clamp(camera->target.x + cells.x, (float)area.left, (float)area.right);
    camera->target.y = glm_clamp(camera->target.y + cells.y, (float)area.bottom, (float)area.top);
}

void camera_look_at(game_camera *camera, vec2s point, float distance) {
    camera->target = GLMS_VEC3_ZERO;
    camera_pan(camera, point);
    camera->target.z = ground_under(camera, camera->target);
    set_distance(camera, distance);
}

void camera_show_all(game_camera *camera) {
    const thaw_map_area area = camera->area;
    const vec2s middle = {
        {(float)(area.left + area.right) / 2, (float)(area.bottom + area.top) / 2}};
    camera_look_at(camera, middle, overview_distance(camera));
}

void camera_settle(game_camera *camera, float seconds) {
    camera->target.z = glm_lerp(ground_under(camera, camera->target), camera->target.z,
                                expf(-seconds / SETTLE_SECONDS));
}

mat4s camera_view(const game_camera *camera) {
    return glms_look(eye(camera), forward(), upward());
}

mat4s camera_projection(const game_camera *camera) {
    return glms_perspective(FIELD_OF_VIEW, camera->screen.x / camera->screen.y, near_depth(camera),
                            far_depth(camera));
}

vec2s camera_to_screen(const game_camera *camera, vec3s point) {
    const vec3s seen = glms_vec3_sub(point, eye(camera));
    const float depth = fmaxf(glms_vec3_dot(seen, forward()), 0.01F);
    const float scale = focal_length(camera) / depth;
    return (vec2s){{camera->screen.x / 2 + seen.x * scale,
                    camera->screen.y / 2 - glms_vec3_dot(seen, upward()) * scale}};
}

/* One unit of it is one unit of depth. */
static vec3s direction_through(const game_camera *camera, vec2s cursor) {
    const float up = (camera->screen.y / 2 - cursor.y) / focal_length(camera);
    vec3s direction = glms_vec3_add(forward(), glms_vec3_scale(upward(), up));
    direction.x = (cursor.x - camera->screen.x / 2) / focal_length(camera);
    return direction;
}

static vec3s at_depth(const game_camera *camera, vec3s direction, float depth) {
    return glms_vec3_add(eye(camera), glms_vec3_scale(direction, depth));
}

segment camera_segment(const game_camera *camera, vec2s cursor) {
    const vec3s direction = direction_through(camera, cursor);
    return (segment){at_depth(camera, direction, near_depth(camera)),
                     at_depth(camera, direction, far_depth(camera))};
}

vec3s camera_ground_point(const game_camera *camera, vec2s cursor) {
    const vec3s direction = direction_through(camera, cursor);
    float above = near_depth(camera);
    /* Quarter-cell steps find the first crossing, and halving them closes in on it. */
    for (float step = 0.25F; step > 0.001F && above < far_depth(camera);) {
        const vec3s next = at_depth(camera, direction, above + step);
        if (next.z > ground_under(camera, next)) {
            above += step;
        } else {
            step /= 2;
        }
    }
    return at_depth(camera, direction, above);
}

/* Where the cursor meets the level of the target: steadier than the terrain for dragging. */
static vec2s level_point(const game_camera *camera, vec2s cursor) {
    const vec3s direction = direction_through(camera, cursor);
    const float depth = camera->distance * sinf(PITCH) / fmaxf(-direction.z, 0.1F);
    return glms_vec2(at_depth(camera, direction, depth));
}

void camera_zoom(game_camera *camera, float factor, vec2s cursor) {
    const vec2s held = level_point(camera, cursor);
    set_distance(camera, camera->distance * factor);
    camera_pan(camera, glms_vec2_sub(held, level_point(camera, cursor)));
}

void camera_drag(game_camera *camera, vec2s from, vec2s to) {
    camera_pan(camera, glms_vec2_sub(level_point(camera, from), level_point(camera, to)));
}
