/* Persistent effects: a start, periods with offsets, and an end. */
#include "sc2/sim/effects/chain.h"

enum {
    CHANNELLED = 1 << 0,
    ENDLESS = 1 << 1,
    RANDOM_EFFECT = 1 << 2,
    RANDOM_OFFSET = 1 << 3,
    RANDOM_PERIOD = 1 << 4
};

enum {
    STAGE_INITIAL,
    STAGE_PERIODIC,
    STAGE_EXPIRING,
    STAGE_DESTROYED
};

typedef struct offset_effect {
    rule_link effect;
    const char *offset_text;
    fixed2 offset;
} offset_effect;

typedef struct persistent_effect {
    location where, from, toward;
    offset_effect initial, expire, final;
    rule_links periodic;
    rule_link validator;
    text_list period_texts, offset_texts;
    fixed *periods;
    fixed2 *offsets;
    bool has_offsets;
    int32_t count;
    fixed initial_delay, expire_delay;
    uint32_t flags;
} persistent_effect;

static const char *const flag_names[] = {"Channeled",    "PersistUntilDestroyed", "RandomEffect",
                                         "RandomOffset", "RandomPeriod",          NULL};

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none */
#define OFFSET_FIELDS(name, member)                                                                \
    LINK_FIELD(persistent_effect, name "Effect", member.effect),                                   \
        CATALOG_FIELD(persistent_effect, name "Offset", member.offset_text, CATALOG_LINK)
/* NOLINTEND(bugprone-macro-parentheses) */

static const catalog_field persistent_fields[] = {
    LOCATION_FIELDS(persistent_effect, "WhichLocation", where),
    LOCATION_FIELDS(persistent_effect, "OffsetVectorStartLocation", from),
    LOCATION_FIELDS(persistent_effect, "OffsetVectorEndLocation", toward),
    OFFSET_FIELDS("Initial", initial),
    OFFSET_FIELDS("Expire", expire),
    OFFSET_FIELDS("Final", final),
    LINK_FIELD(persistent_effect, "PeriodicValidator", validator),
    CATALOG_FIELD(persistent_effect, "PeriodicEffectArray", periodic.ids, CATALOG_LIST),
    CATALOG_FIELD(persistent_effect, "PeriodicPeriodArray", period_texts, CATALOG_LIST),
    CATALOG_FIELD(persistent_effect, "PeriodicOffsetArray", offset_texts, CATALOG_LIST),
    CATALOG_FIELD(persistent_effect, "PeriodCount", count, CATALOG_INT),
    CATALOG_FIELD(persistent_effect, "InitialDelay", initial_delay, CATALOG_FIXED),
    CATALOG_FIELD(persistent_effect, "ExpireDelay", expire_delay, CATALOG_FIXED),
    CATALOG_FIELD(persistent_effect, "Flags", flags, CATALOG_FLAGS, .names = flag_names),
};

static bool link_offset_effect(const rule_loader *in, offset_effect *part) {
    part->offset = parse_offset(part->offset_text);
    return link_effect(in, &part->effect);
}

static bool load_persistent(const rule_loader *in, void *record) {
    persistent_effect *effect = record;
    effect->from.role = ROLE_SOURCE;
    if (!RULE_DECODE(in, persistent_fields, effect)) {
        return false;
    }
    /* An empty list reads as one zero. */
    effect->periods = ARENA_NEW(&in->sim->memory, fixed, (size_t)effect->period_texts.count + 1);
    effect->offsets = ARENA_NEW(&in->sim->memory, fixed2, (size_t)effect->offset_texts.count + 1);
    if (!effect->periods || !effect->offsets) {
        return fail_memory(in->decoder.error);
    }
    for (uint32_t i = 0; i < effect->period_texts.count; i++) {
        effect->periods[i] = within_reason(parse_offset(effect->period_texts.items[i]).x);
    }
    for (uint32_t i = 0; i < effect->offset_texts.count; i++) {
        effect->offsets[i] = parse_offset(effect->offset_texts.items[i]);
        effect->has_offsets |= effect->offsets[i].x || effect->offsets[i].y;
    }
    return link_location(in, &effect->where) && link_location(in, &effect->from) &&
           link_location(in, &effect->toward) && link_offset_effect(in, &effect->initial) &&
           link_offset_effect(in, &effect->expire) && link_offset_effect(in, &effect->final) &&
           link_effects(in, &effect->periodic) && link_validator(in, &effect->validator);
}

static uint32_t pick(simulation *sim, const ongoing *going, uint32_t count, uint32_t at_random) {
    return count < 2 ? 0 : at_random ? random_below(&sim->random, count) : going->periods % count;
}

static void run_beside(simulation *sim, const ongoing *going, effect_id effect, fixed2 offset,
                       bool is_point) {
    const spot where = spot_now(sim, going->where);
    chain_run_on(sim, effect, &going->at,
                 is_point ? (spot){NO_UNIT, point_beside(where.point, offset, going->heading)}
                          : where);
}

static void run_part(simulation *sim, const ongoing *going, const offset_effect *part) {
    run_beside(sim, going, part->effect.number, part->offset, part->offset.x || part->offset.y);
}

static void await_next(simulation *sim, const persistent_effect *effect, ongoing *going) {
    if ((effect->flags & ENDLESS) || (int64_t)going->periods < effect->count) {
        const fixed period = effect->periods[pick(sim, going, effect->period_texts.count,
                                                  effect->flags & RANDOM_PERIOD)];
        going->stage = STAGE_PERIODIC;
        going->wait += period || !(effect->flags & ENDLESS) ? period : TICK_SECONDS;
    } else {
        going->stage = STAGE_EXPIRING;
        going->wait += within_reason(effect->expire_delay);
    }
}

/* The record of a caster who keeps this up without end, as a beam weapon does. */
static effect_unit *beam_holder(const simulation *sim, const persistent_effect *effect,
                                const chain *at) {
    const sim_unit *caster = sim_find_unit(sim, at->caster.unit);
    return caster && (effect->flags & CHANNELLED) && (effect->flags & ENDLESS)
               ? effect_unit_of(sim, caster)
               : NULL;
}

static void run_persistent(simulation *sim, const effect_rule *rule, const chain *at) {
    const persistent_effect *effect = rule->record;
    effect_unit *holder = beam_holder(sim, effect, at);
    if (holder && holder->beam == rule->id && holder->beam_target == at->target.unit) {
        return;
    }
    ongoing *going = ongoing_begin(sim, rule, at, effect->flags & CHANNELLED);
    if (!going) {
        return;
    }
    if (holder) {
        holder->beam = rule->id;
        holder->beam_target = at->target.unit;
    }
    going->where = locate(sim, &effect->where, at);
    going->heading =
        heading_between(sim, locate(sim, &effect->from, at), locate(sim, &effect->toward, at));
    going->wait = within_reason(effect->initial_delay);
    if (!going->wait) {
        await_next(sim, effect, going);
        run_part(sim, going, &effect->initial);
    }
}

/* Does what is due now; false at the end. */
static bool advance(simulation *sim, const persistent_effect *effect, ongoing *going) {
    if (going->stage == STAGE_EXPIRING) {
        run_part(sim, going, &effect->expire);
        return false;
    }
    if (going->stage == STAGE_INITIAL) {
        run_part(sim, going, &effect->initial);
    } else {
        chain here = going->at;
        here.target = going->where.unit ? going->where : here.target;
        if (validate(sim, effect->validator.number, &here) == VERDICT_NO) {
            return false;
        }
        const rule_links *periodic = &effect->periodic;
        const uint32_t which = pick(sim, going, periodic->ids.count, effect->flags & RANDOM_EFFECT);
        const uint32_t where =
            pick(sim, going, effect->offset_texts.count, effect->flags & RANDOM_OFFSET);
        run_beside(sim, going, periodic->ids.count ? periodic->numbers[which] : NO_EFFECT,
                   effect->offsets[where], effect->has_offsets);
        going->periods++;
    }
    if (going->stage == STAGE_DESTROYED) { /* by its own effect */
        return false;
    }
    await_next(sim, effect, going);
    return true;
}

bool persistent_step(simulation *sim, const void *record, ongoing *going) {
    const persistent_effect *effect = record;
    going->where = spot_now(sim, going->where);
    const bool is_orphan =
        (effect->flags & ENDLESS) && going->where.unit && !sim_find_unit(sim, going->where.unit);
    bool goes_on = going->stage != STAGE_DESTROYED && !is_orphan && channel_holds(sim, going);
    while (goes_on && going->wait <= 0) {
        goes_on = chain_spend(sim) && advance(sim, effect, going);
    }
    going->wait -= TICK_SECONDS;
    if (!goes_on) {
        effect_unit *holder = beam_holder(sim, effect, &going->at);
        if (holder && holder->beam == going->effect &&
            holder->beam_target == going->at.target.unit) {
            holder->beam = NO_EFFECT;
        }
        run_part(sim, going, &effect->final);
    }
    return goes_on;
}

const effect_class persistent_class = {"CEffectCreatePersistent", sizeof(persistent_effect),
                                       load_persistent, run_persistent};

typedef struct destroy_effect {
    location where;
    rule_link victim;
    fixed radius, count;
} destroy_effect;

static const catalog_field destroy_fields[] = {
    LOCATION_FIELDS(destroy_effect, "WhichLocation", where),
    LINK_FIELD(destroy_effect, "Effect", victim),
    CATALOG_FIELD(destroy_effect, "Radius", radius, CATALOG_FIXED),
    CATALOG_FIELD(destroy_effect, "Count", count, CATALOG_FIXED),
};

static bool load_destroy(const rule_loader *in, void *record) {
    destroy_effect *effect = record;
    return RULE_DECODE(in, destroy_fields, effect) && link_location(in, &effect->where) &&
           link_effect(in, &effect->victim);
}

static void run_destroy(simulation *sim, const effect_rule *rule, const chain *at) {
    const destroy_effect *effect = rule->record;
    const effect_id victim = effect->victim.number;
    if (!victim || effect_rule_of(sim, victim)->kind != &persistent_class) {
        return;
    }
    const effect_world *world = effects_of(sim);
    const fixed2 centre = locate(sim, &effect->where, at).point;
    int32_t left = effect->count < FIXED_ONE ? INT32_MAX : fixed_floor(effect->count);
    for (uint32_t i = 0; i < world->ongoing.count && left && chain_spend(sim); i++) {
        ongoing *going = &world->ongoing.items[i];
        if (going->effect == victim && going->stage != STAGE_DESTROYED &&
            going->at.player == at->player &&
            fixed2_distance_squared(spot_now(sim, going->where).point, centre) <=
                fixed_square(effect->radius)) {
            going->stage = STAGE_DESTROYED;
            left--;
        }
    }
}

const effect_class destroy_class = {"CEffectDestroyPersistent", sizeof(destroy_effect),
                                    load_destroy, run_destroy};
