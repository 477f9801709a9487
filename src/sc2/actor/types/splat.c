/* CActorSplat: the picture of a model, laid on the terrain. */
#include <cglm/struct.h>

#include "sc2/actor/body.h"
#include "sc2/actor/types/types.h"

/* Times are in seconds. One that is not above 0 is no fade, or no end. */
typedef struct splat_settings {
    vec4s color;
    float fade_in, hold_time, fade_out;
} splat_settings;

typedef struct splat_state {
    float age; /* in seconds */
} splat_state;

static const catalog_field splat_fields[] = {
    CATALOG_FIELD(splat_settings, "Color", color, CATALOG_COLOR),
    CATALOG_FIELD(splat_settings, "FadeIn", fade_in, CATALOG_FLOAT),
    CATALOG_FIELD(splat_settings, "HoldTime", hold_time, CATALOG_FLOAT),
    CATALOG_FIELD(splat_settings, "FadeOut", fade_out, CATALOG_FLOAT),
};

static bool load(stage *actors, blueprint *plan, const catalog_node *root) {
    *(splat_settings *)plan->settings = (splat_settings){.color = {{1, 1, 1, 1}}};
    return stage_decode(actors, root, CATALOG_TABLE(splat_fields), plan->settings);
}

/* Below 0 once it has faded out. */
static float strength_at(const splat_settings *settings, float age) {
    if (age < settings->fade_in) {
        return age / settings->fade_in;
    }
    const float past = age - fmaxf(settings->fade_in, 0) - settings->hold_time;
    if (settings->hold_time <= 0 || past <= 0) {
        return 1;
    }
    return settings->fade_out > 0 ? 1 - past / settings->fade_out : -1;
}

static scene_projection picture_of(const scene *model) {
    if (model->projection.texture || !model->material_count) {
        return model->projection;
    }
    const scene_material *first = model->materials;
    const scene_layer *diffuse = first->layers[SCENE_LAYER_DIFFUSE];
    const scene_layer *layer = diffuse ? diffuse : first->layers[SCENE_LAYER_EMISSIVE];
    const vec3s size = glms_vec3_sub(model->bounds.max, model->bounds.min);
    return (scene_projection){
        layer && *layer->texture ? layer->texture : NULL, size.x / 2, size.y / 2,
        first->blend == SCENE_BLEND_ADD || first->blend == SCENE_BLEND_ALPHA_ADD};
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    const splat_settings *settings = self->plan->settings;
    splat_state *state = self->state;
    state->age += elapsed_ms / 1000;
    const float strength = strength_at(settings, state->age);
    if (strength < 0) {
        actor_destroy(actors, self);
        return;
    }
    const scene *model = body_is_visible(self) ? body_scene(self) : NULL;
    const scene_projection picture = model ? picture_of(model) : (scene_projection){0};
    if (!picture.texture) {
        return;
    }
    const vec4s tint = glms_vec4_mul(body_color(self), settings->color);
    const vec3s scale = body_scale(self);
    const splat shown = {
        picture.texture,
        self->bearings.m30,
        self->bearings.m31,
        atan2f(self->bearings.m01, self->bearings.m00),
        picture.half_width * fabsf(scale.x),
        picture.half_length * fabsf(scale.y),
        {channel_of(tint.r), channel_of(tint.g), channel_of(tint.b), channel_of(tint.a * strength)},
        picture.glows,
    };
    stage_check(actors, ARRAY_PUSH(&actors->memory, &actors->shown.splats, shown));
}

static bool is_idle(const actor *self) {
    const float settling_seconds = 1; /* a mark fades in, or grows, within this */
    return !self->host && ((const splat_state *)self->state)->age > settling_seconds;
}

const actor_class splat_class = {
    "CActorSplat", sizeof(splat_settings), sizeof(splat_state), .has_body = true,
    .load = load,  .update = update,       .is_idle = is_idle,
};
