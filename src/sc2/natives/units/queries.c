/* Unit filters, and the natives that pick units out of the world or out of a group. */
#include <string.h>

#include "sc2/natives/units/common.h"
#include "sc2/sim/alliances.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/orders.h"

/* The rules give these to no unit. To exclude one is harmless; to ask for one would find nothing.
 */
#define NEVER_HELD                                                                                 \
    (FILTER_BIT(FILTER_REVIVABLE) | FILTER_BIT(FILTER_HALLUCINATION) | FILTER_BIT(FILTER_BENIGN) | \
     FILTER_BIT(FILTER_PASSIVE) | FILTER_BIT(FILTER_RADAR) | FILTER_BIT(FILTER_DAZED))
#define NOT_UNDERSTOOD (FILTER_BIT(FILTER_OUTER) | ~(FILTER_BIT(FILTER_WORD_COUNT) - 1))

enum {
    FILTER_ALLOWS,
    FILTER_REQUIRES,
    FILTER_EXCLUDES
};

enum {
    ALLIANCE_ANY,
    ALLIANCE_ALLY,
    ALLIANCE_ENEMY,
    ALLIANCE_OTHER_ALLY,
    ALLIANCE_OTHER,
};

/* Zeroed, it matches every unit. */
typedef struct unit_query {
    const char *type;
    uint32_t spared_owners; /* a bit for each */
    script_value player;    /* whose Ally, Enemy and Visible; with any, each unit's owner */
    unit_filter filter;
    script_value region;
    const script_point *centre;
    fixed radius;
    bool wants_idle;
    int32_t most; /* 0 for all */
} unit_query;

/* Copied, since the heap promises no alignment for 64 bits. Null passes every unit. */
static unit_filter filter_in(const script_vm *vm, script_value value) {
    unit_filter filter = {0};
    const void *stored = script_object(vm, value, OBJECT_UNIT_FILTER);
    if (stored) {
        memcpy(&filter, stored, sizeof filter);
    }
    return filter;
}

static script_value store_filter(const script_vm *vm, script_value value, unit_filter filter) {
    void *stored = script_object(vm, value, OBJECT_UNIT_FILTER);
    if (stored) {
        memcpy(stored, &filter, sizeof filter);
    }
    return value;
}

static script_value new_filter(script_vm *vm, unit_filter filter) {
    return store_filter(vm, script_new_object(vm, OBJECT_UNIT_FILTER, sizeof filter), filter);
}

static uint64_t two_words(const script_value *words) {
    return (uint32_t)words[0] | (uint64_t)(uint32_t)words[1] << 32;
}

static script_value filter_from_masks(script_vm *vm, const script_value *args) {
    return new_filter(vm, (unit_filter){two_words(args), two_words(args + 2)});
}

static script_value filter_from_text(script_vm *vm, const script_value *args) {
    const span unknown = filter_unknown_word(script_string(vm, args[0]));
    return unknown.size
               ? script_fail(vm, "the unit filter \"%.*s\" is not supported", SPAN_ARGS(unknown))
               : new_filter(vm, filter_parse(sim_of(vm), id_in(vm, args[0])));
}

static uint64_t need_filter_bit(script_vm *vm, script_value word) {
    return (uint32_t)word < 64 ? FILTER_BIT(word)
                               : (uint64_t)script_fail(vm, "there is no unit filter %d", word);
}

static script_value set_filter_state(script_vm *vm, const script_value *args) {
    const uint64_t bit = need_filter_bit(vm, args[1]);
    unit_filter filter = filter_in(vm, args[0]);
    filter.required = args[2] == FILTER_REQUIRES ? filter.required | bit : filter.required & ~bit;
    filter.excluded = args[2] == FILTER_EXCLUDES ? filter.excluded | bit : filter.excluded & ~bit;
    store_filter(vm, args[0], filter);
    return 0;
}

static script_value get_filter_state(script_vm *vm, const script_value *args) {
    const uint64_t bit = need_filter_bit(vm, args[1]);
    const unit_filter filter = filter_in(vm, args[0]);
    return filter.required & bit   ? FILTER_REQUIRES
           : filter.excluded & bit ? FILTER_EXCLUDES
                                   : FILTER_ALLOWS;
}

static script_value filters_equal(script_vm *vm, const script_value *args) {
    const unit_filter one = filter_in(vm, args[0]), other = filter_in(vm, args[1]);
    return !args[0] == !args[1] && one.required == other.required && one.excluded == other.excluded;
}

static bool is_supported(script_vm *vm, const unit_query *query) {
    const unit_filter filter = query->filter;
    const uint64_t refused =
        (filter.required & NEVER_HELD) | ((filter.required | filter.excluded) & NOT_UNDERSTOOD);
    if (refused) {
        const int word = __builtin_ctzll(refused);
        return word < FILTER_WORD_COUNT
                   ? script_fail(vm, "the unit filter \"%s\" is not supported",
                                 filter_word_name(word))
                   : script_fail(vm, "the unit filter with the number %d is not supported", word);
    }
    return is_any_player(query->player) || need_player(vm, query->player);
}

static bool is_in_circle(const simulation *sim, const sim_unit *unit, const unit_query *query) {
    const fixed2 at = place_of_unit(sim, unit), centre = query->centre->at;
    const int64_t x = (int64_t)at.x - centre.x, y = (int64_t)at.y - centre.y;
    return (uint64_t)(x * x) + (uint64_t)(y * y) <=
           (uint64_t)fixed_square(MAX_OF(query->radius, 0));
}

static bool matches(script_vm *vm, const unit_query *query, const sim_unit *unit) {
    script_spend(vm, STEPS_PER_UNIT_SEEN);
    const simulation *sim = sim_of(vm);
    const uint32_t player = is_any_player(query->player) ? unit->owner : (uint32_t)query->player;
    return !(query->spared_owners >> unit->owner & 1) &&
           (!query->type || !strcmp(query->type, unit_type_of(sim, unit)->id)) &&
           filter_passes(sim, query->filter, player, NULL, unit) &&
           (!query->region || region_holds(vm, query->region, place_of_unit(sim, unit))) &&
           (!query->centre || is_in_circle(sim, unit, query)) &&
           (!query->wants_idle || unit_is_idle(sim, unit));
}

static bool has_enough(const unit_query *query, int32_t found) {
    return query->most > 0 && found >= query->most;
}

/* A group; or, from a native whose detail is true, only how many it would have. */
static script_value pick_from_world(script_vm *vm, unit_query query) {
    const simulation *sim = sim_of(vm);
    if (!is_supported(vm, &query)) {
        return 0;
    }
    script_spend(vm, sim->units.count);
    const bool only_counts = native_detail(vm);
    const script_value group = only_counts ? 0 : new_unit_group(vm, (unit_ids){0});
    const uint32_t passed_over =
        query.filter.required & FILTER_BIT(FILTER_DEAD) ? UNIT_GONE : UNIT_DEAD;
    int32_t found = 0;
    for (uint32_t slot = 0; slot < sim->units.count && !has_enough(&query, found); slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (!(unit->state & passed_over) && matches(vm, &query, unit)) {
            found += only_counts || unit_group_append(vm, group, unit->id);
        }
    }
    return only_counts ? found : group;
}

static script_value pick_from_group(script_vm *vm, script_value source, unit_query query) {
    const script_value group = is_supported(vm, &query) ? new_unit_group(vm, (unit_ids){0}) : 0;
    const unit_ids units = unit_group_ids(vm, source);
    int32_t found = 0;
    for (uint32_t i = 0; group && i < units.count && !has_enough(&query, found); i++) {
        if (matches(vm, &query, sim_recall_unit(sim_of(vm), units.items[i]))) {
            found += unit_group_append(vm, group, units.items[i]);
        }
    }
    return group;
}

static unit_query owned_by(script_value player, int32_t most) {
    return (unit_query){.player = player,
                        .spared_owners = (uint32_t)player < PLAYER_COUNT ? ~(1U << player) : 0,
                        .most = most};
}

static unit_query of_type(const script_vm *vm, script_value type, script_value player,
                          script_value filter, int32_t most) {
    unit_query query = owned_by(player, most);
    query.type = id_in(vm, type);
    query.filter = filter_in(vm, filter);
    return query;
}

static unit_query allied_as(script_vm *vm, script_value player, int32_t alliance, int32_t most) {
    /* A bit for each relation. */
    static const uint32_t relations[] = {
        [ALLIANCE_ANY] = ~0U,
        [ALLIANCE_ALLY] = 1U << RELATION_PLAYER | 1U << RELATION_ALLY,
        [ALLIANCE_ENEMY] = 1U << RELATION_ENEMY,
        [ALLIANCE_OTHER_ALLY] = 1U << RELATION_ALLY,
        [ALLIANCE_OTHER] = ~(1U << RELATION_PLAYER),
    };
    unit_query query = {.player = player, .most = most};
    if ((uint32_t)alliance >= COUNT_OF(relations)) {
        script_fail(vm, "there is no kind of alliance %d", alliance);
        return query;
    }
    for (uint32_t owner = 0; (uint32_t)player < PLAYER_COUNT && owner < PLAYER_COUNT; owner++) {
        const relation stance = player_relation(sim_of(vm), (uint32_t)player, owner);
        query.spared_owners |= (~relations[alliance] >> stance & 1) << owner;
    }
    return query;
}

static unit_filter on_plane(script_vm *vm, script_value plane) {
    if (plane != PLANE_GROUND && plane != PLANE_AIR) {
        script_fail(vm, "there is no plane %d", plane);
    }
    return (unit_filter){FILTER_BIT(plane == PLANE_AIR ? FILTER_AIR : FILTER_GROUND)};
}

static script_value in_region(script_vm *vm, const script_value *args) {
    unit_query query = of_type(vm, args[0], args[1], args[3], args[4]);
    query.region = args[2];
    return pick_from_world(vm, query);
}

static script_value in_circle(script_vm *vm, const script_value *args) {
    unit_query query = of_type(vm, args[0], args[1], args[4], args[5]);
    query.centre = need_point(vm, args[2]);
    query.radius = args[3];
    return pick_from_world(vm, query);
}

static script_value by_alliance(script_vm *vm, const script_value *args) {
    unit_query query = allied_as(vm, args[0], args[1], args[4]);
    query.region = args[2];
    query.filter = filter_in(vm, args[3]);
    return pick_from_world(vm, query);
}

static script_value idle(script_vm *vm, const script_value *args) {
    unit_query query = owned_by(args[0], 0);
    query.wants_idle = true;
    query.filter =
        (unit_filter){args[1] ? FILTER_BIT(FILTER_WORKER) : 0, FILTER_BIT(FILTER_HIDDEN)};
    return pick_from_world(vm, query);
}

static script_value keep_matching(script_vm *vm, const script_value *args) {
    return pick_from_group(vm, args[2], of_type(vm, args[0], args[1], args[3], args[4]));
}

static script_value keep_alliance(script_vm *vm, const script_value *args) {
    return pick_from_group(vm, args[0], allied_as(vm, args[1], args[2], args[3]));
}

static script_value keep_plane(script_vm *vm, const script_value *args) {
    return pick_from_group(vm, args[0],
                           (unit_query){.filter = on_plane(vm, args[1]), .most = args[2]});
}

static script_value keep_player(script_vm *vm, const script_value *args) {
    return pick_from_group(vm, args[0], owned_by(args[1], args[2]));
}

static script_value keep_region(script_vm *vm, const script_value *args) {
    return pick_from_group(vm, args[0], (unit_query){.region = args[1], .most = args[2]});
}

static script_value any_on_plane(script_vm *vm, const script_value *args) {
    const unit_query query = {.filter = on_plane(vm, args[1]), .most = 1};
    return unit_group_ids(vm, pick_from_group(vm, args[0], query)).count > 0;
}

static script_value unit_matches(script_vm *vm, script_value value, unit_query query) {
    const sim_unit *unit = script_unit(vm, value);
    return is_supported(vm, &query) && unit && matches(vm, &query, unit);
}

static script_value test_plane(script_vm *vm, const script_value *args) {
    return unit_matches(vm, args[0], (unit_query){.filter = on_plane(vm, args[1])});
}

static script_value test_filter(script_vm *vm, const script_value *args) {
    return unit_matches(vm, args[0],
                        (unit_query){.player = args[1], .filter = filter_in(vm, args[2])});
}

static const script_native natives[] = {
    {"unitfilter UnitFilter(int, int, int, int)", filter_from_masks},
    {"unitfilter UnitFilterStr(string)", filter_from_text},
    {"void UnitFilterSetState(unitfilter, int, int)", set_filter_state},
    {"int UnitFilterGetState(unitfilter, int)", get_filter_state},
    {"bool ==(unitfilter, unitfilter)", filters_equal},
    {"bool UnitFilterMatch(unit, int, unitfilter)", test_filter},
    {"bool UnitTestPlane(unit, int)", test_plane},
    {"unitgroup UnitGroup(string, int, region, unitfilter, int)", in_region},
    {"int UnitCount(string, int, region, unitfilter, int)", in_region, true},
    {"unitgroup UnitGroupSearch(string, int, point, fixed, unitfilter, int)", in_circle},
    {"unitgroup UnitGroupAlliance(int, int, region, unitfilter, int)", by_alliance},
    {"int UnitCountAlliance(int, int, region, unitfilter, int)", by_alliance, true},
    {"unitgroup UnitGroupIdle(int, bool)", idle},
    {"unitgroup UnitGroupFilter(string, int, unitgroup, unitfilter, int)", keep_matching},
    {"unitgroup UnitGroupFilterAlliance(unitgroup, int, int, int)", keep_alliance},
    {"unitgroup UnitGroupFilterPlane(unitgroup, int, int)", keep_plane},
    {"unitgroup UnitGroupFilterPlayer(unitgroup, int, int)", keep_player},
    {"unitgroup UnitGroupFilterRegion(unitgroup, region, int)", keep_region},
    {"bool UnitGroupTestPlane(unitgroup, int)", any_on_plane},
};

const native_family unit_query_natives = {NATIVES(natives)};
