/* Tests of unit natives as lists of Galaxy steps. A step that starts with '?' must be true. */
#ifndef SC2_NATIVES_UNIT_STEPS_H
#define SC2_NATIVES_UNIT_STEPS_H

#include "sc2/natives/script_fixture.h"

/* The steps have a few globals, such as the units u, v and w and the groups g and h, and
 *
 *     unit make(string type, int player, fixed x, fixed y)     exactly there, facing 0
 *     bool near(unit which, fixed x, fixed y)                  within half a cell
 *     int all(unitgroup group)
 *     order go(fixed x, fixed y)
 *     void pass(fixed seconds)
 *
 * The map is 64 by 64 and has one Rock of player 0, with the id 77, at (60, 60). See the source for
 * its types. */
test_match steps_start(const char *const *steps);
/* Runs the game until the last step is done. */
void steps_finish(test_match *game, const char *const *steps);
/* The steps end in a script error that has these words. */
void steps_fail(const char *words, const char *const *steps);
void steps_run(const char *const *steps);

#define STEP_LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define STEPS(...) steps_run(STEP_LIST(__VA_ARGS__))
#define STEPS_FAIL(words, ...) steps_fail(words, STEP_LIST(__VA_ARGS__))

#endif
