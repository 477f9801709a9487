#include "sc2/sim/effects.h"

#include "sc2/sim/gaps.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"

/* No class is implemented, so a record's number is that of its class's gap, plus one. */
static bool load(simulation *sim, const char *name, const char *id, uint32_t *out,
                 thaw_error *error) {
    const catalog *source = catalog_load(sim->data, name, error);
    const catalog_record *record = source ? catalog_find(source, id) : NULL;
    *out = 0;
    if (!source || (record && !sim_name_gap(sim, record->class_name, out, error))) {
        return false;
    }
    *out += record != NULL;
    return true;
}

bool effect_load(simulation *sim, const char *id, effect_id *out, thaw_error *error) {
    return load(sim, "Effect", id, out, error);
}

bool validator_load(simulation *sim, const char *id, validator_id *out, thaw_error *error) {
    return load(sim, "Validator", id, out, error);
}

effect_context effect_context_of(const simulation *sim, const sim_unit *caster,
                                 order_target target) {
    const fixed2 here = unit_position(sim, caster);
    const sim_unit *aim = target.kind == TARGET_UNIT ? sim_find_unit(sim, target.unit) : NULL;
    return (effect_context){caster->owner,
                            caster->id,
                            caster->id,
                            aim ? aim->id : NO_UNIT,
                            here,
                            here,
                            aim ? unit_position(sim, aim) : target.point};
}

bool effect_allows(simulation *sim, effect_id effect, const effect_context *context) {
    effect_run(sim, effect, context);
    return true;
}

bool validator_passes(simulation *sim, validator_id validator, const effect_context *context) {
    effect_run(sim, validator, context);
    return true;
}

void effect_run(simulation *sim, effect_id effect, const effect_context *context) {
    (void)context;
    if (effect) {
        sim_meet_gap(sim, effect - 1);
    }
}

const sim_system effect_system = {0};
