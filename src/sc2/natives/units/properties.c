/* A unit's numbers: its vitals, speed and the like. */
#include "sc2/natives/units/common.h"
#include "sc2/sim/economy.h"
#include "sc2/sim/overrides.h"
#include "sc2/sim/saturate.h"

static const vital vitals_in_order[] = {VITAL_LIFE, VITAL_ENERGY, VITAL_SHIELDS};

static bool is_of_a_vital(int32_t property) {
    return property >= 0 && property < PROPERTY_SUPPLIES_USED;
}

static fixed percent_of(int64_t part, int64_t whole) {
    return whole > 0 ? saturate(part * 100 * FIXED_ONE / whole) : 0;
}

static fixed vital_now(const sim_unit *unit, vital which) {
    return unit->state & UNIT_DEAD ? 0 : vital_value(unit, which);
}

static fixed read_vital(const simulation *sim, const sim_unit *unit, int32_t property) {
    const vital which = vitals_in_order[property / PROPERTIES_OF_A_VITAL];
    const vital_stats *stats = vital_stats_of(sim, unit);
    switch (property % PROPERTIES_OF_A_VITAL) {
    case PROPERTY_VALUE:
        return vital_now(unit, which);
    case PROPERTY_PERCENT:
        return percent_of(vital_now(unit, which), stats->vital_max[which]);
    case PROPERTY_MAX:
        return stats->vital_max[which];
    default:
        return saturated_sum(stats->regeneration[which], stats->buff_regeneration[which]);
    }
}

static void write_vital(simulation *sim, sim_unit *unit, int32_t property, fixed value) {
    const vital which = vitals_in_order[property / PROPERTIES_OF_A_VITAL];
    int64_t wanted = value;
    switch (property % PROPERTIES_OF_A_VITAL) {
    case PROPERTY_MAX:
        override_figure(sim, unit, FIGURE_VITAL_MAX + which, value);
        return;
    case PROPERTY_REGENERATION:
        override_figure(sim, unit, FIGURE_REGENERATION + which, value);
        return;
    case PROPERTY_PERCENT:
        wanted = wanted * vital_max(sim, unit, which) / fixed_from_int(100);
        break;
    default:
        break;
    }
    vital_change(sim, unit, which, saturate(wanted - vital_value(unit, which)));
}

static fixed read_property(script_vm *vm, const sim_unit *unit, int32_t property) {
    const simulation *sim = sim_of(vm);
    if (is_of_a_vital(property)) {
        return read_vital(sim, unit, property);
    }
    const int64_t vitality = (int64_t)vital_now(unit, VITAL_LIFE) + vital_now(unit, VITAL_SHIELDS);
    const int64_t most =
        (int64_t)vital_max(sim, unit, VITAL_LIFE) + vital_max(sim, unit, VITAL_SHIELDS);
    switch (property) {
    case PROPERTY_KILLS:
        return saturate((int64_t)*unit_kills(sim, unit) * FIXED_ONE);
    case PROPERTY_VITALITY:
        return saturate(vitality);
    case PROPERTY_VITALITY_PERCENT:
        return percent_of(vitality, most);
    case PROPERTY_VITALITY_MAX:
        return saturate(most);
    case PROPERTY_RESOURCES: {
        const int32_t *left = resources_left(sim, unit);
        return left ? saturate((int64_t)*left * FIXED_ONE) : 0;
    }
    case PROPERTY_HEIGHT:
        return unit_height(sim, unit);
    case PROPERTY_SPEED:
        return unit_stats_of(sim, unit)->speed;
    case PROPERTY_CURRENT_SPEED:
        return unit->speed;
    case PROPERTY_LIFE_ARMOR:
        return unit_stats_of(sim, unit)->life_armor;
    case PROPERTY_SHIELD_ARMOR:
        return unit_stats_of(sim, unit)->shield_armor;
    default:
        return type_property(vm, unit_type_of(sim, unit)->id, property);
    }
}

static void write_property(script_vm *vm, sim_unit *unit, int32_t property, fixed value) {
    simulation *sim = sim_of(vm);
    if (is_of_a_vital(property)) {
        write_vital(sim, unit, property, value);
    } else if (property == PROPERTY_KILLS) {
        *unit_kills(sim, unit) = MAX_OF(fixed_floor(value), 0);
    } else if (property == PROPERTY_RESOURCES) {
        int32_t *left = resources_left(sim, unit);
        if (left) {
            *left = MAX_OF(fixed_floor(value), 0);
        }
    } else if (property == PROPERTY_HEIGHT) {
        unit_set_height(sim, unit, value, 0);
    } else if (property == PROPERTY_SPEED || property == PROPERTY_BASE_SPEED) {
        override_figure(sim, unit, FIGURE_SPEED, value);
    } else {
        mission_warn(vm, "not-implemented", "setting unit property %d is not implemented",
                     property);
    }
}

/* The detail of these two is how many steps of a fixed make one of the native's own. */
static script_value get_property(script_vm *vm, const script_value *args) {
    const sim_unit *unit = script_unit(vm, args[0]);
    if (!unit) {
        return 0;
    }
    const bool is_current = args[2];
    const fixed value = is_current ? read_property(vm, unit, args[1])
                                   : type_property(vm, unit_type_of(sim_of(vm), unit)->id, args[1]);
    return value / native_detail(vm);
}

static script_value set_property(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    if (unit) {
        write_property(vm, unit, args[1], saturate((int64_t)args[2] * native_detail(vm)));
    }
    return 0;
}

static script_value reset_speed(script_vm *vm, const script_value *args) {
    sim_unit *unit = living_unit(vm, args[0]);
    if (unit) {
        restore_figure(sim_of(vm), unit, FIGURE_SPEED);
    }
    return 0;
}

static const script_native natives[] = {
    {"fixed UnitGetPropertyFixed(unit, int, bool)", get_property, 1},
    {"int UnitGetPropertyInt(unit, int, bool)", get_property, FIXED_ONE},
    {"void UnitSetPropertyFixed(unit, int, fixed)", set_property, 1},
    {"void UnitSetPropertyInt(unit, int, int)", set_property, FIXED_ONE},
    {"void UnitResetSpeed(unit)", reset_speed},
};

const native_family unit_property_natives = {NATIVES(natives)};
