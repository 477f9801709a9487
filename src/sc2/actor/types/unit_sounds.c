/* A unit's sound slots, and its answers to the player. */
#include "sc2/actor/types/unit_plan.h"

enum {
    PATIENCE = 4, /* how many selections running get What... */
    TEMPER = 4,   /* ...and how many then get Pissed, before it starts again */
};

static unit_channels *channels_of(const actor *self) {
    return ((const unit_state *)self->state)->channels;
}

static unit_channels *open_channels(stage *actors, actor *self) {
    unit_state *state = self->state;
    if (!state->channels) {
        uint32_t number;
        state->channels = pool_take(&actors->types->channels, &actors->memory, &number);
        if (stage_check(actors, state->channels)) {
            *state->channels = (unit_channels){.number = number};
        }
    }
    return state->channels;
}

void unit_stop_sounds(stage *actors, actor *self) {
    unit_state *state = self->state;
    if (state->channels) {
        playback_stop(&state->channels->speech);
        playback_stop(&state->channels->chime);
        playback_stop(&state->channels->motion);
        pool_give(&actors->types->channels, state->channels->number);
        state->channels = NULL;
    }
}

void unit_advance_sounds(stage *actors, actor *self, float elapsed_ms) {
    unit_channels *own = channels_of(self);
    playback *const each[] = {&own->speech, &own->chime, &own->motion};
    bool is_playing = false;
    for (size_t i = 0; i < COUNT_OF(each); i++) {
        is_playing |= each[i]->type &&
                      playback_advance(actors, each[i], self->scope->position, 1, elapsed_ms);
    }
    if (!is_playing) {
        unit_stop_sounds(actors, self);
    }
}

bool unit_is_speaking(const actor *self) {
    return channels_of(self) && channels_of(self)->speech.type;
}

static void take_the_floor(stage *actors, const actor *self) {
    const actor *before = actor_by_id(actors, actors->types->speaker);
    if (before && channels_of(before)) {
        playback_stop(&channels_of(before)->speech);
    }
    actors->types->speaker = self->id;
}

void unit_play_sound(stage *actors, actor *self, sound_slot slot, bool in_group) {
    const unit_plan *plan = self->plan->settings;
    sound_type *sound = in_group ? sound_type_of(actors, plan->group_sounds[slot]) : NULL;
    sound = sound ? sound : sound_type_of(actors, plan->sounds[slot]);
    unit_channels *own = sound ? open_channels(actors, self) : channels_of(self);
    if (!own) {
        return;
    }
    if (slot == SLOT_MOVEMENT || slot == SLOT_TURNING) {
        playback_start(actors, &own->motion, sound);
    } else if (slot == SLOT_BIRTH || slot == SLOT_CLICK_ERROR || slot == SLOT_HIGHLIGHT) {
        playback_start(actors, &own->chime, sound);
    } else if (sound && !own->speech.type) {
        take_the_floor(actors, self);
        playback_start(actors, &own->speech, sound);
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
    shop->pester_count += !unit_is_speaking(self);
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
