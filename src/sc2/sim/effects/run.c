/* Walking a chain within its limits, and finding the places that it names. */
#include <string.h>

#include "sc2/sim/effects/chain.h"
#include "sc2/sim/vision/state.h"

effect_context effect_context_of(const simulation *sim, const sim_unit *caster,
                                 order_target target) {
    const spot here = spot_of(sim, caster);
    spot aim = here;
    if (target.kind != TARGET_NONE) {
        aim =
            spot_now(sim, (spot){target.kind == TARGET_UNIT ? target.unit : NO_UNIT, target.point});
    }
    return (effect_context){caster->owner, here.unit,  here.unit, aim.unit,
                            here.point,    here.point, aim.point};
}

spot spot_now(const simulation *sim, spot where) {
    const sim_unit *unit = sim_find_unit(sim, where.unit);
    return unit ? spot_of(sim, unit) : where;
}

spot locate(const simulation *sim, const location *where, const chain *at) {
    const spot *source = &at->source, *target = &at->target;
    for (int i = 0; where->effect.number && i < CHAIN_ANCHORS; i++) {
        if (at->anchors[i].effect == where->effect.number) {
            source = &at->anchors[i].source;
            target = &at->anchors[i].target;
            break;
        }
    }
    spot found = spot_now(sim, where->role == ROLE_CASTER   ? at->caster
                               : where->role == ROLE_SOURCE ? *source
                                                            : *target);
    found.unit = where->is_point ? NO_UNIT : found.unit;
    return found;
}

sim_unit *locate_unit(const simulation *sim, const location *where, const chain *at) {
    return sim_find_unit(sim, locate(sim, where, at).unit);
}

fixed2 point_beside(fixed2 point, fixed2 offset, fixed heading) {
    if (offset.x || offset.y) {
        point = fixed2_add(point, fixed2_rotate(offset, angle_wrap(heading + DEGREES(90))));
    }
    return (fixed2){within_reason(point.x), within_reason(point.y)};
}

fixed heading_between(const simulation *sim, spot from, spot to) {
    const sim_unit *unit = sim_find_unit(sim, from.unit);
    return unit && fixed2_equal(from.point, to.point)
               ? unit->facing
               : fixed2_angle(fixed2_sub(to.point, from.point));
}

int32_t cliff_level_at(const simulation *sim, fixed2 point) {
    const eye_index *eyes = &VISION_WORLD(sim)->eyes;
    const eye_cell cell = eyes_cell_at(eyes, point);
    return eyes_level_at(eyes, cell.x, cell.y);
}

static chain chain_begin(simulation *sim, const effect_context *context) {
    effect_world *world = effects_of(sim);
    world->chain_steps = world->depth ? world->chain_steps : 0;
    return (chain){.player = context->player,
                   .caster = {context->caster, context->caster_point},
                   .source = {context->source, context->source_point},
                   .target = {context->target, context->target_point}};
}

effect_context chain_context(const simulation *sim, const chain *at) {
    return (effect_context){at->player,
                            at->caster.unit,
                            at->source.unit,
                            at->target.unit,
                            spot_now(sim, at->caster).point,
                            spot_now(sim, at->source).point,
                            spot_now(sim, at->target).point};
}

bool chain_spend(simulation *sim) {
    effect_world *world = effects_of(sim);
    if (world->chain_steps >= LIMIT_CHAIN_STEPS || world->tick_steps >= LIMIT_EFFECT_STEPS ||
        world->depth >= LIMIT_EFFECT_DEPTH) {
        sim_meet_gap(sim, world->limit_gap);
        return false;
    }
    world->chain_steps++;
    world->tick_steps++;
    return true;
}

bool chain_enter(simulation *sim) {
    const bool may = chain_spend(sim);
    effects_of(sim)->depth += may;
    return may;
}

void chain_leave(simulation *sim) {
    effects_of(sim)->depth--;
}

static bool chain_allows(simulation *sim, effect_id effect, const chain *at) {
    const rule_links *validators = effect ? &effect_rule_of(sim, effect)->validators : NULL;
    for (uint32_t i = 0; validators && i < validators->ids.count; i++) {
        if (validate(sim, validators->numbers[i], at) == VERDICT_NO) {
            return false;
        }
    }
    return true;
}

static bool run_rule(simulation *sim, const effect_rule *rule, const chain *at) {
    chain changed;
    if (rule->is_anchor || rule->starts_marker || !at->marker) {
        changed = *at;
        if (rule->starts_marker || !at->marker) {
            changed.marker = ++effects_of(sim)->markers;
        }
        if (rule->is_anchor) {
            memcpy(changed.anchors + 1, at->anchors, (CHAIN_ANCHORS - 1) * sizeof(anchor));
            changed.anchors[0] = (anchor){rule->id, at->source, at->target};
        }
        at = &changed;
    }
    if (!chain_allows(sim, rule->id, at) ||
        (rule->chance < FIXED_ONE &&
         (fixed)random_below(&sim->random, FIXED_ONE) >= rule->chance)) {
        return false;
    }
    gaps_meet(sim, rule->gaps);
    const uint32_t entry = sim->happenings.count, first_begun = effects_of(sim)->ongoing.count;
    SIM_ANNOUNCE(sim, HAPPENING_EFFECT, .player = (player_id)at->player, .unit = at->caster.unit,
                 .other = at->target.unit, .point = spot_now(sim, at->target).point,
                 .name = effect_name(sim, rule->id));
    const bool is_logged = sim->happenings.count > entry;
    if (rule->kind) {
        rule->kind->run(sim, rule, at);
    }
    const effect_world *world = effects_of(sim);
    if (is_logged && world->ongoing.count > first_begun &&
        world->ongoing.items[first_begun].effect == rule->id) {
        sim->happenings.items[entry].amount = (int32_t)world->notes.items[first_begun].number;
    }
    return true;
}

bool chain_run(simulation *sim, effect_id effect, const chain *at) {
    if (!effect || !chain_enter(sim)) {
        return false;
    }
    const bool ran = run_rule(sim, effect_rule_of(sim, effect), at);
    chain_leave(sim);
    return ran;
}

bool chain_run_on(simulation *sim, effect_id effect, const chain *at, spot target) {
    if (!effect) {
        return false;
    }
    chain aimed = *at;
    aimed.target = target;
    return chain_run(sim, effect, &aimed);
}

bool effect_allows(simulation *sim, effect_id effect, const effect_context *context) {
    if (!effect || !effect_rule_of(sim, effect)->validators.ids.count) {
        return true;
    }
    const chain at = chain_begin(sim, context);
    return chain_allows(sim, effect, &at);
}

bool validators_pass(simulation *sim, validator_list all, const effect_context *context) {
    for (uint32_t i = 0; i < all.count; i++) {
        const chain at = chain_begin(sim, context);
        if (validate(sim, all.items[i], &at) == VERDICT_NO) {
            return false;
        }
    }
    return true;
}

void effect_run(simulation *sim, effect_id effect, const effect_context *context) {
    const chain at = chain_begin(sim, context);
    chain_run(sim, effect, &at);
}
