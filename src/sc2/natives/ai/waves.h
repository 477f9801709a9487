/* What a computer player knows of its units and waves. ai.c sets it, and waves.c acts on it. */
#ifndef SC2_NATIVES_AI_WAVES_H
#define SC2_NATIVES_AI_WAVES_H

#include "base/limits.h"
#include "sc2/natives/ai/ai.h"

typedef enum duty {
    DUTY_SCRIPTED = 1 << 0,
    DUTY_SUICIDE = 1 << 1,
} duty;

/* What the computer knows of the unit in a slot; nothing if it is another unit's by now. */
typedef struct recruit {
    unit_id id;
    uint32_t duties;
    script_value wave;
} recruit;

/* Members that are lists are null while they are empty. */
typedef struct attack_wave {
    uint32_t player;
    script_value units, waypoints;
    uint32_t target_players; /* none for every enemy */
    script_value target_units, target_point;
    uint32_t leaves_at; /* on the computer's clock */
    uint32_t has_left;
} attack_wave;

typedef struct wanted_units {
    int32_t difficulty; /* from 2 for Casual, where a player's own is from 1 */
    int32_t count;
    script_value type;
} wanted_units;

typedef struct ai_state {
    uint32_t started, all_suicidal; /* a bit for each player */
    uint32_t is_paused, clock;      /* ticks */
    script_value next_wave[PLAYER_COUNT], gather_point[PLAYER_COUNT];
    script_value wanted, recruits, sent;
} ai_state;

static inline ai_state *ai_state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_AI);
}

static inline void *items_of(const script_vm *vm, script_value list) {
    return script_object(vm, list, OBJECT_RECORDS);
}

static inline attack_wave *wave_of(const script_vm *vm, script_value wave) {
    return script_object(vm, wave, OBJECT_WAVE);
}

static inline unit_ids ids_in(const script_vm *vm, script_value list) {
    return (unit_ids){items_of(vm, list), SCRIPT_LIST_COUNT(vm, list, unit_id)};
}

static inline void append_word(script_vm *vm, script_value *list, script_value word) {
    script_value *added = script_append(vm, list, OBJECT_RECORDS, sizeof word);
    if (added) {
        *added = word;
    }
}

static inline recruit record_of(const script_vm *vm, unit_id id) {
    const script_value list = ai_state_of(vm)->recruits;
    const recruit *records = items_of(vm, list);
    const uint32_t slot = (id - 1) % LIMIT_UNITS;
    return slot < SCRIPT_LIST_COUNT(vm, list, recruit) && records[slot].id == id ? records[slot]
                                                                                 : (recruit){id};
}

void ai_keep_record(script_vm *vm, recruit record);
bool ai_serves(const script_vm *vm, unit_id id, script_value wave);
/* Through each of a list of points in turn. */
void ai_march(script_vm *vm, script_value wave, const script_value *points, size_t count);
/* Each idle unit is looked at once a second, and a sixteenth of them in each tick. */
void ai_step(script_vm *vm);

#endif
