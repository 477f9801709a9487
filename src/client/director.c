#include "client/director.h"

#include <cglm/struct.h>

static vec3s stance_of(const game_camera *camera) {
    return (vec3s){{camera->target.x, camera->target.y, camera->distance}};
}

static void begin(director *hand, const camera_cue *cue, vec3s now) {
    /* What the cue leaves unsaid goes on to where it was going. */
    vec3s to = hand->is_moving ? hand->to : now;
    if (cue->has_target) {
        to.x = fixed_to_float(cue->target.x);
        to.y = fixed_to_float(cue->target.y);
    }
    if (cue->zoom > 0 || (cue->has_target && !hand->has_aimed)) {
        to.z = CAMERA_USUAL_DISTANCE * (cue->zoom > 0 ? fixed_to_float(cue->zoom) : 1);
    }
    *hand = (director){.cue_number = cue->number,
                       .from = now,
                       .to = to,
                       .seconds = fixed_to_float(cue->seconds),
                       .is_moving = true,
                       .has_aimed = hand->has_aimed || cue->has_target};
}

void director_advance(director *hand, const camera_cue *cue, game_camera *camera, float seconds) {
    hand->is_moving &= glms_vec3_eqv(stance_of(camera), hand->left_at);
    if (cue->number != hand->cue_number) {
        begin(hand, cue, stance_of(camera));
    }
    if (!hand->is_moving) {
        return;
    }
    hand->elapsed += seconds;
    hand->is_moving = hand->elapsed < hand->seconds;
    const float part = hand->is_moving ? glm_smoothstep(0, hand->seconds, hand->elapsed) : 1;
    const vec3s at = glms_vec3_lerp(hand->from, hand->to, part);
    const float height = camera->target.z;
    camera_look_at(camera, glms_vec2(at), at.z);
    if (hand->seconds > 0) {
        camera->target.z = height; /* which camera_settle eases over cliffs */
    }
    hand->left_at = stance_of(camera);
}
