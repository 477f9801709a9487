/* Life, shields and energy: damage, armour, healing and regeneration. */
#ifndef SC2_SIM_VITALS_H
#define SC2_SIM_VITALS_H

#include "sc2/sim/effects.h"

typedef enum vital {
    VITAL_LIFE,
    VITAL_SHIELDS,
    VITAL_ENERGY,
    VITAL_COUNT
} vital;

fixed vital_value(const sim_unit *unit, vital which);
fixed vital_max(const simulation *sim, const sim_unit *unit, vital which);
/* Stays within 0 and the maximum. A unit whose life reaches 0 dies. */
void vital_change(simulation *sim, sim_unit *unit, vital which, fixed amount);

/* Notes a hit, which holds regeneration back if `delays_regeneration`. */
void vitals_note_hit(simulation *sim, const sim_unit *victim, unit_id attacker,
                     bool delays_regeneration);

typedef enum damage_kind {
    DAMAGE_SPELL,
    DAMAGE_MELEE,
    DAMAGE_RANGED,
    DAMAGE_SPLASH,
    DAMAGE_NO_PROC,
    DAMAGE_KIND_COUNT
} damage_kind;

extern const char *const damage_kind_names[]; /* ends in NULL */

/* The part of a CEffectDamage that says how much it hurts; its areas are the effect's business. */
typedef struct damage_rule damage_rule;

/* Between ticks. */
const damage_rule *damage_load(simulation *sim, const char *effect, thaw_error *error);
/* With bonuses, upgrades, buffs, shields and armour. `share` is 1, or less in a splash. */
void damage_deal(simulation *sim, const damage_rule *rule, const effect_context *context,
                 sim_unit *victim, fixed share);

/* As a whole share, with `bonus` added to the rule's amount. */
void damage_deal_more(simulation *sim, const damage_rule *rule, const effect_context *context,
                      sim_unit *victim, fixed bonus);
/* NULL for an effect of another class. */
const damage_rule *effect_damage_rule(const simulation *sim, effect_id effect);

/* The unit that last hurt it, if that was within a second; else NO_UNIT. */
unit_id unit_attacker(const simulation *sim, const sim_unit *unit);

#endif
