/* The orders that computer players give to their waves, and to units sent to their death. */
#include "sc2/natives/ai/waves.h"

#include "sc2/natives/values.h"
#include "sc2/sim/alliances.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/orders.h"
#include "sc2/sim/units.h"

uint32_t ai_running_players(const script_vm *vm) {
    return ai_state_of(vm)->is_paused ? 0 : ai_state_of(vm)->started;
}

void ai_keep_record(script_vm *vm, recruit record) {
    script_value *list = &ai_state_of(vm)->recruits;
    const uint32_t slot = (record.id - 1) % LIMIT_UNITS;
    bool has_room = sim_find_unit(sim_of(vm), record.id) != NULL;
    while (has_room && SCRIPT_LIST_COUNT(vm, *list, recruit) <= slot) {
        has_room = script_append(vm, list, OBJECT_RECORDS, sizeof record) != NULL;
    }
    if (has_room) {
        ((recruit *)items_of(vm, *list))[slot] = record;
    }
}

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

bool ai_serves(const script_vm *vm, unit_id id, script_value wave) {
    const sim_unit *unit = sim_find_unit(sim_of(vm), id);
    const recruit record = record_of(vm, id);
    return unit && unit->owner == wave_of(vm, wave)->player && record.wave == wave &&
           !(record.duties & DUTY_SCRIPTED);
}

void ai_march(script_vm *vm, script_value wave, const script_value *points, size_t count) {
    const unit_ids units = ids_in(vm, wave_of(vm, wave)->units);
    for (uint32_t i = 0; i < units.count; i++) {
        for (size_t k = 0; k < count && ai_serves(vm, units.items[i], wave); k++) {
            ai_send_unit(vm, units.items[i], "attack", need_point(vm, points[k])->at, k > 0);
        }
    }
}

static void send_off_due_waves(script_vm *vm) {
    ai_state *ai = ai_state_of(vm);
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
        ai_march(vm, sent[i], items_of(vm, wave->waypoints),
                 SCRIPT_LIST_COUNT(vm, wave->waypoints, script_value));
    }
    if (ai->sent) {
        script_resize(vm, ai->sent, waiting * sizeof *sent);
    }
}

void ai_step(script_vm *vm) {
    ai_state *ai = ai_state_of(vm);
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
