/* What a script may ask of a unit's behaviours. A type's own that are not implemented are never
 * held, but the unit has them all the same. */
#include "sc2/sim/behaviors/state.h"

static const behavior_type *type_of(const simulation *sim, const sim_unit *unit) {
    return TYPE_PART(sim, SYSTEM_BEHAVIORS, behavior_type, unit->type);
}

behavior_status behavior_status_of(const simulation *sim, const sim_unit *unit,
                                   behavior_id behavior) {
    const behavior_unit *part = behaviors_of(sim, unit);
    const bool is_inert = behavior_rule_of(sim, behavior)->is_inert;
    behavior_status status = {0};
    for (const held_behavior *held = part->held; held < part->held + part->used; held++) {
        if (held->behavior == behavior) {
            status.stacks += held->stacks;
            status.is_enabled |= !(held->flags & HELD_DISABLED);
            status.remaining = MAX_OF(status.remaining, held->remaining);
        }
    }
    for (uint32_t i = 0; is_inert && i < type_of(sim, unit)->own.count; i++) {
        status.stacks += type_of(sim, unit)->own.items[i] == behavior;
    }
    status.is_enabled |= is_inert && status.stacks;
    return status;
}

const char *behavior_name_at(const simulation *sim, const sim_unit *unit, uint32_t nth) {
    const text_table *ids = &behavior_world_of(sim)->ids;
    for (uint32_t number = 0; number < ids->entries.count; number++) {
        if (behavior_status_of(sim, unit, number + 1).stacks && nth-- == 0) {
            return table_text(ids, number);
        }
    }
    return NULL;
}

static bool is_own(const behavior_type *type, behavior_id behavior) {
    for (uint32_t i = 0; i < type->own.count; i++) {
        if (type->own.items[i] == behavior) {
            return true;
        }
    }
    return false;
}

void behaviors_report(const simulation *sim, const sim_unit *unit,
                      void (*take)(void *context, const behavior_report *report), void *context) {
    const text_table *ids = &behavior_world_of(sim)->ids;
    const behavior_type *type = type_of(sim, unit);
    for (uint32_t i = 0; i < type->own.count; i++) {
        const behavior_id own = type->own.items[i];
        if (own && behavior_rule_of(sim, own)->is_inert) {
            take(context, &(behavior_report){table_text(ids, own - 1), 1, true, true});
        }
    }
    const behavior_unit *part = behaviors_of(sim, unit);
    for (uint32_t i = 0; has_behaviors(sim, unit) && i < part->used; i++) {
        const held_behavior *held = &part->held[i];
        if (held->behavior) {
            const behavior_rule *rule = behavior_rule_of(sim, held->behavior);
            const int64_t whole =
                MAX_OF(upgraded(sim, rule->duration, held->player), held->remaining);
            const bool runs_out = rule->expire && held->remaining > 0;
            take(context,
                 &(behavior_report){table_text(ids, held->behavior - 1), held->stacks,
                                    !(held->flags & HELD_DISABLED), is_own(type, held->behavior),
                                    runs_out ? (fixed)((int64_t)held->remaining * FIXED_ONE / whole)
                                             : 0});
        }
    }
}
