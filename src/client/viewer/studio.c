#include "client/viewer/studio.h"

#include <cglm/struct.h>

static const rgba backdrop = {58, 63, 73, 255}, floor_color = {84, 89, 99, 255};

bool studio_open(const subject *shown, thaw_findings *findings, studio *out, thaw_error *error) {
    *out = (studio){renderer_new(error)};
    if (out->drawer && shown) {
        out->model =
            render_model_new(out->drawer, shown->shape, &shown->around.files, findings, error);
    }
    return out->drawer && (out->model || !shown);
}

void studio_close(studio *room) {
    renderer_free(room->drawer);
    *room = (studio){0};
}

/* It stays over the camera's left shoulder, so that no side is ever looked at in the dark. */
static render_light key_light(const orbit *camera) {
    const float yaw = camera->yaw - glm_rad(45), pitch = glm_rad(48);
    return (render_light){
        .toward_sun = {{cosf(yaw) * cosf(pitch), sinf(yaw) * cosf(pitch), sinf(pitch)}},
        .sun = {{0.86F, 0.81F, 0.72F}},
        .sky = {{0.58F, 0.62F, 0.70F}},
        .ground = {{0.40F, 0.38F, 0.38F}},
    };
}

/* At the height of the ground, unless the model reaches well below that, as a portrait does. */
static render_floor floor_under(const scene_bounds *framed) {
    const vec3s middle = glms_vec3_center(framed->min, framed->max);
    const float height = framed->min.z < -framed->radius / 4 ? framed->min.z : 0;
    return (render_floor){{{middle.x, middle.y, height}}, 1.7F * framed->radius, floor_color};
}

void studio_begin(const studio *room, const studio_shot *shot) {
    const render_view view = {
        .width = (uint32_t)shot->screen.x,
        .height = (uint32_t)shot->screen.y,
        .view = orbit_view(shot->camera),
        .projection = orbit_projection(shot->camera, shot->window, shot->screen),
        .light = key_light(shot->camera),
        .background = backdrop,
        .shadows = true,
    };
    render_begin(room->drawer, &view);
    if (room->model) {
        const render_instance instance = {glms_mat4_identity(), room->model, shot->moment,
                                          .team = shot->team};
        const render_floor floor = floor_under(&shot->camera->framed);
        render_add_floor(room->drawer, &floor);
        render_add_instance(room->drawer, &instance);
    }
}
