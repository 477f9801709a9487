/* Paying for spells and casting them, by order or by themselves. */
#include <string.h>

#include "base/limits.h"
#include "sc2/sim/abilities/rules.h"
#include "sc2/sim/search.h"

enum {
    AUTOCAST_PERIOD = 4 /* ticks */
};

static caster *caster_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_ABILITIES, caster, unit);
}

/* Its place among the card's spells; their count if it is not one. */
static uint32_t spell_slot(const command_card *card, ability_id ability) {
    uint32_t slot = 0;
    while (slot < card->spell_count && card->spells[slot] != ability) {
        slot++;
    }
    return slot;
}

/* Charges are worked out when asked for, so that a tick has nothing to count down. */
static spell_state recharged(const simulation *sim, const spell_rule *spell, spell_state state) {
    const uint32_t grown = spell->recharge ? (sim->tick - state.charged_at) / spell->recharge : 0;
    const int64_t charges = state.charges + (int64_t)grown * FIXED_ONE;
    state.charges = (fixed)MIN_OF(charges, spell->most_charges);
    state.charged_at =
        charges < spell->most_charges ? state.charged_at + grown * spell->recharge : sim->tick;
    return state;
}

static fixed vital_cost(const simulation *sim, const sim_unit *unit, const spell_rule *spell,
                        vital which) {
    const int64_t share = (int64_t)spell->cost_fraction[which] * vital_max(sim, unit, which);
    return (fixed)CLAMP(spell->cost[which] + share / FIXED_ONE, -INT32_MAX, INT32_MAX);
}

static bool lacks_vital(const simulation *sim, const sim_unit *unit, const spell_rule *spell,
                        vital which) {
    const fixed cost = vital_cost(sim, unit, spell, which);
    const fixed must_remain = which == VITAL_LIFE; /* paying never kills */
    return cost > 0 && vital_value(unit, which) - must_remain < cost;
}

const char *spell_cost_refusal(const simulation *sim, const sim_unit *unit, ability_id ability) {
    static const char *const shortages[VITAL_COUNT] = {
        "has too little life", "has too little shield", "has too little energy"};
    const spell_rule *spell = &rule_of(sim, ability)->spell;
    const spell_state state = caster_of(sim, unit)->spells[spell_slot(card_of(sim, unit), ability)];
    if (sim->tick < state.ready_at) {
        return "must wait for that ability's cooldown";
    }
    if (recharged(sim, spell, state).charges < spell->charges_used) {
        return "has no charge of that ability";
    }
    for (vital which = 0; which < VITAL_COUNT; which++) {
        if (lacks_vital(sim, unit, spell, which)) {
            return shortages[which];
        }
    }
    return NULL;
}

static void pay(simulation *sim, sim_unit *unit, ability_id ability) {
    const command_card *card = card_of(sim, unit);
    const spell_rule *spell = &rule_of(sim, ability)->spell;
    spell_state *states = caster_of(sim, unit)->spells;
    for (uint32_t i = 0; i < card->spell_count; i++) {
        const char *link = rule_of(sim, card->spells[i])->spell.cooldown_link;
        if (card->spells[i] == ability) {
            states[i] = recharged(sim, spell, states[i]);
            states[i].charges -= spell->charges_used;
        } else if (!link || !spell->cooldown_link || strcmp(link, spell->cooldown_link) != 0) {
            continue;
        }
        states[i].ready_at = MAX_OF(states[i].ready_at, sim->tick + spell->cooldown);
    }
    for (vital which = 0; which < VITAL_COUNT; which++) {
        const fixed cost = vital_cost(sim, unit, spell, which);
        if (cost) {
            vital_change(sim, unit, which, -cost);
        }
    }
    gaps_meet(sim, spell->gaps);
}

/* An instant spell is aimed at its caster. */
static effect_context context_of(const simulation *sim, const sim_unit *unit,
                                 const ability_rule *rule, order_target target) {
    if (rule->kind == ABILITY_INSTANT) {
        target = (order_target){TARGET_UNIT, unit_position(sim, unit), unit->id};
    }
    return effect_context_of(sim, unit, target);
}

static const char *target_refusal(simulation *sim, const sim_unit *unit, const ability_rule *rule,
                                  order_target target) {
    if (rule->kind == ABILITY_TARGETED && target.kind == TARGET_UNIT) {
        const sim_unit *other = sim_find_unit(sim, target.unit);
        if (!other || (other->state & (UNIT_ABSENT | UNIT_UNTARGETABLE)) ||
            !filter_passes(sim, rule->spell.filter, unit->owner, unit, other)) {
            return "cannot use that ability on that unit";
        }
        const vital restores = rule->spell.restores;
        if (restores < VITAL_COUNT &&
            vital_value(other, restores) >= vital_max(sim, other, restores)) {
            return "has nothing to heal in that unit";
        }
    } else if (rule->kind == ABILITY_TARGETED && rule->spell.needs_unit) {
        return "needs a unit to use that ability on";
    } else if (rule->kind == ABILITY_TARGETED && target.kind == TARGET_NONE) {
        return "needs a target for that ability";
    }
    const effect_context context = context_of(sim, unit, rule, target);
    return effect_allows(sim, rule->spell.effect, &context) ? NULL
                                                            : "would do nothing with that ability";
}

const char *spell_refusal(simulation *sim, const sim_unit *unit, ability_id ability,
                          order_target target) {
    const char *refusal = spell_cost_refusal(sim, unit, ability);
    return refusal ? refusal : target_refusal(sim, unit, rule_of(sim, ability), target);
}

void announce_command(simulation *sim, happening_kind kind, happening_moment moment,
                      const sim_unit *unit, ability_id ability, int32_t index,
                      order_target target) {
    SIM_ANNOUNCE(sim, kind, .moment = moment, .unit = unit->id,
                 .name = ability ? ability_name(sim, ability) : NULL, .amount = index,
                 .other = target.kind == TARGET_UNIT ? target.unit : NO_UNIT,
                 .point = target.kind == TARGET_POINT ? target.point : (fixed2){0});
}

static void announce_cast(simulation *sim, happening_moment moment, const sim_unit *unit,
                          ability_id ability, order_target target) {
    announce_command(sim, HAPPENING_ABILITY, moment, unit, ability, 0, target);
}

static void take_effect(simulation *sim, sim_unit *unit, ability_id ability, order_target target) {
    const ability_rule *rule = rule_of(sim, ability);
    const effect_context context = context_of(sim, unit, rule, target);
    announce_cast(sim, MOMENT_EXECUTE, unit, ability, target);
    pay(sim, unit, ability);
    effect_run(sim, rule->spell.effect, &context);
}

static void cast_at_once(simulation *sim, sim_unit *unit, ability_id ability) {
    const order_target none = {TARGET_NONE};
    if (!ability_refusal(sim, unit, (ability_command){ability, ACTION_CAST}, none)) {
        announce_cast(sim, MOMENT_START, unit, ability, none);
        take_effect(sim, unit, ability, none);
        announce_cast(sim, MOMENT_STOP, unit, ability, none);
    }
}

static void break_off(simulation *sim, const sim_unit *unit) {
    caster *state = caster_of(sim, unit);
    if (state->casting) {
        announce_cast(sim, MOMENT_CANCEL, unit, state->casting, (order_target){TARGET_NONE});
    }
    if (state->is_channelling) {
        effect_interrupt(sim, unit);
    }
    state->casting = 0;
    state->is_channelling = false;
}

/* Returns whether the cast goes on. */
static bool advance_cast(simulation *sim, sim_unit *unit, order_target target) {
    caster *state = caster_of(sim, unit);
    const ability_id ability = state->casting;
    if (!state->is_channelling) {
        if (ability_refusal(sim, unit, (ability_command){ability, ACTION_CAST}, target)) {
            announce_cast(sim, MOMENT_CANCEL, unit, ability, target);
            return false;
        }
        if (sim->tick < state->effect_at) {
            return true;
        }
        effect_interrupt(sim, unit);
        take_effect(sim, unit, ability, target);
    }
    state->recovers_at = sim->tick + rule_of(sim, ability)->spell.recovery;
    state->is_channelling = effect_is_channelled_by(sim, unit);
    abilities_of(sim)->has_work |= state->is_channelling;
    if (!state->is_channelling) {
        announce_cast(sim, MOMENT_STOP, unit, ability, target);
    }
    return state->is_channelling;
}

bool ability_cast(simulation *sim, sim_unit *unit, ability_id ability, order_target target) {
    if (ability_is_transient(sim, ability)) {
        cast_at_once(sim, unit, ability);
        return true;
    }
    caster *state = caster_of(sim, unit);
    const fixed2 point = target.kind == TARGET_POINT ? target.point : (fixed2){0};
    if (state->casting != ability || state->resumes_at != sim->tick ||
        state->target != target.unit || !fixed2_equal(state->point, point)) {
        break_off(sim, unit);
        announce_cast(sim, MOMENT_START, unit, ability, target);
        state->casting = ability;
        state->target = target.unit;
        state->point = point;
        state->effect_at =
            MAX_OF(sim->tick, state->recovers_at) + rule_of(sim, ability)->spell.wind_up;
    }
    state->resumes_at = sim->tick + 1;
    const bool goes_on = advance_cast(sim, unit, target);
    state->casting = goes_on ? ability : 0;
    return !goes_on;
}

/* The unit's bit for one of its spells; 0 for any other ability. */
static uint32_t spell_bit(const simulation *sim, const sim_unit *unit, ability_id ability) {
    const command_card *card = card_of(sim, unit);
    const uint32_t slot = spell_slot(card, ability);
    return slot < card->spell_count ? 1U << slot : 0;
}

void ability_cast_soon(simulation *sim, sim_unit *unit, ability_id ability) {
    caster_of(sim, unit)->pending |= spell_bit(sim, unit, ability);
    abilities_of(sim)->has_work = true;
}

bool ability_set_autocast(simulation *sim, sim_unit *unit, ability_id ability, bool on) {
    const uint32_t bit = spell_bit(sim, unit, ability);
    if (!bit || !(rule_of(sim, ability)->spell.flags & SPELL_AUTOCAST)) {
        return false;
    }
    caster *state = caster_of(sim, unit);
    state->autocasts = on ? state->autocasts | bit : state->autocasts & ~bit;
    return true;
}

spell_status ability_status(const simulation *sim, const sim_unit *unit, ability_id ability) {
    const uint32_t bit = spell_bit(sim, unit, ability);
    if (!bit) {
        return (spell_status){0};
    }
    const spell_rule *spell = &rule_of(sim, ability)->spell;
    const caster *own = caster_of(sim, unit);
    const spell_state state = recharged(sim, spell, own->spells[__builtin_ctz(bit)]);
    spell_status status = {MAX_OF(state.ready_at, sim->tick) - sim->tick, state.charges,
                           spell->most_charges, .can_autocast = spell->flags & SPELL_AUTOCAST,
                           .autocasts = own->autocasts & bit};
    for (vital which = 0; which < VITAL_COUNT; which++) {
        status.vitals_lacking |= (uint32_t)lacks_vital(sim, unit, spell, which) << which;
    }
    return status;
}

void ability_set_timers(simulation *sim, sim_unit *unit, ability_id ability, uint32_t cooldown,
                        fixed charges) {
    const uint32_t bit = spell_bit(sim, unit, ability);
    if (bit) {
        const spell_rule *spell = &rule_of(sim, ability)->spell;
        spell_state *state = &caster_of(sim, unit)->spells[__builtin_ctz(bit)];
        *state = (spell_state){sim->tick + cooldown, CLAMP(charges, 0, spell->most_charges),
                               recharged(sim, spell, *state).charged_at};
    }
}

static bool would_autocast(simulation *sim, const sim_unit *unit, ability_id ability,
                           order_target target) {
    const effect_context context = effect_context_of(sim, unit, target);
    return validators_pass(sim, rule_of(sim, ability)->spell.autocast_validators, &context) &&
           !ability_refusal(sim, unit, (ability_command){ability, ACTION_CAST}, target);
}

/* Lower is better: the nearest, or the most hurt and then the nearest. */
static int64_t autocast_score(const simulation *sim, const sim_unit *unit, const spell_rule *spell,
                              const sim_unit *other) {
    const int64_t distance =
        fixed2_distance_squared(unit_position(sim, unit), unit_position(sim, other)) >> FIXED_BITS;
    const fixed most = spell->prefers_hurt ? vital_max(sim, other, VITAL_LIFE) : 0;
    const int64_t health = most > 0 ? (int64_t)other->life * FIXED_ONE / most : 0;
    return CLAMP(health, 0, FIXED_ONE) * (INT64_C(1) << 40) + distance;
}

static bool find_autocast_target(simulation *sim, const sim_unit *unit, ability_id ability,
                                 order_target *out) {
    const ability_rule *rule = rule_of(sim, ability);
    const spell_rule *spell = &rule->spell;
    const fixed2 centre = unit_position(sim, unit);
    if (rule->kind == ABILITY_INSTANT && spell->autocast_range == 0) {
        *out = (order_target){TARGET_UNIT, centre, unit->id};
        return would_autocast(sim, unit, ability, *out);
    }
    const fixed reach = MAX_OF(spell->autocast_range, spell->range);
    unit_search search =
        search_around(sim, centre, reach + unit_type_of(sim, unit)->radius, ANY_OWNER);
    int64_t best = INT64_MAX;
    uint32_t weighed = 0;
    for (const sim_unit *other;
         weighed++ < LIMIT_WEIGHED_TARGETS && (other = search_next(&search));) {
        const order_target target = {TARGET_UNIT, unit_position(sim, other), other->id};
        const int64_t score = autocast_score(sim, unit, spell, other);
        if (score < best && filter_passes(sim, spell->autocast_filter, unit->owner, unit, other) &&
            would_autocast(sim, unit, ability, target)) {
            best = score;
            *out = target;
        }
    }
    return best < INT64_MAX;
}

bool ability_autocast(simulation *sim, const sim_unit *unit, ability_command *out,
                      order_target *target) {
    const command_card *card = card_of(sim, unit);
    if (card->spell_count == 0 || (sim->tick + unit->id) % AUTOCAST_PERIOD != 0) {
        return false;
    }
    for (uint32_t i = 0, left = caster_of(sim, unit)->autocasts; left; i++, left >>= 1) {
        const ability_id ability = card->spells[i];
        if ((left & 1) && !spell_cost_refusal(sim, unit, ability) &&
            find_autocast_target(sim, unit, ability, target)) {
            *out = (ability_command){ability, ACTION_CAST};
            if (rule_of(sim, ability)->kind == ABILITY_INSTANT) {
                *target = (order_target){TARGET_NONE};
            }
            return true;
        }
    }
    return false;
}

static void add_unit(simulation *sim, sim_unit *unit) {
    const command_card *card = card_of(sim, unit);
    caster *state = caster_of(sim, unit);
    for (uint32_t i = 0; i < card->spell_count; i++) {
        const spell_rule *spell = &rule_of(sim, card->spells[i])->spell;
        state->spells[i] =
            (spell_state){sim->tick + spell->first_cooldown, spell->first_charges, sim->tick};
        if ((spell->flags & SPELL_AUTOCAST) && (spell->flags & SPELL_AUTOCAST_ON)) {
            state->autocasts |= 1U << i;
        }
    }
}

/* Death cancels a cast, and also a spell that repeats and was waiting for its cooldown: that is how
 * a script learns that a pick-up is gone. */
static void remove_unit(simulation *sim, sim_unit *unit) {
    const command_card *card = card_of(sim, unit);
    const caster *state = caster_of(sim, unit);
    for (uint32_t i = 0; i < card->spell_count; i++) {
        const ability_id ability = card->spells[i];
        if (ability == state->casting || (rule_of(sim, ability)->spell.flags & SPELL_REPEATS &&
                                          state->spells[i].ready_at > sim->tick)) {
            announce_cast(sim, MOMENT_CANCEL, unit, ability, (order_target){TARGET_NONE});
        }
    }
}

static void step_unit(simulation *sim, sim_unit *unit) {
    caster *state = caster_of(sim, unit);
    if (state->is_channelling && state->resumes_at <= sim->tick) {
        break_off(sim, unit); /* its order is gone */
    }
    abilities_of(sim)->has_work |= state->is_channelling;
    for (uint32_t i = 0; state->pending; i++, state->pending >>= 1) {
        if (state->pending & 1) {
            cast_at_once(sim, unit, card_of(sim, unit)->spells[i]);
        }
    }
}

static void step(simulation *sim) {
    if (abilities_of(sim)->has_work) {
        abilities_of(sim)->has_work = false;
        for (uint32_t slot = 0; slot < sim->units.count; slot++) {
            step_unit(sim, &sim->units.items[slot]);
        }
    }
}

static void relocate_world(simulation *sim, arena *memory) {
    ability_world *world = abilities_of(sim);
    table_relocate(&world->ids, memory);
    RELOCATE_ARRAY(memory, world->rules);
    table_relocate(&world->tech_names, memory);
    /* A recipe is completed at its first order. */
    for (uint32_t i = 0; i < world->rules.count; i++) {
        economy_rule *economy = &world->rules.items[i].economy;
        RELOCATE_ARRAY(memory, economy->recipes);
        for (uint32_t k = 0; k < economy->recipes.count; k++) {
            RELOCATE_ARRAY(memory, economy->recipes.items[k].types);
        }
    }
}

const sim_system ability_system = {
    .world_size = sizeof(ability_world),
    .type_size = sizeof(command_card),
    .unit_size = sizeof(caster),
    .add_type = card_load,
    .add_unit = add_unit,
    .remove_unit = remove_unit,
    .step = step,
    .relocate = relocate_world,
};
