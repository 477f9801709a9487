/* CActorBeamSimple and CActorBeamStandard: a model that is stretched between two places. */
#include "sc2/actor/sites/site.h"

enum {
    END_LAUNCH,
    END_IMPACT,
    ENDS
};

/* A model that reaches less far than this along -Y is taken to be one unit long. */
#define SHORTEST_MODEL 0.01F

typedef struct beam_settings {
    host_request hosts[ENDS];
    const site_chain *chains[ENDS];
} beam_settings;

typedef struct beam_end {
    actor_id host;
    site_state site;
    mat4s bearings;
} beam_end;

static bool load(stage *actors, blueprint *plan, const catalog_node *root) {
    *(beam_settings *)plan->settings = (beam_settings){
        {request_read(actors, root, "HostLaunch"), request_read(actors, root, "HostImpact")},
        {chain_read(actors, root, "HostLaunchSiteOps"),
         chain_read(actors, root, "HostImpactSiteOps")}};
    return !actors->failed;
}

static void create(stage *actors, actor *self) {
    const beam_settings *settings = self->plan->settings;
    beam_end *ends = self->state;
    for (int i = 0; i < ENDS; i++) {
        const actor *host = request_find(actors, self, &settings->hosts[i], true);
        if (!host) {
            host = party_actor(actors, &self->cause, i == END_LAUNCH ? PARTY_CASTER : PARTY_TARGET);
        }
        ends[i] = (beam_end){host ? host->id : 0, {settings->chains[i]}};
        site_follow(actors, self, ends[i].host, &ends[i].site, &ends[i].bearings);
    }
    self->site.is_fixed = true;
}

void beam_span(actor *beam, const spot *launch, const spot *impact) {
    const beam_settings *settings = beam->plan->settings;
    beam_end *ends = beam->state;
    for (int i = 0; i < ENDS && beam->plan->kind == &beam_class; i++) {
        if (!settings->hosts[i].subject && !settings->chains[i]) {
            ends[i].host =
                site_ride(&ends[i].site, &ends[i].bearings, i == END_LAUNCH ? launch : impact);
        }
    }
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    beam_end *ends = self->state;
    for (int i = 0; i < ENDS; i++) {
        ends[i].site.age_ms += elapsed_ms;
        site_follow(actors, self, ends[i].host, &ends[i].site, &ends[i].bearings);
    }
    const vec3s from = bearings_position(&ends[END_LAUNCH].bearings);
    const vec3s way = glms_vec3_sub(bearings_position(&ends[END_IMPACT].bearings), from);
    bearings_move(&self->bearings, from);
    bearings_aim(&self->bearings, way, WORLD_UP);
    figure *shown = body_show(actors, self);
    if (shown) {
        const float reach = -shown->model.source->bounds.min.y;
        const float stretch =
            fmaxf(glms_vec3_norm(way), SHORTEST_MODEL) / (reach < SHORTEST_MODEL ? 1 : reach);
        shown->world.col[1] = glms_vec4_scale(self->bearings.col[1], stretch);
    }
}

const actor_class beam_class = {
    "CActorBeam", sizeof(beam_settings), sizeof(beam_end[ENDS]), .has_body = true,
    .load = load, .create = create,      .update = update,
};
