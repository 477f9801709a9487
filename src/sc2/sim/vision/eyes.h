/* Where units look from, and whether any of them sees a given cell.
 *
 * Nothing is stamped on the map. A question searches the eyes near its cell, and the answer is
 * remembered until an eye changes, so the cost follows what is asked and not what could be. */
#ifndef SC2_SIM_VISION_EYES_H
#define SC2_SIM_VISION_EYES_H

#include "base/geometry.h"
#include "sc2/map/terrain.h"
#include "sc2/protocol/ids.h"

enum {
    EYE_ALOFT = UINT16_MAX, /* a level above all ground */
    EYE_ANSWERS = 1 << 12,
    EYE_BUCKET_SIDE = 8,     /* cells */
    EYE_UNEVEN = UINT16_MAX, /* as the level of a bucket */
};

typedef struct eye_cell {
    int16_t x, y;
} eye_cell;

/* A zeroed eye is shut. */
typedef struct eye {
    eye_cell cell;
    uint16_t owner, level;
    fixed sight, detection;
} eye;

typedef enum eye_question {
    SEES_GROUND, /* cliffs are in the way */
    SEES_AIR,
    DETECTS,
} eye_question;

/* One for each unit's slot, zeroed at first. The caller keeps them, and may move them. */
typedef struct eye_socket {
    eye eye;
    uint32_t previous, next; /* in its bucket: slots plus one, or 0 */
    uint32_t revealed_to;    /* a bit for each player that the unit has hurt */
    uint32_t revealed_until; /* a tick */
} eye_socket;

/* It only finds answers sooner, so it is no part of the hash. */
typedef struct eye_index {
    const map_terrain *terrain;

    int32_t columns, rows;       /* of square buckets */
    uint16_t *owners;            /* of each bucket: a bit for each player with an eye in it */
    uint16_t *levels;            /* of each bucket: level ground so needs no read of the terrain */
    uint32_t *first;             /* of each player's list in each bucket */
    int32_t reach[PLAYER_COUNT]; /* the farthest that each has ever seen, in cells */
    uint32_t detectors;          /* a bit for each player who has ever had one */

    uint64_t version;
    struct eye_answer {
        uint64_t question, version_and_answer;
    } answers[EYE_ANSWERS];
} eye_index;

/* False when memory runs out. The index starts zeroed, and borrows the terrain. */
bool eyes_init(eye_index *index, arena *memory, const map_terrain *terrain);
/* Gives a copy its own storage, as base/relocate.h describes. */
void eyes_relocate(eye_index *index, arena *memory);

void eyes_replace(eye_index *index, eye_socket *sockets, uint32_t slot, const eye *now);
/* Of the eyes of `players`, which has a bit for each. */
bool eyes_answer(eye_index *index, const eye_socket *sockets, uint32_t players,
                 eye_question question, eye_cell cell);
/* Of one eye, whoever owns it. */
bool eye_answers(const eye_index *index, const eye *viewer, eye_question question, eye_cell cell);

/* A bit for each square of cells, row by row, from the lowest bit on. */
typedef struct tile_bits {
    uint8_t *bits;
    int32_t side, width, height;
} tile_bits;

/* Sets each tile whose first cell the eye sees on the ground. */
void eyes_stamp(const eye_index *index, const eye *viewer, tile_bits tiles);

static inline bool eye_equal(eye a, eye b) {
    return a.cell.x == b.cell.x && a.cell.y == b.cell.y && a.owner == b.owner &&
           a.level == b.level && a.sight == b.sight && a.detection == b.detection;
}

/* Off the map, the nearest cell. */
static inline eye_cell eyes_cell_at(const eye_index *index, fixed2 point) {
    return (eye_cell){(int16_t)CLAMP(fixed_floor(point.x), 0, (int32_t)index->terrain->width - 1),
                      (int16_t)CLAMP(fixed_floor(point.y), 0, (int32_t)index->terrain->height - 1)};
}

/* Each half of a ramp counts as the level that it touches. */
static inline uint16_t terrain_level_at(const eye_index *index, int32_t x, int32_t y) {
    const uint32_t height = index->terrain->cliffs.cells[y * (int32_t)index->terrain->width + x];
    return (uint16_t)((height + CLIFF_LEVEL_ONE / 2) / CLIFF_LEVEL_ONE);
}

static inline uint16_t eyes_level_at(const eye_index *index, int32_t x, int32_t y) {
    const uint16_t level = index->levels[(uint32_t)y / EYE_BUCKET_SIDE * (uint32_t)index->columns +
                                         (uint32_t)x / EYE_BUCKET_SIDE];
    return level == EYE_UNEVEN ? terrain_level_at(index, x, y) : level;
}

#endif
