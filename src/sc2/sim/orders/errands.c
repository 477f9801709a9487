/* What a unit takes up by itself: fighting what comes near, and autocasts. */
#include "sc2/sim/orders/mind.h"
#include "sc2/sim/vision.h"
#include "sc2/sim/vitals.h"
#include "sc2/sim/weapons.h"

enum {
    LEASH = 12 * FIXED_ONE,           /* how far from its post a chase may take it */
    BACK_AT_POST = FIXED_ONE / 2,     /* near enough, since another may stand there by now */
    CALM_TICKS = 2 * TICKS_PER_SECOND /* after a chase that came to nothing */
};

static void end_errand(simulation *sim, sim_unit *unit) {
    mind_of(sim, unit)->errand = (sim_order){0};
    pursuit_end(sim, unit);
}

void errand_forget(simulation *sim, sim_unit *unit) {
    unit_mind *mind = mind_of(sim, unit);
    end_errand(sim, unit);
    mind->post_state = POST_HERE;
    mind->calm_until = 0;
}

static void take_up(simulation *sim, sim_unit *unit, sim_order errand) {
    unit_mind *mind = mind_of(sim, unit);
    pursuit_end(sim, unit);
    mind->errand = errand;
    if (mind->post_state == POST_HERE) {
        mind->post = unit_position(sim, unit);
    }
}

static const sim_unit *attacker_to_answer(simulation *sim, const sim_unit *unit) {
    const unit_id id = unit_attacker(sim, unit);
    const sim_unit *attacker = id == NO_UNIT ? NULL : sim_find_unit(sim, id);
    fixed range;
    const bool answers = attacker && (player_enemies(sim, unit->owner) >> attacker->owner & 1) &&
                         player_sees_unit(sim, unit->owner, attacker) &&
                         weapon_can_hit(sim, unit, attacker, &range);
    return answers ? attacker : NULL;
}

static void look_for_enemy(simulation *sim, sim_unit *unit, bool may_chase) {
    const sim_order *errand = &mind_of(sim, unit)->errand;
    const sim_unit *enemy = weapon_acquire(sim, unit, may_chase);
    if (!enemy && may_chase && !errand->command.ability) {
        enemy = attacker_to_answer(sim, unit);
    }
    ability_command attack;
    if (enemy && enemy->id != errand->target.unit &&
        ability_for_action(sim, unit, ACTION_ATTACK, &attack)) {
        take_up(sim, unit, (sim_order){attack, {TARGET_UNIT, .unit = enemy->id}});
    }
}

/* It stays with an enemy that is in range and can shoot back. */
static bool wants_enemy(simulation *sim, const sim_unit *unit) {
    const unit_mind *mind = mind_of(sim, unit);
    if (!mind->errand.command.ability) {
        return unit_is_armed(sim, unit);
    }
    const sim_unit *enemy = sim_find_unit(sim, mind->errand.target.unit);
    return !enemy || !unit_is_armed(sim, enemy) || !weapon_reaches(sim, unit, enemy);
}

static void look_around(simulation *sim, sim_unit *unit, bool may_chase) {
    sim_order cast = {0};
    if (!ability_autocast(sim, unit, &cast.command, &cast.target)) {
        if (wants_enemy(sim, unit)) {
            look_for_enemy(sim, unit, may_chase);
        }
    } else if (cast.target.kind == TARGET_NONE && ability_is_transient(sim, cast.command.ability)) {
        ability_cast(sim, unit, cast.command.ability, cast.target);
    } else {
        take_up(sim, unit, cast);
    }
}

static bool has_made_peace(const simulation *sim, const sim_unit *unit, const sim_order *errand) {
    const sim_unit *enemy =
        errand->command.action == ACTION_ATTACK ? sim_find_unit(sim, errand->target.unit) : NULL;
    return enemy && !(player_enemies(sim, unit->owner) >> enemy->owner & 1);
}

bool errand_step(simulation *sim, sim_unit *unit, bool may_move) {
    unit_mind *mind = mind_of(sim, unit);
    const sim_order *errand = &mind->errand;
    const bool may_chase = may_move && sim->tick >= mind->calm_until;
    if (!errand->command.ability ||
        (errand->command.action == ACTION_ATTACK && !weapon_is_swinging(sim, unit))) {
        look_around(sim, unit, may_chase);
    }
    if (!errand->command.ability) {
        return false;
    }
    const pursuit progress = has_made_peace(sim, unit, errand)
                                 ? PURSUIT_OVER
                                 : pursuit_step(sim, unit, errand, may_chase);
    if (progress == PURSUIT_CLOSING) {
        const bool strays =
            fixed2_distance_squared(unit_position(sim, unit), mind->post) > fixed_square(LEASH);
        mind->post_state = strays ? POST_RECALLED : POST_LEFT;
    }
    const bool in_vain = progress == PURSUIT_OUT_OF_REACH || mind->post_state == POST_RECALLED;
    if (in_vain && may_chase) {
        mind->calm_until = sim->tick + CALM_TICKS;
    }
    if (in_vain || progress == PURSUIT_OVER) {
        end_errand(sim, unit);
        movement_halt(sim, unit);
        return false;
    }
    return true;
}

static void return_to_post(simulation *sim, sim_unit *unit, unit_mind *mind) {
    const journey_status status = movement_status(sim, unit);
    if (status == JOURNEY_NONE) {
        movement_go(sim, unit, &(journey_goal){{TARGET_POINT, mind->post}, BACK_AT_POST, NO_PARTY});
    } else if (status != JOURNEY_UNDER_WAY) {
        mind->post_state = POST_HERE;
    }
}

void idle_step(simulation *sim, sim_unit *unit) {
    unit_mind *mind = mind_of(sim, unit);
    const unit_type *type = unit_type_of(sim, unit);
    const bool may_move = type_moves(type) && !(type->flags & UNIT_FLAG_WORKER);
    const bool is_busy = mind->post_state != POST_RECALLED && errand_step(sim, unit, may_move);
    if (!is_busy && mind->post_state != POST_HERE) {
        return_to_post(sim, unit, mind);
    }
}
