/* Target filters such as "Ground,Visible;Missile,Dead": what a unit must be, and must not be. */
#ifndef SC2_SIM_FILTER_H
#define SC2_SIM_FILTER_H

#include "sc2/sim/simulation.h"

/* The numbers are the game's own, which scripts use. */
typedef enum filter_word {
    FILTER_SELF,
    FILTER_PLAYER,
    FILTER_ALLY,
    FILTER_NEUTRAL,
    FILTER_ENEMY,
    FILTER_AIR,
    FILTER_GROUND,
    FILTER_LIGHT,
    FILTER_ARMORED,
    FILTER_BIOLOGICAL,
    FILTER_ROBOTIC,
    FILTER_MECHANICAL,
    FILTER_PSIONIC,
    FILTER_MASSIVE,
    FILTER_STRUCTURE,
    FILTER_HOVER,
    FILTER_HEROIC,
    FILTER_USER1,
    FILTER_WORKER,
    FILTER_RAW_RESOURCE,
    FILTER_HARVESTABLE_RESOURCE,
    FILTER_MISSILE,
    FILTER_DESTRUCTIBLE,
    FILTER_ITEM,
    FILTER_UNCOMMANDABLE,
    FILTER_CAN_HAVE_ENERGY,
    FILTER_CAN_HAVE_SHIELDS,
    FILTER_PREVENT_DEFEAT,
    FILTER_PREVENT_REVEAL,
    FILTER_BURIED,
    FILTER_CLOAKED,
    FILTER_VISIBLE,
    FILTER_STASIS,
    FILTER_UNDER_CONSTRUCTION,
    FILTER_DEAD,
    FILTER_REVIVABLE,
    FILTER_HIDDEN,
    FILTER_HALLUCINATION,
    FILTER_INVULNERABLE,
    FILTER_HAS_ENERGY,
    FILTER_HAS_SHIELDS,
    FILTER_BENIGN,
    FILTER_PASSIVE,
    FILTER_DETECTOR,
    FILTER_RADAR,
    FILTER_STUNNED,
    FILTER_SUMMONED,
    FILTER_UNSTOPPABLE,
    FILTER_OUTER,
    FILTER_RESISTANT,
    FILTER_SILENCED,
    FILTER_DAZED,
    FILTER_MAP_BOSS,
    FILTER_WORD_COUNT
} filter_word;

#define FILTER_BIT(word) ((uint64_t)1 << (word))

/* A bit for each word. A zeroed filter passes every unit. */
typedef struct unit_filter {
    uint64_t required, excluded;
} unit_filter;

/* Between ticks. NULL is the filter that passes all. A word that it does not know is a finding. */
unit_filter filter_parse(simulation *sim, const char *text);

/* The first word of such a text that filter_parse would not know; empty if there is none. */
span filter_unknown_word(span text);
const char *filter_word_name(filter_word word);

/* `viewer`, who may be NULL, is what Self means; `player` is whose Ally, Enemy and Visible. */
bool filter_passes(const simulation *sim, unit_filter filter, uint32_t player,
                   const sim_unit *viewer, const sim_unit *unit);

#endif
