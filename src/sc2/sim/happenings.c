#include "sc2/sim/happenings.h"

/* A failure stays in the arena, where the end of the tick finds it. */
void sim_log_happening(simulation *sim, const happening *news) {
    happening logged = *news;
    logged.is_for_script = sim->scripted_kinds >> news->kind & 1;
    (void)ARRAY_PUSH(&sim->state, &sim->happenings, logged);
}
