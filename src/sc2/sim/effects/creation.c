/* The effect that makes units. */
#include "sc2/protocol/snapshot.h"
#include "sc2/sim/effects/chain.h"
#include "sc2/sim/spawn.h"

enum {
    WIDEST_RANGE = 16 * FIXED_ONE
};

typedef struct create_effect {
    location where, owner;
    rule_link type, then;
    int32_t count;
    fixed range;
    const char *offset_text;
    fixed2 offset;
    bool needs_room, is_neutral;
    gap_list gaps;
} create_effect;

static const catalog_field create_fields[] = {
    LOCATION_FIELDS(create_effect, "WhichLocation", where),
    LOCATION_FIELDS(create_effect, "SpawnOwner", owner),
    LINK_FIELD(create_effect, "SpawnUnit", type),
    LINK_FIELD(create_effect, "SpawnEffect", then),
    CATALOG_FIELD(create_effect, "SpawnCount", count, CATALOG_INT),
    CATALOG_FIELD(create_effect, "SpawnRange", range, CATALOG_FIXED),
    CATALOG_FIELD(create_effect, "SpawnOffset", offset_text, CATALOG_LINK),
    CATALOG_FIELD(create_effect, "CreateFlags[Placement]", needs_room, CATALOG_BOOL),
};

static bool load_create(const rule_loader *in, void *record) {
    static const char *const missing[] = {"CreateFlags[Precursor]", "TypeFallbackUnit.Value", NULL};
    create_effect *effect = record;
    *effect = (create_effect){
        .owner.role = ROLE_CASTER, .count = 1, .range = WIDEST_RANGE, .needs_room = true};
    if (!RULE_DECODE(in, create_fields, effect)) {
        return false;
    }
    in->sim->effects_make_units = true;
    effect->range = CLAMP(effect->range, FIXED_ONE, WIDEST_RANGE);
    effect->offset = parse_offset(effect->offset_text);
    effect->is_neutral =
        effect->owner.value && span_equal_nocase(span_of(effect->owner.value), "Neutral");
    return link_location(in, &effect->where) && link_location(in, &effect->owner) &&
           link_effect(in, &effect->then) && find_missing_fields(in, missing, &effect->gaps) &&
           (!effect->type.id ||
            sim_find_type(in->sim, effect->type.id, &effect->type.number, in->decoder.error));
}

static void run_create(simulation *sim, const effect_rule *rule, const chain *at) {
    const create_effect *effect = rule->record;
    gaps_meet(sim, effect->gaps);
    if (!effect->type.id || !sim->types.items[effect->type.number].known) {
        return;
    }
    const spot where = locate(sim, &effect->where, at);
    fixed2 near =
        point_beside(where.point, effect->offset, heading_between(sim, at->source, where));
    near.x = CLAMP(near.x, sim->playable_low.x, sim->playable_high.x - 1);
    near.y = CLAMP(near.y, sim->playable_low.y, sim->playable_high.y - 1);
    const sim_unit *owner = locate_unit(sim, &effect->owner, at);
    unit_desc desc = {.type = effect->type.number,
                      .owner = effect->is_neutral ? 0
                               : owner            ? owner->owner
                                                  : at->player,
                      .object = NOT_PLACED,
                      .maker = at->caster.unit,
                      .made_by = effect_name(sim, rule->id)};
    for (int32_t i = 0; i < effect->count && chain_spend(sim); i++) {
        desc.position = near;
        if (effect->needs_room &&
            !sim_find_free_ground(sim, desc.type, near, effect->range, &desc.position)) {
            return;
        }
        const sim_unit *made = sim_make_unit(sim, &desc);
        if (!made) {
            sim_meet_gap(sim, effects_of(sim)->limit_gap);
            return;
        }
        chain_run_on(sim, effect->then.number, at, spot_of(sim, made));
    }
}

const effect_class create_class = {"CEffectCreateUnit", sizeof(create_effect), load_create,
                                   run_create};
