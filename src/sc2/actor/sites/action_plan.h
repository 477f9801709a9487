/* A CActorAction's record. Assets that no catalog has are dropped here, and cost nothing later. */
#ifndef SC2_ACTOR_SITES_ACTION_PLAN_H
#define SC2_ACTOR_SITES_ACTION_PLAN_H

#include "sc2/actor/sites/site.h"

typedef enum asset_kind {
    ASSET_MODEL,
    ASSET_REACTION,
    ASSET_SOUND,
    ASSET_KINDS
} asset_kind;

typedef struct asset_set {
    const char *material;
    word assets[ASSET_KINDS];
} asset_set;

/* The launch, the impact, or the damage to a bystander. */
typedef struct action_phase {
    attach_query query;
    const site_chain *chain;
    const blueprint *players[ASSET_KINDS]; /* the actors that play its assets */
    asset_set usual;
    ARRAY(asset_set) by_material; /* each is filled up from the usual */
} action_phase;

typedef struct action_plan {
    action_phase launch, impact, damage;
    const blueprint *beam, *missile;
    float lifetime; /* in seconds; less than 0 until it is destroyed */
    uint32_t uses;  /* so far, for weapons that take turns */
} action_plan;

bool action_load(stage *actors, blueprint *plan, const catalog_node *root);
/* `victim` may be NULL. */
const asset_set *phase_assets(const action_phase *phase, const actor *victim);

#endif
