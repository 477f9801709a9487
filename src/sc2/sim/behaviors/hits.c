/* What buffs do to a hit. */
#include "sc2/sim/behaviors/state.h"

#include <string.h>

#include "sc2/sim/saturate.h"

void behaviors_deal(const simulation *sim, const sim_unit *attacker, damage_hit *hit) {
    if (!has_behaviors(sim, attacker)) {
        return;
    }
    const behavior_unit *part = behaviors_of(sim, attacker);
    int64_t scaled = hit->amount, fraction = FIXED_ONE, unscaled = 0;
    for (const held_behavior *held = part->held; held < part->held + part->used; held++) {
        const behavior_rule *rule = rule_in_force(sim, held);
        if (rule) {
            scaled += (int64_t)rule->changes.dealt_scaled[hit->kind] * held->stacks;
            fraction += (int64_t)rule->changes.dealt_fraction[hit->kind] * held->stacks;
            unscaled += (int64_t)rule->changes.dealt_unscaled[hit->kind] * held->stacks;
        }
    }
    hit->amount = saturate(saturated_product(saturate(scaled), saturate(fraction)) + unscaled);
}

static bool lists(text_list ids, const char *id) {
    for (uint32_t i = 0; i < ids.count; i++) {
        if (strcmp(ids.items[i], id) == 0) {
            return true;
        }
    }
    return false;
}

static bool concerns(const damage_response *response, const damage_hit *hit,
                     const sim_unit *victim) {
    return response->chance > 0 && response->kinds >> hit->kind & 1 &&
           hit->amount >= response->minimum &&
           (!response->is_for_fatal || hit->amount >= (int64_t)victim->life + victim->shields) &&
           (!response->required_effects.count || lists(response->required_effects, hit->effect)) &&
           !lists(response->excluded_effects, hit->effect);
}

static bool is_exhausted(const damage_response *response, const held_behavior *held) {
    return response->limit > 0 && held->modified >= response->limit;
}

static void modify(const damage_response *response, held_behavior *held, damage_hit *hit) {
    fixed amount =
        saturated_product(saturated_sum(hit->amount, response->amount), response->fraction);
    amount = MAX_OF(amount, response->clamp_minimum);
    amount = response->clamp_maximum > 0 ? MIN_OF(amount, response->clamp_maximum) : amount;
    int64_t change = (int64_t)amount - hit->amount;
    if (response->limit > 0) {
        const fixed left = response->limit - held->modified;
        change = CLAMP(change, -left, left);
        held->modified += (fixed)(change < 0 ? -change : change);
    }
    hit->amount = saturate(hit->amount + change);
    hit->minimum = response->lifts_minimum ? 0 : hit->minimum;
}

static void run_response(simulation *sim, sim_unit *holder, const sim_unit *target,
                         held_behavior *held) {
    const behavior_id behavior = held->behavior;
    const damage_response *response = &behavior_rule_of(sim, behavior)->response;
    const bool is_spent = is_exhausted(response, held);
    const effect_context context =
        effect_context_of(sim, holder, (order_target){.kind = TARGET_UNIT, .unit = target->id});
    held->responds_at =
        sim->tick + (uint32_t)MAX_OF(response->cooldown, 0) / (FIXED_ONE / TICKS_PER_SECOND);
    behavior_run(sim, response->handled, &context);
    if (is_spent) {
        behavior_run(sim, response->exhausted, &context);
    }
    if (is_spent && response->ends_when_exhausted) {
        behavior_remove(sim, holder, behavior, 0);
    }
}

/* `holder` is the victim or else the attacker; `other` may be NULL. */
static void respond(simulation *sim, sim_unit *holder, const sim_unit *other, bool is_attacker,
                    damage_hit *hit) {
    behavior_unit *part = behaviors_of(sim, holder);
    for (held_behavior *held = part->held; held < part->held + part->used; held++) {
        const behavior_rule *rule = rule_in_force(sim, held);
        const damage_response *response = rule ? &rule->response : NULL;
        if (response && response->is_attackers == is_attacker && sim->tick >= held->responds_at &&
            !is_exhausted(response, held) &&
            concerns(response, hit, is_attacker ? other : holder) &&
            (!other || filter_passes(sim, response->filter, holder->owner, holder, other)) &&
            (response->chance >= FIXED_ONE ||
             (fixed)random_below(&sim->random, FIXED_ONE) < response->chance)) {
            modify(response, held, hit);
            run_response(sim, holder, other ? other : holder, held);
        }
    }
}

void behaviors_respond(simulation *sim, sim_unit *attacker, sim_unit *victim, damage_hit *hit) {
    if (attacker && has_behaviors(sim, attacker)) {
        respond(sim, attacker, victim, true, hit);
    }
    if (!has_behaviors(sim, victim)) {
        return;
    }
    const behavior_unit *part = behaviors_of(sim, victim);
    int64_t fraction = FIXED_ONE;
    for (const held_behavior *held = part->held; held < part->held + part->used; held++) {
        const behavior_rule *rule = rule_in_force(sim, held);
        fraction += rule ? (int64_t)rule->changes.taken_fraction[hit->kind] * held->stacks : 0;
    }
    hit->amount = saturated_product(hit->amount, saturate(fraction));
    respond(sim, victim, attacker, false, hit);
}
