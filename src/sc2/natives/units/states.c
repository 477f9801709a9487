/* A unit's switches, and the values that a script keeps on it. */
#include "sc2/natives/units/common.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/overrides.h"

/* Where a state is kept. */
typedef enum state_home {
    IN_STATE,       /* sim_unit's, as `bit` */
    IN_CONDITION,   /* likewise */
    IN_FILTER,      /* `bit` is a filter_word */
    IN_NOTES,       /* it only changes how the unit is shown */
    IN_NOTES_ALONE, /* it would change the game, and is not implemented */
    IN_ORDERS,
    IN_CARGO,
    IN_NO_UNIT, /* the rules never put a unit in it */
} state_home;

typedef struct state_rule {
    const char *name;
    state_home home;
    uint32_t bit;
    bool is_inverted; /* it holds while the bit is clear */
    bool is_read_only;
} state_rule;

/* In the order of the script's constants. */
static const state_rule state_rules[] = {
    {"Buried", IN_FILTER, FILTER_BURIED, .is_read_only = true},
    {"Cloaked", IN_FILTER, FILTER_CLOAKED, .is_read_only = true},
    {"Detector", IN_FILTER, FILTER_DETECTOR, .is_read_only = true},
    {"Radar", IN_NO_UNIT, .is_read_only = true},
    {"VisionSuppressed", IN_NO_UNIT, .is_read_only = true},
    {"AttackSuppressed", IN_CONDITION, CONDITION_DISARMED, .is_read_only = true},
    {"InStasis", IN_CONDITION, CONDITION_IN_STASIS, .is_read_only = true},
    {"Hallucination", IN_NO_UNIT, .is_read_only = true},
    {"Invulnerable", IN_CONDITION, CONDITION_INVULNERABLE},
    {"Paused", IN_STATE, UNIT_PAUSED},
    {"Hidden", IN_STATE, UNIT_HIDDEN},
    {"Highlightable", IN_NOTES, .is_inverted = true},
    {"IgnoreTerrainZ", IN_NOTES},
    {"UnderConstruction", IN_FILTER, FILTER_UNDER_CONSTRUCTION, .is_read_only = true},
    {"InsideTransport", IN_STATE, UNIT_CARRIED, .is_read_only = true},
    {"Idle", IN_ORDERS, .is_read_only = true},
    {"Fidget", IN_NOTES, .is_inverted = true},
    {"Selectable", IN_STATE, UNIT_UNSELECTABLE, .is_inverted = true},
    {"Targetable", IN_STATE, UNIT_UNTARGETABLE, .is_inverted = true},
    {"StatusBar", IN_NOTES, .is_inverted = true},
    {"Tooltipable", IN_NOTES, .is_inverted = true},
    {"Cursorable", IN_NOTES, .is_inverted = true},
    {"IsDead", IN_STATE, UNIT_DEAD, .is_read_only = true},
    {"IsTransport", IN_CARGO, .is_read_only = true},
    {"MoveSuppressed", IN_CONDITION, CONDITION_ROOTED},
    {"TurnSuppressed", IN_NOTES_ALONE},
    {"Highlighted", IN_NOTES},
    {"UsingSupply", IN_NOTES_ALONE, .is_inverted = true},
    {"Revivable", IN_NO_UNIT, .is_read_only = true},
    {"Detectable", IN_NOTES_ALONE, .is_inverted = true},
    {"Radarable", IN_NOTES, .is_inverted = true},
    {"Stunned", IN_CONDITION, CONDITION_STUNNED},
    {"Stoppable", IN_NOTES_ALONE, .is_inverted = true},
    {"Resistant", IN_NOTES_ALONE},
    {"Silenced", IN_CONDITION, CONDITION_SILENCED},
    {"Dazed", IN_NOTES_ALONE},
    {"InsideUnitTransport", IN_STATE, UNIT_CARRIED, .is_read_only = true},
    {"InsidePlayerTransport", IN_NO_UNIT, .is_read_only = true},
    {"IsChangeling", IN_NO_UNIT, .is_read_only = true},
    {"Sleeping", IN_NOTES_ALONE},
};

/* The family's state is a list of these, by slot. */
typedef struct unit_notes {
    unit_id unit;
    script_value custom_values;
    uint8_t states[COUNT_OF(state_rules)];
} unit_notes;

/* Record `index` of a list, which grows to have it. NULL if the thread has failed. */
static void *reach_record(script_vm *vm, script_value *list, size_t index, size_t size) {
    *list = *list ? *list : script_new_object(vm, OBJECT_RECORDS, size);
    if (!*list) {
        return NULL;
    }
    uint8_t *records = script_object_size(vm, *list) > index * size
                           ? script_object(vm, *list, OBJECT_RECORDS)
                           : script_resize(vm, *list, (index + 1) * size);
    return records ? records + index * size : NULL;
}

static unit_notes *notes_of(script_vm *vm, const sim_unit *unit) {
    unit_notes *notes = reach_record(vm, family_state(vm, FAMILY_UNIT_STATES),
                                     unit_slot(sim_of(vm), unit), sizeof *notes);
    if (notes && notes->unit != unit->id) {
        *notes = (unit_notes){unit->id};
    }
    return notes;
}

static const state_rule *need_state(script_vm *vm, script_value state) {
    if ((uint32_t)state < COUNT_OF(state_rules)) {
        return &state_rules[state];
    }
    script_fail(vm, "there is no unit state %d", state);
    return NULL;
}

static bool bit_is_set(script_vm *vm, const sim_unit *unit, const state_rule *rule) {
    const simulation *sim = sim_of(vm);
    switch (rule->home) {
    case IN_STATE:
        return unit->state & rule->bit;
    case IN_CONDITION:
        return unit_stats_of(sim, unit)->conditions & rule->bit;
    case IN_FILTER:
        return filter_passes(sim, (unit_filter){FILTER_BIT(rule->bit)}, unit->owner, NULL, unit);
    case IN_ORDERS:
        return unit_is_idle(sim, unit);
    case IN_CARGO:
        return cargo_figures_of(sim, unit).space > 0;
    case IN_NO_UNIT:
        return false;
    default: {
        const unit_notes *notes = notes_of(vm, unit);
        return notes && notes->states[rule - state_rules];
    }
    }
}

static script_value test_state(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    const state_rule *rule = need_state(vm, args[1]);
    return unit && rule && bit_is_set(vm, unit, rule) != rule->is_inverted;
}

static void note_state(script_vm *vm, const sim_unit *unit, const state_rule *rule, bool on) {
    unit_notes *notes = notes_of(vm, unit);
    if (notes) {
        notes->states[rule - state_rules] = on;
    }
    if (rule->home == IN_NOTES_ALONE && on) {
        mission_warn(vm, "not-implemented", "c_unitState%s is kept, but changes nothing",
                     rule->name);
    }
}

static script_value set_state(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    const state_rule *rule = need_state(vm, args[1]);
    if (!unit || !rule) {
        return 0;
    }
    const bool on = (args[2] != 0) != rule->is_inverted;
    if (rule->is_read_only) {
        mission_warn(vm, "read-only-state", "c_unitState%s cannot be set", rule->name);
    } else if (rule->home == IN_CONDITION) {
        override_conditions(sim_of(vm), unit, rule->bit, on);
    } else if (rule->home != IN_STATE) {
        note_state(vm, unit, rule, on);
    } else if (rule->bit == UNIT_PAUSED) {
        sim_pause_unit(sim_of(vm), unit, on);
    } else {
        sim_set_state(sim_of(vm), unit, rule->bit, on);
    }
    return 0;
}

/* NULL for no unit too. */
static fixed *custom_value(script_vm *vm, const script_value *args) {
    if ((uint32_t)args[1] >= LIMIT_UNIT_CUSTOM_VALUES) {
        script_fail(vm, "a unit's custom values are numbered from 0 to %d, not %d",
                    LIMIT_UNIT_CUSTOM_VALUES - 1, args[1]);
        return NULL;
    }
    const sim_unit *unit = script_unit(vm, args[0]);
    unit_notes *notes = unit ? notes_of(vm, unit) : NULL;
    return notes ? reach_record(vm, &notes->custom_values, (size_t)args[1], sizeof(fixed)) : NULL;
}

static script_value get_custom_value(script_vm *vm, const script_value *args) {
    const fixed *value = custom_value(vm, args);
    return value ? *value : 0;
}

static script_value set_custom_value(script_vm *vm, const script_value *args) {
    fixed *value = custom_value(vm, args);
    if (value) {
        *value = args[2];
    }
    return 0;
}

static const script_native natives[] = {
    {"bool UnitTestState(unit, int)", test_state},
    {"void UnitSetState(unit, int, bool)", set_state},
    {"fixed UnitGetCustomValue(unit, int)", get_custom_value},
    {"void UnitSetCustomValue(unit, int, fixed)", set_custom_value},
};

const native_family unit_state_natives = {NATIVES(natives), sizeof(script_value)};
