/* The system that advances training, building and morphing, and the door to the economy's commands.
 */
#include "sc2/sim/economy/state.h"

bool economy_can_cancel(const simulation *sim, const sim_unit *unit, ability_command command) {
    const ability_class kind = rule_of(sim, command.ability)->kind;
    return kind == ABILITY_MORPH
               ? (unit->state & UNIT_MORPHING) &&
                     producer_of(sim, unit)->becoming.ability == command.ability
               : unit->state & (kind == ABILITY_QUEUE ? UNIT_PRODUCING : UNIT_UNFINISHED);
}

const char *economy_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target) {
    switch (command.action) {
    case ACTION_GATHER:
    case ACTION_RETURN:
        return harvest_refusal(sim, unit, command, target);
    case ACTION_BUILD:
        return build_refusal(sim, unit, command, target);
    case ACTION_TRAIN:
        return train_refusal(sim, unit, command);
    case ACTION_MORPH:
        return morph_refusal(sim, unit, command, target);
    case ACTION_RALLY:
        return target.kind == TARGET_NONE ? "needs a target for that command" : NULL;
    default:
        return NULL;
    }
}

bool economy_right_click(simulation *sim, const sim_unit *unit, sim_order *order) {
    const sim_unit *target = target_unit(sim, order->target);
    ability_command command;
    bool found = ability_for_action(sim, unit, ACTION_RALLY, &command) &&
                 !type_moves(unit_type_of(sim, unit));
    if (!found && build_can_resume(sim, unit, target)) {
        command = producer_of(sim, target)->becoming;
        found = true;
    } else if (!found && target) {
        const bool is_depot =
            product_of(sim, target->type)->takes_in && target->owner == unit->owner;
        found = ability_for_action(sim, unit, is_depot ? ACTION_RETURN : ACTION_GATHER, &command);
    }
    if (!found || ability_refusal(sim, unit, command, order->target)) {
        return false;
    }
    order->command = command;
    return true;
}

static void cancel(simulation *sim, sim_unit *unit) {
    if (unit->state & UNIT_UNFINISHED) {
        build_cancel(sim, unit);
    } else if (unit->state & UNIT_MORPHING) {
        morph_cancel(sim, unit);
    } else {
        train_cancel_last(sim, unit);
    }
}

bool economy_act_at_once(simulation *sim, sim_unit *unit, const sim_order *order) {
    const command_action action = order->command.action;
    if (action != ACTION_TRAIN && action != ACTION_RALLY && action != ACTION_CANCEL) {
        return false;
    }
    if (ability_refusal(sim, unit, order->command, order->target)) {
        return true; /* another of the same party has spent the money */
    }
    if (action == ACTION_TRAIN) {
        train_enqueue(sim, unit, order->command);
    } else if (action == ACTION_CANCEL) {
        cancel(sim, unit);
    } else {
        const bool is_itself = target_unit(sim, order->target) == unit;
        producer_of(sim, unit)->rally = is_itself ? (order_target){TARGET_NONE} : order->target;
    }
    return true;
}

bool economy_carry_out(simulation *sim, sim_unit *unit, const sim_order *order) {
    if (order->command.action == ACTION_BUILD) {
        return build_carry_out(sim, unit, order);
    }
    return order->command.action == ACTION_MORPH ? morph_carry_out(sim, unit, order)
                                                 : harvest_carry_out(sim, unit, order);
}

typedef struct product_record {
    product_type type;
    const char *placement;
} product_record;

static const catalog_field product_fields[] = {
    RESOURCE_FIELDS(product_record, "CostResource", type.cost.stock),
    CATALOG_FIELD(product_record, "Food", type.cost.food, CATALOG_FIXED),
    CATALOG_FIELD(product_record, "BuiltOn", type.built_on, CATALOG_LIST),
    CATALOG_FIELD(product_record, "ResourceDropOff", type.takes_in, CATALOG_FLAGS,
                  .names = resource_names),
    CATALOG_FIELD(product_record, "PlacementFootprint", placement, CATALOG_TEXT),
};

static bool add_type(simulation *sim, uint32_t number, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    const unit_type *type = &sim->types.items[number];
    product_record record = {.type.cells = footprint_span(type), .placement = ""};
    const bool loaded =
        catalog_decode(&decoder, "Unit", type->id, CATALOG_TABLE(product_fields), &record, NULL) &&
        (!text_ends_nocase(record.placement, "Creep") ||
         gaps_add(sim, "A placement on creep", &record.type.placement_gaps, error));
    *TYPE_PART(sim, SYSTEM_PRODUCTION, product_type, number) = record.type;
    return loaded;
}

static bool prepare(simulation *sim, thaw_error *error) {
    /* Each new unit may be sent to a rally point, and each comes from one that is there now. */
    return !production_world_of(sim)->has_work ||
           sim_reserve_orders(sim, 2 * sim->units.count, error);
}

/* A structure that is destroyed gives back what was paid for its queue. */
static void remove_unit(simulation *sim, sim_unit *unit) {
    while (unit->state & UNIT_PRODUCING) {
        train_cancel_last(sim, unit);
    }
}

static void step(simulation *sim) {
    production_world *world = production_world_of(sim);
    bool has_work = false;
    for (uint32_t slot = 0; world->has_work && slot < sim->units.count; slot++) {
        sim_unit *unit = &sim->units.items[slot];
        if (!(unit->state & (UNIT_PRODUCING | UNIT_CHANGING)) || (unit->state & UNIT_DEAD)) {
            continue;
        }
        has_work = true;
        if (unit->state & UNIT_INACTIVE) {
            continue;
        }
        if (unit->state & UNIT_UNFINISHED) {
            build_step(sim, unit);
        } else if (unit->state & UNIT_MORPHING) {
            morph_step(sim, unit);
        } else {
            train_step(sim, unit);
        }
    }
    world->has_work = has_work;
}

const sim_system production_system = {
    .world_size = sizeof(production_world),
    .type_size = sizeof(product_type),
    .cold_size = sizeof(producer),
    .add_type = add_type,
    .prepare = prepare,
    .add_unit = count_supply,
    .change_state = count_supply,
    .remove_unit = remove_unit,
    .step = step,
};

fixed production_progress(const simulation *sim, const sim_unit *unit) {
    if (!(unit->state & (UNIT_CHANGING | UNIT_PRODUCING))) {
        return 0;
    }
    const producer *own = producer_of(sim, unit);
    const bool changes = unit->state & UNIT_CHANGING;
    const uint32_t ticks = recipe_of(sim, changes ? own->becoming : own->queue[0])->ticks;
    const uint32_t spent = MIN_OF(changes ? own->grown : own->progress, ticks);
    return (fixed)((int64_t)spent * FIXED_ONE / MAX_OF(ticks, 1));
}
