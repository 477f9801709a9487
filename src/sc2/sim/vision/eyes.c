#include "sc2/sim/vision/eyes.h"

#include <stdlib.h>

#include "base/relocate.h"

enum {
    RAY_BITS = 16,
};

static void find_levels(eye_index *index) {
    for (int32_t y = 0; y < (int32_t)index->terrain->height; y++) {
        for (int32_t x = 0; x < (int32_t)index->terrain->width; x++) {
            uint16_t *shared =
                &index->levels[y / EYE_BUCKET_SIDE * index->columns + x / EYE_BUCKET_SIDE];
            const uint16_t level = terrain_level_at(index, x, y);
            const bool is_first = x % EYE_BUCKET_SIDE == 0 && y % EYE_BUCKET_SIDE == 0;
            *shared = is_first || *shared == level ? level : EYE_UNEVEN;
        }
    }
}

bool eyes_init(eye_index *index, arena *memory, const map_terrain *terrain) {
    index->terrain = terrain;
    index->columns = ((int32_t)terrain->width + EYE_BUCKET_SIDE - 1) / EYE_BUCKET_SIDE;
    index->rows = ((int32_t)terrain->height + EYE_BUCKET_SIDE - 1) / EYE_BUCKET_SIDE;
    const size_t buckets = (size_t)index->columns * index->rows;
    index->owners = ARENA_NEW(memory, uint16_t, buckets);
    index->first = ARENA_NEW(memory, uint32_t, buckets * PLAYER_COUNT);
    index->levels = ARENA_NEW(memory, uint16_t, buckets);
    if (!index->owners || !index->first || !index->levels) {
        return false;
    }
    find_levels(index);
    return true;
}

void eyes_relocate(eye_index *index, arena *memory) {
    const size_t buckets = (size_t)index->columns * index->rows;
    RELOCATE(memory, index->owners, buckets);
    RELOCATE(memory, index->first, buckets * PLAYER_COUNT);
    RELOCATE(memory, index->levels, buckets);
}

static int32_t bucket_of(const eye_index *index, eye_cell cell) {
    return cell.y / EYE_BUCKET_SIDE * index->columns + cell.x / EYE_BUCKET_SIDE;
}

static uint32_t *list_of(const eye_index *index, int32_t bucket, uint32_t player) {
    return &index->first[(size_t)player * index->columns * index->rows + bucket];
}

static bool is_open(const eye *viewer) {
    return viewer->sight > 0 || viewer->detection > 0;
}

static void take_out(eye_index *index, eye_socket *sockets, uint32_t slot) {
    const eye *viewer = &sockets[slot].eye;
    const eye_socket link = sockets[slot];
    const int32_t bucket = bucket_of(index, viewer->cell);
    uint32_t *first = list_of(index, bucket, viewer->owner);
    *(link.previous ? &sockets[link.previous - 1].next : first) = link.next;
    if (link.next) {
        sockets[link.next - 1].previous = link.previous;
    }
    if (!*first) {
        index->owners[bucket] &= (uint16_t) ~(1U << viewer->owner);
    }
}

static void put_in(eye_index *index, eye_socket *sockets, uint32_t slot) {
    const eye *viewer = &sockets[slot].eye;
    const int32_t bucket = bucket_of(index, viewer->cell);
    uint32_t *first = list_of(index, bucket, viewer->owner);
    sockets[slot].previous = 0;
    sockets[slot].next = *first;
    if (*first) {
        sockets[*first - 1].previous = slot + 1;
    }
    *first = slot + 1;
    index->owners[bucket] |= (uint16_t)(1U << viewer->owner);
    const int32_t reach = fixed_floor(MAX_OF(viewer->sight, viewer->detection));
    index->reach[viewer->owner] = MAX_OF(index->reach[viewer->owner], reach);
    index->detectors |= (uint32_t)(viewer->detection > 0) << viewer->owner;
}

void eyes_replace(eye_index *index, eye_socket *sockets, uint32_t slot, const eye *now) {
    eye *viewer = &sockets[slot].eye;
    if (is_open(viewer)) {
        take_out(index, sockets, slot);
    }
    *viewer = *now;
    if (is_open(viewer)) {
        put_in(index, sockets, slot);
    }
    index->version++;
}

/* No cell between the two is above the eye. */
static bool line_is_clear(const eye_index *index, const eye *viewer, eye_cell cell) {
    const int32_t across = cell.x - viewer->cell.x, up = cell.y - viewer->cell.y;
    const int32_t steps = MAX_OF(abs(across), abs(up)), one = 1 << RAY_BITS;
    if (steps < 2 || viewer->level == EYE_ALOFT) {
        return true;
    }
    const int32_t step_x = across * one / steps, step_y = up * one / steps;
    int32_t x = viewer->cell.x * one + one / 2, y = viewer->cell.y * one + one / 2;
    for (int32_t i = 1; i < steps; i++) {
        x += step_x;
        y += step_y;
        if (eyes_level_at(index, x >> RAY_BITS, y >> RAY_BITS) > viewer->level) {
            return false;
        }
    }
    return true;
}

static uint16_t level_asked(const eye_index *index, eye_question question, eye_cell cell) {
    return question == SEES_GROUND ? eyes_level_at(index, cell.x, cell.y) : 0;
}

static inline bool reaches(const eye_index *index, const eye *viewer, eye_question question,
                           eye_cell cell, uint16_t level) {
    const int64_t range = question == DETECTS ? viewer->detection : viewer->sight;
    const int64_t across = cell.x - viewer->cell.x, up = cell.y - viewer->cell.y;
    return (across * across + up * up) << 2 * FIXED_BITS <= range * range && range > 0 &&
           viewer->level >= level &&
           (question != SEES_GROUND || line_is_clear(index, viewer, cell));
}

bool eye_answers(const eye_index *index, const eye *viewer, eye_question question, eye_cell cell) {
    return reaches(index, viewer, question, cell, level_asked(index, question, cell));
}

void eyes_stamp(const eye_index *index, const eye *viewer, tile_bits tiles) {
    const int32_t reach = fixed_floor(viewer->sight), side = tiles.side;
    const int64_t most = (int64_t)viewer->sight * viewer->sight >> 2 * FIXED_BITS;
    const int32_t left = MAX_OF(viewer->cell.x - reach, 0) / side;
    const int32_t right = MIN_OF((viewer->cell.x + reach) / side, tiles.width - 1);
    const int32_t top = MIN_OF((viewer->cell.y + reach) / side, tiles.height - 1);
    for (int32_t y = MAX_OF(viewer->cell.y - reach, 0) / side; y <= top; y++) {
        for (int32_t x = left; x <= right; x++) {
            const int32_t bit = y * tiles.width + x;
            if (tiles.bits[bit / 8] >> bit % 8 & 1) {
                continue;
            }
            const eye_cell cell = {(int16_t)(x * side), (int16_t)(y * side)};
            const int64_t across = cell.x - viewer->cell.x, up = cell.y - viewer->cell.y;
            if (across * across + up * up <= most &&
                viewer->level >= eyes_level_at(index, cell.x, cell.y) &&
                line_is_clear(index, viewer, cell)) {
                tiles.bits[bit / 8] |= (uint8_t)(1U << bit % 8);
            }
        }
    }
}

static bool bucket_answers(const eye_index *index, const eye_socket *sockets, int32_t bucket,
                           uint32_t player, eye_question question, eye_cell cell) {
    const uint16_t level = level_asked(index, question, cell);
    for (uint32_t at = *list_of(index, bucket, player); at; at = sockets[at - 1].next) {
        if (reaches(index, &sockets[at - 1].eye, question, cell, level)) {
            return true;
        }
    }
    return false;
}

/* Along one axis, from a cell to the nearest cell of a bucket. */
static int32_t gap_to(int32_t cell, int32_t bucket) {
    return cell - CLAMP(cell, bucket * EYE_BUCKET_SIDE, (bucket + 1) * EYE_BUCKET_SIDE - 1);
}

/* The cell's own bucket comes first: in a fight it nearly always holds the answer. */
static bool player_answers(const eye_index *index, const eye_socket *sockets, uint32_t player,
                           eye_question question, eye_cell cell) {
    const int32_t own = bucket_of(index, cell), reach = index->reach[player];
    if (bucket_answers(index, sockets, own, player, question, cell)) {
        return true;
    }
    const int32_t left = MAX_OF(cell.x - reach, 0) / EYE_BUCKET_SIDE;
    const int32_t right = MIN_OF((cell.x + reach) / EYE_BUCKET_SIDE, index->columns - 1);
    const int32_t top = MIN_OF((cell.y + reach) / EYE_BUCKET_SIDE, index->rows - 1);
    for (int32_t row = MAX_OF(cell.y - reach, 0) / EYE_BUCKET_SIDE; row <= top; row++) {
        for (int32_t column = left; column <= right; column++) {
            const int32_t bucket = row * index->columns + column;
            if (!(index->owners[bucket] >> player & 1) || bucket == own) {
                continue;
            }
            const int64_t across = gap_to(cell.x, column), up = gap_to(cell.y, row);
            if (across * across + up * up < (int64_t)(reach + 1) * (reach + 1) &&
                bucket_answers(index, sockets, bucket, player, question, cell)) {
                return true;
            }
        }
    }
    return false;
}

bool eyes_answer(eye_index *index, const eye_socket *sockets, uint32_t players,
                 eye_question question, eye_cell cell) {
    players &= question == DETECTS ? index->detectors : UINT32_MAX;
    const uint64_t key = (uint64_t)players << 34 | (uint64_t)question << 32 |
                         (uint64_t)cell.y << 16 | (uint64_t)cell.x;
    struct eye_answer *known = &index->answers[(key * 0x9E3779B97F4A7C15U >> 52) % EYE_ANSWERS];
    if (known->question != key || known->version_and_answer >> 1 != index->version) {
        bool answer = false;
        for (uint32_t player = 0; !answer && players >> player; player++) {
            answer =
                players >> player & 1 && player_answers(index, sockets, player, question, cell);
        }
        *known = (struct eye_answer){key, index->version << 1 | answer};
    }
    return known->version_and_answer & 1;
}
