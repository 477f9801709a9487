/* Lifting the fog: revealed areas, and asking what a player sees. */
#include "sc2/natives/places/regions.h"
#include "sc2/natives/results.h"
#include "sc2/sim/vision.h"

enum {
    VISIBILITY_FOG = 1, /* the game's number; 0 is the black mask, which thaw does not have */
};

typedef struct revealer {
    script_value source, area; /* the script's region, and a copy that is not moved */
    uint32_t player;
    uint32_t until; /* a tick */
    uint32_t is_off;
} revealer;

typedef struct sight_state {
    script_value revealers; /* a list of handles */
    script_value for_good; /* the players to whom each cell is revealed with no revealer; or null */
    script_value last_created;
    uint32_t next_review; /* a tick */
    uint32_t fog_is_off, mask_is_off;
} sight_state;

static sight_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_SIGHT);
}

static void paint(script_vm *vm, uint16_t *cells, script_value area, uint32_t players) {
    simulation *sim = sim_of(vm);
    const region_box box = region_bounds(vm, area);
    const fixed2 low = nav_clamp(&sim->grid, box.low), high = nav_clamp(&sim->grid, box.high);
    script_spend(vm, (size_t)(fixed_floor(MAX_OF(high.x - low.x, 0)) + 1) *
                         (size_t)(fixed_floor(MAX_OF(high.y - low.y, 0)) + 1) * STEPS_PER_CELL);
    for (int32_t y = fixed_floor(low.y); cells && y <= fixed_floor(high.y); y++) {
        for (int32_t x = fixed_floor(low.x); x <= fixed_floor(high.x); x++) {
            const fixed2 centre = {fixed_from_int(x) + FIXED_HALF, fixed_from_int(y) + FIXED_HALF};
            cells[y * sim->grid.width + x] |= region_holds(vm, area, centre) ? players : 0;
        }
    }
}

static void reveal(script_vm *vm, script_value area, uint32_t players) {
    paint(vm, vision_revealed_cells(sim_of(vm)), area, players);
}

/* Drops the revealers whose time is up, and paints the others afresh. */
static void step(script_vm *vm) {
    sight_state *state = state_of(vm);
    if (sim_of(vm)->tick < state->next_review) {
        return;
    }
    state->next_review = UINT32_MAX;
    vision_hide_revealed(sim_of(vm));
    uint16_t *cells = state->for_good ? vision_revealed_cells(sim_of(vm)) : NULL;
    if (cells) {
        memcpy(cells, script_object(vm, state->for_good, OBJECT_RECORDS),
               script_object_size(vm, state->for_good));
        script_spend(vm, script_object_size(vm, state->for_good) / 16);
    }
    if (state->fog_is_off) {
        reveal(vm, 0, UINT16_MAX);
    }
    script_value *handles = script_object(vm, state->revealers, OBJECT_RECORDS);
    size_t kept = 0;
    for (size_t i = 0; i < SCRIPT_LIST_COUNT(vm, state->revealers, script_value); i++) {
        const revealer *next = script_object(vm, handles[i], OBJECT_REVEALER);
        if (next->until > sim_of(vm)->tick) {
            handles[kept++] = handles[i];
            state->next_review = MIN_OF(state->next_review, next->until);
            reveal(vm, next->area, next->is_off ? 0 : 1U << next->player);
        }
    }
    if (handles) {
        script_resize(vm, state->revealers, kept * sizeof *handles);
    }
}

static script_value add_revealer(script_vm *vm, const script_value *args, uint32_t until) {
    sight_state *state = state_of(vm);
    const script_value handle =
        need_player(vm, args[0]) ? script_new_object(vm, OBJECT_REVEALER, sizeof(revealer)) : 0;
    script_value *listed =
        handle ? script_append(vm, &state->revealers, OBJECT_RECORDS, sizeof handle) : NULL;
    if (!listed) {
        return 0;
    }
    const revealer added = {args[1], region_copy(vm, args[1]), (uint32_t)args[0], until};
    *(revealer *)script_object(vm, handle, OBJECT_REVEALER) = added;
    reveal(vm, added.area, 1U << added.player);
    state->next_review = MIN_OF(state->next_review, until);
    return *listed = handle;
}

/* With no duration it is for good. */
static script_value reveal_area(script_vm *vm, const script_value *args) {
    const uint32_t ticks = (uint32_t)(MAX_OF(args[2], 0) / (FIXED_ONE / TICKS_PER_SECOND));
    if (args[2] > 0) {
        add_revealer(vm, args, sim_of(vm)->tick + MAX_OF(ticks, 1));
    } else if (need_player(vm, args[0])) {
        const nav_grid *grid = &sim_of(vm)->grid;
        script_value *kept = &state_of(vm)->for_good;
        *kept = *kept ? *kept
                      : script_new_object(vm, OBJECT_RECORDS,
                                          (size_t)grid->width * grid->height * sizeof(uint16_t));
        paint(vm, script_object(vm, *kept, OBJECT_RECORDS), args[1], 1U << args[0]);
        reveal(vm, args[1], 1U << args[0]);
    }
    return 0;
}

static script_value create(script_vm *vm, const script_value *args) {
    return state_of(vm)->last_created = add_revealer(vm, args, UINT32_MAX);
}

static script_value last_created(script_vm *vm, const script_value *args) {
    (void)args;
    return state_of(vm)->last_created;
}

typedef enum revealer_change {
    REVEALER_DESTROY,
    REVEALER_ENABLE,
    REVEALER_UPDATE,
} revealer_change;

static script_value change(script_vm *vm, const script_value *args) {
    revealer *target = script_object(vm, args[0], OBJECT_REVEALER);
    if (!target) {
        return 0;
    }
    if (native_detail(vm) == REVEALER_DESTROY) {
        target->until = 0;
    } else if (native_detail(vm) == REVEALER_ENABLE) {
        target->is_off = !args[1];
    } else {
        target->area = region_copy(vm, target->source);
    }
    state_of(vm)->next_review = 0;
    return 0;
}

static uint32_t *switch_of(const script_vm *vm, script_value kind) {
    return kind == VISIBILITY_FOG ? &state_of(vm)->fog_is_off : &state_of(vm)->mask_is_off;
}

static script_value enable(script_vm *vm, const script_value *args) {
    *switch_of(vm, args[0]) = !args[1];
    state_of(vm)->next_review = 0;
    step(vm);
    return 0;
}

static script_value is_enabled(script_vm *vm, const script_value *args) {
    return !*switch_of(vm, args[0]);
}

static script_value is_visible(script_vm *vm, const script_value *args) {
    const script_point *point = need_player(vm, args[0]) ? need_point(vm, args[1]) : NULL;
    step(vm);
    return point && player_sees_point(sim_of(vm), (uint32_t)args[0], point->at);
}

static const script_native natives[] = {
    {"void VisRevealArea(int, region, fixed, bool)", reveal_area},
    {"revealer VisRevealerCreate(int, region)", create},
    {"revealer VisRevealerLastCreated()", last_created},
    {"void VisRevealerDestroy(revealer)", change, REVEALER_DESTROY},
    {"void VisRevealerEnable(revealer, bool)", change, REVEALER_ENABLE},
    {"void VisRevealerUpdate(revealer)", change, REVEALER_UPDATE},
    {"void VisEnable(int, bool)", enable},
    {"bool VisIsEnabled(int)", is_enabled},
    {"bool VisIsVisibleForPlayer(int, point)", is_visible},
};

const native_family sight_natives = {NATIVES(natives), sizeof(sight_state), .step = step};
