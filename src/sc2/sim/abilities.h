/* What a unit's abilities and command card let it do, and the casting of those with an effect. */
#ifndef SC2_SIM_ABILITIES_H
#define SC2_SIM_ABILITIES_H

#include "sc2/sim/simulation.h"

typedef uint32_t ability_id; /* from 1, in the world's own table */

typedef enum command_action {
    ACTION_MOVE, /* also following, where the target is a unit */
    ACTION_PATROL,
    ACTION_HOLD,
    ACTION_STOP,
    ACTION_ATTACK, /* also attack-move, where the target is a point */
    ACTION_LOAD,
    ACTION_UNLOAD,
    ACTION_CAST,

    /* See sim/economy.h. */
    ACTION_GATHER,
    ACTION_RETURN,
    ACTION_RALLY,
    ACTION_CANCEL,
    ACTION_BUILD,
    ACTION_TRAIN, /* also research */
    ACTION_MORPH,
    ACTION_COUNT
} command_action;

/* One command of an ability, as a button of the card has it: "move,Patrol". */
typedef struct ability_command {
    ability_id ability;
    uint16_t action; /* command_action */
    uint16_t index;  /* among the ability's commands, for an action after ACTION_CAST; else 0 */
} ability_command;

/* The unit's command for a name such as "attack", "Stimpack", "move,Patrol", "move,1" or "hold",
 * in any letter case. Returns why it cannot use it, in words that follow "unit 7", or NULL. */
const char *ability_find(simulation *sim, const sim_unit *unit, const char *name,
                         ability_command *out);
/* Its first enabled command with that action; false if there is none. */
bool ability_for_action(const simulation *sim, const sim_unit *unit, command_action action,
                        ability_command *out);
/* The one check behind a click on the card and a right click alike: why not now, or NULL. */
const char *ability_refusal(simulation *sim, const sim_unit *unit, ability_command command,
                            order_target target);
/* Its id in the catalog. */
const char *ability_name(const simulation *sim, ability_id ability);

/* A HAPPENING_ORDER or a HAPPENING_ABILITY. `index` is the command's within its ability. */
void announce_command(simulation *sim, happening_kind kind, happening_moment moment,
                      const sim_unit *unit, ability_id ability, int32_t index, order_target target);

/* How near its target the unit must be, rim to rim. */
fixed ability_range(const simulation *sim, ability_id ability);
/* True for one that is cast at once and leaves the unit's orders alone, as Stimpack is. */
bool ability_is_transient(const simulation *sim, ability_id ability);

/* Each tick that a unit is in range with an ACTION_CAST order; true when that order is done. */
bool ability_cast(simulation *sim, sim_unit *unit, ability_id ability, order_target target);
/* Between ticks: casts a transient one at the start of the next tick. */
void ability_cast_soon(simulation *sim, sim_unit *unit, ability_id ability);
/* False if the unit has no such ability that can cast itself. */
bool ability_set_autocast(simulation *sim, sim_unit *unit, ability_id ability, bool on);
/* What the unit would cast by itself now, if anything. It looks only every few ticks. */
bool ability_autocast(simulation *sim, const sim_unit *unit, ability_command *out,
                      order_target *target);

/* 0 unless the unit's type has an ability with that id, which may be NULL. */
ability_id ability_of_unit(const simulation *sim, const sim_unit *unit, const char *id);

typedef struct spell_status {
    uint32_t cooldown; /* in ticks */
    fixed charges, most_charges;
    uint32_t vitals_lacking; /* a bit for each that it has too little of */
    bool can_autocast, autocasts;
} spell_status;

/* For an ability that is not one of the unit's spells, the first is zeroed and the second idle. */
spell_status ability_status(const simulation *sim, const sim_unit *unit, ability_id ability);
void ability_set_timers(simulation *sim, sim_unit *unit, ability_id ability, uint32_t cooldown,
                        fixed charges);

#endif
