/* What the files of this folder share. docs/rules/actor-types.md. */
#ifndef SC2_ACTOR_SITES_SITE_H
#define SC2_ACTOR_SITES_SITE_H

#include "sc2/actor/body.h"
#include "sc2/actor/sites.h"
#include "sc2/actor/sites/bearings.h"

/* 0 where the member is unset, or is IGNORE. */
word member_word(stage *actors, const catalog_node *node, const char *name);

/* Whose scope a request searches, or where an effect's location is. */
typedef enum party {
    PARTY_SELF,
    PARTY_CASTER,
    PARTY_TARGET,
    PARTY_MISSILE,
} party;

party party_named(const char *text);
/* NULL where the message has none, or it is no longer seen. */
actor_scope *party_scope(const stage *actors, const message *cause, party who);
actor *party_actor(const stage *actors, const message *cause, party who);

/* Such as <Host Subject="_Unit" Scope="Caster" Actor="Find"/>. */
typedef struct host_request {
    word subject; /* 0 for no request */
    party scope;
    bool creates;
} host_request;

host_request request_read(stage *actors, const catalog_node *node, const char *name);
/* Never `self`. Only a request that `may_create` obeys Actor="Create". */
actor *request_find(stage *actors, const actor *self, const host_request *request, bool may_create);

/* Such as <AttachQuery Methods="Weapon 1" Fallback="Center"/>. */
typedef struct attach_query {
    word exact, keyword, fallback; /* "Weapon Left", "Weapon", "Center": tried in that order */
    uint32_t index;
    bool varies; /* any point that fits will do, and not always the same */
} attach_query;

attach_query query_read(stage *actors, const catalog_node *node, const char *name);
/* Leaves `out` alone if the model has no such point. `turn` chooses where the query varies. */
void query_locate(stage *actors, const actor *carrier, const attach_query *query, uint32_t turn,
                  mat4s *out);

/* Such as <HostSiteOps Ops="SOpAttachHead SOpShadow" HoldRotation="1"/>. */
typedef struct site_chain {
    ARRAY(const blueprint *) ops;
    /* After how many operations each is held, or NEVER_HELD. */
    uint32_t position_held_at, rotation_held_at;
    bool moves; /* by time alone */
} site_chain;

#define NEVER_HELD UINT32_MAX

/* NULL where there is nothing to do. */
const site_chain *chain_read(stage *actors, const catalog_node *node, const char *name);

/* Bearings on their way through a chain. */
typedef struct site_walk {
    stage *actors;
    const actor *self;
    const actor *carrier; /* whose attachment points are meant; may be NULL */
    float age_ms;
    uint32_t depth;       /* of chains within operations */
    random_source chance; /* the same in every frame */
    mat4s at;
} site_walk;

/* With no `memory`, nothing is held. */
void chain_apply(site_walk *walk, const site_chain *chain, site_state *memory);

/* Moves one place of `self` to its host, which may be 0, and through its chain. */
void site_follow(stage *actors, const actor *self, actor_id host, site_state *site,
                 mat4s *bearings);

/* A place that keeps its offset from an actor, and so asks for no pose from frame to frame. */
typedef struct spot {
    const actor *host; /* NULL for a place on the map */
    mat4s at;
} spot;

/* Returns the host's id. */
actor_id site_ride(site_state *site, mat4s *bearings, const spot *where);
actor *actor_create_at(stage *actors, const actor_desc *desc, const spot *where);

/* The ground's rise to the left and to the rear, over a base of this size. */
vec2s slope_under(const stage *actors, const mat4s *bearings, float width, float length);
void slope_lean(mat4s *bearings, vec2s rise);

typedef struct sent_chain {
    const argument *given;
    const site_chain *chain;
} sent_chain;

struct site_shop {
    word launch_guide, impact_guide, turret_enable, orphan;
    attach_query weapon, center;
    ARRAY(const struct turret_list *) turrets; /* by the unit type's word */
    ARRAY(sent_chain) sent;
    const blueprint *awaited; /* what actor_create_at is making, and where */
    const spot *awaited_at;
};

/* Sends TurretEnable for each turret of the unit's weapons. */
void turrets_enable(stage *actors, actor_scope *scope);
/* For each end that the beam's own record leaves open. */
void beam_span(actor *beam, const spot *launch, const spot *impact);
/* Where the action that launched the missile says that it starts, and what it aims for. */
bool action_course(const stage *actors, const actor_scope *missile, vec3s *from,
                   const attach_query **aim);
void action_impact(stage *actors, actor *target, arguments given, const message *cause);
void action_damage(stage *actors, actor *target, arguments given, const message *cause);
void chain_set(stage *actors, actor *target, arguments given, const message *cause);

extern const actor_class turret_class, missile_actor_class, beam_class, action_class;

#endif
