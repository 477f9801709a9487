/* CActorLight and its subclasses: the first light of a model, or a white one, tinted and scaled. */
#include <cglm/struct.h>

#include "sc2/actor/body.h"
#include "sc2/actor/types/types.h"

#define PLAIN_RANGE 4.0F
#define PLAIN_CONE (GLM_PIf / 6)

static void shine(stage *actors, actor *self, bool is_spot) {
    const vec4s tint = body_color(self);
    if (!body_is_visible(self) || tint.a <= 0) {
        return;
    }
    const scene *model = body_scene(self);
    const scene_light own =
        model && model->light.range > 0 ? model->light : (scene_light){{{1, 1, 1}}, PLAIN_RANGE, 0};
    const lamp shown = {
        .position = glms_vec3(self->bearings.col[3]),
        .direction = glms_vec3_negate(glms_vec3(self->bearings.col[1])),
        .color = glms_vec3_scale(glms_vec3_mul(own.color, glms_vec3(tint)), tint.a),
        .range = own.range * glms_vec3_max(glms_vec3_abs(body_scale(self))),
        .cone = is_spot && own.cone <= 0 ? PLAIN_CONE : (float)is_spot * own.cone,
    };
    stage_check(actors, ARRAY_PUSH(&actors->memory, &actors->shown.lamps, shown));
}

static void update_omni(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    shine(actors, self, false);
}

static void update_spot(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    shine(actors, self, true);
}

const actor_class light_class = {"CActorLight", .has_body = true, .update = update_omni};
const actor_class spot_light_class = {"CActorLightSpot", .has_body = true, .update = update_spot};
const actor_class light_model_class = {"CActorLightModel", .has_body = true, .update = update_omni};
const actor_class spot_light_model_class = {"CActorLightSpotModel", .has_body = true,
                                            .update = update_spot};
