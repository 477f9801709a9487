/* Each actor's bearings, from frame to frame. */
#include "sc2/actor/sites/operations.h"
#include "sc2/map/map.h"

struct site_plan {
    host_request host;
    const site_chain *chain;
};

static bool open_shop(stage *actors) {
    actors->sites = ARENA_NEW(&actors->memory, struct site_shop, 1);
    if (!stage_check(actors, actors->sites != NULL)) {
        return false;
    }
    const word center = word_of(actors, span_of("Center"));
    *actors->sites = (struct site_shop){
        .launch_guide = word_of(actors, span_of("_LaunchGuide")),
        .impact_guide = word_of(actors, span_of("_ImpactGuide")),
        .turret_enable = word_of(actors, span_of("TurretEnable")),
        .orphan = word_of(actors, span_of("ActorOrphan")),
        .weapon = {.keyword = word_of(actors, span_of("Weapon")), .fallback = center},
        .center = {.keyword = center},
    };
    return true;
}

bool site_load_plan(stage *actors, blueprint *plan, const catalog_node *root) {
    struct site_plan *site = ARENA_NEW(&actors->memory, struct site_plan, 1);
    if (!stage_check(actors, site != NULL) || (!actors->sites && !open_shop(actors))) {
        return false;
    }
    plan->site = site;
    site->host = request_read(actors, root, "Host");
    if (!site->host.subject) {
        site->host = (host_request){member_word(actors, root, "PreHost")};
    }
    site->chain = chain_read(actors, root, "HostSiteOps");
    return !actors->failed;
}

static mat4s scope_bearings(const actor_scope *scope) {
    const mat4s level = bearings_level(scope->position, scope->facing);
    if (!scope->placed || scope->unit != NO_UNIT) {
        return level;
    }
    return glms_rotate_y(glms_rotate_x(level, fixed_to_float(scope->placed->pitch)),
                         fixed_to_float(scope->placed->roll));
}

void site_follow(stage *actors, const actor *self, actor_id host, site_state *site,
                 mat4s *bearings) {
    const actor *carrier = host ? actor_by_id(actors, host) : NULL;
    if (site->is_fixed || (site->was_hosted && !carrier)) {
        return;
    }
    site->was_hosted = carrier != NULL;
    if (carrier) {
        *bearings =
            site->rides ? glms_mat4_mul(carrier->bearings, site->anchor) : carrier->bearings;
    } else {
        *bearings = scope_bearings(self->scope);
        carrier = self->scope->main == self ? NULL : self->scope->main;
    }
    const site_chain *chain = site->chain;
    if (chain) {
        site_walk walk = {actors, self, carrier, site->age_ms, .at = *bearings};
        chain_apply(&walk, chain, site);
        *bearings = walk.at;
        site->is_placed = true;
    }
}

actor_id site_ride(site_state *site, mat4s *bearings, const spot *where) {
    *bearings = where->at;
    *site = (site_state){.is_fixed = !where->host, .rides = true, .was_hosted = true};
    if (!where->host) {
        return 0;
    }
    site->anchor = glms_mat4_mul(glms_mat4_inv(where->host->bearings), where->at);
    return where->host->id;
}

actor *actor_create_at(stage *actors, const actor_desc *desc, const spot *where) {
    actors->sites->awaited = desc->plan;
    actors->sites->awaited_at = where;
    actor *made = actor_create(actors, desc);
    actors->sites->awaited = NULL;
    return made;
}

void site_create(stage *actors, actor *self) {
    struct site_shop *shop = actors->sites;
    const struct site_plan *plan = self->plan->site;
    if (shop->awaited == self->plan) {
        shop->awaited = NULL;
        spot where = *shop->awaited_at;
        site_walk walk = {actors, self, where.host, .at = where.at};
        chain_apply(&walk, plan->chain, NULL);
        where.at = walk.at;
        self->host = site_ride(&self->site, &self->bearings, &where);
        return;
    }
    const actor *host = request_find(actors, self, &plan->host, true);
    self->host = host ? host->id : 0;
    self->site.chain = plan->chain;
    site_follow(actors, self, self->host, &self->site, &self->bearings);
}

bool site_may_move(const actor *self) {
    return self->site.chain && self->site.chain->moves;
}

static float within_angle(float rise, float degrees) {
    if (degrees <= 0 || degrees >= 90 || rise == 0) {
        return rise;
    }
    const float steepest = tanf(glm_rad(degrees));
    return glm_clamp(rise, -steepest, steepest);
}

static void tip_on_slope(stage *actors, actor *self, float elapsed_ms) {
    const model_type *model = body_settings(self);
    if (!model || model->tipability <= 0 || self->scope->state.flags & SNAPSHOT_FLYING) {
        return;
    }
    const vec2s rise = slope_under(actors, &self->bearings, model->tip_width, model->tip_length);
    const vec2s wanted = {{within_angle(rise.x * model->tipability, model->tip_roll_max),
                           within_angle(rise.y * model->tipability, model->tip_pitch_max)}};
    const bool blends = model->tip_blend_rate > 0 && self->site.age_ms > elapsed_ms;
    const float share = blends ? fminf(model->tip_blend_rate * elapsed_ms / 1000, 1) : 1;
    self->site.lean = glms_vec2_lerp(self->site.lean, wanted, share);
    slope_lean(&self->bearings, self->site.lean);
}

void site_update(stage *actors, actor *self, float elapsed_ms) {
    site_state *site = &self->site;
    actor_scope *scope = self->scope;
    site->age_ms += elapsed_ms;
    site_follow(actors, self, self->host, site, &self->bearings);
    if (scope->main != self || scope->unit == NO_UNIT || site->was_hosted || site->is_fixed) {
        return;
    }
    if (self->body) {
        tip_on_slope(actors, self, elapsed_ms);
    }
    if (site->armed_as != scope->type && !scope->is_orphan) {
        site->armed_as = scope->type;
        turrets_enable(actors, scope);
    }
}

static const actor_class site_class = {"CActorSite"};

#define OPERATION_ENTRY(name, apply, other) &operation_classes[OPERATION_##name],

const actor_vocabulary site_vocabulary = {
    .classes =
        (const actor_class *const[]){&site_class, &turret_class, &missile_actor_class, &beam_class,
                                     &action_class, SITE_OPERATIONS(OPERATION_ENTRY) NULL},
    .instructions = (const instruction_kind[]){{"ActionImpact", action_impact},
                                               {"ActionDamage", action_damage},
                                               {"HostSiteOpsSet", chain_set},
                                               {0}},
    .messages = (const char *const[]){"TurretEnable", NULL},
};
