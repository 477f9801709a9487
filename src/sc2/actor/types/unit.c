#include "sc2/actor/types/unit.h"

#include <cglm/util.h>
#include <math.h>

#include "sc2/actor/body.h"
#include "sc2/actor/types/unit_plan.h"

/* In radians a second. Anything slower is a jostle. */
#define SLOWEST_TURN 0.1F

actor *unit_actor_of(const stage *actors, unit_id unit) {
    const actor_scope *scope = unit == NO_UNIT ? NULL : scope_of_unit(actors, unit);
    actor *found = NULL;
    for (actor *at = scope ? scope->first : NULL; at; at = at->next) {
        if (at->plan->kind == &unit_class && !at->is_destroyed && (!found || at == scope->main)) {
            found = at;
        }
    }
    return found;
}

void unit_ensure_actor(stage *actors, actor_scope *scope) {
    type_shop *shop = type_shop_of(actors);
    if (!shop || scope->main) {
        return;
    }
    if (!shop->plain_unit) {
        shop->plain_unit = plain_blueprint(actors, &unit_class, "_PlainUnit");
    }
    actor_create(actors, &(actor_desc){shop->plain_unit, scope});
}

static void create(stage *actors, actor *self) {
    (void)actors;
    const unit_plan *plan = self->plan->settings;
    *(unit_state *)self->state = (unit_state){
        .moves = GAITS, .facing = self->scope->facing, .portrait_model = plan->portrait_model};
}

static void hear(stage *actors, actor *self, const message *news) {
    const type_shop *shop = actors->types;
    if (news->name == shop->words.death) {
        unit_die(actors, self, news);
    } else if (news->name == shop->words.orphan) {
        actor_destroy(actors, self);
    } else if (news->name == shop->words.birth && news->moment == shop->words.normal) {
        unit_play_sound(actors, self, SLOT_BIRTH, false);
        if (self->scope->owner == actors->desc.player) {
            unit_play_sound(actors, self, SLOT_READY, false);
        }
    }
}

static void wear_build_model(stage *actors, actor *self) {
    const unit_plan *plan = self->plan->settings;
    unit_state *state = self->state;
    const bool is_rising = self->scope->state.flags & SNAPSHOT_UNDER_CONSTRUCTION;
    if (is_rising == state->is_rising) {
        return;
    }
    state->is_rising = is_rising;
    if (plan->build_model != plan->model && model_costume(actors, plan->build_model)) {
        body_swap_model(actors, self, is_rising ? plan->build_model : plan->model);
    }
}

/* `turning` is in radians a second, to the left. */
static gait choose_gait(const actor *self, float turning) {
    const uint16_t flags = self->scope->state.flags;
    if (flags & SNAPSHOT_MOVING) {
        return GAIT_WALK;
    }
    if (flags & SNAPSHOT_ATTACKING && !self->plan->record) {
        return GAIT_ATTACK;
    }
    if (fabsf(turning) < SLOWEST_TURN) {
        return GAIT_STAND;
    }
    return turning > 0 ? GAIT_TURN_LEFT : GAIT_TURN_RIGHT;
}

static bool is_turn(gait moves) {
    return moves == GAIT_TURN_LEFT || moves == GAIT_TURN_RIGHT;
}

/* So that feet do not slide. */
static float gait_rate(const actor *self, gait moves, float turning) {
    const unit_plan *plan = self->plan->settings;
    if (moves == GAIT_WALK) {
        const float authored = body_settings(self)->walk_speed;
        return authored > 0 ? fixed_to_float(self->scope->state.speed) / authored : 1;
    }
    if (is_turn(moves) && plan->turn_seconds > 0) {
        return fmaxf(fabsf(turning) * plan->turn_seconds / (2 * GLM_PIf), plan->least_turn_rate);
    }
    return 1;
}

static void move(stage *actors, actor *self, float elapsed_ms) {
    const unit_plan *plan = self->plan->settings;
    unit_state *state = self->state;
    float turning = 0;
    if (elapsed_ms > 0 && self->scope->facing != state->facing) {
        turning = remainderf(self->scope->facing - state->facing, 2 * GLM_PIf) * 1000 / elapsed_ms;
        state->facing = self->scope->facing;
    } else if (elapsed_ms <= 0 && is_turn(state->moves)) {
        return;
    }
    const gait moves = choose_gait(self, turning);
    const float rate = gait_rate(self, moves, turning);
    if (moves == state->moves && rate == state->rate) {
        return;
    }
    if (moves != state->moves) {
        if (state->channels) {
            playback_stop(&state->channels->motion);
        }
        if (moves == GAIT_WALK || is_turn(moves)) {
            unit_play_sound(actors, self, moves == GAIT_WALK ? SLOT_MOVEMENT : SLOT_TURNING, false);
        }
    }
    const baseline *line =
        &plan->baselines[is_turn(moves) && plan->turn_seconds <= 0 ? GAIT_STAND : moves];
    body_set_baseline(actors, self, line->animation, rate, line->blend_ms);
    state->moves = moves;
    state->rate = rate;
}

static void update(stage *actors, actor *self, float elapsed_ms) {
    const unit_plan *plan = self->plan->settings;
    wear_build_model(actors, self);
    move(actors, self, elapsed_ms);
    if (((const unit_state *)self->state)->channels) {
        unit_advance_sounds(actors, self, elapsed_ms);
    }
    figure *shown = body_show(actors, self);
    if (shown) {
        shown->insignia = &plan->badges;
    }
}

const actor_class unit_class = {
    "CActorUnit",     sizeof(unit_plan), sizeof(unit_state),
    .has_body = true, .load = unit_load, .create = create,
    .hear = hear,     .update = update,  .destroy = unit_stop_sounds,
};
