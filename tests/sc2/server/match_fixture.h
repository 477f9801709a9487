/* A server on a small map with a few unit types, driven by console lines and seen in snapshots. */
#ifndef SC2_SERVER_MATCH_FIXTURE_H
#define SC2_SERVER_MATCH_FIXTURE_H

#include "sc2/map/map_fixture.h"
#include "sc2/server/server.h"
#include "thaw/data.h"
#include "thaw/map.h"

typedef struct test_match {
    thaw_map *map;
    thaw_data *data;
    thaw_findings *findings;
    game_server *server;
    const uint8_t *pathing; /* the map's own grid, with no unit on it */
} test_match;

/* A map with these types. Speeds are cells a second; all but Cart start and turn at once.
 * Those that move see 12 cells, and can stop, hold and patrol. None is armed.
 *
 *     Walker   radius 0.375, speed 2       Giant   radius 1, speed 2
 *     Cart     as Walker, but it gains 1 in speed and turns 90 degrees in a second
 *     Flyer    radius 0.5, speed 4         Depot   a structure of 2 by 2 cells
 *     Statue   cannot be selected          Drudge  as Walker, but takes no commands */
const char *put_match_map(const map_fixture *fixture);

/* `data_folder` may be NULL. Only the second runs the map's script. */
test_match match_open(const char *map, const char *data_folder);
test_match match_open_scripted(const char *map, const char *data_folder);
#define MATCH_ON(...) match_open(put_match_map(&(map_fixture){__VA_ARGS__}), NULL)
void match_close(test_match *game);

/* One line, from the local player. `error` may be NULL. */
dispatch_result match_try(test_match *game, const char *line, thaw_error *error);
/* Lines that must all be done. `wait` checks at every tick that no walker is on a closed cell. */
void match_do(test_match *game, const char *format, ...) PRINTF_LIKE(2, 3);
/* Waits until no unit is under way, and returns how many ticks that took. */
uint32_t match_settle(test_match *game, uint32_t most_ticks);

struct simulation *match_sim(const test_match *game);
snapshot match_view(test_match *game);
/* As its owner sees it. */
snapshot_unit match_unit(test_match *game, unit_id id);
double match_distance(test_match *game, unit_id id, double x, double y);
size_t match_count_findings(const test_match *game, const char *code);

#endif
