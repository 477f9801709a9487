/* Putting up structures. */
#include "sc2/protocol/snapshot.h"
#include "sc2/sim/behaviors.h"
#include "sc2/sim/economy/state.h"

/* A structure starts with a tenth of its life and shields, and gains the rest evenly. */
static fixed grown_share(fixed whole, uint32_t grown, uint32_t ticks) {
    const fixed first = whole / 10;
    return first + (fixed)((int64_t)(whole - first) * grown / MAX_OF(ticks, 1));
}

static uint32_t type_built(const simulation *sim, ability_command command) {
    return recipe_of(sim, command)->types.items[0];
}

static fixed2 chosen_place(const simulation *sim, uint32_t type, order_target target) {
    const sim_unit *named = target_unit(sim, target);
    const fixed2 near = named ? unit_position(sim, named) : target.point;
    const sim_unit *foundation = site_foundation(sim, type, near);
    return foundation ? unit_position(sim, foundation) : site_snap(sim, type, near);
}

static bool is_tended(const simulation *sim, const sim_unit *structure) {
    const sim_unit *builder = sim_find_unit(sim, producer_of(sim, structure)->builder);
    return builder && harvester_of(sim, builder)->phase == WORK_BUILDING &&
           harvester_of(sim, builder)->at == structure->id;
}

static bool needs_builder(const simulation *sim, const sim_unit *structure) {
    const economy_rule *rule = economy_rule_of(sim, producer_of(sim, structure)->becoming);
    return rule->needs_builder && !rule->uses_up_builder && !is_tended(sim, structure);
}

bool build_can_resume(const simulation *sim, const sim_unit *unit, const sim_unit *structure) {
    return structure && (structure->state & UNIT_UNFINISHED) && structure->owner == unit->owner &&
           needs_builder(sim, structure);
}

const char *build_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                          order_target target) {
    if (build_can_resume(sim, unit, target_unit(sim, target))) {
        return NULL;
    }
    if (target.kind != TARGET_POINT && !target_unit(sim, target)) {
        return "needs a place to build";
    }
    const uint32_t type = type_built(sim, command);
    const price *cost = &recipe_of(sim, command)->cost;
    const char *refusal = stock_refusal(sim, unit->owner, cost);
    refusal = refusal ? refusal : supply_refusal(sim, unit->owner, cost);
    return refusal ? refusal
                   : site_refusal(sim, unit->owner, type, chosen_place(sim, type, target));
}

static void announce(simulation *sim, const sim_unit *structure, happening_moment moment) {
    SIM_ANNOUNCE(sim, HAPPENING_CONSTRUCT, .moment = moment,
                 .unit = producer_of(sim, structure)->builder, .other = structure->id,
                 .name = unit_type_of(sim, structure)->id);
}

static sim_unit *break_ground(simulation *sim, const sim_unit *builder, ability_command command,
                              fixed2 centre) {
    sim_unit *structure =
        sim_make_unit(sim, &(unit_desc){.type = type_built(sim, command),
                                        .owner = builder->owner,
                                        .position = centre,
                                        .object = NOT_PLACED,
                                        .state = UNIT_UNFINISHED,
                                        .maker = builder->id,
                                        .made_by = ability_name(sim, command.ability)});
    if (!structure) {
        return NULL;
    }
    settle(sim, builder->owner, &recipe_of(sim, command)->cost, PAY);
    gaps_meet(sim, economy_rule_of(sim, command)->gaps);
    gaps_meet(sim, product_of(sim, structure->type)->placement_gaps);
    structure->life = MAX_OF(grown_share(vital_max(sim, structure, VITAL_LIFE), 0, 0), 1);
    structure->shields = grown_share(vital_max(sim, structure, VITAL_SHIELDS), 0, 0);
    producer_of(sim, structure)->becoming = command;
    producer_of(sim, structure)->builder = builder->id;
    production_world_of(sim)->has_work = true;
    site_clear(sim, structure);
    announce(sim, structure, MOMENT_START);
    return structure;
}

bool build_carry_out(simulation *sim, sim_unit *unit, const sim_order *order) {
    harvester *work = harvester_of(sim, unit);
    if (work->phase == WORK_BUILDING) {
        const sim_unit *begun = sim_find_unit(sim, work->at);
        return !begun || !(begun->state & UNIT_UNFINISHED);
    }
    sim_unit *structure = target_unit(sim, order->target);
    if (order->target.kind == TARGET_UNIT && !structure) {
        return true;
    }
    const bool resumes = build_can_resume(sim, unit, structure);
    const uint32_t type = resumes ? structure->type : type_built(sim, order->command);
    const fixed2 centre = chosen_place(sim, type, order->target);
    const approach progress = site_approach(sim, unit, site_of(sim, type, centre));
    if (progress != APPROACH_THERE || ability_refusal(sim, unit, order->command, order->target)) {
        return progress != APPROACH_UNDER_WAY;
    }
    structure = resumes ? structure : break_ground(sim, unit, order->command, centre);
    if (structure && economy_rule_of(sim, order->command)->uses_up_builder) {
        sim_discard(sim, unit);
    }
    if (!structure || !needs_builder(sim, structure)) {
        return true;
    }
    producer_of(sim, structure)->builder = unit->id;
    work->at = structure->id;
    work_begin(sim, unit, WORK_BUILDING);
    return false;
}

void build_step(simulation *sim, sim_unit *structure) {
    if (needs_builder(sim, structure)) {
        return;
    }
    producer *own = producer_of(sim, structure);
    const uint32_t ticks = recipe_of(sim, own->becoming)->ticks;
    own->grown++;
    for (vital which = VITAL_LIFE; which <= VITAL_SHIELDS; which++) {
        const fixed whole = vital_max(sim, structure, which);
        vital_change(sim, structure, which,
                     grown_share(whole, own->grown, ticks) -
                         grown_share(whole, own->grown - 1, ticks));
    }
    if (own->grown >= ticks) {
        sim_set_state(sim, structure, UNIT_UNFINISHED, false);
        behaviors_refresh(sim, structure, structure->type);
        announce(sim, structure, MOMENT_STOP);
    }
}

void build_cancel(simulation *sim, sim_unit *structure) {
    const price *cost = &recipe_of(sim, producer_of(sim, structure)->becoming)->cost;
    settle(sim, structure->owner, cost, REFUND_BEGUN);
    announce(sim, structure, MOMENT_CANCEL);
    sim_discard(sim, structure);
}
