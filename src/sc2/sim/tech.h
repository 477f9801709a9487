/* What each player may make and use, and how much of each thing the player has. */
#ifndef SC2_SIM_TECH_H
#define SC2_SIM_TECH_H

#include "sc2/sim/simulation.h"

typedef enum tech_kind {
    TECH_ABILITY,
    TECH_UNIT,
    TECH_UPGRADE,
    TECH_KINDS
} tech_kind;

typedef struct tech_item {
    tech_kind kind;
    const char *id;
    uint32_t command; /* an ability's, below TECH_COMMANDS; else 0 */
} tech_item;

enum {
    TECH_COMMANDS = 32
};

typedef enum tech_verdict {
    TECH_UNDECIDED,
    TECH_ALLOWED,
    TECH_FORBIDDEN,
} tech_verdict;

/* Between ticks. False when memory runs out. */
bool tech_allow(simulation *sim, uint32_t player, tech_item item, bool allowed);
tech_verdict tech_verdict_on(const simulation *sim, uint32_t player, tech_item item);

typedef enum tech_switch {
    TECH_RESTRICTS,           /* a `Restricted` command must be allowed before it is used */
    TECH_WAIVES_REQUIREMENTS, /* every requirement of a button counts as met */
    TECH_SWITCHES
} tech_switch;

void tech_set_switch(simulation *sim, uint32_t player, tech_switch which, bool on);
bool tech_switch_is_on(const simulation *sim, uint32_t player, tech_switch which);

typedef enum tech_stage {
    STAGE_QUEUED = 1 << 0,
    STAGE_IN_PROGRESS = 1 << 1,
    STAGE_COMPLETE = 1 << 2,
} tech_stage;

/* `name` is a type's id or, with `aliases`, one of its TechAliasArray too. */
int32_t tech_count_units(const simulation *sim, uint32_t player, const char *name, bool aliases,
                         uint32_t stages);
int32_t tech_count_upgrade(const simulation *sim, uint32_t player, const char *id, uint32_t stages);
/* While they are held, a question that is asked again gets the same answer, at no cost. */
void tech_hold_counts(simulation *sim, bool holds);

#endif
