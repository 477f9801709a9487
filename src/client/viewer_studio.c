#include "client/viewer_studio.h"

#include <cglm/struct.h>

static const rgba backdrop = {58, 63, 73, 255};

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

void studio_begin(const studio *room, const studio_shot *shot) {
    const render_view view = {
        .width = (uint32_t)shot->screen.x,
        .height = (uint32_t)shot->screen.y,
        .view = orbit_view(shot->camera),
        .projection = orbit_projection(shot->camera, shot->screen),
        .light = key_light(shot->camera),
        .background = backdrop,
    };
    render_begin(room->drawer, &view);
    if (room->model) {
        const render_instance instance = {glms_mat4_identity(), room->model, shot->moment,
                                          .team = shot->team};
        render_add_instance(room->drawer, &instance);
    }
}
