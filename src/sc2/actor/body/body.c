/* A body's life: which model it wears, and the figure that comes of it. */
#include <cglm/struct.h>
#include <string.h>

#include "base/prefetch.h"
#include "sc2/actor/body/inside.h"
#include "sc2/map/objects.h"

/* A ring lies this far outside the selection radius, so that it shows around the feet. */
#define RING_MARGIN 0.1F

enum {
    FIGURES_AHEAD = 8 /* the room for so many is fetched before it is filled */
};

static bool is_doodad(const actor_scope *scope) {
    return scope->placed && !scope->unit;
}

/* A unit or doodad always has something to wear, since its type has a stand-in. */
static rig *choose_rigs(stage *actors, const actor *self, word model) {
    const body *own = self->body;
    const word wanted = model ? model : own->plan->model;
    if (!own->is_main) {
        return rigs_of(actors, TYPE_MODEL, wanted);
    }
    rig *usual =
        rigs_of(actors, is_doodad(self->scope) ? TYPE_DOODAD : TYPE_UNIT, self->scope->type);
    if (!usual || !wanted || (wanted == own->plan->model && usual->owner == self->plan->id)) {
        return usual;
    }
    rig *named = rigs_of(actors, TYPE_MODEL, wanted);
    if (named && !named->model.source && named->outfit->look.path &&
        !text_equal_nocase(word_text(actors, wanted), "Invisible")) {
        return usual;
    }
    return named && (named->model.source || model) ? named : usual;
}

static uint32_t choose_variation(stage *actors, const actor *self, const costume *outfit) {
    if (self->body->is_main && self->scope->placed) {
        return self->scope->placed->variation;
    }
    return outfit->models.count > 1
               ? model_choose_variation(&outfit->look.settings, outfit->models.count,
                                        random_next(&actors->random))
               : 0;
}

void body_set_walk_speed(stage *actors, body *self, float speed) {
    self->settings = &self->frame->outfit->look.settings;
    if (speed <= 0 || speed == self->settings->walk_speed) {
        return;
    }
    question asked = {self->settings, ASK_WALK_SPEED};
    memcpy(asked.numbers, &speed, sizeof speed);
    bool is_new;
    model_type *changed = shop_answer(actors, &asked, sizeof *changed, &is_new);
    if (is_new) {
        *changed = *self->settings;
        changed->walk_speed = speed;
    }
    self->settings = changed ? changed : self->settings;
}

static bool put_on(stage *actors, actor *self, word model, int32_t variation) {
    body *own = self->body;
    rig *rigs = choose_rigs(actors, self, model);
    if (!rigs) {
        return false;
    }
    const costume *outfit = rigs->outfit;
    const uint32_t number =
        variation >= 0 ? (uint32_t)variation : choose_variation(actors, self, outfit);
    own->frame = &rigs[number % MAX_OF(outfit->models.count, 1)];
    own->model = own->frame->model;
    own->model_id = model ? model : own->plan->model;
    body_set_walk_speed(actors, own,
                        outfit->look.settings.walk_speed > 0 ? 0 : own->plan->walk_speed);
    looks_fit_model(actors, self);
    if (own->trail) {
        own->trail->count = 0;
    }
    return true;
}

static body *new_body(stage *actors) {
    body *made = pool_take(&actors->bodies->bodies, &actors->memory, &(uint32_t){0});
    look_sources *sources = ARENA_NEW(&actors->memory, look_sources, 1);
    track *tracks = ARENA_NEW(&actors->memory, track, LIMIT_ANIMATION_TRACKS);
    if (!stage_check(actors, made && sources && tracks)) {
        return NULL;
    }
    *made = (body){.sources = sources, .motion.tracks = tracks};
    return made;
}

void body_create(stage *actors, actor *self, body *used) {
    body *made = used ? used : new_body(actors);
    if (!made) {
        return;
    }
    const body_plan *plan = self->plan->body;
    const actor_scope *scope = self->scope;
    *made = (body){plan, .trail = made->trail, .sources = made->sources,
                   .motion.tracks = made->motion.tracks,
                   .is_main = scope->type && (is_doodad(scope) ? !self->creator : plan->is_unit)};
    *made->sources = (look_sources){0};
    self->body = made;
    if (!put_on(actors, self, self->content, -1)) {
        self->body = NULL;
        return;
    }
    looks_begin(actors, self);
    animation_begin(actors, self);
}

void body_prefetch(const body *self) {
    prefetch(self, offsetof(body, motion.baseline.asked));
}

void body_prefetch_related(const body *self, const actor *host) {
    if (self->trail) {
        prefetch(self->trail, offsetof(effect_trail, marks[1]));
    }
    if (self->motion.count) {
        prefetch(self->motion.tracks, sizeof *self->motion.tracks);
    }
    if (self->look.is_changing) {
        prefetch(self->sources, sizeof *self->sources);
    }
    if (host && host->body && self->plan->inherits) {
        prefetch(self->sources, offsetof(look_sources, dials));
        prefetch(host->body, offsetof(body, motion));
        prefetch(host->scope, offsetof(actor_scope, state.radius));
    }
}

void body_advance(stage *actors, actor *self, const actor *host, float elapsed_ms) {
    if (self->body) {
        looks_advance(self->body, host, elapsed_ms);
        animation_advance(actors, self, elapsed_ms);
    }
}

void body_wear(stage *actors, actor *self, word model, int32_t variation) {
    if (!self->body || !put_on(actors, self, model, variation)) {
        return;
    }
    pose_request *now = &self->body->motion.pose;
    *now = (pose_request){SCENE_NONE, .global_time = now->global_time};
    animation_refit(actors, self, 0);
    actor_tell(actors, self,
               &(message){shop_word(actors, WORD_MODEL_SWAP), self->plan->id,
                          .subject = self->body->model_id, .sender = self->id});
}

void body_swap_model(stage *actors, actor *self, word model) {
    body_wear(actors, self, model, -1);
}

const model_type *body_settings(const actor *self) {
    static const model_type none = {
        .scale_min = {1, 1, 1}, .scale_max = {1, 1, 1}, .animation_speed = 1};
    return self->body ? self->body->settings : &none;
}

const scene *body_scene(const actor *self) {
    return self->body ? self->body->model.source : NULL;
}

bool body_is_settled(const actor *self) {
    const body *own = self->body;
    return !own || ((own->frame->still || !own->model.source) && !own->look.is_changing &&
                    !own->settings->events.count && !animation_will_end(&own->motion));
}

mat4s body_world(const actor *self) {
    return glms_scale(self->bearings, body_scale(self));
}

static const effect_trail *record_trail(stage *actors, body *own, const figure *shown) {
    own->trail = own->trail ? own->trail : ARENA_NEW(&actors->memory, effect_trail, 1);
    if (stage_check(actors, own->trail != NULL)) {
        effect_trail_record(own->trail, &shown->world, &shown->pose);
    }
    return own->trail;
}

figure *body_show(stage *actors, actor *self) {
    body *own = self->body;
    figure_list *figures = &actors->shown.figures;
    if (!own || !own->model.source || !own->look.is_visible ||
        !stage_check(actors, ARRAY_RESERVE(&actors->memory, figures, figures->count + 1))) {
        return NULL;
    }
    const actor_scope *scope = self->scope;
    const vec3s scale = body_scale(self), tint = own->look.shown[LOOK_TINT];
    const float size = MAX_OF(fabsf(scale.x), fabsf(scale.y));
    const bool is_living = own->is_main && scope->unit && !scope->is_orphan;
    figure *shown = &figures->items[figures->count++];
    if (figures->count + FIGURES_AHEAD < figures->capacity) {
        prefetch(shown + FIGURES_AHEAD, sizeof *shown);
    }
    *shown = (figure){
        .model = own->model,
        .world = glms_scale(self->bearings, scale),
        .pose = own->motion.pose,
        .still = own->frame->still && !pose_has_turns(&own->motion.pose),
        .tint = {channel_of(tint.r), channel_of(tint.g), channel_of(tint.b)},
        .transparency = channel_of(1 - own->look.shown[LOOK_OPACITY].x),
        .occlusion = (uint8_t)own->settings->occlusion,
        .owner = scope->owner,
        .unit = is_living ? scope->unit : NO_UNIT,
        .flags = is_living ? scope->state.flags : 0,
        .selection_layer = own->settings->selection_layer,
        .is_scenery = is_doodad(scope),
        .ring_radius = own->settings->selection_radius * size + RING_MARGIN,
        .shadow_radius = own->is_main ? own->settings->shadow_radius * size : 0,
    };
    if (own->model.source->emitter_count > 0 && !(shown->is_scenery && own->is_main)) {
        shown->trail = record_trail(actors, own, shown);
    }
    return shown;
}
