/* CActorPortrait: the face of one unit, which talks while the unit does. */
#include <cglm/struct.h>

#include "sc2/actor/body.h"
#include "sc2/actor/types/unit_plan.h"

typedef struct portrait_state {
    bool talks;
} portrait_state;

static bool load(stage *actors, blueprint *plan, const catalog_node *root) {
    (void)plan, (void)root;
    return type_shop_of(actors) != NULL;
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    const actor *unit = actor_by_id(actors, self->creator);
    if (!unit || self->id != actors->types->portrait) {
        actor_destroy(actors, self);
        return;
    }
    portrait_state *state = self->state;
    if (state->talks != unit_is_speaking(unit)) {
        state->talks = !state->talks;
        actor_instruct(actors, self,
                       state->talks ? "AnimPlay Talk Talk PlayForever" : "AnimClear Talk",
                       &self->cause);
    }
    const figure *shown = body_show(actors, self);
    actors->shown.portrait = shown ? *shown : (figure){0};
    actors->shown.portrait.world = glms_scale_make(body_scale(self));
    actors->shown.figures.count -= shown != NULL;
}

const actor_class portrait_class = {
    "CActorPortrait", .state_size = sizeof(portrait_state), .has_body = true, .load = load,
    .update = update,
};

static actor_id create_portrait(stage *actors, const actor *unit) {
    const unit_plan *settings = unit->plan->settings;
    const word model = ((const unit_state *)unit->state)->portrait_model;
    const blueprint *plan = model ? blueprint_of(actors, settings->portrait_actor) : NULL;
    const actor *made = plan && plan->kind == &portrait_class
                            ? actor_create(actors, &(actor_desc){plan, unit->scope, unit, model})
                            : NULL;
    return made ? made->id : 0;
}

void stage_set_portrait(stage *actors, unit_id unit) {
    type_shop *shop = type_shop_of(actors);
    const actor *subject = unit_actor_of(actors, unit);
    actor *before = shop ? actor_by_id(actors, shop->portrait) : NULL;
    if (!shop || (before && subject && before->creator == subject->id)) {
        return;
    }
    if (before) {
        actor_destroy(actors, before);
    }
    shop->portrait = subject ? create_portrait(actors, subject) : 0;
}

void portrait_customize(stage *actors, actor *target, arguments given, const message *cause) {
    (void)cause;
    if (target->plan->kind != &unit_class) {
        return;
    }
    const unit_plan *plan = target->plan->settings;
    const word model = given.count ? given.items->text : plan->portrait_model;
    ((unit_state *)target->state)->portrait_model = model;
    actor *shown = actor_by_id(actors, actors->types->portrait);
    if (shown && shown->creator == target->id) {
        body_swap_model(actors, shown, model);
    }
}
