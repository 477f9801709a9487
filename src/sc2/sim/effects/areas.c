/* The areas that damage, searches and validators share, and the first two of those. */
#include <string.h>

#include "sc2/sim/effects/chain.h"
#include "sc2/sim/search.h"

enum {
    CENTRE_AT_LAUNCH = 1 << 0,
    EXTEND_BY_RADIUS = 1 << 1
};

static const char *const search_flags[] = {"CenterAtLaunch", "ExtendByUnitRadius", NULL};

static const catalog_field area_fields[] = {
    CATALOG_FIELD(search_area, "Radius", radius, CATALOG_FIXED),
    CATALOG_FIELD(search_area, "Arc", arc, CATALOG_FIXED),
    CATALOG_FIELD(search_area, "Fraction", fraction, CATALOG_FIXED),
    CATALOG_FIELD(search_area, "RectangleWidth", width, CATALOG_FIXED),
    CATALOG_FIELD(search_area, "RectangleHeight", height, CATALOG_FIXED),
    CATALOG_FIELD(search_area, "MaxCount", most, CATALOG_FIXED),
    LINK_FIELD(search_area, "Effect", effect),
    LINK_FIELD(search_area, "Validator", validator),
};

static const catalog_field excluded_fields[] = {
    CATALOG_FIELD(location, "Value", value, CATALOG_LINK),
    LINK_FIELD(location, "Effect", effect),
};

/* Counts are read as fixed point, which saturates: the game writes "all" as 4294967295. */
static const catalog_field search_fields[] = {
    CATALOG_FIELD(area_search, "AreaArray", areas, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(search_area, area_fields, .fraction = FIXED_ONE)),
    CATALOG_FIELD(area_search, "ExcludeArray", excluded, CATALOG_STRUCTS,
                  .element = CATALOG_STRUCT(location, excluded_fields, .value = NULL)),
    CATALOG_FIELD(area_search, "SearchFilters", filter_text, CATALOG_LINK),
    CATALOG_FIELD(area_search, "AreaRelativeOffset", offset_text, CATALOG_LINK),
    CATALOG_FIELD(area_search, "SearchFlags", flags, CATALOG_FLAGS, .names = search_flags),
    CATALOG_FIELD(area_search, "MaxCount", most, CATALOG_FIXED),
    LOCATION_FIELDS(area_search, "LaunchLocation", launch),
};

static int32_t most_targets(fixed authored) {
    return authored < FIXED_ONE ? LIMIT_AREA_TARGETS
                                : MIN_OF(fixed_floor(authored), LIMIT_AREA_TARGETS);
}

bool area_search_load(const rule_loader *in, area_search *search) {
    static const char *const same_cliff[] = {"SearchFlags[SameCliff]", NULL};
    search->launch.role = ROLE_SOURCE;
    bool loaded = RULE_DECODE(in, search_fields, search) && link_location(in, &search->launch) &&
                  find_missing_fields(in, same_cliff, &search->cliff_gaps);
    search->filter = filter_parse(in->sim, search->filter_text);
    search->offset = parse_offset(search->offset_text);
    search->most = most_targets(search->most);
    for (uint32_t i = 0; loaded && i < search->excluded.count; i++) {
        loaded = link_location(in, &search->excluded.items[i]);
    }
    for (uint32_t i = 0; loaded && i < search->areas.count; i++) {
        search_area *area = &search->areas.items[i];
        area->width = within_reason(area->width);
        area->height = within_reason(area->height);
        area->radius = MAX_OF(within_reason(area->radius), (area->width + area->height) / 2);
        area->most = most_targets(area->most);
        search->reach = MAX_OF(search->reach, area->radius);
        loaded = link_effect(in, &area->effect) && link_validator(in, &area->validator);
    }
    effect_world *world = effects_of(in->sim);
    if (loaded && search->areas.count && !world->hits) {
        world->hits = arena_alloc_raw(&in->sim->state, AREA_HIT_ROOM, sizeof(area_hit));
        loaded = world->hits || fail_memory(in->decoder.error);
    }
    return loaded;
}

static fixed beyond(fixed value, fixed half) {
    return MAX_OF(MAX_OF(value, -value) - half, 0);
}

/* Whether a disc, at `offset` from the centre, overlaps the area. */
static bool area_touches(const search_area *area, fixed2 offset, fixed radius, fixed heading) {
    if (area->width && area->height) {
        const fixed2 along = fixed2_rotate(offset, angle_wrap(-heading));
        const fixed2 outside = {beyond(along.x, area->height / 2),
                                beyond(along.y, area->width / 2)};
        return fixed2_dot(outside, outside) <= fixed_square(radius);
    }
    return fixed2_dot(offset, offset) <= fixed_square(area->radius + radius) &&
           (area->arc <= 0 || area->arc >= DEGREES(360) ||
            !beyond(angle_between(heading, fixed2_angle(offset)), area->arc / 2));
}

static bool is_wanted(const simulation *sim, const area_search *search, const chain *at,
                      const sim_unit *unit) {
    for (uint32_t i = 0; i < search->excluded.count; i++) {
        if (locate(sim, &search->excluded.items[i], at).unit == unit->id) {
            return false;
        }
    }
    return filter_passes(sim, search->filter, at->player, sim_find_unit(sim, at->caster.unit),
                         unit);
}

/* Keeps them in order of distance; when there is no room, the farthest goes. */
static uint32_t add_hit(area_hit *hits, uint32_t count, area_hit hit) {
    if (count == LIMIT_AREA_TARGETS && hit.distance >= hits[count - 1].distance) {
        return count;
    }
    uint32_t i = MIN_OF(count, LIMIT_AREA_TARGETS - 1);
    for (; i > 0 && hits[i - 1].distance > hit.distance; i--) {
        hits[i] = hits[i - 1];
    }
    hits[i] = hit;
    return MIN_OF(count + 1, LIMIT_AREA_TARGETS);
}

uint32_t area_search_run(simulation *sim, const area_search *search, spot centre, const chain *at,
                         const area_hit **hits) {
    if (!search->areas.count) {
        return 0;
    }
    const effect_world *world = effects_of(sim);
    area_hit *found = world->hits + (size_t)(world->depth - 1) * LIMIT_AREA_TARGETS;
    const spot launch = locate(sim, &search->launch, at);
    const fixed heading = heading_between(sim, launch, centre);
    centre = search->flags & CENTRE_AT_LAUNCH ? launch : centre;
    const sim_unit *middle = sim_find_unit(sim, centre.unit);
    const fixed extra =
        middle && (search->flags & EXTEND_BY_RADIUS) ? unit_type_of(sim, middle)->radius : 0;
    const fixed2 point = point_beside(centre.point, search->offset, heading);

    uint32_t count = 0;
    unit_search walk = search_around(sim, point, search->reach + extra, ANY_OWNER);
    for (sim_unit *unit; (unit = search_next(&walk)) && chain_spend(sim);) {
        if (!is_wanted(sim, search, at, unit)) {
            continue;
        }
        const fixed2 offset = fixed2_sub(unit_position(sim, unit), point);
        const fixed radius = unit_type_of(sim, unit)->radius + extra;
        for (uint32_t i = 0; i < search->areas.count && (!i || chain_spend(sim)); i++) {
            const search_area *area = &search->areas.items[i];
            if (area_touches(area, offset, radius, heading)) {
                count = add_hit(found, count, (area_hit){unit, area, fixed2_dot(offset, offset)});
                break;
            }
        }
    }
    for (uint32_t i = 0; search->cliff_gaps.count && i < count; i++) {
        if (unit_type_of(sim, found[i].unit)->plane != PLANE_AIR &&
            cliff_level_at(sim, unit_position(sim, found[i].unit)) != cliff_level_at(sim, point)) {
            gaps_meet(sim, search->cliff_gaps);
        }
    }
    *hits = found;
    return count;
}

typedef struct area_effect {
    location impact;
    area_search search;
    const damage_rule *damage;
} area_effect;

static const catalog_field area_effect_fields[] = {
    LOCATION_FIELDS(area_effect, "ImpactLocation", impact),
};

static bool load_search(const rule_loader *in, void *record) {
    area_effect *effect = record;
    return RULE_DECODE(in, area_effect_fields, effect) && link_location(in, &effect->impact) &&
           area_search_load(in, &effect->search);
}

static bool area_accepts(simulation *sim, const area_hit *hit, const chain *at) {
    if (!hit->area->validator.number) {
        return true;
    }
    chain each = *at;
    each.target = spot_of(sim, hit->unit);
    return validate(sim, hit->area->validator.number, &each) != VERDICT_NO;
}

static void run_search(simulation *sim, const effect_rule *rule, const chain *at) {
    const area_effect *effect = rule->record;
    const area_hit *hits = NULL;
    const uint32_t count =
        area_search_run(sim, &effect->search, locate(sim, &effect->impact, at), at, &hits);
    int32_t taken = 0;
    for (uint32_t i = 0; i < count && taken < effect->search.most; i++) {
        if (taken < hits[i].area->most && !(hits[i].unit->state & UNIT_DEAD) &&
            area_accepts(sim, &hits[i], at)) {
            taken += chain_run_on(sim, hits[i].area->effect.number, at, spot_of(sim, hits[i].unit));
        }
    }
}

static bool load_damage(const rule_loader *in, void *record) {
    area_effect *effect = record;
    return load_search(in, record) &&
           (effect->damage = damage_load(in->sim, in->id, in->decoder.error)) != NULL;
}

static void hurt(simulation *sim, const area_effect *effect, const chain *at, sim_unit *victim,
                 fixed share) {
    if (victim->state & UNIT_DEAD) {
        return;
    }
    uint32_t *marks = effect_unit_of(sim, victim)->marks;
    if (marks[0] != at->marker) {
        memmove(marks + 1, marks, (UNIT_MARKS - 1) * sizeof *marks);
        marks[0] = at->marker;
    }
    const effect_context context = chain_context(sim, at);
    damage_deal(sim, effect->damage, &context, victim, share);
}

static void run_damage(simulation *sim, const effect_rule *rule, const chain *at) {
    const area_effect *effect = rule->record;
    const spot impact = locate(sim, &effect->impact, at);
    sim_unit *struck = sim_find_unit(sim, impact.unit);
    const area_hit *hits = NULL;
    const uint32_t count = area_search_run(sim, &effect->search, impact, at, &hits);
    /* A blast around the caster is not aimed at the caster. */
    if (struck && (!effect->search.areas.count || effect->impact.role == ROLE_TARGET)) {
        hurt(sim, effect, at, struck, FIXED_ONE);
    }
    for (uint32_t i = 0; i < count && i < (uint32_t)effect->search.most; i++) {
        if (hits[i].unit != struck && area_accepts(sim, &hits[i], at)) {
            hurt(sim, effect, at, hits[i].unit, within_reason(hits[i].area->fraction));
        }
    }
}

const effect_class search_class = {"CEffectEnumArea", sizeof(area_effect), load_search, run_search};
const effect_class damage_class = {"CEffectDamage", sizeof(area_effect), load_damage, run_damage};

const damage_rule *effect_damage_rule(const simulation *sim, effect_id effect) {
    const effect_rule *rule = effect_rule_of(sim, effect);
    return rule->kind == &damage_class ? ((const area_effect *)rule->record)->damage : NULL;
}
