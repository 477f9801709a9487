/* Aiming and firing. A weapon is ready, swings until its damage point, and then cools. What is left
 * of a tick at each change is carried into the next stage, so periods keep their fractions. */
#include "sc2/sim/weapons.h"

#include <stdlib.h>

#include "sc2/sim/movement.h"
#include "sc2/sim/weapons/armament.h"

enum {
    AIM_TOLERANCE = FIXED_ONE / 4 /* degrees; more than rounding leaves */
};

/* One unit's turn in one tick. */
typedef struct firing {
    simulation *sim;
    sim_unit *unit;
    gunner *crew;
    const armament *arms;
    fixed elapsed; /* on its weapons' clock */
    bool is_under_way;
    bool has_turned, has_fired;
} firing;

static weapon_state *state_in(const firing *turn, uint32_t number) {
    return weapon_state_of(turn->sim, turn->unit, number);
}

static void break_off(weapon_state *state) {
    if (state->victim != NO_UNIT) {
        *state = (weapon_state){.yaw = state->yaw};
    }
}

void weapon_engage(simulation *sim, sim_unit *unit, unit_id target) {
    gunner *crew = gunner_of(sim, unit);
    if (crew->target == target) {
        return;
    }
    const armament *arms = armament_of(sim, unit);
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        if (arms->weapons.items[i].needs_order) {
            break_off(weapon_state_of(sim, unit, i));
        }
    }
    crew->target = target;
    crew->backswing = 0;
    crew->is_busy = true;
}

unit_id weapon_target(const simulation *sim, const sim_unit *unit) {
    const unit_id target = gunner_of(sim, unit)->target;
    return sim_find_unit(sim, target) ? target : NO_UNIT;
}

bool weapon_is_swinging(const simulation *sim, const sim_unit *unit) {
    const gunner *crew = gunner_of(sim, unit);
    const armament *arms = armament_of(sim, unit);
    bool swings = crew->backswing > 0;
    for (uint32_t i = 0; i < arms->weapons.count; i++) {
        swings |= weapon_state_of(sim, unit, i)->victim == crew->target;
    }
    return swings && weapon_target(sim, unit) != NO_UNIT;
}

/* Returns the degrees that are left. `wanted` is from the turret's start. */
static fixed turn_turret(const turret_rule *turret, fixed *yaw, fixed wanted) {
    const fixed reachable = CLAMP(wanted, -turret->arc / 2, turret->arc / 2);
    const fixed way = turret->arc >= DEGREES(360) ? angle_between(*yaw, wanted) : reachable - *yaw;
    const fixed most = turret->rate > 0 ? MAX_OF(turret->rate / TICKS_PER_SECOND, 1) : DEGREES(360);
    *yaw = angle_between(0, *yaw + CLAMP(way, -most, most));
    return abs(angle_between(*yaw, wanted));
}

/* Turns the turret, and the body where that is needed; returns how far outside the arc it still is.
 */
static fixed aim(firing *turn, uint32_t number, const sim_unit *target) {
    const weapon_rule *weapon = &turn->arms->weapons.items[number];
    sim_unit *unit = turn->unit;
    gunner *crew = turn->crew;
    const fixed2 direction =
        fixed2_sub(unit_position(turn->sim, target), unit_position(turn->sim, unit));
    if (fixed2_equal(direction, (fixed2){0, 0})) {
        return 0;
    }
    if (!fixed2_equal(direction, crew->direction)) {
        crew->direction = direction;
        crew->bearing = fixed2_angle(direction);
    }
    const turret_rule *turret = &weapon->turret; /* all zero where there is none */
    fixed wanted = angle_between(unit->facing + turret->start, crew->bearing);
    if (abs(wanted) > (weapon->arc + turret->arc) / 2 && !turn->is_under_way && !turn->has_turned) {
        movement_turn(turn->sim, unit,
                      turret->start ? fixed2_rotate(direction, -turret->start) : direction);
        turn->has_turned = true;
        wanted = angle_between(unit->facing + turret->start, crew->bearing);
    }
    const fixed left = weapon->has_turret
                           ? turn_turret(turret, &state_in(turn, number)->yaw, wanted)
                           : abs(wanted);
    return left - weapon->arc / 2;
}

static fixed random_delay(simulation *sim, const weapon_rule *weapon) {
    const uint32_t spread = (uint32_t)(weapon->most_delay - weapon->least_delay);
    return weapon->least_delay + (spread ? (fixed)random_below(&sim->random, spread + 1) : 0);
}

static bool shares_cooldown(const firing *turn, uint32_t one, uint32_t other) {
    const weapon_rule *weapons = turn->arms->weapons.items;
    return one == other || (weapons[one].is_linked && weapons[other].is_linked);
}

static void fire(firing *turn, uint32_t number, const sim_unit *target) {
    simulation *sim = turn->sim;
    const weapon_rule *weapon = &turn->arms->weapons.items[number];
    gunner *crew = turn->crew;
    const fixed period = upgraded(sim, weapon->period, turn->unit->owner);
    const fixed rest = CLAMP(period, 0, LONGEST) + random_delay(sim, weapon) - weapon->damage_point;
    const fixed due = state_in(turn, number)->wait + rest;
    /* If it is ready again already, its clock must still run on: a wait of 0 means idle. */
    const fixed wait = due > 0 ? due : CLAMP(due, -turn->elapsed, -1);
    turn->has_fired = true;
    for (uint32_t i = 0; i < turn->arms->weapons.count; i++) {
        if (shares_cooldown(turn, number, i)) {
            /* The later ones have yet to count this tick. */
            state_in(turn, i)->wait = wait + (i > number ? turn->elapsed : 0);
        }
    }
    state_in(turn, number)->victim = NO_UNIT;
    crew->backswing = weapon->movement == FIRES_MOVING ? 0 : MIN_OF(weapon->backswing, wait);
    gaps_meet(sim, weapon->gaps);
    const effect_context context = weapon_context(sim, turn->unit, target);
    effect_run(sim, weapon->effect, &context);
}

static bool may_begin(const firing *turn, uint32_t number) {
    for (uint32_t i = 0; i < turn->arms->weapons.count; i++) {
        if (state_in(turn, i)->victim != NO_UNIT && shares_cooldown(turn, number, i)) {
            return false;
        }
    }
    return state_in(turn, number)->wait <= 0;
}

/* False if it has nothing to swing or aim at. */
static bool work_weapon(firing *turn, uint32_t number) {
    simulation *sim = turn->sim;
    const sim_unit *unit = turn->unit;
    const weapon_rule *weapon = &turn->arms->weapons.items[number];
    weapon_state *state = state_in(turn, number);
    const bool swings = state->victim != NO_UNIT;
    const unit_id chosen = weapon->needs_order || turn->crew->passing_target == NO_UNIT
                               ? turn->crew->target
                               : turn->crew->passing_target;
    const sim_unit *target = sim_find_unit(sim, swings ? state->victim : chosen);
    if (!target || !weapon_spans(sim, unit, weapon, target, swings ? weapon->range_slop : 0)) {
        return false;
    }
    const fixed outside_arc = aim(turn, number, target);
    if ((turn->is_under_way && weapon->movement != FIRES_MOVING) ||
        outside_arc > AIM_TOLERANCE + (swings ? weapon->arc_slop : 0)) {
        return false;
    }
    if (swings ? state->wait > 0 : !may_begin(turn, number)) {
        return true;
    }
    if (!weapon_accepts(sim, unit, weapon, target)) {
        return false;
    }
    if (!swings) {
        SIM_ANNOUNCE(sim, HAPPENING_WEAPON, .unit = unit->id, .other = target->id,
                     .name = weapon->id);
        state->victim = target->id;
        state->wait += weapon->damage_point;
    }
    if (state->wait <= 0) {
        fire(turn, number, target);
    }
    return true;
}

static void choose_passing_target(simulation *sim, const sim_unit *unit, gunner *crew) {
    const sim_unit *ordered = sim_find_unit(sim, crew->target);
    if (ordered && weapon_reaches(sim, unit, ordered)) {
        crew->passing_target = NO_UNIT;
        return;
    }
    const sim_unit *present = sim_find_unit(sim, crew->passing_target);
    present = present && weapon_reaches(sim, unit, present) ? present : NULL;
    const sim_unit *better = look_for_target(sim, unit, LOOK_IN_PASSING, present);
    const sim_unit *chosen = better ? better : present;
    crew->passing_target = chosen ? chosen->id : NO_UNIT;
}

static void take_turn(simulation *sim, sim_unit *unit, gunner *crew) {
    const fixed speed = CLAMP(unit_stats_of(sim, unit)->attack_speed, 0, LONGEST);
    firing turn = {sim,
                   unit,
                   crew,
                   armament_of(sim, unit),
                   speed / TICKS_PER_SECOND,
                   .is_under_way = movement_status(sim, unit) == JOURNEY_UNDER_WAY};
    const bool is_able = can_use_weapons(sim, unit);
    if (turn.arms->fires_unbidden) {
        choose_passing_target(sim, unit, crew);
    }
    crew->backswing = MAX_OF(crew->backswing - turn.elapsed, 0);
    crew->is_busy = turn.arms->fires_unbidden || crew->target != NO_UNIT;
    for (uint32_t i = 0; i < turn.arms->weapons.count && !(unit->state & UNIT_DEAD); i++) {
        weapon_state *state = weapon_state_of(sim, unit, i);
        state->wait -= state->wait != 0 ? turn.elapsed : 0;
        if (!is_able || !work_weapon(&turn, i)) {
            break_off(state);
        }
        state->wait = turn.has_fired ? state->wait : MAX_OF(state->wait, 0);
        crew->is_busy |= state->wait != 0;
    }
}

static void add_unit(simulation *sim, sim_unit *unit) {
    gunner_of(sim, unit)->is_busy = armament_of(sim, unit)->fires_unbidden;
}

static void step(simulation *sim) {
    for (uint32_t i = 0; i < sim->units.count; i++) {
        sim_unit *unit = &sim->units.items[i];
        gunner *crew = gunner_of(sim, unit);
        if (crew->is_busy && !(unit->state & (UNIT_DEAD | UNIT_PAUSED))) {
            take_turn(sim, unit, crew);
        }
    }
}

const sim_system weapon_system = {
    .type_size = sizeof(armament),
    .unit_size = sizeof(gunner),
    .cold_size = sizeof(further_weapons),
    .add_type = armament_load,
    .add_unit = add_unit,
    .step = step,
};
