/* Target filters such as "Ground,Visible;Missile,Dead": what a unit must be, and must not be. */
#ifndef SC2_SIM_FILTER_H
#define SC2_SIM_FILTER_H

#include "sc2/protocol/filter_words.h"
#include "sc2/sim/simulation.h"

/* A bit for each word. A zeroed filter passes every unit. */
typedef struct unit_filter {
    uint64_t required, excluded;
} unit_filter;

/* Between ticks. NULL is the filter that passes all. A word that it does not know is a finding. */
unit_filter filter_parse(simulation *sim, const char *text);

/* The first word of such a text that filter_parse would not know; empty if there is none. */
span filter_unknown_word(span text);

/* The words that hold for the unit, but for Visible, as its owner sees it. */
uint64_t filter_words_of(const simulation *sim, const sim_unit *unit);

/* `viewer`, who may be NULL, is what Self means; `player` is whose Ally, Enemy and Visible. */
bool filter_passes(const simulation *sim, unit_filter filter, uint32_t player,
                   const sim_unit *viewer, const sim_unit *unit);

#endif
