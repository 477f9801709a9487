#include <cglm/struct.h>
#include <string.h>

#include "sc2/actor/body/inside.h"
#include "sc2/map/objects.h"

static const vec3s ones = {{1, 1, 1}};

static void combine(body *own) {
    looks *look = &own->look;
    const look_sources *from = own->sources;
    for (int kind = 0; kind < LOOK_KINDS; kind++) {
        look->shown[kind] = glms_vec3_mul(from->dialled[kind], from->given[kind]);
    }
    look->is_visible = !from->is_hidden && !from->host_is_hidden;
}

vec3s body_scale(const actor *self) {
    if (!self->body) {
        return ones;
    }
    const looks *look = &self->body->look;
    const bool is_unit = self->body->is_main && self->scope->unit;
    vec3s scale;
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] = look->base_scale.raw[axis] * look->shown[LOOK_SCALE].raw[axis] *
                          (is_unit ? fixed_to_float(self->scope->state.scale[axis]) : 1);
    }
    return scale;
}

static void inherit(body *heir, const actor *host) {
    const looks *theirs = &host->body->look;
    look_sources *ours = heir->sources;
    const uint32_t wanted = heir->plan->inherits;
    if (wanted & 1U << INHERITS_BASE_SCALE) {
        /* A death model is often the unit's own, whose scale must not count twice. */
        const bool is_same = heir->frame->model.source == host->body->frame->model.source;
        heir->look.base_scale =
            is_same ? theirs->base_scale : glms_vec3_mul(theirs->base_scale, ours->own_base_scale);
    }
    if (wanted & 1U << INHERITS_SCALE) {
        const vec3s whole = body_scale(host);
        for (int axis = 0; axis < 3; axis++) {
            const float base = theirs->base_scale.raw[axis];
            ours->given[LOOK_SCALE].raw[axis] = base != 0 ? whole.raw[axis] / base : 1;
        }
    }
    if (wanted & 1U << INHERITS_TINT) {
        ours->given[LOOK_TINT] = ours->has_own_tint ? ones : theirs->shown[LOOK_TINT];
    }
    if (wanted & 1U << INHERITS_OPACITY) {
        ours->given[LOOK_OPACITY] = theirs->shown[LOOK_OPACITY];
    }
    ours->host_is_hidden = wanted & 1U << INHERITS_VISIBILITY && !theirs->is_visible;
}

static const actor *embodied(const actor *candidate) {
    return candidate && candidate->body ? candidate : NULL;
}

/* AutoScaleFactor fits a model's radius to that of what it is put on. */
static float auto_scale(stage *actors, const actor *self) {
    const body *own = self->body;
    const actor *host = embodied(actor_by_id(actors, self->host));
    host = host ? host : embodied(self->scope->main);
    if (own->plan->auto_scale <= 0 || !host || host == self || own->settings->radius <= 0) {
        return 1;
    }
    return own->plan->auto_scale * host->body->settings->radius / own->settings->radius;
}

void looks_fit_model(stage *actors, actor *self) {
    body *own = self->body;
    const costume *outfit = own->frame->outfit;
    const map_object *placed = own->is_main ? self->scope->placed : NULL;
    const float *range = own->plan->random_scale;
    /* The editor has already rolled the range for what it placed. */
    const float chance = placed ? 1 : glm_lerp(range[0], range[1], stage_random_share(actors));
    const float factor = chance * auto_scale(actors, self), between = stage_random_share(actors);
    const float *scale =
        outfit->is_substitute && own->is_main ? outfit->look.scale : own->plan->scale;
    for (int axis = 0; axis < 3; axis++) {
        own->sources->own_base_scale.raw[axis] =
            scale[axis] * factor * (placed ? fixed_to_float(placed->scale[axis]) : 1) *
            glm_lerp(own->settings->scale_min[axis], own->settings->scale_max[axis], between);
    }
    own->look.base_scale = own->sources->own_base_scale;
}

void looks_begin(stage *actors, actor *self) {
    look_sources *from = self->body->sources;
    for (int kind = 0; kind < LOOK_KINDS; kind++) {
        from->given[kind] = from->dialled[kind] = from->dials[kind].goal = ones;
    }
    const map_object *placed = self->body->is_main ? self->scope->placed : NULL;
    for (int i = 0; placed && i < 3; i++) {
        from->given[LOOK_TINT].raw[i] = (float)placed->tint[i] / 255;
    }
    const actor *host = embodied(actor_by_id(actors, self->host));
    if (host) {
        inherit(self->body, host);
    }
    combine(self->body);
}

static bool turn_dial(body *own, look_kind kind, float elapsed_ms) {
    look_dial *dial = &own->sources->dials[kind];
    vec3s *now = &own->sources->dialled[kind];
    const bool arrives = elapsed_ms >= dial->left_ms;
    *now = arrives ? dial->goal : glms_vec3_lerp(*now, dial->goal, elapsed_ms / dial->left_ms);
    dial->left_ms = arrives ? 0 : dial->left_ms - elapsed_ms;
    return !arrives;
}

void looks_advance(body *own, const actor *host, float elapsed_ms) {
    const bool follows = embodied(host) && own->plan->inherits && !own->plan->inherits_once;
    if (!follows && !own->look.is_changing) {
        return;
    }
    if (follows) {
        inherit(own, host);
    }
    if (own->look.is_changing) {
        own->look.is_changing = false;
        for (look_kind kind = 0; kind < LOOK_KINDS; kind++) {
            own->look.is_changing |= turn_dial(own, kind, elapsed_ms);
        }
    }
    combine(own);
}

void looks_set(stage *actors, actor *self, look_kind kind, word label, const vec3s *value,
               float blend_ms) {
    looks *look = &self->body->look;
    look_sources *from = self->body->sources;
    look_dial *dial = &from->dials[kind];
    uint32_t count = 0;
    for (uint32_t i = 0; i < dial->count; i++) {
        dial->settings[count] = dial->settings[i];
        count += dial->settings[i].label != label;
    }
    if (value && count == LIMIT_LOOK_LABELS) {
        stage_meet_gap(actors, "so many labelled looks at once");
        memmove(dial->settings, dial->settings + 1, --count * sizeof *dial->settings);
    }
    if (value) {
        dial->settings[count++] = (struct look_setting){label, *value};
    }
    dial->count = count;
    from->has_own_tint = from->dials[LOOK_TINT].count > 0;
    dial->goal = ones;
    for (uint32_t i = 0; i < count; i++) {
        dial->goal = glms_vec3_mul(kind == LOOK_SCALE ? dial->goal : ones, dial->settings[i].value);
    }
    if (kind == LOOK_TINT && value) { /* it replaces the one that it was given, and starts there */
        from->dialled[LOOK_TINT] = look->shown[LOOK_TINT];
        from->given[LOOK_TINT] = ones;
    }
    dial->left_ms = blend_ms;
    look->is_changing |= turn_dial(self->body, kind, 0);
    combine(self->body);
}

void looks_set_visible(actor *self, bool is_visible) {
    self->body->sources->is_hidden = !is_visible;
    combine(self->body);
}

bool body_is_visible(const actor *self) {
    return !self->body || self->body->look.is_visible;
}

vec4s body_color(const actor *self) {
    if (!self->body) {
        return glms_vec4_one();
    }
    const vec3s *shown = self->body->look.shown;
    return glms_vec4(shown[LOOK_TINT], shown[LOOK_OPACITY].x);
}
