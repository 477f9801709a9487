/* Setting off effects, as a unit or as a player. */
#include "sc2/natives/units/common.h"
#include "sc2/sim/vitals.h"

enum {
    BY_PLAYER = 1 << 0,
    AT_UNIT = 1 << 1,
};

/* NO_EFFECT after a warning or a failure. Units may move. */
static effect_id ready_effect(script_vm *vm, script_value name) {
    effect_id effect;
    thaw_error error;
    if (!effect_load(sim_of(vm), id_in(vm, name), &effect, &error)) {
        return (effect_id)fail_as(vm, &error);
    }
    if (!effect) {
        mission_warn(vm, "unknown-effect", "no catalog has the effect \"%s\"",
                     script_string(vm, name).data);
    }
    return make_room_for_effects(vm) ? effect : NO_EFFECT;
}

/* From the first and third arguments; false if either is missing. With no caster, the effect starts
 * at its target. */
static bool find_context(script_vm *vm, const script_value *args, int32_t form,
                         effect_context *out) {
    const simulation *sim = sim_of(vm);
    const sim_unit *caster = form & BY_PLAYER ? NULL : script_unit(vm, args[0]);
    const sim_unit *target = form & AT_UNIT ? script_unit(vm, args[2]) : NULL;
    const script_point *point = form & AT_UNIT ? NULL : need_point(vm, args[2]);
    if (!(target || point) || !(form & BY_PLAYER ? need_player(vm, args[0]) : caster != NULL)) {
        return false;
    }
    const fixed2 to = target ? place_of_unit(sim, target) : nav_clamp(&sim->grid, point->at);
    const fixed2 from = caster ? place_of_unit(sim, caster) : to;
    const unit_id source = caster ? caster->id : NO_UNIT;
    *out = (effect_context){caster ? caster->owner : (uint32_t)args[0],
                            source,
                            source,
                            target ? target->id : NO_UNIT,
                            from,
                            from,
                            to};
    return true;
}

static script_value create_effect(script_vm *vm, const script_value *args) {
    const effect_id effect = ready_effect(vm, args[1]);
    effect_context context;
    if (effect && find_context(vm, args, native_detail(vm), &context)) {
        effect_run(sim_of(vm), effect, &context);
    }
    return 0;
}

static script_value damage(script_vm *vm, const script_value *args) {
    const effect_id effect = ready_effect(vm, args[1]);
    sim_unit *victim = living_unit(vm, args[2]);
    effect_context context;
    if (!effect || !victim ||
        !find_context(vm, args, args[0] ? AT_UNIT : AT_UNIT | BY_PLAYER, &context)) {
        return 0;
    }
    const damage_rule *rule = effect_damage_rule(sim_of(vm), effect);
    if (!rule) {
        return script_fail(vm, "\"%s\" is not a CEffectDamage", id_in(vm, args[1]));
    }
    damage_deal_more(sim_of(vm), rule, &context, victim, args[3]);
    return 0;
}

static const script_native natives[] = {
    {"void UnitCreateEffectPoint(unit, string, point)", create_effect},
    {"void UnitCreateEffectUnit(unit, string, unit)", create_effect, AT_UNIT},
    {"void PlayerCreateEffectPoint(int, string, point)", create_effect, BY_PLAYER},
    {"void PlayerCreateEffectUnit(int, string, unit)", create_effect, BY_PLAYER | AT_UNIT},
    {"void UnitDamage(unit, string, unit, fixed)", damage},
};

const native_family effect_natives = {NATIVES(natives)};
