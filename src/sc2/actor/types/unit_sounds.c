/* A unit's sound slots, and its answers to the player. */
#include "sc2/actor/types/unit_plan.h"

enum {
    PATIENCE = 4, /* how many selections running get What... */
    TEMPER = 4,   /* ...and how many then get Pissed, before it starts again */
};

static void speak(stage *actors, actor *self, sound_type *sound) {
    const actor *before = actor_by_id(actors, actors->types->speaker);
    if (before) {
        playback_stop(&((unit_state *)before->state)->speech);
    }
    actors->types->speaker = self->id;
    playback_start(actors, &((unit_state *)self->state)->speech, sound);
}

void unit_play_sound(stage *actors, actor *self, sound_slot slot, bool in_group) {
    const unit_plan *plan = self->plan->settings;
    unit_state *state = self->state;
    sound_type *sound = in_group ? sound_type_of(actors, plan->group_sounds[slot]) : NULL;
    sound = sound ? sound : sound_type_of(actors, plan->sounds[slot]);
    state->is_silent &= !sound;
    switch (slot) {
    case SLOT_MOVEMENT:
    case SLOT_TURNING:
        playback_start(actors, &state->motion, sound);
        break;
    case SLOT_BIRTH:
    case SLOT_CLICK:
    case SLOT_CLICK_ERROR:
    case SLOT_HIGHLIGHT:
        playback_start(actors, &state->chime, sound);
        break;
    default:
        if (sound && !state->speech.type) {
            speak(actors, self, sound);
        }
    }
}

static sound_slot answer_to_selection(stage *actors, const actor *self, bool in_group) {
    const unit_plan *plan = self->plan->settings;
    type_shop *shop = actors->types;
    if (shop->pestered != self->id || in_group) {
        shop->pestered = self->id;
        shop->pester_count = 0;
    }
    if (self->scope->state.flags & SNAPSHOT_UNDER_CONSTRUCTION) {
        return SLOT_CONSTRUCTION;
    }
    const bool is_annoyed = shop->pester_count % (PATIENCE + TEMPER) >= PATIENCE;
    shop->pester_count += !((const unit_state *)self->state)->speech.type;
    return is_annoyed && sound_type_of(actors, plan->sounds[SLOT_PISSED]) ? SLOT_PISSED : SLOT_WHAT;
}

void stage_cue(stage *actors, unit_id unit, player_cue cue, bool in_group) {
    static const sound_slot slots[] = {
        [CUE_ORDERED] = SLOT_YES,
        [CUE_ATTACK] = SLOT_ATTACK,
        [CUE_CLICK_ERROR] = SLOT_CLICK_ERROR,
        [CUE_HIGHLIGHT] = SLOT_HIGHLIGHT,
    };
    actor *self = unit_actor_of(actors, unit);
    if (!self) {
        return;
    }
    if (cue == CUE_ORDERED || cue == CUE_ATTACK) {
        actors->types->pester_count = 0;
    }
    const sound_slot slot =
        cue == CUE_SELECTED ? answer_to_selection(actors, self, in_group) : slots[cue];
    unit_play_sound(actors, self, slot, in_group);
}
