/* An actor's model: what it plays, and its tint, scale, opacity and textures. */
#ifndef SC2_ACTOR_BODY_H
#define SC2_ACTOR_BODY_H

#include "sc2/actor/actor.h"

extern const actor_vocabulary body_vocabulary;

/* The stage calls these for each class that has a body. */
bool body_load_plan(stage *actors, blueprint *plan, const catalog_node *root);
/* `used` is the body of an actor that is gone, or NULL. */
void body_create(stage *actors, actor *self, struct body *used);
/* It sends AnimDone and ModelEvent. `host` is whom it inherits from in this frame, or NULL. */
void body_advance(stage *actors, actor *self, const actor *host, float elapsed_ms);
/* What a frame usually reads of it; and, once that has come, what that says it will read too. */
void body_prefetch(const struct body *self);
void body_prefetch_related(const struct body *self, const actor *host);

/* Takes on a CModel, as ModelSwap does. */
void body_swap_model(stage *actors, actor *self, word model);
const model_type *body_settings(const actor *self);
/* NULL where it has no file. */
const scene *body_scene(const actor *self);
vec3s body_scale(const actor *self);
bool body_is_visible(const actor *self);
/* Its tint, which may be above 1, and its opacity. */
vec4s body_color(const actor *self);
/* Whether time can pass without changing it, or bringing it any message: see actor_rest. */
bool body_is_settled(const actor *self);

/* What plays when nothing else does, such as "Stand"; `rate` is 1 for the authored speed. */
void body_set_baseline(stage *actors, actor *self, word animation, float rate, float blend_ms);

/* An attachment point, such as "Weapon" or "Ref_Head", in the world and in the present pose. The
 * index counts among those that fit. False if the model has none. */
bool body_attachment(stage *actors, const actor *self, word name, uint32_t index, mat4s *out);
/* Turns a turret's bone about its Z axis, on top of the animation. */
void body_turn_turret(stage *actors, actor *self, word turret, float radians);

/* Adds it to the show at its bearings, and gives that figure; NULL if nothing is drawn. */
figure *body_show(stage *actors, actor *self);

#endif
