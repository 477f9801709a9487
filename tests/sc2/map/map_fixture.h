/* Writes a small map folder from rows of characters. */
#ifndef SC2_MAP_MAP_FIXTURE_H
#define SC2_MAP_MAP_FIXTURE_H

#include "support/test.h"

enum {
    FIXTURE_ROWS = 64
};

/* A character of `rows` is 2 by 2 cells, the step in which cliffs are built. The first row is the
 * top of the map, so that the text looks as the map does.
 *
 *     0         the void
 *     1 2 3     ground at that cliff level, 8, 10 and 12 high; '.' is 1
 *     < > ^ v   a ramp that climbs that way by one level; make it two characters long
 *     #         level 1, painted "no pathing"
 *     _         level 1, painted "no building"
 *
 * Paint covers a character's own cells. A level is set at its lower left corner, as in the editor,
 * so ground and ramps lie one cell further left and down. A cliff closes the cells on its low
 * side; a ramp of n characters is 2n cells wide to walk on, with a wall on each side.
 * The whole map is playable, and has players 0, 1 (user), 2 (computer) and 15. */
typedef struct map_fixture {
    const char *rows[FIXTURE_ROWS];
    uint32_t width, height; /* in cells, for flat ground when there are no rows; default 32 */
    const char *objects;    /* the elements inside <PlacedObjects> */
    const char *name;       /* default "Fixture" */
    const char *dependency; /* such as "file:Mods/Core.SC2Mod"; default none */
} map_fixture;

/* Returns the path of a new folder; add catalogs to it with put_text. */
const char *put_map(const map_fixture *fixture);

#endif
