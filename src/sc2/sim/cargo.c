#include "sc2/sim/cargo.h"

#include "sc2/protocol/snapshot.h"
#include "sc2/sim/effects.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/search.h"
#include "sc2/sim/spawn.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

enum {
    TICK_LENGTH = FIXED_ONE / TICKS_PER_SECOND,
    LONGEST_RANGE = 1024 * FIXED_ONE,
    FARTHEST_UNLOAD = 16 * FIXED_ONE, /* bounds the search for ground */
};

/* A type as a passenger, and as a transport if it has a CAbilTransport. */
typedef struct cargo_rule {
    int32_t size;
    bool is_transport;
    int32_t most_count, most_size, space;
    fixed range, unload_range, unload_period;
    uint32_t kills_cargo;
    unit_filter filter;
    validator_list validators;
    effect_id load_effect, unload_effect;
    gap_list gaps; /* met at each loading */
} cargo_rule;

/* Passengers are a list, in the order in which they boarded. */
typedef struct cargo_state {
    int64_t unloads_at; /* in fixed seconds */
    unit_id carrier, next, first;
    uint32_t count;
} cargo_state;

typedef struct transport_record {
    cargo_rule rule;
    const char *filter, *load_effect, *unload_effect;
    text_list validators;
} transport_record;

static const char *const death_flag[] = {"CargoDeath", NULL};

static const catalog_field passenger_fields[] = {
    CATALOG_FIELD(cargo_rule, "CargoSize", size, CATALOG_INT),
};

static const catalog_field transport_fields[] = {
    CATALOG_FIELD(transport_record, "MaxCargoCount", rule.most_count, CATALOG_INT),
    CATALOG_FIELD(transport_record, "MaxCargoSize", rule.most_size, CATALOG_INT),
    CATALOG_FIELD(transport_record, "TotalCargoSpace", rule.space, CATALOG_INT),
    CATALOG_FIELD(transport_record, "Range", rule.range, CATALOG_FIXED),
    CATALOG_FIELD(transport_record, "MaxUnloadRange", rule.unload_range, CATALOG_FIXED),
    CATALOG_FIELD(transport_record, "UnloadPeriod", rule.unload_period, CATALOG_FIXED),
    CATALOG_FIELD(transport_record, "Flags", rule.kills_cargo, CATALOG_FLAGS, .names = death_flag),
    CATALOG_FIELD(transport_record, "TargetFilters", filter, CATALOG_TEXT),
    CATALOG_FIELD(transport_record, "LoadValidatorArray", validators, CATALOG_LIST),
    CATALOG_FIELD(transport_record, "LoadCargoEffect", load_effect, CATALOG_LINK,
                  .catalog = "Effect"),
    CATALOG_FIELD(transport_record, "UnloadCargoEffect", unload_effect, CATALOG_LINK,
                  .catalog = "Effect"),
};

static cargo_rule *rule_of(const simulation *sim, uint32_t type) {
    return TYPE_PART(sim, SYSTEM_CARGO, cargo_rule, type);
}

static cargo_state *state_of(const simulation *sim, const sim_unit *unit) {
    return UNIT_PART(sim, SYSTEM_CARGO, cargo_state, unit);
}

/* Unlike sim_find_unit, it finds one that has died in this tick. */
static sim_unit *linked_unit(const simulation *sim, unit_id id) {
    return id == NO_UNIT ? NULL : &sim->units.items[(id - 1) % LIMIT_UNITS];
}

static bool load_transport(simulation *sim, const char *id, cargo_rule *rule, thaw_error *error) {
    static const char *const ignored[] = {"LoadCargoBehavior",   "LoadTransportBehavior",
                                          "UnloadCargoBehavior", "UnloadTransportBehavior",
                                          "LoadTransportEffect", "UnloadTransportEffect",
                                          "DeathUnloadEffect",   "LoadPeriod",
                                          "InitialUnloadDelay",  NULL};
    const catalog_decoder decoder = sim_decoder(sim, error);
    transport_record record = {.rule = {.size = rule->size, .unload_range = 3 * FIXED_ONE}};
    const catalog_record *found;
    if (!catalog_decode(&decoder, "Abil", id, CATALOG_TABLE(transport_fields), &record, &found)) {
        return false;
    }
    *rule = record.rule;
    rule->is_transport = true;
    rule->range = CLAMP(rule->range, 0, LONGEST_RANGE);
    rule->unload_range = CLAMP(rule->unload_range, 0, FARTHEST_UNLOAD);
    rule->filter = filter_parse(sim, record.filter);
    return validators_load(sim, record.validators, &rule->validators, error) &&
           effect_load(sim, record.load_effect, &rule->load_effect, error) &&
           effect_load(sim, record.unload_effect, &rule->unload_effect, error) &&
           gaps_of_fields(sim, found, ignored, &rule->gaps, error);
}

static bool add_type(simulation *sim, uint32_t type, thaw_error *error) {
    const catalog_decoder decoder = sim_decoder(sim, error);
    const catalog *source = catalog_load(sim->data, "Abil", error);
    cargo_rule *rule = rule_of(sim, type);
    if (!source || !catalog_decode(&decoder, "Unit", sim->types.items[type].id,
                                   CATALOG_TABLE(passenger_fields), rule, NULL)) {
        return false;
    }
    const text_list abilities = sim->types.items[type].abilities;
    for (uint32_t i = 0; i < abilities.count; i++) {
        const catalog_record *record = catalog_find(source, abilities.items[i]);
        if (record && catalog_record_is(record, "CAbilTransport")) {
            return load_transport(sim, record->id, rule, error);
        }
    }
    return true;
}

cargo_figures cargo_figures_of(const simulation *sim, const sim_unit *unit) {
    const cargo_rule *rule = rule_of(sim, unit->type);
    cargo_figures figures = {rule->size, rule->space, .most_size = rule->most_size};
    for (const sim_unit *rider = cargo_first(sim, unit); rider; rider = cargo_next(sim, rider)) {
        figures.used += rule_of(sim, rider->type)->size;
    }
    return figures;
}

static const char *room_refusal(const simulation *sim, const sim_unit *transport, uint32_t type) {
    const cargo_rule *rule = rule_of(sim, transport->type);
    int64_t needed = rule_of(sim, type)->size;
    if (!rule->is_transport) {
        return "cannot board what is no transport";
    }
    if (needed <= 0) {
        return "cannot be carried";
    }
    if (needed > rule->most_size) {
        return "is too large for that transport";
    }
    needed += cargo_figures_of(sim, transport).used;
    const bool fits =
        needed <= rule->space && (int64_t)cargo_count(sim, transport) < rule->most_count;
    return fits ? NULL : "has no room in that transport";
}

static effect_context context_of(const simulation *sim, const sim_unit *transport,
                                 const sim_unit *unit) {
    return effect_context_of(sim, transport,
                             (order_target){TARGET_UNIT, unit_position(sim, unit), unit->id});
}

const char *cargo_refusal(simulation *sim, const sim_unit *transport, const sim_unit *unit) {
    if (unit->owner != transport->owner) {
        return "cannot board another player's transport";
    }
    if (unit == transport || (unit->state & UNIT_ABSENT) || (transport->state & UNIT_INACTIVE) ||
        cargo_count(sim, unit) > 0) {
        return "cannot board that transport now";
    }
    const char *refusal = room_refusal(sim, transport, unit->type);
    if (refusal) {
        return refusal;
    }
    const cargo_rule *rule = rule_of(sim, transport->type);
    const effect_context context = context_of(sim, transport, unit);
    const bool passes = filter_passes(sim, rule->filter, transport->owner, transport, unit) &&
                        validators_pass(sim, rule->validators, &context);
    return passes ? NULL : "is not something that transport takes";
}

fixed cargo_range(const simulation *sim, const sim_unit *transport) {
    return rule_of(sim, transport->type)->range;
}

/* The link of the transport's list that holds `id`; with NO_UNIT, its end. */
static unit_id *link_to(const simulation *sim, const sim_unit *transport, unit_id id) {
    unit_id *link = &state_of(sim, transport)->first;
    while (*link != id) {
        link = &state_of(sim, linked_unit(sim, *link))->next;
    }
    return link;
}

void cargo_load(simulation *sim, sim_unit *transport, sim_unit *unit) {
    const cargo_rule *rule = rule_of(sim, transport->type);
    *link_to(sim, transport, NO_UNIT) = unit->id;
    state_of(sim, transport)->count++;
    state_of(sim, unit)->carrier = transport->id;
    unit->speed = 0;
    sim_set_state(sim, unit, UNIT_CARRIED, true);
    SIM_ANNOUNCE(sim, HAPPENING_CARGO, .moment = MOMENT_START, .unit = transport->id,
                 .other = unit->id);
    gaps_meet(sim, rule->gaps);
    const effect_context context = context_of(sim, transport, unit);
    effect_run(sim, rule->load_effect, &context);
}

sim_unit *cargo_create(simulation *sim, sim_unit *transport, uint32_t type) {
    if (room_refusal(sim, transport, type)) {
        return NULL;
    }
    sim_unit *unit =
        sim_make_unit(sim, &(unit_desc){type, transport->owner, unit_position(sim, transport),
                                        .object = NOT_PLACED, .state = UNIT_CARRIED});
    if (unit) {
        cargo_load(sim, transport, unit);
    }
    return unit;
}

static void leave(simulation *sim, const sim_unit *transport, const sim_unit *unit) {
    cargo_state *state = state_of(sim, unit);
    *link_to(sim, transport, unit->id) = state->next;
    state_of(sim, transport)->count--;
    state->carrier = state->next = NO_UNIT;
}

/* False if there is no ground for it. */
static bool set_down(simulation *sim, const sim_unit *transport, sim_unit *unit) {
    const cargo_rule *rule = rule_of(sim, transport->type);
    nav_agent agent = *unit_agent(sim, unit);
    if (!sim_find_free_ground(sim, unit->type, unit_position(sim, transport),
                              rule->unload_range + unit_type_of(sim, transport)->radius,
                              &agent.position)) {
        return false;
    }
    leave(sim, transport, unit);
    nav_crowd_set(&sim->crowd, unit_slot(sim, unit), agent);
    sim_set_state(sim, unit, UNIT_CARRIED, false);
    SIM_ANNOUNCE(sim, HAPPENING_CARGO, .moment = MOMENT_STOP, .unit = transport->id,
                 .other = unit->id);
    search_update(sim, unit);
    const effect_context context = context_of(sim, transport, unit);
    effect_run(sim, rule->unload_effect, &context);
    return true;
}

bool cargo_unload(simulation *sim, sim_unit *transport) {
    cargo_state *state = state_of(sim, transport);
    const int64_t now = (int64_t)sim->tick * TICK_LENGTH;
    if (state->unloads_at <= now - TICK_LENGTH) {
        state->unloads_at = now; /* only a remainder is carried, never time spent idle */
    }
    while (state->count > 0 && state->unloads_at <= now) {
        sim_unit *unit = cargo_first(sim, transport);
        while (unit && !set_down(sim, transport, unit)) {
            unit = cargo_next(sim, unit);
        }
        if (!unit) {
            return true;
        }
        state->unloads_at += rule_of(sim, transport->type)->unload_period;
    }
    return state->count == 0;
}

uint32_t cargo_count(const simulation *sim, const sim_unit *transport) {
    return state_of(sim, transport)->count;
}

sim_unit *cargo_first(const simulation *sim, const sim_unit *transport) {
    return linked_unit(sim, state_of(sim, transport)->first);
}

sim_unit *cargo_next(const simulation *sim, const sim_unit *passenger) {
    return linked_unit(sim, state_of(sim, passenger)->next);
}

fixed2 place_of_unit(const simulation *sim, const sim_unit *unit) {
    const sim_unit *carrier =
        unit->state & UNIT_CARRIED ? sim_find_unit(sim, cargo_carrier(sim, unit)) : NULL;
    return unit_position(sim, carrier ? carrier : unit);
}

unit_id cargo_carrier(const simulation *sim, const sim_unit *unit) {
    return state_of(sim, unit)->carrier;
}

static void remove_unit(simulation *sim, sim_unit *dead) {
    const sim_unit *carrier = linked_unit(sim, cargo_carrier(sim, dead));
    if (carrier) {
        leave(sim, carrier, dead);
    }
    for (sim_unit *unit; (unit = cargo_first(sim, dead));) {
        if (dead->state & UNIT_GONE) {
            leave(sim, dead, unit);
            sim_discard(sim, unit);
        } else if (rule_of(sim, dead->type)->kills_cargo || (unit->state & UNIT_DEAD) ||
                   !set_down(sim, dead, unit)) {
            leave(sim, dead, unit);
            sim_kill(sim, unit);
        }
    }
}

const sim_system cargo_system = {
    .type_size = sizeof(cargo_rule),
    .unit_size = sizeof(cargo_state),
    .add_type = add_type,
    .remove_unit = remove_unit,
};
