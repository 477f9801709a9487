/* CActorAction: the launch and the impact of one attack.
 *
 * A fight makes hundreds each second. So it has no actors for sites or guides, and a model is posed
 * once, and only if something will be seen at its attachment point. */
#include "sc2/actor/sites/action_plan.h"
#include "sc2/map/terrain.h"

enum {
    PART_LAUNCH,
    PART_IMPACT,
    PART_BEAM,
    PARTS
};

typedef struct action_state {
    uint32_t turn;
    vec3s launched_from;
    bool is_in_flight, has_missile_actor;
    /* Messages do not say which missile has landed, so a caster's actions take them in turn. */
    uint32_t impacts_to_skip;
    actor_id parts[PARTS]; /* that end with it, if it lasts */
} action_state;

static bool lasts(const actor *self) {
    return ((const action_plan *)self->plan->settings)->lifetime < 0;
}

static bool is_seen(const asset_set *set) {
    return set->assets[ASSET_MODEL] || set->assets[ASSET_REACTION];
}

/* `needs_point` is false where the unit's own position will do, as it does for a sound. */
static spot locate(stage *actors, const actor *self, const action_phase *phase, const actor *host,
                   vec2s point, bool needs_point) {
    site_walk walk = {actors, self, host, .at = host ? host->bearings : self->bearings};
    if (!host && (point.x != 0 || point.y != 0)) {
        const float ground = terrain_height_at(actors->terrain, point.x, point.y);
        bearings_move(&walk.at, (vec3s){{point.x, point.y, ground}});
    }
    if (needs_point) {
        query_locate(actors, host, &phase->query, ((action_state *)self->state)->turn, &walk.at);
        chain_apply(&walk, phase->chain, NULL);
    }
    return (spot){host, walk.at};
}

/* What ends by itself gets a scope of its own, and so is spared all the messages of a unit. */
static actor_scope *scope_for_parts(stage *actors, const actor *self, const spot *where) {
    if (lasts(self)) {
        return self->scope;
    }
    actor_scope *scope = scope_create(actors);
    if (scope) {
        scope->owner = self->scope->owner;
        scope->position = bearings_position(&where->at);
        scope_orphan(actors, scope);
    }
    return scope;
}

/* Returns the actor of its model, or 0. */
static actor_id play(stage *actors, const actor *self, const action_phase *phase,
                     const asset_set *set, const spot *where) {
    actor_scope *scope = NULL;
    actor_id model = 0;
    for (int kind = 0; kind < ASSET_KINDS; kind++) {
        if (set->assets[kind] && phase->players[kind]) {
            scope = scope ? scope : scope_for_parts(actors, self, where);
            const actor *made = actor_create_at(
                actors,
                &(actor_desc){phase->players[kind], scope, self, set->assets[kind], &self->cause},
                where);
            model = made && kind == ASSET_MODEL ? made->id : model;
        }
    }
    return model;
}

static actor_id strike(stage *actors, const actor *self, const action_phase *phase,
                       const message *cause, spot *out) {
    const actor *victim = party_actor(actors, cause, PARTY_TARGET);
    const asset_set *set = phase_assets(phase, victim);
    const spot where = locate(actors, self, phase, victim, cause->point, out || is_seen(set));
    if (out) {
        *out = where;
    }
    return play(actors, self, phase, set, &where);
}

static bool awaits_impact(const actor *other, const blueprint *plan) {
    return other->plan == plan && ((const action_state *)other->state)->is_in_flight;
}

static void create(stage *actors, actor *self) {
    action_plan *plan = self->plan->settings;
    action_state *state = self->state;
    const message *cause = &self->cause;
    self->site.is_fixed = true;
    state->turn = plan->uses++;
    const spot launch =
        locate(actors, self, &plan->launch, party_actor(actors, cause, PARTY_CASTER), (vec2s){0},
               cause->missile || plan->beam || is_seen(&plan->launch.usual));
    state->launched_from = bearings_position(&launch.at);
    state->parts[PART_LAUNCH] = play(actors, self, &plan->launch, &plan->launch.usual, &launch);
    if (cause->missile) {
        for (const actor *at = self->scope->first; at; at = at->next) {
            state->impacts_to_skip += awaits_impact(at, self->plan);
        }
        state->is_in_flight = true;
        return;
    }
    spot impact;
    state->parts[PART_IMPACT] =
        strike(actors, self, &plan->impact, cause, plan->beam ? &impact : NULL);
    if (plan->beam) {
        actor *beam =
            actor_create(actors, &(actor_desc){plan->beam, scope_for_parts(actors, self, &launch),
                                               self, .cause = cause});
        if (beam) {
            beam_span(beam, &launch, &impact);
            state->parts[PART_BEAM] = beam->id;
        }
    }
}

void action_impact(stage *actors, actor *target, arguments given, const message *cause) {
    (void)given;
    if (target->plan->kind != &action_class) {
        return;
    }
    const action_plan *plan = target->plan->settings;
    action_state *state = target->state;
    if (state->impacts_to_skip) {
        state->impacts_to_skip--;
    } else if (state->is_in_flight || lasts(target)) {
        state->is_in_flight = false;
        strike(actors, target, &plan->impact, cause->caster ? cause : &target->cause, NULL);
    }
}

void action_damage(stage *actors, actor *target, arguments given, const message *cause) {
    (void)given;
    if (target->plan->kind == &action_class) {
        const action_plan *plan = target->plan->settings;
        strike(actors, target, &plan->damage, cause->caster ? cause : &target->cause, NULL);
    }
}

bool action_course(const stage *actors, const actor_scope *missile, vec3s *from,
                   const attach_query **aim) {
    const actor_scope *homes[] = {scope_of_unit(actors, missile->flight.launcher), missile};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        for (const actor *at = homes[i] ? homes[i]->first : NULL; at; at = at->next) {
            if (at->plan->kind == &action_class && at->cause.missile == missile->missile) {
                *from = ((const action_state *)at->state)->launched_from;
                *aim = &((const action_plan *)at->plan->settings)->impact.query;
                return true;
            }
        }
    }
    return false;
}

static void watch_missile(stage *actors, actor *self) {
    const action_plan *plan = self->plan->settings;
    action_state *state = self->state;
    actor_scope *flight = scope_of_missile(actors, self->cause.missile);
    if (flight && !flight->main && !state->has_missile_actor) {
        actor_create(actors, &(actor_desc){plan->missile, flight, self, .cause = &self->cause});
    }
    state->has_missile_actor = true;
    if (flight) {
        return;
    }
    if (self->scope->is_orphan) { /* so it could not hear of the impact */
        strike(actors, self, &plan->impact, &self->cause, NULL);
    }
    actor_destroy(actors, self);
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    (void)elapsed_ms;
    const action_plan *plan = self->plan->settings;
    if (((action_state *)self->state)->is_in_flight) {
        watch_missile(actors, self);
    } else if (lasts(self) ? self->scope->is_orphan : self->site.age_ms >= plan->lifetime * 1000) {
        actor_destroy(actors, self);
    }
}

static void destroy(stage *actors, actor *self) {
    const action_state *state = self->state;
    for (const actor *at = self->next; state->is_in_flight && at; at = at->next) {
        action_state *younger = at->state;
        if (awaits_impact(at, self->plan) && younger->impacts_to_skip) {
            younger->impacts_to_skip--;
        }
    }
    for (int i = 0; i < PARTS; i++) {
        actor *part = lasts(self) ? actor_by_id(actors, state->parts[i]) : NULL;
        if (part) {
            actor_tell(actors, part, &(message){actors->sites->orphan});
        }
    }
}

const actor_class action_class = {
    "CActorAction",   sizeof(action_plan), sizeof(action_state), .load = action_load,
    .create = create, .update = update,    .destroy = destroy,
};
