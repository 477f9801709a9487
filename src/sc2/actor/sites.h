/* Where an actor stands: on its host or its scope, and then as its site operations move it. */
#ifndef SC2_ACTOR_SITES_H
#define SC2_ACTOR_SITES_H

#include "sc2/actor/actor.h"

extern const actor_vocabulary site_vocabulary;

/* The stage calls these for every actor, and the last each frame, for a host before its guests. */
bool site_load_plan(stage *actors, blueprint *plan, const catalog_node *root);
void site_create(stage *actors, actor *self); /* finds its host, and sets its bearings */
void site_update(stage *actors, actor *self, float elapsed_ms);
/* Whether time alone changes its bearings. */
bool site_may_move(const actor *self);

#endif
