/* The life of a behaviour on a unit: stacks, timers, validators and effects. */
#include "sc2/sim/behaviors.h"

#include "sc2/sim/behaviors/state.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/tech.h"

enum {
    TICK_SECONDS = FIXED_ONE / TICKS_PER_SECOND,
    MOST_DEPTH = 4, /* of behaviours whose effects set off more */
    MOST_PERIODS_IN_A_TICK = 16
};

void behavior_run(simulation *sim, effect_id effect, const effect_context *context) {
    behavior_world *world = behavior_world_of(sim);
    if (effect && world->depth == MOST_DEPTH) {
        sim_meet_gap(sim, world->depth_gap);
    } else if (effect) {
        world->depth++;
        effect_run(sim, effect, context);
        world->depth--;
    }
}

static effect_context context_of(const simulation *sim, const sim_unit *unit,
                                 const held_behavior *held) {
    const sim_unit *caster = sim_find_unit(sim, held->caster);
    const fixed2 at = place_of_unit(sim, unit);
    return (effect_context){.player = held->player,
                            .caster = held->caster,
                            .source = unit->id,
                            .target = unit->id,
                            .caster_point = caster ? place_of_unit(sim, caster) : at,
                            .source_point = at,
                            .target_point = at};
}

static void run(simulation *sim, const sim_unit *unit, const held_behavior *held,
                effect_id effect) {
    if (effect && !(held->flags & HELD_DISABLED)) {
        const effect_context context = context_of(sim, unit, held);
        behavior_run(sim, effect, &context);
    }
}

static bool all_pass(simulation *sim, const sim_unit *unit, const held_behavior *held,
                     validator_list validators) {
    if (!validators.count) {
        return true;
    }
    const effect_context context = context_of(sim, unit, held);
    return validators_pass(sim, validators, &context);
}

static void check_enabled(simulation *sim, sim_unit *unit, held_behavior *held) {
    const behavior_rule *rule = behavior_rule_of(sim, held->behavior);
    const bool is_enabled = !rule->is_inert && all_pass(sim, unit, held, rule->disable_validators);
    if (is_enabled == ((held->flags & HELD_DISABLED) != 0)) {
        held->flags ^= HELD_DISABLED;
        behavior_fold(sim, unit);
    }
}

uint32_t behavior_count(const simulation *sim, const sim_unit *unit, behavior_id behavior) {
    const behavior_unit *part = behaviors_of(sim, unit);
    uint32_t count = 0;
    for (const held_behavior *held = part->held; held < part->held + part->used; held++) {
        count += held->behavior == behavior ? held->stacks : 0;
    }
    return count;
}

uint32_t behavior_count_from(const simulation *sim, const sim_unit *unit, behavior_id behavior,
                             unit_id caster) {
    const behavior_unit *part = behaviors_of(sim, unit);
    uint32_t count = 0;
    for (const held_behavior *held = part->held; held < part->held + part->used; held++) {
        const bool is_theirs = held->caster == caster || held->stacks > 1;
        count += held->behavior == behavior && is_theirs ? held->stacks : 0;
    }
    return count;
}

/* The stacks that end first, or NULL. */
static held_behavior *find_oldest(behavior_unit *part, behavior_id behavior) {
    held_behavior *oldest = NULL;
    for (held_behavior *held = part->held; held < part->held + part->used; held++) {
        if (held->behavior == behavior && (!oldest || held->remaining < oldest->remaining)) {
            oldest = held;
        }
    }
    return oldest;
}

static void set_timer(held_behavior *held, fixed duration) {
    held->remaining = MAX_OF(duration, 0);
    held->flags = duration > 0 ? held->flags | HELD_TIMED : held->flags & ~(uint32_t)HELD_TIMED;
}

void behavior_set_remaining(simulation *sim, sim_unit *unit, behavior_id behavior, fixed seconds) {
    behavior_unit *part = behaviors_of(sim, unit);
    for (held_behavior *held = part->held; held < part->held + part->used; held++) {
        if (held->behavior == behavior) {
            set_timer(held, seconds ? seconds : 1);
        }
    }
}

/* One stack, not yet in force, in a place of its own; NULL if there is none. */
static held_behavior *take_place(simulation *sim, behavior_unit *part, behavior_id behavior) {
    held_behavior *held = find_oldest(part, 0);
    if (!held && part->used < LIMIT_UNIT_BEHAVIORS) {
        behavior_world_of(sim)->holders += part->used == 0;
        held = &part->held[part->used++];
    }
    if (held) {
        *held = (held_behavior){
            .behavior = behavior, .stacks = 1, .flags = HELD_DISABLED, .aged_until = sim->tick};
    }
    return held;
}

static void announce(simulation *sim, const sim_unit *unit, behavior_id behavior,
                     happening_moment moment) {
    SIM_ANNOUNCE(sim, HAPPENING_BEHAVIOR, .moment = moment, .unit = unit->id,
                 .name = table_text(&behavior_world_of(sim)->ids, behavior - 1));
}

void behavior_apply(simulation *sim, sim_unit *unit, behavior_id behavior,
                    const effect_context *context, fixed duration) {
    if (!behavior || unit->state & UNIT_DEAD) {
        return;
    }
    const behavior_rule *rule = behavior_rule_of(sim, behavior);
    behavior_unit *part = behaviors_of(sim, unit);
    gaps_meet(sim, rule->gaps);
    duration = duration ? duration : upgraded(sim, rule->duration, context->player);
    const bool is_full = behavior_count(sim, unit, behavior) >=
                         (uint32_t)CLAMP(rule->max_stacks, 1, LIMIT_BEHAVIOR_STACKS);
    held_behavior *oldest = find_oldest(part, behavior);
    const bool joins = oldest && (is_full || rule->refreshes_stacks || duration <= 0);
    held_behavior *held = joins ? NULL : take_place(sim, part, behavior);
    if (!joins && !held) {
        sim_meet_gap(sim, behavior_world_of(sim)->full_gap);
    }
    if (!held && !oldest) {
        return;
    }
    if (!held) {
        held = oldest;
        held->stacks += !is_full;
        /* This tick may still age it, for the sake of its period. */
        const bool will_age = duration > 0 && held->aged_until != sim->tick;
        duration = saturated_sum(duration, will_age ? TICK_SECONDS : 0);
    }
    held->player = context->player;
    held->caster = context->caster;
    set_timer(held, duration);
    if (!is_full) {
        announce(sim, unit, behavior, MOMENT_START);
        check_enabled(sim, unit, held);
        behavior_fold(sim, unit);
    }
    run(sim, unit, held, is_full ? rule->refresh : rule->initial);
}

static void end_stacks(simulation *sim, sim_unit *unit, held_behavior *held, uint32_t count,
                       bool has_expired) {
    const held_behavior ended = *held;
    const behavior_rule *rule = behavior_rule_of(sim, held->behavior);
    behavior_unit *part = behaviors_of(sim, unit);
    announce(sim, unit, held->behavior, MOMENT_STOP);
    held->stacks -= count;
    if (!held->stacks) {
        *held = (held_behavior){0};
        while (part->used && !part->held[part->used - 1].behavior) {
            part->used--;
        }
        behavior_world_of(sim)->holders -= part->used == 0;
    }
    behavior_fold(sim, unit);
    run(sim, unit, &ended, has_expired ? rule->expire : NO_EFFECT);
    run(sim, unit, &ended, rule->final);
}

void behavior_remove(simulation *sim, sim_unit *unit, behavior_id behavior, uint32_t count) {
    /* Counted first, since a final effect may put the behaviour back. */
    const uint32_t present = behavior_count(sim, unit, behavior);
    for (uint32_t left = count ? MIN_OF(count, present) : present; left;) {
        held_behavior *held = find_oldest(behaviors_of(sim, unit), behavior);
        if (!held) {
            return;
        }
        const uint32_t ending = MIN_OF(left, held->stacks);
        left -= ending;
        end_stacks(sim, unit, held, ending, false);
    }
}

/* An effect may remove the behaviour, and another may then take its place. */
static bool is_still(const held_behavior *held, behavior_id behavior, const sim_unit *unit) {
    return held->behavior == behavior && !(unit->state & UNIT_DEAD);
}

static void run_periods(simulation *sim, sim_unit *unit, held_behavior *held, fixed elapsed) {
    const behavior_id behavior = held->behavior;
    const behavior_rule *rule = behavior_rule_of(sim, behavior);
    const fixed authored = upgraded(sim, rule->period, held->player);
    const fixed period =
        authored > 0 ? MAX_OF(authored, TICK_SECONDS / MOST_PERIODS_IN_A_TICK) : TICK_SECONDS;
    held->since_period = saturated_sum(held->since_period, elapsed);
    while (is_still(held, behavior, unit) && held->since_period >= period &&
           (rule->period_count <= 0 || held->periods < rule->period_count)) {
        held->since_period -= period;
        held->periods += rule->period_count > 0;
        run(sim, unit, held, rule->periodic);
    }
}

static void age(simulation *sim, sim_unit *unit, held_behavior *held) {
    const behavior_id behavior = held->behavior;
    const behavior_rule *rule = behavior_rule_of(sim, behavior);
    const bool is_disabled = held->flags & HELD_DISABLED, is_timed = held->flags & HELD_TIMED;
    const fixed elapsed = is_timed ? MIN_OF(held->remaining, TICK_SECONDS) : TICK_SECONDS;
    held->aged_until = sim->tick;
    if (is_timed && (!is_disabled || rule->ages_while_disabled || rule->is_inert)) {
        held->remaining -= elapsed;
    }
    if (rule->periodic && !is_disabled) {
        run_periods(sim, unit, held, elapsed);
    }
    if (is_still(held, behavior, unit) && held->flags & HELD_TIMED && held->remaining == 0) {
        end_stacks(sim, unit, held, held->stacks, true);
    }
}

static void step_held(simulation *sim, sim_unit *unit, held_behavior *held) {
    const behavior_rule *rule = behavior_rule_of(sim, held->behavior);
    if (!rule->is_inert && !all_pass(sim, unit, held, rule->remove_validators)) {
        end_stacks(sim, unit, held, held->stacks, false);
        return;
    }
    check_enabled(sim, unit, held);
    if (held->flags & HELD_UNSTARTED) {
        held->flags &= ~(uint32_t)HELD_UNSTARTED;
        run(sim, unit, held, rule->initial);
    } else if (held->aged_until != sim->tick) {
        age(sim, unit, held);
    }
}

static void step(simulation *sim) {
    tech_hold_counts(sim, true); /* a whole army's buffs may ask the same */
    for (uint32_t slot = 0; behavior_world_of(sim)->holders && slot < sim->units.count; slot++) {
        sim_unit *unit = &sim->units.items[slot];
        behavior_unit *part = behaviors_of(sim, unit);
        for (uint32_t i = 0; i < part->used && !(unit->state & (UNIT_DEAD | UNIT_PAUSED)); i++) {
            if (part->held[i].behavior) {
                step_held(sim, unit, &part->held[i]);
            }
        }
    }
    tech_hold_counts(sim, false);
}

static void add_own(simulation *sim, const sim_unit *unit, behavior_id behavior) {
    const behavior_rule *rule = behavior_rule_of(sim, behavior);
    /* A map's minerals and towers would otherwise make every game report their classes. */
    if (unit->owner != NEUTRAL_PLAYER) {
        gaps_meet(sim, rule->gaps);
    }
    if (rule->is_inert) {
        return;
    }
    held_behavior *held = take_place(sim, behaviors_of(sim, unit), behavior);
    if (!held) {
        sim_meet_gap(sim, behavior_world_of(sim)->full_gap);
        return;
    }
    held->player = unit->owner;
    held->caster = unit->id;
    held->flags = HELD_UNSTARTED | (rule->disable_validators.count ? HELD_DISABLED : 0);
    set_timer(held, upgraded(sim, rule->duration, unit->owner));
}

static void add_unit(simulation *sim, sim_unit *unit) {
    const behavior_type *type = TYPE_PART(sim, SYSTEM_BEHAVIORS, behavior_type, unit->type);
    if (unit->owner != NEUTRAL_PLAYER) {
        gaps_meet(sim, type->gaps);
    }
    for (uint32_t i = 0; i < type->own.count; i++) {
        add_own(sim, unit, type->own.items[i]);
    }
    behavior_fold(sim, unit);
}

void behaviors_refresh(simulation *sim, sim_unit *unit, uint32_t old_type) {
    if (old_type == unit->type) {
        behavior_fold(sim, unit);
        return;
    }
    const behavior_type *old = TYPE_PART(sim, SYSTEM_BEHAVIORS, behavior_type, old_type);
    for (uint32_t i = 0; i < old->own.count; i++) {
        behavior_remove(sim, unit, old->own.items[i], 1);
    }
    add_unit(sim, unit);
}

static void respond_to_death(simulation *sim, const sim_unit *unit, const held_behavior *held) {
    const behavior_rule *rule = rule_in_force(sim, held);
    if (rule && rule->death &&
        (rule->death_chance >= FIXED_ONE ||
         (fixed)random_below(&sim->random, FIXED_ONE) < rule->death_chance)) {
        run(sim, unit, held, rule->death);
    }
}

static void remove_unit(simulation *sim, sim_unit *unit) {
    behavior_unit *part = behaviors_of(sim, unit);
    for (uint32_t i = 0; i < part->used && !(unit->state & UNIT_GONE); i++) {
        respond_to_death(sim, unit, &part->held[i]);
    }
    while (part->used) {
        held_behavior *last = &part->held[part->used - 1];
        end_stacks(sim, unit, last, last->stacks, false);
    }
}

static bool prepare(simulation *sim, thaw_error *error) {
    (void)error;
    behavior_world *world = behavior_world_of(sim);
    if (world->revision != upgrade_revision(sim)) {
        world->revision = upgrade_revision(sim);
        for (uint32_t slot = 0; slot < sim->units.count; slot++) {
            behavior_fold(sim, &sim->units.items[slot]);
        }
    }
    return true;
}

static bool start(simulation *sim, thaw_error *error) {
    behavior_world *world = behavior_world_of(sim);
    return sim_name_gap(sim, "holding so many behaviors on one unit", &world->full_gap, error) &&
           sim_name_gap(sim, "so deep a chain of behaviors", &world->depth_gap, error);
}

static void relocate_world(simulation *sim, arena *memory) {
    behavior_world *world = behavior_world_of(sim);
    table_relocate(&world->ids, memory);
    RELOCATE_ARRAY(memory, world->rules);
    /* Those that a failure has left waiting are yet to be written. */
    for (uint32_t i = world->loaded; !memory->failed && i < world->rules.count; i++) {
        RELOCATE(&sim->memory, world->rules.items[i], 1);
    }
}

const sim_system behavior_system = {.world_size = sizeof(behavior_world),
                                    .type_size = sizeof(behavior_type),
                                    .unit_size = sizeof(behavior_unit),
                                    .start = start,
                                    .add_type = behavior_add_type,
                                    .prepare = prepare,
                                    .add_unit = add_unit,
                                    .remove_unit = remove_unit,
                                    .step = step,
                                    .relocate = relocate_world};
