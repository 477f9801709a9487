/* A campaign's computer players: attack waves that a script puts together and sends, and units
 * that it sends to their death. docs/rules/economy.md gives the rules. */
#include "sc2/natives/ai/waves.h"
#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/units.h"

/* Putting a wave together */

static attack_wave *need_next_wave(script_vm *vm, script_value player) {
    if (!need_player(vm, player)) {
        return NULL;
    }
    script_value *next = &ai_state_of(vm)->next_wave[player];
    *next = *next ? *next : script_new_object(vm, OBJECT_WAVE, sizeof(attack_wave));
    return wave_of(vm, *next);
}

typedef enum wave_part {
    PART_UNITS,
    PART_TARGET_UNITS,
    PART_TARGET_POINT,
    PART_TARGET_PLAYERS,
    PART_WAYPOINT,
    PART_NO_WAYPOINTS,

    OF_GROUP = 1 << 8, /* with a wave_part or a duty: the argument is a group, not a unit */
} wave_part;

static unit_ids units_named(script_vm *vm, const script_value *argument) {
    return native_detail(vm) & OF_GROUP ? unit_group_ids(vm, *argument)
                                        : (unit_ids){(const unit_id *)argument, 1};
}

static script_value set_part(script_vm *vm, const script_value *args) {
    attack_wave *wave = need_next_wave(vm, args[0]);
    const wave_part part = native_detail(vm) & ~OF_GROUP;
    const bool is_point = part == PART_TARGET_POINT || part == PART_WAYPOINT;
    const script_point *point = wave && is_point ? need_point(vm, args[1]) : NULL;
    if (!wave || (is_point && !point)) {
        return 0;
    }
    if (part >= PART_TARGET_UNITS && part <= PART_TARGET_PLAYERS) {
        wave->target_units = 0;
        wave->target_point = point ? new_point(vm, point->at) : 0;
        wave->target_players = part == PART_TARGET_PLAYERS ? player_group_bits(vm, args[1]) : 0;
    } else if (point) {
        append_word(vm, &wave->waypoints, new_point(vm, point->at));
    } else if (part == PART_NO_WAYPOINTS) {
        wave->waypoints = 0;
    }
    const unit_ids units = part <= PART_TARGET_UNITS ? units_named(vm, &args[1]) : (unit_ids){0};
    script_spend(vm, (size_t)units.count * STEPS_PER_UNIT_SEEN);
    for (uint32_t i = 0; i < units.count; i++) {
        append_word(vm, part == PART_UNITS ? &wave->units : &wave->target_units,
                    (script_value)units.items[i]);
    }
    return 0;
}

static script_value set_gather_point(script_vm *vm, const script_value *args) {
    if (need_player(vm, args[0])) {
        ai_state_of(vm)->gather_point[args[0]] = args[1];
    }
    return 0;
}

static script_value want_units(script_vm *vm, const script_value *args) {
    wanted_units *wanted =
        script_append(vm, &ai_state_of(vm)->wanted, OBJECT_RECORDS, sizeof *wanted);
    if (wanted) {
        *wanted = (wanted_units){args[0], args[1], args[2]};
    }
    return 0;
}

static void enlist(script_vm *vm, unit_id id, script_value wave) {
    recruit record = record_of(vm, id);
    record.wave = wave;
    ai_keep_record(vm, record);
}

static void draft(script_vm *vm, script_value handle, wanted_units wanted) {
    const simulation *sim = sim_of(vm);
    attack_wave *wave = wave_of(vm, handle);
    const uint32_t type = table_find(&sim->type_numbers, script_string(vm, wanted.type));
    for (uint32_t slot = 0; wanted.count > 0 && slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        const recruit record = record_of(vm, unit->id);
        if (unit->type == type && unit->owner == wave->player && !(unit->state & UNIT_INACTIVE) &&
            !record.wave && !record.duties) {
            append_word(vm, &wave->units, (script_value)unit->id);
            enlist(vm, unit->id, handle);
            wanted.count--;
        }
    }
    if (wanted.count > 0) {
        mission_warn(vm, "not-implemented",
                     "AIAttackWaveSend: computer players do not train, so the wave lacks %d %s",
                     wanted.count, text_of(vm, wanted.type));
    }
}

static script_value send_wave(script_vm *vm, const script_value *args) {
    attack_wave *wave = need_next_wave(vm, args[0]);
    if (!wave) {
        return 0;
    }
    ai_state *ai = ai_state_of(vm);
    const script_value handle = ai->next_wave[args[0]];
    const int32_t seconds = CLAMP(args[1], 0, INT32_MAX / FIXED_ONE);
    wave->player = (uint32_t)args[0];
    wave->leaves_at = ai->clock + (uint32_t)seconds * TICKS_PER_SECOND;
    const unit_ids named = ids_in(vm, wave->units);
    for (uint32_t i = 0; i < named.count; i++) {
        ai_keep_record(vm, (recruit){named.items[i], .wave = handle});
    }
    const wanted_units *wanted = items_of(vm, ai->wanted);
    for (size_t i = 0; i < SCRIPT_LIST_COUNT(vm, ai->wanted, wanted_units); i++) {
        if (wanted[i].difficulty == (int64_t)player_difficulty(vm, wave->player) + 1) {
            draft(vm, handle, wanted[i]);
        }
    }
    ai->wanted = ai->next_wave[args[0]] = 0;
    if (!(ai->started >> wave->player & 1)) {
        mission_warn(vm, "ai-not-started",
                     "AIAttackWaveSend: player %u has no AI running, so the wave stays", args[0]);
        return 0;
    }
    ai_march(vm, handle, &ai->gather_point[args[0]], seconds > 0 && ai->gather_point[args[0]]);
    append_word(vm, &ai->sent, handle);
    if (args[2]) {
        wait_seconds(vm, fixed_from_int(seconds), 0);
    }
    return 0;
}

/* Waves and duties of single units */

static script_value wave_of_unit(script_vm *vm, const script_value *args) {
    return record_of(vm, (unit_id)args[0]).wave;
}

static script_value units_of_wave(script_vm *vm, const script_value *args) {
    const attack_wave *wave = wave_of(vm, args[0]);
    const unit_ids units = ids_in(vm, wave ? wave->units : 0);
    script_value serving = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        if (ai_serves(vm, units.items[i], args[0])) {
            append_word(vm, &serving, (script_value)units.items[i]);
        }
    }
    return new_unit_group(vm, ids_in(vm, serving));
}

static script_value cancel_wave(script_vm *vm, const script_value *args) {
    const attack_wave *wave = wave_of(vm, args[0]);
    const unit_ids units = ids_in(vm, wave ? wave->units : 0);
    for (uint32_t i = 0; i < units.count; i++) {
        if (ai_serves(vm, units.items[i], args[0])) {
            enlist(vm, units.items[i], 0);
            sim_order_stop(sim_of(vm), sim_find_unit(sim_of(vm), units.items[i]));
        }
    }
    return 0;
}

static script_value discharge(script_vm *vm, const script_value *args) {
    const unit_ids units = units_named(vm, &args[0]);
    for (uint32_t i = 0; i < units.count; i++) {
        enlist(vm, units.items[i], 0);
    }
    return 0;
}

static script_value set_duty(script_vm *vm, const script_value *args) {
    const uint32_t which = (uint32_t)(native_detail(vm) & ~OF_GROUP);
    const unit_ids units = units_named(vm, &args[0]);
    for (uint32_t i = 0; i < units.count; i++) {
        recruit record = record_of(vm, units.items[i]);
        record.duties = args[1] ? which : record.duties & ~which; /* each ends the other */
        ai_keep_record(vm, record);
    }
    return 0;
}

static script_value has_duty(script_vm *vm, const script_value *args) {
    return (record_of(vm, (unit_id)args[0]).duties & (uint32_t)native_detail(vm)) != 0;
}

/* The computer itself */

static script_value start(script_vm *vm, const script_value *args) {
    ai_state_of(vm)->started |= need_player(vm, args[0]) ? 1U << args[0] : 0;
    return 0;
}

static script_value start_all(script_vm *vm, const script_value *args) {
    (void)args;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        ai_state_of(vm)->started |= (uint32_t)(player_control(vm, player) == MAP_CONTROL_COMPUTER)
                                    << player;
    }
    return 0;
}

static script_value send_all(script_vm *vm, const script_value *args) {
    ai_state_of(vm)->all_suicidal |= need_player(vm, args[0]) ? 1U << args[0] : 0;
    return 0;
}

static script_value pause_clock(script_vm *vm, const script_value *args) {
    ai_state_of(vm)->is_paused = args[0] != 0;
    return 0;
}

static script_value is_paused(script_vm *vm, const script_value *args) {
    (void)args;
    return (script_value)ai_state_of(vm)->is_paused;
}

static script_value read_clock(script_vm *vm, const script_value *args) {
    (void)args;
    return saturate((int64_t)ai_state_of(vm)->clock * (FIXED_ONE / TICKS_PER_SECOND));
}

static const script_native natives[] = {
    {"void AIStart(int, bool, int)", start},
    {"void CampaignInitAI()", start_all},
    {"void AITimePause(bool)", pause_clock},
    {"bool AITimeIsPaused()", is_paused},
    {"fixed AIGetTime()", read_clock},
    {"void AIGlobalSuicide(int)", send_all},
    {"void AIAttackWaveAddUnits(int, int, string)", want_units},
    {"void AIAttackWaveUseUnit(int, unit)", set_part, PART_UNITS},
    {"void AIAttackWaveUseGroup(int, unitgroup)", set_part, PART_UNITS | OF_GROUP},
    {"void AIAttackWaveSetTargetUnit(int, unit)", set_part, PART_TARGET_UNITS},
    {"void AIAttackWaveSetTargetUnitGroup(int, unitgroup)", set_part, PART_TARGET_UNITS | OF_GROUP},
    {"void AIAttackWaveSetTargetPoint(int, point)", set_part, PART_TARGET_POINT},
    {"void AIAttackWaveSetTargetPlayer(int, playergroup)", set_part, PART_TARGET_PLAYERS},
    {"void AIAttackWaveAddWaypoint(int, point, bool)", set_part, PART_WAYPOINT},
    {"void AIAttackWaveClearWaypoints(int)", set_part, PART_NO_WAYPOINTS},
    {"void AIAttackWaveSetGatherPoint(int, point)", set_gather_point},
    {"int AIAttackWaveSend(int, int, bool)", send_wave},
    {"void AIAttackWaveCancel(wave)", cancel_wave},
    {"wave AIUnitGetWave(unit)", wave_of_unit},
    {"unitgroup AIWaveGetUnits(wave)", units_of_wave},
    {"void AIRemoveUnitFromAnyWaves(unit)", discharge},
    {"void AIRemoveGroupFromAnyWaves(unitgroup)", discharge, OF_GROUP},
    {"void AISetUnitScriptControlled(unit, bool)", set_duty, DUTY_SCRIPTED},
    {"void AISetGroupScriptControlled(unitgroup, bool)", set_duty, DUTY_SCRIPTED | OF_GROUP},
    {"bool AIIsScriptControlled(unit)", has_duty, DUTY_SCRIPTED},
    {"void AISetUnitSuicide(unit, bool)", set_duty, DUTY_SUICIDE},
    {"void AISetGroupSuicide(unitgroup, bool)", set_duty, DUTY_SUICIDE | OF_GROUP},
    {"bool AIIsSuicideUnit(unit)", has_duty, DUTY_SUICIDE},
};

const native_family ai_natives = {NATIVES(natives), sizeof(ai_state), .step = ai_step};
