#include "sc2/sim/happenings.h"

/* A failure stays in the arena, where the end of the tick finds it. */
void sim_log_happening(simulation *sim, const happening *news) {
    (void)ARRAY_PUSH(&sim->memory, &sim->happenings, *news);
}
