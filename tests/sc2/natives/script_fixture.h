/* Galaxy snippets, run on a real server. */
#ifndef SC2_NATIVES_SCRIPT_FIXTURE_H
#define SC2_NATIVES_SCRIPT_FIXTURE_H

#include "sc2/server/match_fixture.h"

/* On an open map of 64 by 64 cells with match_fixture's types. NativeLib is included before the
 * source, on the same line. InitMap has run, and a script that does not compile fails the test. */
test_match script_match(const char *source);
/* Writes the source as that map folder's script. `data_folder` may be NULL. */
test_match script_match_on(const char *map, const char *data_folder, const char *source);

/* A global, or a part of one such as "scores[2]", as text. */
const char *script_global(test_match *game, const char *path);
/* The first run-time error, or NULL. */
const char *script_error(test_match *game);

#endif
