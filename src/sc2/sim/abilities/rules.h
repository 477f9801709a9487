/* Abilities and command cards as the catalogs have them, and each unit's state as a caster. */
#ifndef SC2_SIM_ABILITIES_RULES_H
#define SC2_SIM_ABILITIES_RULES_H

#include "base/limits.h"
#include "sc2/sim/abilities.h"
#include "sc2/sim/abilities/requirements.h"
#include "sc2/sim/economy/rules.h"
#include "sc2/sim/filter.h"
#include "sc2/sim/ignored_fields.h"
#include "sc2/sim/system.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vitals.h"

#define NO_GAP UINT32_MAX

typedef enum ability_class {
    ABILITY_MOVE,
    ABILITY_STOP,
    ABILITY_ATTACK,
    ABILITY_TRANSPORT,
    ABILITY_INSTANT,
    ABILITY_TARGETED,
    ABILITY_HARVEST,
    ABILITY_RALLY,
    ABILITY_QUEUE,
    ABILITY_BUILDABLE,
    ABILITY_BUILD,
    ABILITY_TRAIN,
    ABILITY_RESEARCH,
    ABILITY_MORPH,
    ABILITY_OTHER,
} ability_class;

typedef enum spell_flag {
    SPELL_TRANSIENT = 1 << 0,
    SPELL_AUTOCAST = 1 << 1,
    SPELL_AUTOCAST_ON = 1 << 2,
    SPELL_REPEATS = 1 << 3,
} spell_flag;

/* An ability with an effect. Times are in ticks. */
typedef struct spell_rule {
    effect_id effect;
    uint32_t flags;  /* spell_flag */
    bool needs_unit; /* a point will not do */
    vital restores;  /* a healer needs a target that lacks some; else VITAL_COUNT */
    bool prefers_hurt;
    fixed range, autocast_range;
    unit_filter filter, autocast_filter;
    validator_list autocast_validators;

    fixed cost[VITAL_COUNT], cost_fraction[VITAL_COUNT];
    uint32_t wind_up, recovery;
    uint32_t cooldown, first_cooldown;
    const char *cooldown_link; /* a unit's spells with the same one cool down together; or NULL */
    fixed most_charges, first_charges, charges_used;
    uint32_t recharge;
    gap_list gaps; /* met at each cast */
} spell_rule;

typedef struct ability_rule {
    const char *id;
    const char *class_name; /* NULL when no catalog has it */
    ability_class kind;
    spell_rule spell;
    economy_rule economy;
} ability_rule;

typedef struct card_button {
    ability_command command;
    const char *name; /* "Patrol"; NULL for an ability that is not implemented at all */
    int32_t index;    /* among its ability's commands */
    const char *face; /* the button's own id, such as "Marine"; may be NULL */
    bool is_suppressed, is_restricted;
    requirement needs;
    uint32_t gap;
    const char *gap_refusal;
} card_button;

typedef enum slot_kind {
    SLOT_COMMAND,
    SLOT_SUBMENU,
    SLOT_CANCEL_SUBMENU,
    SLOT_PASSIVE,
    SLOT_OTHER,
} slot_kind;

/* A button where the unit's CardLayouts put it. Its texts may be NULL, but for a command's. */
typedef struct card_slot {
    slot_kind kind;
    int32_t row, column;
    const char *face;
    const char *command;      /* as ability_find takes it */
    const char *card, *opens; /* NULL is the main card */
    requirement needs;        /* a command's are in its card_button */
} card_slot;

typedef struct command_card {
    ARRAY(card_button) buttons;
    ARRAY(card_slot) slots;
    int32_t subgroup_priority;
    ability_id spells[LIMIT_UNIT_SPELLS];
    uint32_t spell_count, queue_size;
    ARRAY(uint32_t) tech_names; /* what requirements count the type as */
} command_card;

typedef struct spell_state {
    uint32_t ready_at;
    fixed charges;
    uint32_t charged_at; /* when the next charge began to grow */
} spell_state;

/* Masks have a bit for each of the card's spells. */
typedef struct caster {
    ability_id casting;
    unit_id target;
    fixed2 point;
    uint32_t effect_at;
    uint32_t resumes_at; /* a cast that is not kept up in this tick has been broken off */
    uint32_t recovers_at;
    uint32_t is_channelling;
    uint32_t pending, autocasts;
    spell_state spells[LIMIT_UNIT_SPELLS];
} caster;

typedef struct ability_world {
    text_table ids;
    ARRAY(ability_rule) rules; /* by the numbers of `ids` */
    text_table tech_names;
    bool has_work; /* some unit has a pending spell, or a channel */
} ability_world;

static inline ability_world *abilities_of(const simulation *sim) {
    return WORLD_PART(sim, SYSTEM_ABILITIES, ability_world);
}

static inline const ability_rule *rule_of(const simulation *sim, ability_id ability) {
    return &abilities_of(sim)->rules.items[ability - 1];
}

static inline const command_card *card_of(const simulation *sim, const sim_unit *unit) {
    return TYPE_PART(sim, SYSTEM_ABILITIES, command_card, unit->type);
}

/* To the nearest tick. */
static inline uint32_t ticks_of(int64_t seconds) {
    return (uint32_t)((MAX_OF(seconds, 0) * TICKS_PER_SECOND + FIXED_HALF) / FIXED_ONE);
}

/* Between ticks; once for each id. */
bool ability_load(simulation *sim, const char *id, ability_id *out, thaw_error *error);
bool card_load(simulation *sim, uint32_t type, thaw_error *error);

/* What a player may call any command with that action, such as "hold"; or NULL. */
const char *action_word(command_action action);
/* By a name as for ability_find; NULL if there is none. */
const card_button *button_named(const simulation *sim, const sim_unit *unit, const char *name);
bool button_is_forbidden(const simulation *sim, uint32_t player, const card_button *button);
/* The parts of ability_refusal that need no target. */
const char *button_refusal(const simulation *sim, const sim_unit *unit, const card_button *button);
const char *command_state_refusal(const simulation *sim, const sim_unit *unit,
                                  command_action action);
const char *spell_cost_refusal(const simulation *sim, const sim_unit *unit, ability_id ability);

/* What ability_refusal asks of a spell: its cost, its timers and its target. */
const char *spell_refusal(simulation *sim, const sim_unit *unit, ability_id ability,
                          order_target target);

#endif
