/* Fields that a record sets, that change the outcome, and that the simulation does not read. */
#ifndef SC2_SIM_IGNORED_FIELDS_H
#define SC2_SIM_IGNORED_FIELDS_H

#include "sc2/sim/gaps.h"

typedef ARRAY(uint32_t) gap_list;

/* Between ticks. A NULL name means that memory ran out. */
bool gaps_add(simulation *sim, const char *name, gap_list *out, thaw_error *error);

/* Between ticks: adds a gap such as "CBehaviorBuff.Cost" for each of `paths`, which end in NULL,
 * that the record sets to anything but 0, Unknown or nothing. With a path such as
 * "RangeSlop=1", it is anything but that value or nothing. */
bool gaps_of_fields(simulation *sim, const catalog_record *record, const char *const *paths,
                    gap_list *out, thaw_error *error);

static inline void gaps_meet(simulation *sim, gap_list gaps) {
    for (uint32_t i = 0; i < gaps.count; i++) {
        sim_meet_gap(sim, gaps.items[i]);
    }
}

#endif
