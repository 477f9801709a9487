/* A unit that becomes one of another type, and keeps its id. */
#include "sc2/sim/behaviors.h"
#include "sc2/sim/economy/state.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/search.h"

static uint32_t type_become(const simulation *sim, ability_command command) {
    return recipe_of(sim, command)->types.items[0];
}

/* A type's price includes that of what it is made from. */
price morph_price(const simulation *sim, const sim_unit *unit, ability_command command) {
    price cost = recipe_price(sim, recipe_of(sim, command));
    const price *own = &product_of(sim, unit->type)->cost;
    for (int kind = 0; kind < RESOURCE_COUNT; kind++) {
        cost.stock[kind] = saturate(MAX_OF((int64_t)cost.stock[kind] - own->stock[kind], 0));
    }
    cost.food = saturate((int64_t)MIN_OF(cost.food, 0) - MIN_OF(own->food, 0));
    return cost;
}

static const char *ground_refusal(const simulation *sim, const sim_unit *unit,
                                  ability_command command, order_target target) {
    const uint32_t type = type_become(sim, command);
    if (economy_rule_of(sim, command)->is_placed) {
        return target.kind == TARGET_POINT
                   ? site_refusal(sim, unit->owner, type, site_snap(sim, type, target.point))
                   : "needs a place to land";
    }
    const bool is_barred =
        sim->types.items[type].is_structure && !type_moves(&sim->types.items[type]) &&
        site_has_stranger(sim, unit->owner, site_of(sim, type, unit_position(sim, unit)));
    return is_barred ? "has something in the way" : NULL;
}

const char *morph_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                          order_target target) {
    const uint32_t type = type_become(sim, command);
    if (type == unit->type) {
        return "is of that type already";
    }
    if (unit->state & UNIT_PRODUCING) {
        return "is busy producing";
    }
    const price cost = morph_price(sim, unit, command);
    const char *refusal = ground_refusal(sim, unit, command, target);
    refusal = refusal ? refusal : stock_refusal(sim, unit->owner, &cost);
    return refusal ? refusal : supply_refusal(sim, unit->owner, &cost);
}

static void mark(simulation *sim, sim_unit *unit, happening_moment moment) {
    sim_set_state(sim, unit, UNIT_MORPHING, moment == MOMENT_START);
    behaviors_refresh(sim, unit, unit->type);
    const ability_command command = producer_of(sim, unit)->becoming;
    SIM_ANNOUNCE(sim, HAPPENING_MORPH, .moment = moment, .unit = unit->id,
                 .name = ability_name(sim, command.ability),
                 .detail = sim->types.items[type_become(sim, command)].id);
}

static void begin(simulation *sim, sim_unit *unit, ability_command command) {
    const price cost = morph_price(sim, unit, command);
    settle(sim, unit->owner, &cost, PAY);
    gaps_meet(sim, economy_rule_of(sim, command)->gaps);
    producer_of(sim, unit)->becoming = command;
    producer_of(sim, unit)->grown = 0;
    production_world_of(sim)->has_work = true;
    mark(sim, unit, MOMENT_START);
}

bool morph_carry_out(simulation *sim, sim_unit *unit, const sim_order *order) {
    if (economy_rule_of(sim, order->command)->is_placed) {
        const fixed2 centre = site_snap(sim, type_become(sim, order->command), order->target.point);
        if (movement_status(sim, unit) == JOURNEY_NONE) {
            movement_go(sim, unit, &(journey_goal){{TARGET_POINT, centre}, .party = NO_PARTY});
        }
        if (movement_status(sim, unit) == JOURNEY_UNDER_WAY) {
            return false;
        }
        if (fixed2_distance_squared(unit_position(sim, unit), centre) > fixed_square(FIXED_HALF)) {
            return true;
        }
    }
    if (!ability_refusal(sim, unit, order->command, order->target)) {
        begin(sim, unit, order->command);
    }
    return true;
}

void morph_cancel(simulation *sim, sim_unit *unit) {
    const price cost = morph_price(sim, unit, producer_of(sim, unit)->becoming);
    settle(sim, unit->owner, &cost, REFUND_BEGUN);
    mark(sim, unit, MOMENT_CANCEL);
}

/* Their records count by the type's spells and weapons. */
static void rearm(simulation *sim, sim_unit *unit) {
    static const system_id systems[] = {SYSTEM_ABILITIES, SYSTEM_WEAPONS};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        sim_clear_records(sim, systems[i], unit_slot(sim, unit));
        sim_systems[systems[i]]->add_unit(sim, unit);
    }
}

/* While it is hidden, the old footprint is lifted. */
static void change_type(simulation *sim, sim_unit *unit, uint32_t type) {
    const uint32_t old_type = unit->type;
    const fixed life = unit->life, old_most = MAX_OF(vital_max(sim, unit, VITAL_LIFE), 1);
    movement_halt(sim, unit);
    sim_set_state(sim, unit, UNIT_HIDDEN, true);
    unit->type = type;
    unit->state = (unit->state & ~type_state(&sim->types.items[old_type])) |
                  type_state(unit_type_of(sim, unit));
    nav_agent *agent = unit_agent(sim, unit);
    agent->radius = unit_type_of(sim, unit)->radius;
    agent->body = type_body(unit_type_of(sim, unit));
    if (economy_rule_of(sim, producer_of(sim, unit)->becoming)->is_placed) {
        agent->position = site_snap(sim, type, agent->position);
    }
    rearm(sim, unit);
    behaviors_refresh(sim, unit, old_type);
    sim_set_state(sim, unit, UNIT_HIDDEN, false);
    search_update(sim, unit);
    unit->life = MAX_OF(saturate((int64_t)life * vital_max(sim, unit, VITAL_LIFE) / old_most), 1);
    site_clear(sim, unit);
}

void morph_step(simulation *sim, sim_unit *unit) {
    producer *own = producer_of(sim, unit);
    if (++own->grown >= recipe_of(sim, own->becoming)->ticks) {
        change_type(sim, unit, type_become(sim, own->becoming));
        mark(sim, unit, MOMENT_STOP);
    }
}
