/* A campaign's computer players: attack waves that a script puts together and sends, and units
 * that it sends to their death. docs/rules/economy.md gives the rules. */
#include "sc2/natives/ai/ai.h"

#include "sc2/natives/players/players.h"
#include "sc2/natives/results.h"
#include "sc2/sim/alliances.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/saturate.h"
#include "sc2/sim/units.h"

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

static ai_state *state_of(const script_vm *vm) {
    return family_state(vm, FAMILY_AI);
}

uint32_t ai_running_players(const script_vm *vm) {
    return state_of(vm)->is_paused ? 0 : state_of(vm)->started;
}

static void *items_of(const script_vm *vm, script_value list) {
    return script_object(vm, list, OBJECT_RECORDS);
}

static attack_wave *wave_of(const script_vm *vm, script_value wave) {
    return script_object(vm, wave, OBJECT_WAVE);
}

static unit_ids ids_in(const script_vm *vm, script_value list) {
    return (unit_ids){items_of(vm, list), SCRIPT_LIST_COUNT(vm, list, unit_id)};
}

static void append_word(script_vm *vm, script_value *list, script_value word) {
    script_value *added = script_append(vm, list, OBJECT_RECORDS, sizeof word);
    if (added) {
        *added = word;
    }
}

static recruit record_of(const script_vm *vm, unit_id id) {
    const script_value list = state_of(vm)->recruits;
    const recruit *records = items_of(vm, list);
    const uint32_t slot = (id - 1) % LIMIT_UNITS;
    return slot < SCRIPT_LIST_COUNT(vm, list, recruit) && records[slot].id == id ? records[slot]
                                                                                 : (recruit){id};
}

static void keep_record(script_vm *vm, recruit record) {
    script_value *list = &state_of(vm)->recruits;
    const uint32_t slot = (record.id - 1) % LIMIT_UNITS;
    bool has_room = sim_find_unit(sim_of(vm), record.id) != NULL;
    while (has_room && SCRIPT_LIST_COUNT(vm, *list, recruit) <= slot) {
        has_room = script_append(vm, list, OBJECT_RECORDS, sizeof record) != NULL;
    }
    if (has_room) {
        ((recruit *)items_of(vm, *list))[slot] = record;
    }
}

/* Giving orders */

bool ai_send_unit(script_vm *vm, unit_id id, const char *command, fixed2 to, bool queue) {
    simulation *sim = sim_of(vm);
    const sim_unit *unit = sim_find_unit(sim, id);
    const order_target target = sim_plain_target(sim, (order_target){TARGET_POINT, to});
    sim_order order;
    thaw_error error;
    if (sim_choose_order(sim, unit, command, target, queue, &order) &&
        sim_choose_order(sim, unit, "move", target, queue, &order)) {
        return false;
    }
    return sim_give_orders(sim, (unit_ids){&id, 1}, &order, queue, &error) ||
           script_fail(vm, "%s", error.message);
}

/* The computer knows where everything is. Structures come first. */
static const sim_unit *nearest_prey(const simulation *sim, const sim_unit *hunter,
                                    uint32_t players) {
    const unit_filter prey = {.excluded =
                                  FILTER_BIT(FILTER_INVULNERABLE) | FILTER_BIT(FILTER_MISSILE)};
    const sim_unit *best = NULL;
    int64_t least = INT64_MAX;
    for (const sim_unit *unit = sim->units.items; unit < sim->units.items + sim->units.count;
         unit++) {
        if (!(players >> unit->owner & 1) || (unit->state & UNIT_ABSENT)) {
            continue;
        }
        const int64_t score =
            fixed2_distance_squared(unit_position(sim, hunter), unit_position(sim, unit)) +
            (unit_type_of(sim, unit)->is_structure ? 0 : INT64_C(1) << 60);
        if (score < least && filter_passes(sim, prey, hunter->owner, hunter, unit)) {
            best = unit;
            least = score;
        }
    }
    return best;
}

static const sim_unit *first_living(const script_vm *vm, script_value list) {
    const unit_ids units = ids_in(vm, list);
    const sim_unit *unit = NULL;
    for (uint32_t i = 0; !unit && i < units.count; i++) {
        unit = sim_find_unit(sim_of(vm), units.items[i]);
    }
    return unit;
}

/* `wave` is NULL for a unit on its own. One that has come to a target point stays there. */
static void press_on(script_vm *vm, const sim_unit *unit, const attack_wave *wave) {
    const simulation *sim = sim_of(vm);
    if (wave && wave->target_point) {
        return;
    }
    const sim_unit *prey = wave ? first_living(vm, wave->target_units) : NULL;
    const uint32_t named = wave ? wave->target_players : 0;
    prey = prey ? prey : nearest_prey(sim, unit, named ? named : player_enemies(sim, unit->owner));
    if (prey) {
        ai_send_unit(vm, unit->id, "attack", unit_position(sim, prey), false);
    }
}

static bool serves(const script_vm *vm, unit_id id, script_value wave) {
    const sim_unit *unit = sim_find_unit(sim_of(vm), id);
    const recruit record = record_of(vm, id);
    return unit && unit->owner == wave_of(vm, wave)->player && record.wave == wave &&
           !(record.duties & DUTY_SCRIPTED);
}

/* Through each of a list of points in turn. */
static void march(script_vm *vm, script_value wave, const script_value *points, size_t count) {
    const unit_ids units = ids_in(vm, wave_of(vm, wave)->units);
    for (uint32_t i = 0; i < units.count; i++) {
        for (size_t k = 0; k < count && serves(vm, units.items[i], wave); k++) {
            ai_send_unit(vm, units.items[i], "attack", need_point(vm, points[k])->at, k > 0);
        }
    }
}

static void send_off_due_waves(script_vm *vm) {
    ai_state *ai = state_of(vm);
    script_value *sent = items_of(vm, ai->sent);
    size_t waiting = 0;
    for (size_t i = 0; i < SCRIPT_LIST_COUNT(vm, ai->sent, script_value); i++) {
        attack_wave *wave = wave_of(vm, sent[i]);
        if (ai->clock < wave->leaves_at) {
            sent[waiting++] = sent[i];
            continue;
        }
        wave->has_left = true;
        if (wave->target_point) {
            append_word(vm, &wave->waypoints, wave->target_point);
        }
        march(vm, sent[i], items_of(vm, wave->waypoints),
              SCRIPT_LIST_COUNT(vm, wave->waypoints, script_value));
    }
    if (ai->sent) {
        script_resize(vm, ai->sent, waiting * sizeof *sent);
    }
}

/* Each idle unit is looked at once a second, and a sixteenth of them in each tick. */
static void step(script_vm *vm) {
    ai_state *ai = state_of(vm);
    const simulation *sim = sim_of(vm);
    ai->clock += !ai->is_paused;
    if (!ai->started || ai->is_paused) {
        return;
    }
    send_off_due_waves(vm);
    for (uint32_t slot = ai->clock % TICKS_PER_SECOND; slot < sim->units.count;
         slot += TICKS_PER_SECOND) {
        const sim_unit *unit = &sim->units.items[slot];
        if (!(ai->started >> unit->owner & 1) || (unit->state & UNIT_INACTIVE) ||
            !type_moves(unit_type_of(sim, unit)) || unit_order_count(sim, unit) ||
            unit_errand(sim, unit)) {
            continue;
        }
        const recruit record = record_of(vm, unit->id);
        const attack_wave *wave = wave_of(vm, record.wave);
        if (record.duties & DUTY_SCRIPTED) {
            continue;
        }
        if ((record.duties & DUTY_SUICIDE) || (ai->all_suicidal >> unit->owner & 1)) {
            press_on(vm, unit, NULL);
        } else if (wave && wave->has_left && wave->player == unit->owner) {
            press_on(vm, unit, wave);
        }
    }
}

/* Putting a wave together */

static attack_wave *need_next_wave(script_vm *vm, script_value player) {
    if (!need_player(vm, player)) {
        return NULL;
    }
    script_value *next = &state_of(vm)->next_wave[player];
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
    for (uint32_t i = 0; i < units.count; i++) {
        append_word(vm, part == PART_UNITS ? &wave->units : &wave->target_units,
                    (script_value)units.items[i]);
    }
    return 0;
}

static script_value set_gather_point(script_vm *vm, const script_value *args) {
    if (need_player(vm, args[0])) {
        state_of(vm)->gather_point[args[0]] = args[1];
    }
    return 0;
}

static script_value want_units(script_vm *vm, const script_value *args) {
    wanted_units *wanted = script_append(vm, &state_of(vm)->wanted, OBJECT_RECORDS, sizeof *wanted);
    if (wanted) {
        *wanted = (wanted_units){args[0], args[1], args[2]};
    }
    return 0;
}

static void enlist(script_vm *vm, unit_id id, script_value wave) {
    recruit record = record_of(vm, id);
    record.wave = wave;
    keep_record(vm, record);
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
    ai_state *ai = state_of(vm);
    const script_value handle = ai->next_wave[args[0]];
    const int32_t seconds = CLAMP(args[1], 0, INT32_MAX / FIXED_ONE);
    wave->player = (uint32_t)args[0];
    wave->leaves_at = ai->clock + (uint32_t)seconds * TICKS_PER_SECOND;
    const unit_ids named = ids_in(vm, wave->units);
    for (uint32_t i = 0; i < named.count; i++) {
        keep_record(vm, (recruit){named.items[i], .wave = handle});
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
    march(vm, handle, &ai->gather_point[args[0]], seconds > 0 && ai->gather_point[args[0]]);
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
        if (serves(vm, units.items[i], args[0])) {
            append_word(vm, &serving, (script_value)units.items[i]);
        }
    }
    return new_unit_group(vm, ids_in(vm, serving));
}

static script_value cancel_wave(script_vm *vm, const script_value *args) {
    const attack_wave *wave = wave_of(vm, args[0]);
    const unit_ids units = ids_in(vm, wave ? wave->units : 0);
    for (uint32_t i = 0; i < units.count; i++) {
        if (serves(vm, units.items[i], args[0])) {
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
        keep_record(vm, record);
    }
    return 0;
}

static script_value has_duty(script_vm *vm, const script_value *args) {
    return (record_of(vm, (unit_id)args[0]).duties & (uint32_t)native_detail(vm)) != 0;
}

/* The computer itself */

static script_value start(script_vm *vm, const script_value *args) {
    state_of(vm)->started |= need_player(vm, args[0]) ? 1U << args[0] : 0;
    return 0;
}

static script_value start_all(script_vm *vm, const script_value *args) {
    (void)args;
    for (uint32_t player = 0; player < PLAYER_COUNT; player++) {
        state_of(vm)->started |= (uint32_t)(player_control(vm, player) == MAP_CONTROL_COMPUTER)
                                 << player;
    }
    return 0;
}

static script_value send_all(script_vm *vm, const script_value *args) {
    state_of(vm)->all_suicidal |= need_player(vm, args[0]) ? 1U << args[0] : 0;
    return 0;
}

static script_value pause_clock(script_vm *vm, const script_value *args) {
    state_of(vm)->is_paused = args[0] != 0;
    return 0;
}

static script_value is_paused(script_vm *vm, const script_value *args) {
    (void)args;
    return (script_value)state_of(vm)->is_paused;
}

static script_value read_clock(script_vm *vm, const script_value *args) {
    (void)args;
    return saturate((int64_t)state_of(vm)->clock * (FIXED_ONE / TICKS_PER_SECOND));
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

const native_family ai_natives = {NATIVES(natives), sizeof(ai_state), .step = step};
