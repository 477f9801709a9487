/* Bullies: posts at which a computer player keeps a unit, and replaces it when it is lost.
 * docs/rules/economy.md gives the rules. */
#include "sc2/natives/ai/ai.h"
#include "sc2/natives/units/common.h"
#include "sc2/protocol/snapshot.h"
#include "sc2/sim/spawn.h"

enum {
    ADOPTION_RANGE = 2 * FIXED_ONE,
    USUAL_DELAY = 20 * TICKS_PER_SECOND,
};

typedef struct bully {
    uint32_t player, type;
    fixed2 post;
    unit_id unit;                    /* NO_UNIT until there has been one */
    int32_t rebuilds, most_rebuilds; /* there is no end to them if the second is negative */
    uint32_t is_off;
    uint32_t vacant_ticks, delay; /* the second is drawn when the post falls vacant */
} bully;

typedef struct bully_habits {
    uint32_t has_delay, least_delay, most_delay; /* ticks */
    uint32_t uses_nearest_town;
} bully_habits;

typedef struct bully_state {
    script_value posts; /* a list of bully */
    bully_habits habits[PLAYER_COUNT];
} bully_state;

typedef struct bully_list {
    bully *items;
    size_t count;
} bully_list;

static bully_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_BULLIES);
}

static bully_list all_bullies(script_vm *vm) {
    const script_value posts = state_of(vm)->posts;
    script_spend(vm, script_object_size(vm, posts));
    return (bully_list){script_object(vm, posts, OBJECT_RECORDS),
                        SCRIPT_LIST_COUNT(vm, posts, bully)};
}

static bool has_post(script_vm *vm, unit_id unit) {
    const bully_list all = all_bullies(vm);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].unit == unit) {
            return true;
        }
    }
    return false;
}

static unit_id unit_at_post(script_vm *vm, const bully *wanted) {
    const simulation *sim = sim_of(vm);
    script_spend(vm, (size_t)sim->units.count * STEPS_PER_UNIT_SEEN);
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (!(unit->state & UNIT_DEAD) && unit->owner == wanted->player &&
            unit->type == wanted->type &&
            fixed2_distance_squared(unit_position(sim, unit), wanted->post) <=
                fixed_square(ADOPTION_RANGE) &&
            !has_post(vm, unit->id)) {
            return unit->id;
        }
    }
    return NO_UNIT;
}

/* The player's first structure, or the one nearest to the post; NULL if there is none. */
static const sim_unit *find_town(const simulation *sim, const bully *vacant, bool nearest) {
    const sim_unit *best = NULL;
    int64_t least = INT64_MAX;
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (unit->owner != vacant->player || unit->state & (UNIT_INACTIVE | UNIT_UNFINISHED) ||
            !unit_type_of(sim, unit)->is_structure) {
            continue;
        }
        const int64_t score =
            nearest ? fixed2_distance_squared(unit_position(sim, unit), vacant->post) : slot;
        if (score < least) {
            best = unit;
            least = score;
        }
    }
    return best;
}

static void rebuild(script_vm *vm, bully *vacant, const bully_habits *habits) {
    simulation *sim = sim_of(vm);
    const sim_unit *town = find_town(sim, vacant, habits->uses_nearest_town);
    if (!town) {
        return;
    }
    const bool moves = type_moves(&sim->types.items[vacant->type]);
    const unit_desc desc = {vacant->type, vacant->player,
                            moves ? unit_position(sim, town) : vacant->post, .object = NOT_PLACED};
    unit_id made;
    thaw_error error;
    if (!sim_spawn_all(sim, &desc, 1, false, &made, &error)) {
        fail_as(vm, &error);
        return;
    }
    vacant->rebuilds += vacant->unit != NO_UNIT;
    vacant->unit = made;
    vacant->vacant_ticks = 0;
    if (moves) {
        ai_send_unit(vm, made, "attack", vacant->post, false);
    }
}

static uint32_t draw_delay(simulation *sim, const bully_habits *habits) {
    const uint32_t spread = habits->most_delay - habits->least_delay;
    return habits->has_delay ? habits->least_delay + random_below(&sim->random, spread + 1)
                             : USUAL_DELAY;
}

static bool is_to_be_filled(const simulation *sim, const bully *each) {
    const sim_unit *unit = sim_find_unit(sim, each->unit);
    return !each->is_off && !(unit && unit->owner == each->player) &&
           (each->unit == NO_UNIT || each->most_rebuilds < 0 ||
            each->rebuilds < each->most_rebuilds);
}

/* Once a second. */
static void step(script_vm *vm) {
    simulation *sim = sim_of(vm);
    const uint32_t players = sim->tick % TICKS_PER_SECOND == 0 ? ai_running_players(vm) : 0;
    const bully_list all = players ? all_bullies(vm) : (bully_list){0};
    for (size_t i = 0; i < all.count; i++) {
        bully *each = &all.items[i];
        if (!(players >> each->player & 1) || !is_to_be_filled(sim, each)) {
            continue;
        }
        const bully_habits *habits = &state_of(vm)->habits[each->player];
        each->delay = each->vacant_ticks ? each->delay : draw_delay(sim, habits);
        each->vacant_ticks += TICKS_PER_SECOND;
        if (each->vacant_ticks > each->delay) {
            rebuild(vm, each, habits);
        }
    }
}

static script_value add(script_vm *vm, const script_value *args) {
    const script_point *point = need_player(vm, args[0]) ? need_point(vm, args[2]) : NULL;
    bully wanted = {(uint32_t)args[0], .most_rebuilds = args[3]};
    if (point && find_type_to_create(vm, args[1], &wanted.type)) {
        wanted.post = nav_clamp(&sim_of(vm)->grid, point->at);
        wanted.unit = unit_at_post(vm, &wanted);
        bully *added = script_append(vm, &state_of(vm)->posts, OBJECT_RECORDS, sizeof *added);
        if (added) {
            *added = wanted;
        }
    }
    return 0;
}

static script_value clear(script_vm *vm, const script_value *args) {
    const bully_list all = all_bullies(vm);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].player != (uint32_t)args[0]) {
            all.items[kept++] = all.items[i];
        }
    }
    if (kept < all.count) {
        script_resize(vm, state_of(vm)->posts, kept * sizeof(bully));
    }
    return 0;
}

typedef enum bully_change {
    BULLY_TOGGLE,
    BULLY_RESET_COUNT
} bully_change;

static script_value change_in_region(script_vm *vm, const script_value *args) {
    const bully_list all = all_bullies(vm);
    for (size_t i = 0; i < all.count; i++) {
        bully *each = &all.items[i];
        if (each->player != (uint32_t)args[0] || !region_holds(vm, args[1], each->post)) {
            continue;
        }
        if (native_detail(vm) == BULLY_TOGGLE) {
            each->is_off = !args[2];
        } else {
            each->rebuilds = 0;
        }
    }
    return 0;
}

static script_value use_nearest_town(script_vm *vm, const script_value *args) {
    if (need_player(vm, args[0])) {
        state_of(vm)->habits[args[0]].uses_nearest_town = args[1] != 0;
    }
    return 0;
}

static script_value set_delay(script_vm *vm, const script_value *args) {
    if (need_player(vm, args[2])) {
        bully_habits *habits = &state_of(vm)->habits[args[2]];
        habits->has_delay = true;
        habits->least_delay = ticks_in(args[0]);
        habits->most_delay = ticks_in(MAX_OF(args[0], args[1]));
    }
    return 0;
}

static const script_native natives[] = {
    {"void AIAddBully(int, string, point, int)", add},
    {"void AIClearAllBullies(int)", clear},
    {"void AIToggleBulliesInRegion(int, region, bool)", change_in_region, BULLY_TOGGLE},
    {"void AIResetBullyRebuildCountsInRegion(int, region)", change_in_region, BULLY_RESET_COUNT},
    {"void AINearestTownBullyRebuild(int, bool)", use_nearest_town},
    {"void AISetBullyRebuildDelay(fixed, fixed, int)", set_delay},
};

const native_family bully_natives = {NATIVES(natives), sizeof(bully_state), .step = step};
