/* The game cuts each cell into eight triangles around its centre. A set of them is a byte:
 *
 *     +---+---+
 *     |\ 1|3 /|
 *     |0\ | /2|
 *     +---+---+
 *     |5/ | \7|
 *     |/ 4|6 \|
 *     +---+---+
 */
#ifndef SC2_MAP_CELL_PARTS_H
#define SC2_MAP_CELL_PARTS_H

#include "base/common.h"

enum {
    CELL_PARTS = 8,
    WHOLE_CELL = 0xFF,
};

/* The half of a cell that lies between one corner and the diagonal across from it. */
static inline uint8_t half_cell(bool right, bool top) {
    static const uint8_t halves[2][2] = {{0x71, 0xD4}, {0x2B, 0x8E}};
    return halves[top][right];
}

#endif
