/* Looking inside a match, for tests of abilities and cargo. */
#ifndef SC2_SIM_ABILITY_FIXTURE_H
#define SC2_SIM_ABILITY_FIXTURE_H

#include "sc2/server/match_fixture.h"
#include "sc2/server/state.h"
#include "sc2/sim/units.h"

/* Fails unless it lives. The pointer lasts until the next line. */
static inline sim_unit *living(const test_match *game, unit_id id) {
    sim_unit *unit = sim_find_unit(game->server->sim, id);
    assert_non_null(unit);
    return unit;
}

static inline void assert_refused(test_match *game, const char *line, const char *why) {
    thaw_error error;
    assert_int_equal(match_try(game, line, &error), DISPATCH_REFUSED);
    assert_contains(error.message, why);
}

#endif
