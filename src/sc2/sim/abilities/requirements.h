/* What a button waits for, such as a research: CRequirement and the tree of nodes under it. */
#ifndef SC2_SIM_ABILITIES_REQUIREMENTS_H
#define SC2_SIM_ABILITIES_REQUIREMENTS_H

#include "sc2/sim/simulation.h"

/* Trees, each with a node before its operands, that must all be true. A zeroed one is met. */
typedef struct requirement {
    ARRAY(struct requirement_node) nodes;
    const char *unsupported; /* something in it that cannot be evaluated, or NULL */
    bool reads_unit;         /* otherwise it is the same for all of a player's units */
} requirement;

/* Between ticks: adds the record `id`, which may be NULL, to what `out` asks for. */
bool requirement_add(simulation *sim, const char *id, requirement *out, thaw_error *error);
/* With no `unit`, no behaviour is counted. */
bool requirement_is_met(const simulation *sim, const requirement *needs, uint32_t player,
                        const sim_unit *unit);

typedef struct requirement_verdict {
    bool is_met;
    bool is_hidden;    /* it is what Show asks for that fails */
    const char *lacks; /* a unit type, alias or upgrade of which it wants one; may be NULL */
} requirement_verdict;

requirement_verdict requirement_judge(const simulation *sim, const requirement *needs,
                                      uint32_t player, const sim_unit *unit);

#endif
