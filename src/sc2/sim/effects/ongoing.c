/* The system itself: it steps the effects that take time, and knows when a channel breaks. */
#include "sc2/sim/effects/chain.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/weapons.h"

enum {
    SPARE_ONGOING = 256, /* there is always room for so many more, */
    SPARE_FOR_EACH_UNIT = 2
};

static void keep_channel(simulation *sim, const ongoing *going) {
    const sim_unit *caster = going->channel ? sim_find_unit(sim, going->at.caster.unit) : NULL;
    if (caster) {
        effect_unit_of(sim, caster)->channels_until = sim->tick + 2;
    }
}

ongoing *ongoing_begin(simulation *sim, const effect_rule *rule, const chain *at, bool channelled) {
    effect_world *world = effects_of(sim);
    if (world->ongoing.count >= MIN_OF(world->ongoing.capacity, LIMIT_ONGOING_EFFECTS)) {
        sim_meet_gap(sim, world->limit_gap);
        return NULL;
    }
    world->notes.items[world->ongoing.count] = (ongoing_note){++world->begun, at->source.point};
    ongoing *going = &world->ongoing.items[world->ongoing.count++];
    *going = (ongoing){.effect = rule->id, .at = *at};
    const sim_unit *caster = sim_find_unit(sim, at->caster.unit);
    if (channelled && caster) {
        going->channel = effect_unit_of(sim, caster)->channel + 1;
        going->weapon_target = weapon_target(sim, caster);
    }
    keep_channel(sim, going);
    return going;
}

bool channel_holds(const simulation *sim, const ongoing *going) {
    if (!going->channel) {
        return true;
    }
    const sim_unit *caster = sim_find_unit(sim, going->at.caster.unit);
    if (!caster || (caster->state & UNIT_PAUSED) ||
        effect_unit_of(sim, caster)->channel + 1 != going->channel ||
        (unit_stats_of(sim, caster)->conditions & CONDITION_STUNNED)) {
        return false;
    }
    return going->weapon_target ? weapon_target(sim, caster) == going->weapon_target
                                : movement_status(sim, caster) != JOURNEY_UNDER_WAY;
}

static bool start(simulation *sim, thaw_error *error) {
    return sim_name_gap(sim, "running an effect chain past the limits", &effects_of(sim)->limit_gap,
                        error);
}

static bool prepare(simulation *sim, thaw_error *error) {
    effect_world *world = effects_of(sim);
    world->tick_steps = 0;
    const size_t wanted = (size_t)world->ongoing.count + SPARE_ONGOING +
                          (size_t)SPARE_FOR_EACH_UNIT * sim->units.count;
    return !world->effects.rules.count ||
           (ARRAY_RESERVE(&sim->state, &world->ongoing, MIN_OF(wanted, LIMIT_ONGOING_EFFECTS)) &&
            ARRAY_RESERVE(&sim->state, &world->notes, world->ongoing.capacity)) ||
           fail_memory(error);
}

static bool step_one(simulation *sim, ongoing *going) {
    const effect_rule *rule = effect_rule_of(sim, going->effect);
    effects_of(sim)->chain_steps = 0;
    if (rule->kind == &missile_class) {
        return missile_step(sim, rule->record, going);
    }
    return rule->kind == &healer_class ? healer_step(sim, rule->record, going)
                                       : persistent_step(sim, rule->record, going);
}

/* What these begin takes its first step in the next tick. */
static void step(simulation *sim) {
    effect_world *world = effects_of(sim);
    ongoing *all = world->ongoing.items;
    const uint32_t count = world->ongoing.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!step_one(sim, &all[i])) {
            all[i].effect = NO_EFFECT;
        } else {
            keep_channel(sim, &all[i]);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->ongoing.count; i++) {
        if (all[i].effect && kept++ != i) {
            all[kept - 1] = all[i];
            world->notes.items[kept - 1] = world->notes.items[i];
        }
    }
    world->ongoing.count = kept;
}

static uint64_t hash(const simulation *sim, uint64_t so_far) {
    const effect_world *world = effects_of(sim);
    return HASH_ARRAY(hash_bytes(so_far, &world->markers, sizeof world->markers), world->ongoing);
}

void effect_interrupt(simulation *sim, const sim_unit *caster) {
    effect_unit_of(sim, caster)->channel++;
    effect_unit_of(sim, caster)->channels_until = 0;
}

bool effect_is_channelled_by(const simulation *sim, const sim_unit *caster) {
    return sim->tick < effect_unit_of(sim, caster)->channels_until;
}

bool effect_report_at(const simulation *sim, uint32_t nth, effect_report *out) {
    const effect_world *world = effects_of(sim);
    if (nth >= world->ongoing.count) {
        return false;
    }
    const ongoing *going = &world->ongoing.items[nth];
    const effect_rule *rule = effect_rule_of(sim, going->effect);
    const bool flies = rule->kind == &missile_class;
    const fixed2 aim = spot_now(sim, going->at.target).point;
    const fixed2 position = rule->kind == &healer_class ? aim : spot_now(sim, going->where).point;
    *out = (effect_report){world->notes.items[nth].number,
                           effect_name(sim, going->effect),
                           flies,
                           flies ? missile_ammo(rule->record) : NULL,
                           going->at.player,
                           going->at.caster.unit,
                           going->at.target.unit,
                           position,
                           world->notes.items[nth].from,
                           aim};
    return true;
}

/* A rule can still change: one that is loaded later may make it an anchor. */
static void relocate_rules(rule_table *table, arena *memory, size_t size) {
    table_relocate(&table->ids, memory);
    RELOCATE_ARRAY(memory, table->rules);
    for (uint32_t i = 0; i < table->rules.count; i++) {
        relocate(memory, &table->rules.items[i], size, size);
    }
}

static void relocate_world(simulation *sim, arena *memory) {
    effect_world *world = effects_of(sim);
    relocate_rules(&world->effects, memory, sizeof(effect_rule));
    relocate_rules(&world->validators, memory, validator_rule_size);
    RELOCATE_ARRAY(memory, world->ongoing);
    RELOCATE_SOME(memory, world->notes.items, world->ongoing.count, world->notes.capacity);
    RELOCATE_SCRATCH(memory, world->hits, AREA_HIT_ROOM);
}

const sim_system effect_system = {.world_size = sizeof(effect_world),
                                  .unit_size = sizeof(effect_unit),
                                  .start = start,
                                  .prepare = prepare,
                                  .step = step,
                                  .hash = hash,
                                  .relocate = relocate_world};
