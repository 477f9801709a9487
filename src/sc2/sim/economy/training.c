/* The queue of units and upgrades that a structure has been paid for. */
#include <string.h>

#include "sc2/protocol/snapshot.h"
#include "sc2/sim/economy/state.h"
#include "sc2/sim/spawn.h"
#include "sc2/sim/tech.h"
#include "sc2/sim/upgrades.h"

enum {
    DOORSTEP = FIXED_ONE / 8,
    FARTHEST_BIRTH = 8 * FIXED_ONE,
};

uint32_t production_count(const simulation *sim, const sim_unit *unit) {
    return producer_of(sim, unit)->count;
}

static void announce(simulation *sim, const sim_unit *unit, ability_command command,
                     happening_moment moment) {
    const recipe *item = recipe_of(sim, command);
    if (item->units.count) {
        SIM_ANNOUNCE(sim, HAPPENING_TRAIN, .moment = moment, .unit = unit->id,
                     .name = item->units.items[0], .detail = ability_name(sim, command.ability));
    }
}

const char *train_refusal(simulation *sim, const sim_unit *unit, ability_command command) {
    const recipe *item = recipe_of(sim, command);
    const uint32_t count = production_count(sim, unit);
    const uint32_t any_stage = STAGE_QUEUED | STAGE_IN_PROGRESS | STAGE_COMPLETE;
    if (count >= CLAMP(card_of(sim, unit)->queue_size, 1, LIMIT_PRODUCTION_QUEUE)) {
        return "has a full production queue";
    }
    if (item->upgrade && (uint32_t)tech_count_upgrade(sim, unit->owner, item->upgrade, any_stage) >=
                             item->most_levels) {
        return "has no more of that to research";
    }
    const char *refusal = stock_refusal(sim, unit->owner, &item->cost);
    return refusal || count ? refusal : supply_refusal(sim, unit->owner, &item->cost);
}

void train_enqueue(simulation *sim, sim_unit *unit, ability_command command) {
    producer *maker = producer_of(sim, unit);
    settle(sim, unit->owner, &recipe_of(sim, command)->cost, PAY);
    gaps_meet(sim, economy_rule_of(sim, command)->gaps);
    maker->queue[maker->count++] = command;
    unit->state |= UNIT_PRODUCING;
    production_world_of(sim)->has_work = true;
}

static void dequeue(simulation *sim, sim_unit *unit, uint32_t nth) {
    producer *maker = producer_of(sim, unit);
    maker->count--;
    memmove(maker->queue + nth, maker->queue + nth + 1,
            (maker->count - nth) * sizeof *maker->queue);
    maker->queue[maker->count] = (ability_command){0};
    maker->progress = nth == 0 ? 0 : maker->progress;
    unit->state &= maker->count ? ~0U : ~(uint32_t)UNIT_PRODUCING;
    count_supply(sim, unit);
}

void train_cancel_last(simulation *sim, sim_unit *unit) {
    const producer *maker = producer_of(sim, unit);
    const ability_command last = maker->queue[maker->count - 1];
    settle(sim, unit->owner, &recipe_of(sim, last)->cost, REFUND_QUEUED);
    announce(sim, unit, last, MOMENT_CANCEL);
    dequeue(sim, unit, maker->count - 1);
}

/* On the side that faces the rally point, or else the south. */
static bool find_birthplace(simulation *sim, const sim_unit *trainer, uint32_t type, fixed2 *out) {
    const order_target rally = producer_of(sim, trainer)->rally;
    const sim_unit *leader = target_unit(sim, rally);
    const fixed2 centre = unit_position(sim, trainer);
    const fixed2 toward = leader                       ? unit_position(sim, leader)
                          : rally.kind == TARGET_POINT ? rally.point
                                                       : (fixed2){centre.x, -FARTHEST_BIRTH};
    const fixed2 door = site_edge(site_of(sim, trainer->type, centre), toward,
                                  sim->types.items[type].radius + DOORSTEP);
    return sim_find_free_ground(sim, type, door, FARTHEST_BIRTH, out);
}

static void send_to_rally(simulation *sim, sim_unit *unit, order_target rally) {
    sim_order order;
    if ((rally.kind == TARGET_POINT || target_unit(sim, rally)) &&
        !sim_choose_order(sim, unit, NULL, rally, false, &order)) {
        sim_give_order_in_tick(sim, unit, &order);
    }
}

/* False while there is no room for the first of them. */
static bool deliver(simulation *sim, sim_unit *trainer, ability_command command) {
    const recipe *item = recipe_of(sim, command);
    unit_desc desc = {.owner = trainer->owner,
                      .object = NOT_PLACED,
                      .maker = trainer->id,
                      .made_by = ability_name(sim, command.ability)};
    for (uint32_t i = 0; i < item->types.count; i++) {
        desc.type = item->types.items[i];
        fixed2 free_place;
        const bool has_room = find_birthplace(sim, trainer, desc.type, &free_place);
        desc.position = has_room ? free_place : desc.position;
        sim_unit *made = has_room || i > 0 ? sim_make_unit(sim, &desc) : NULL;
        if (!made) {
            return i > 0;
        }
        SIM_ANNOUNCE(sim, HAPPENING_TRAIN, .moment = MOMENT_STOP, .unit = trainer->id,
                     .other = made->id, .name = item->units.items[i],
                     .detail = ability_name(sim, command.ability));
        send_to_rally(sim, made, producer_of(sim, trainer)->rally);
    }
    return true;
}

void train_step(simulation *sim, sim_unit *unit) {
    producer *maker = producer_of(sim, unit);
    const ability_command command = maker->queue[0];
    const recipe *item = recipe_of(sim, command);
    if (maker->progress == 0) {
        if (supply_refusal(sim, unit->owner, &item->cost)) {
            return;
        }
        announce(sim, unit, command, MOMENT_START);
    }
    maker->progress += maker->progress < MAX_OF(item->ticks, 1);
    count_supply(sim, unit);
    if (maker->progress < item->ticks || !deliver(sim, unit, command)) {
        return;
    }
    if (item->upgrade) { /* a script may have given the last level meanwhile */
        const uint32_t level = upgrade_level(sim, unit->owner, item->upgrade) + 1;
        upgrade_set_level(sim, unit->owner, item->upgrade, MIN_OF(level, item->most_levels), NULL);
    }
    dequeue(sim, unit, 0);
    if (economy_rule_of(sim, command)->uses_up_trainer) {
        sim_discard(sim, unit);
    }
}
