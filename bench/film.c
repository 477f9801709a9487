#include "film.h"

enum {
    RETREAT_TICKS = 8
};

battle_film film_battle(const battleground *ground, int units, int rounds) {
    thaw_error error;
    const uint32_t count = (uint32_t)rounds * FILM_ROUND_TICKS;
    const battle_film film = {ARENA_NEW(bench_memory(), timeline, count), count};
    const battle war = raise_armies(ground, units);
    for (uint32_t tick = 0; tick < count; tick++) {
        if (tick % FILM_ROUND_TICKS == 0) {
            order_armies(&war, "move", 12);
        } else if (tick % FILM_ROUND_TICKS == RETREAT_TICKS) {
            order_armies(&war, "attack", -12);
        }
        step(war.server, 1);
        const snapshot latest = server_snapshot(war.server, 1);
        bench_require(timeline_receive(&film.ticks[tick], &latest, &error), &error);
    }
    server_free(war.server);
    return film;
}

void film_free(const battle_film *film) {
    for (uint32_t tick = 0; tick < film->count; tick++) {
        timeline_free(&film->ticks[tick]);
    }
}
