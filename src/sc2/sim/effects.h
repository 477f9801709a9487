/* Effect chains: what a weapon, an ability or a behaviour does. */
#ifndef SC2_SIM_EFFECTS_H
#define SC2_SIM_EFFECTS_H

#include "sc2/sim/simulation.h"

/* Numbers from 1, in the world's own tables. */
typedef uint32_t effect_id, validator_id;
typedef ARRAY(validator_id) validator_list;
enum {
    NO_EFFECT = 0,
    NO_VALIDATOR = 0
};

/* Between ticks: each loads a record and all that it leads to, once. A NULL or unknown id gives 0.
 */
bool effect_load(simulation *sim, const char *id, effect_id *out, thaw_error *error);
bool validators_load(simulation *sim, text_list ids, validator_list *out, thaw_error *error);

/* The units may have died since. Points are where they stood. */
typedef struct effect_context {
    uint32_t player;
    unit_id caster, source, target; /* the target is NO_UNIT for a point */
    fixed2 caster_point, source_point, target_point;
} effect_context;

effect_context effect_context_of(const simulation *sim, const sim_unit *caster,
                                 order_target target);

/* Whether its own validators pass, as a weapon or an ability asks before it commits. */
bool effect_allows(simulation *sim, effect_id effect, const effect_context *context);
bool validators_pass(simulation *sim, validator_list all, const effect_context *context);
/* Inside a tick. What takes time, such as a missile, goes on in later ticks. */
void effect_run(simulation *sim, effect_id effect, const effect_context *context);
/* Ends what the unit is channelling. Death, a stun, walking off or a new weapon target does too. */
void effect_interrupt(simulation *sim, const sim_unit *caster);
bool effect_is_channelled_by(const simulation *sim, const sim_unit *caster);

/* An effect that takes time. */
typedef struct effect_report {
    uint32_t number; /* never used again */
    const char *effect;
    bool is_missile;
    const char *ammo; /* may be NULL */
    uint32_t player;
    unit_id caster, target;
    fixed2 position, from, to;
} effect_report;

/* Between ticks: the oldest is 0. False past the last. */
bool effect_report_at(const simulation *sim, uint32_t nth, effect_report *out);

#endif
