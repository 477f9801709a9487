/* What an agent does with a world: it spawns, orders and observes units. */
#include <math.h>
#include <string.h>

#include "sc2/server/state.h"
#include "sc2/server/world.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/vitals.h"
#include "sc2/sim/weapons.h"

static bool check_player(uint32_t player, thaw_error *error) {
    return player < PLAYER_COUNT ||
           FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "there is no player %u", player);
}

static bool point_target(double x, double y, order_target *out, thaw_error *error) {
    const double farthest = fixed_floor(INT32_MAX);
    if (!(fabs(x) <= farthest && fabs(y) <= farthest)) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "(%g, %g) is not a place", x, y);
    }
    *out =
        (order_target){TARGET_POINT, {(fixed)lround(x * FIXED_ONE), (fixed)lround(y * FIXED_ONE)}};
    return true;
}

bool thaw_world_spawn(thaw_world *world, const thaw_spawn_desc *desc, uint32_t *ids,
                      thaw_error *error) {
    thaw_spawn_desc ours;
    game_command request = {COMMAND_SPAWN};
    if (!desc_copy(&ours, sizeof ours, desc, error) || !check_player(ours.owner, error) ||
        !point_target(ours.x, ours.y, &request.target, error)) {
        return false;
    }
    if (!ours.type) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "name the type of unit to spawn");
    }
    request.name = ours.type;
    request.player = (player_id)ours.owner;
    request.count = MAX_OF(ours.count, 1);
    if (server_dispatch(world->server, LOCAL_PLAYER, &request, error) != DISPATCH_DONE) {
        return false;
    }
    if (ids) {
        memcpy(ids, world->server->spawned.items, request.count * sizeof *ids);
    }
    return world_finish_commands(world, error);
}

static bool aim(const thaw_order_desc *desc, order_target *out, thaw_error *error) {
    if (desc->at_point && desc->target) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "an order takes a point or a unit, not both");
    }
    if (desc->at_point) {
        return point_target(desc->x, desc->y, out, error);
    }
    *out = (order_target){desc->target ? TARGET_UNIT : TARGET_NONE, .unit = desc->target};
    return desc->target || desc->ability ||
           FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "a right click needs a point or a unit");
}

static player_id first_owner(const simulation *sim, unit_ids ids) {
    for (uint32_t i = 0; i < ids.count; i++) {
        const sim_unit *unit = sim_find_unit(sim, ids.items[i]);
        if (unit) {
            return (player_id)unit->owner;
        }
    }
    return LOCAL_PLAYER;
}

thaw_order_result thaw_world_order(thaw_world *world, const thaw_order_desc *desc,
                                   thaw_error *error) {
    thaw_order_desc ours;
    order_target target;
    if (!desc_copy(&ours, sizeof ours, desc, error) || !check_player(ours.player, error) ||
        !aim(&ours, &target, error)) {
        return THAW_ORDER_FAILED;
    }
    if (ours.unit_count > LIMIT_UNITS) {
        FAIL(error, THAW_ERROR_LIMIT, NOWHERE, "an order goes to at most %d units", LIMIT_UNITS);
        return THAW_ORDER_FAILED;
    }
    const unit_ids units = {ours.units, (uint32_t)ours.unit_count};
    const player_id player =
        ours.player ? (player_id)ours.player : first_owner(world->server->sim, units);
    const game_command select = {COMMAND_SELECT, units, .player = player, .acts_as = true};
    const game_command order = {ours.ability ? COMMAND_ORDER : COMMAND_SMART,
                                .target = target,
                                .name = ours.ability,
                                .player = player,
                                .queue = ours.queue,
                                .acts_as = true};
    dispatch_result result = server_dispatch(world->server, LOCAL_PLAYER, &select, error);
    if (result == DISPATCH_DONE) {
        result = server_dispatch(world->server, LOCAL_PLAYER, &order, error);
    }
    if (result == DISPATCH_FAILED || !world_finish_commands(world, error)) {
        return THAW_ORDER_FAILED;
    }
    return result == DISPATCH_DONE ? THAW_ORDER_TAKEN : THAW_ORDER_REFUSED;
}

static uint32_t flags_of(const simulation *sim, const sim_unit *unit) {
    const unit_type *type = unit_type_of(sim, unit);
    const bool is_moving = movement_status(sim, unit) == JOURNEY_UNDER_WAY;
    return (type->is_structure ? THAW_UNIT_STRUCTURE : 0) |
           (type->is_resource ? THAW_UNIT_RESOURCE : 0) |
           (type->plane == PLANE_AIR ? THAW_UNIT_FLYING : 0) | (is_moving ? THAW_UNIT_MOVING : 0) |
           (!is_moving && weapon_target(sim, unit) != NO_UNIT ? THAW_UNIT_ATTACKING : 0) |
           (unit->state & UNIT_UNFINISHED ? THAW_UNIT_UNDER_CONSTRUCTION : 0) |
           (cargo_count(sim, unit) > 0 ? THAW_UNIT_HAS_CARGO : 0) |
           (unit->state & UNIT_ABSENT ? THAW_UNIT_ABSENT : 0);
}

static thaw_unit record_of(const simulation *sim, const sim_unit *unit, uint32_t observer) {
    const nav_agent *agent = unit_agent(sim, unit);
    const bool sees_all = observer == THAW_EVERY_UNIT;
    const sim_unit *target = sim_find_unit(sim, weapon_target(sim, unit));
    const bool shows_target = target && (sees_all || (player_sees_unit(sim, observer, unit) &&
                                                      player_knows_unit(sim, observer, target)));
    return (thaw_unit){
        .id = unit->id,
        .type = unit->type,
        .owner = unit->owner,
        .flags = flags_of(sim, unit),
        .target = shows_target ? target->id : NO_UNIT,
        .order_count = sees_all || unit->owner == observer ? unit_order_count(sim, unit) : 0,
        .x = fixed_to_float(agent->position.x),
        .y = fixed_to_float(agent->position.y),
        .facing = fixed_to_float(unit->facing),
        .radius = fixed_to_float(agent->radius),
        .speed = fixed_to_float(unit->speed),
        .life = fixed_to_float(unit->life),
        .life_max = fixed_to_float(vital_max(sim, unit, VITAL_LIFE)),
        .shields = fixed_to_float(unit->shields),
        .shields_max = fixed_to_float(vital_max(sim, unit, VITAL_SHIELDS)),
        .energy = fixed_to_float(unit->energy),
        .energy_max = fixed_to_float(vital_max(sim, unit, VITAL_ENERGY)),
    };
}

/* The caller's struct may be of an earlier or a later release. */
static void hand_over(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    const size_t shared = MIN_OF(their_size, our_size);
    memcpy(theirs, ours, shared);
    memset((uint8_t *)theirs + shared, 0, their_size - shared);
}

size_t thaw_world_observe(const thaw_world *world, uint32_t observer, thaw_unit *units,
                          size_t capacity, size_t unit_size) {
    const simulation *sim = world->server->sim;
    if (observer >= PLAYER_COUNT && observer != THAW_EVERY_UNIT) {
        return 0;
    }
    size_t count = 0;
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (observer == THAW_EVERY_UNIT ? unit->state & UNIT_DEAD
                                        : !player_knows_unit(sim, observer, unit)) {
            continue;
        }
        if (count < capacity) {
            const thaw_unit record = record_of(sim, unit, observer);
            hand_over((uint8_t *)units + count * unit_size, unit_size, &record, sizeof record);
        }
        count++;
    }
    return count;
}

const char *thaw_world_type_name(const thaw_world *world, uint32_t type) {
    const text_list *names = &world->server->sim->type_ids;
    return type < names->count ? names->items[type] : NULL;
}

bool thaw_world_player(const thaw_world *world, uint32_t player, thaw_player_state *out,
                       thaw_error *error) {
    thaw_player_state state;
    if (!desc_copy(&state, sizeof state, out, error) || !check_player(player, error)) {
        return false;
    }
    static const thaw_outcome outcomes[] = {[OUTCOME_NONE] = THAW_OUTCOME_NONE,
                                            [OUTCOME_VICTORY] = THAW_OUTCOME_VICTORY,
                                            [OUTCOME_DEFEAT] = THAW_OUTCOME_DEFEAT};
    const mission *script = world->server->script;
    const player_ledger *ledger = ledger_of(world->server->sim, player);
    state = (thaw_player_state){
        .size = out->size,
        .outcome = outcomes[script ? mission_outcome(script, (player_id)player) : OUTCOME_NONE],
        .minerals = ledger->stock[RESOURCE_MINERALS],
        .vespene = ledger->stock[RESOURCE_VESPENE],
        .supply_used = fixed_to_float(ledger->supply_used),
        .supply_made = fixed_to_float(MIN_OF(ledger->supply_made, ledger->supply_limit)),
        .units_killed = ledger->killed[0],
        .units_lost = ledger->lost[0],
        .structures_killed = ledger->killed[1],
        .structures_lost = ledger->lost[1],
    };
    hand_over(out, state.size, &state, sizeof state);
    return true;
}
