/* Events that are found by looking after each tick: where a unit is, its vitals, its owner, its
 * target, and who has selected it. A watch keeps a reading of each unit, and fires when that
 * changes. */
#include <stdlib.h>

#include "sc2/natives/events/triggers.h"
#include "sc2/natives/places/regions.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vitals.h"
#include "sc2/sim/weapons.h"

/* The game numbers the properties of life, energy and shields in runs of four. */
enum {
    PROPERTY_VALUE,
    PROPERTY_PERCENT,
    PROPERTY_MAXIMUM,
    PROPERTY_REGENERATION,
    PROPERTY_RUN
};

typedef struct unit_reading {
    unit_id unit;
    int32_t value;
} unit_reading;

typedef struct unit_watch {
    int32_t cause;
    script_value trigger, unit; /* a unitref, or null for all */
    int32_t subject;            /* a region, the unit in the middle, a property or a player */
    region_box bounds;          /* of the region, which spare most units its shapes */
    fixed2 centre;
    fixed range;
    int32_t wanted;        /* inside or not, selected or not */
    int32_t is_current;    /* its readings are those of the last tick */
    script_value readings; /* by slot; just one if it watches one unit */
} unit_watch;

typedef struct watch_state {
    script_value watches;
} watch_state;

static watch_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_WATCHED_EVENTS);
}

static int32_t read_property(const simulation *sim, const sim_unit *unit, int32_t property) {
    static const vital vitals[] = {VITAL_LIFE, VITAL_ENERGY, VITAL_SHIELDS};
    const vital which = vitals[property / PROPERTY_RUN];
    if (property % PROPERTY_RUN == PROPERTY_VALUE) {
        return vital_value(unit, which);
    }
    const fixed most = vital_max(sim, unit, which);
    if (property % PROPERTY_RUN == PROPERTY_MAXIMUM || most <= 0) {
        return most;
    }
    return (fixed)((int64_t)vital_value(unit, which) * 100 * FIXED_ONE / most);
}

/* A bit for each. */
static int32_t read_selectors(const script_vm *vm, unit_id unit, int32_t wanted_player) {
    const mission_server *server = &mission_of(vm)->server;
    int32_t players = 0;
    for (int player = 0; player < PLAYER_COUNT; player++) {
        const unit_ids selection = wanted_player == ANY_PLAYER || wanted_player == player
                                       ? server->selection(server->context, (player_id)player)
                                       : (unit_ids){0};
        if (selection.count > 0 &&
            bsearch(&unit, selection.items, selection.count, sizeof unit, compare_unit_ids)) {
            players |= 1 << player;
        }
    }
    return players;
}

static int32_t read_unit(script_vm *vm, const unit_watch *watch, const sim_unit *unit) {
    const simulation *sim = sim_of(vm);
    const fixed2 at = unit_position(sim, unit);
    switch (watch->cause) {
    case ON_UNIT_REGION:
        return at.x >= watch->bounds.low.x && at.x <= watch->bounds.high.x &&
               at.y >= watch->bounds.low.y && at.y <= watch->bounds.high.y &&
               region_holds(vm, watch->subject, at);
    case ON_UNIT_RANGE: {
        const int64_t x = (int64_t)at.x - watch->centre.x, y = (int64_t)at.y - watch->centre.y;
        return unit->id != (unit_id)watch->subject &&
               x * x + y * y <= (int64_t)watch->range * watch->range;
    }
    case ON_UNIT_PROPERTY:
        return read_property(sim, unit, watch->subject);
    case ON_UNIT_OWNER:
        return (int32_t)unit->owner;
    case ON_UNIT_ACQUIRES:
        return (int32_t)weapon_target(sim, unit);
    default:
        return read_selectors(vm, unit->id, watch->subject);
    }
}

static void fire_change(script_vm *vm, const unit_watch *watch, const sim_unit *unit,
                        int32_t before, int32_t now) {
    script_event event = {watch->cause, (int32_t)unit->owner, .unit = unit->id,
                          .subject = watch->subject};
    switch (watch->cause) {
    case ON_UNIT_SELECTED:
        for (event.player = 0; event.player < PLAYER_COUNT; event.player++) {
            if ((watch->wanted ? now & ~before : before & ~now) >> event.player & 1) {
                fire_trigger(vm, watch->trigger, &event);
            }
        }
        return;
    case ON_UNIT_PROPERTY:
        event.amount = now - before;
        break;
    case ON_UNIT_OWNER:
        event.other_player = before;
        break;
    case ON_UNIT_ACQUIRES:
        event.other = (unit_id)now;
        if (event.other == NO_UNIT) {
            return;
        }
        break;
    default:
        if (now != watch->wanted) {
            return;
        }
    }
    fire_trigger(vm, watch->trigger, &event);
}

static void look_at(script_vm *vm, const unit_watch *watch, const sim_unit *unit,
                    unit_reading *last) {
    const bool is_place = watch->cause == ON_UNIT_REGION || watch->cause == ON_UNIT_RANGE;
    if (unit->state & (is_place ? UNIT_DEAD | UNIT_CARRIED : UNIT_DEAD)) {
        return;
    }
    const int32_t now = read_unit(vm, watch, unit);
    /* A new unit has come from outside, with no target and not selected. */
    const bool is_own = watch->cause == ON_UNIT_PROPERTY || watch->cause == ON_UNIT_OWNER;
    const int32_t before = last->unit == unit->id ? last->value : is_own ? now : 0;
    *last = (unit_reading){unit->id, now};
    if (now != before && watch->is_current) {
        fire_change(vm, watch, unit, before, now);
    }
}

static void look(script_vm *vm, unit_watch *watch) {
    const simulation *sim = sim_of(vm);
    if (watch->cause == ON_UNIT_REGION) {
        watch->bounds = region_bounds(vm, watch->subject);
    } else if (watch->cause == ON_UNIT_RANGE && watch->subject) {
        const sim_unit *middle = sim_find_unit(sim, (unit_id)watch->subject);
        if (!middle) {
            return;
        }
        watch->centre = unit_position(sim, middle);
    }
    const sim_unit *units =
        watch->unit ? sim_find_unit(sim, unit_of_ref(vm, watch->unit)) : sim->units.items;
    const uint32_t count = watch->unit ? units != NULL : sim->units.count;
    script_spend(vm, (size_t)count * STEPS_PER_UNIT_SEEN);
    unit_reading *readings = count > SCRIPT_LIST_COUNT(vm, watch->readings, unit_reading)
                                 ? script_resize(vm, watch->readings, count * sizeof *readings)
                                 : script_object(vm, watch->readings, OBJECT_RECORDS);
    for (uint32_t i = 0; readings && i < count; i++) {
        look_at(vm, watch, &units[i], &readings[i]);
    }
    watch->is_current = true;
}

static unit_watch *watches_of(const script_vm *vm, size_t *count) {
    const script_value list = state_of(vm)->watches;
    *count = SCRIPT_LIST_COUNT(vm, list, unit_watch);
    return script_object(vm, list, OBJECT_RECORDS);
}

/* The watch of a trigger that is off costs nothing. */
static void step(script_vm *vm) {
    size_t count, kept = 0;
    unit_watch *watches = watches_of(vm, &count);
    for (size_t i = 0; i < count; i++) {
        if (trigger_is_enabled(vm, watches[i].trigger)) {
            look(vm, &watches[i]);
        } else {
            watches[i].is_current = false;
        }
        if (watches[i].is_current || trigger_exists(vm, watches[i].trigger)) {
            watches[kept++] = watches[i];
        }
    }
    if (kept < count) {
        script_resize(vm, state_of(vm)->watches, kept * sizeof *watches);
    }
}

void resume_watches(script_vm *vm, script_value trigger) {
    size_t count;
    unit_watch *watches = watches_of(vm, &count);
    script_spend(vm, count);
    for (size_t i = 0; i < count; i++) {
        if (watches[i].trigger == trigger && !watches[i].is_current) {
            look(vm, &watches[i]);
        }
    }
}

static script_value add_watch(script_vm *vm, const script_value *args, unit_watch watch) {
    watch.cause = native_detail(vm);
    watch.trigger = args[0];
    watch.unit = args[1];
    watch.readings = script_new_object(vm, OBJECT_RECORDS, sizeof(unit_reading));
    unit_watch *added =
        watch.readings && need_trigger(vm, watch.trigger)
            ? script_append(vm, &state_of(vm)->watches, OBJECT_RECORDS, sizeof watch)
            : NULL;
    if (added) {
        *added = watch;
        look(vm, added);
    }
    return 0;
}

/* A region, or a player's selection. */
static script_value on_membership(script_vm *vm, const script_value *args) {
    return add_watch(vm, args, (unit_watch){.subject = args[2], .wanted = args[3]});
}

static script_value on_range(script_vm *vm, const script_value *args) {
    const unit_watch watch = {.subject = args[2], .range = args[3], .wanted = args[4]};
    return args[2] ? add_watch(vm, args, watch) : 0;
}

static script_value on_range_of_point(script_vm *vm, const script_value *args) {
    const script_point *centre = need_point(vm, args[2]);
    return centre
               ? add_watch(vm, args,
                           (unit_watch){.centre = centre->at, .range = args[3], .wanted = args[4]})
               : 0;
}

static script_value on_property(script_vm *vm, const script_value *args) {
    if (args[2] < 0 || args[2] >= VITAL_COUNT * PROPERTY_RUN ||
        args[2] % PROPERTY_RUN == PROPERTY_REGENERATION) {
        mission_warn(vm, "not-implemented",
                     "events of the unit property %d are not implemented, so this never fires",
                     args[2]);
        return 0;
    }
    return add_watch(vm, args, (unit_watch){.subject = args[2]});
}

static script_value on_unit(script_vm *vm, const script_value *args) {
    return add_watch(vm, args, (unit_watch){0});
}

static script_value whole_change(script_vm *vm, const script_value *args) {
    (void)args;
    return current_event(vm)->amount / FIXED_ONE;
}

static const script_native natives[] = {
    {"void TriggerAddEventUnitRegion(trigger, unitref, region, bool)", on_membership,
     ON_UNIT_REGION},
    {"region EventUnitRegion()", EVENT_MEMBER(subject)},
    {"void TriggerAddEventUnitRange(trigger, unitref, unit, fixed, bool)", on_range, ON_UNIT_RANGE},
    {"void TriggerAddEventUnitRangePoint(trigger, unitref, point, fixed, bool)", on_range_of_point,
     ON_UNIT_RANGE},
    {"unit EventUnitRangeUnit()", EVENT_MEMBER(subject)},
    {"void TriggerAddEventUnitProperty(trigger, unitref, int)", on_property, ON_UNIT_PROPERTY},
    {"int EventUnitProperty()", EVENT_MEMBER(subject)},
    {"fixed EventUnitPropertyChangeFixed()", EVENT_MEMBER(amount)},
    {"int EventUnitPropertyChangeInt()", whole_change},
    {"void TriggerAddEventUnitChangeOwner(trigger, unitref)", on_unit, ON_UNIT_OWNER},
    {"void TriggerAddEventUnitAcquiredTarget(trigger, unitref)", on_unit, ON_UNIT_ACQUIRES},
    {"int EventUnitOwnerOld()", EVENT_MEMBER(other_player)},
    {"int EventUnitOwnerNew()", EVENT_MEMBER(player)},
    {"void TriggerAddEventUnitSelected(trigger, unitref, int, bool)", on_membership,
     ON_UNIT_SELECTED},
};

const native_family watched_event_natives = {NATIVES(natives), sizeof(watch_state), .step = step};
