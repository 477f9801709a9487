/* Paying for things, and the supply that units use and make. */
#include "sc2/sim/economy/state.h"

price recipe_price(const simulation *sim, recipe *item) {
    static const catalog_field fields[] = {RESOURCE_FIELDS(price, "CostResource", stock)};
    if (item->is_ready || item->is_quoted) {
        return item->is_ready ? item->cost : item->quote;
    }
    arena scratch = {0};
    const catalog_decoder decoder = {sim->data, &scratch};
    item->quote = item->cost;
    item->is_quoted = true;
    for (uint32_t i = 0; i < item->units.count; i++) {
        price own = {0};
        item->is_quoted &= catalog_decode(&decoder, "Unit", item->units.items[i],
                                          CATALOG_TABLE(fields), &own, NULL);
        for (int kind = 0; kind < RESOURCE_COUNT; kind++) {
            item->quote.stock[kind] = saturated_sum(item->quote.stock[kind], own.stock[kind]);
        }
    }
    arena_free(&scratch);
    return item->quote;
}

const char *stock_refusal(const simulation *sim, uint32_t player, const price *cost) {
    static const char *const shortages[RESOURCE_COUNT] = {
        "needs more minerals", "needs more vespene", "needs more terrazine",
        "needs more of the custom resource"};
    for (int kind = 0; kind < RESOURCE_COUNT; kind++) {
        if (cost->stock[kind] > 0 && cost->stock[kind] > ledger_of(sim, player)->stock[kind]) {
            return shortages[kind];
        }
    }
    return NULL;
}

const char *supply_refusal(const simulation *sim, uint32_t player, const price *cost) {
    const player_ledger *ledger = ledger_of(sim, player);
    const int64_t wanted = (int64_t)ledger->supply_used - cost->food;
    return cost->food < 0 && wanted > MIN_OF(ledger->supply_made, ledger->supply_limit)
               ? "needs more supply"
               : NULL;
}

void settle(simulation *sim, uint32_t player, const price *cost, int32_t percent) {
    int32_t *stock = ledger_of(sim, player)->stock;
    for (int kind = 0; kind < RESOURCE_COUNT; kind++) {
        stock[kind] = saturate(stock[kind] + (int64_t)cost->stock[kind] * percent / 100);
    }
}

static void post(simulation *sim, const producer *maker, int64_t sign) {
    player_ledger *ledger = ledger_of(sim, maker->counted_for);
    ledger->supply_used = saturate(ledger->supply_used + sign * maker->supply_used);
    ledger->supply_made = saturate(ledger->supply_made + sign * maker->supply_made);
}

/* What is being trained or morphed into has its supply set aside. */
void count_supply(simulation *sim, sim_unit *unit) {
    producer *maker = producer_of(sim, unit);
    const fixed own = product_of(sim, unit->type)->cost.food;
    int64_t food = MIN_OF(own, 0);
    if (maker->count && maker->progress) {
        food += MIN_OF(recipe_of(sim, maker->queue[0])->cost.food, 0);
    }
    if (unit->state & UNIT_MORPHING) {
        food += MIN_OF(morph_price(sim, unit, maker->becoming).food, 0);
    }
    post(sim, maker, -1);
    maker->counted_for = unit->owner;
    maker->supply_used = unit->state & UNIT_DEAD ? 0 : saturate(-food);
    maker->supply_made = unit->state & (UNIT_DEAD | UNIT_UNFINISHED) ? 0 : MAX_OF(own, 0);
    post(sim, maker, 1);
}
