/* A battle that is fought beforehand, with each of player 1's snapshots kept. In every round the
 * armies fall back and charge again. */
#ifndef BENCH_FILM_H
#define BENCH_FILM_H

#include "armies.h"
#include "sc2/actor/timeline.h"

/* A round is five seconds at the Faster game speed, and 60 frames a second. */
enum {
    FILM_ROUND_TICKS = 112,
    FILM_ROUND_FRAMES = 300,
};

typedef struct battle_film {
    timeline *ticks; /* each keeps its snapshot as `later` */
    uint32_t count;
} battle_film;

battle_film film_battle(const battleground *ground, int units, int rounds);
void film_free(const battle_film *film);

#endif
