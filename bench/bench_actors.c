/* The stage, with 2,000 units that fall back and charge again, and never die.
 *
 * The battle is fought first and its snapshots are kept. Then a stage hears them at the Faster game
 * speed, and is updated 60 times a second. Nothing is drawn. */
#include "armies.h"
#include "sc2/actor/stage.h"

enum {
    UNITS = 2 * ARMY * 20,
    LEAST_SEEN = UNITS * 9 / 10,
    RETREAT_TICKS = 8,
    ROUND_TICKS = 112,
    ROUND_FRAMES = 300,
    ROUNDS = 5,
    TICKS = (ROUNDS + 1) * ROUND_TICKS, /* the first round warms the stage */
    TARGET_FRAME_MS = 2,
    TARGET_OPENING_MS = 500,
};

typedef struct screening {
    const battleground *ground;
    timeline *film; /* one for each tick, to keep its snapshot */
    uint32_t next;
    timeline history;
    stage *actors;
} screening;

static timeline *film_battle(const battleground *ground) {
    thaw_error error;
    timeline *film = ARENA_NEW(bench_memory(), timeline, TICKS);
    const battle war = raise_armies(ground, UNITS);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        if (tick % ROUND_TICKS == 0) {
            order_armies(&war, "move", 12);
        } else if (tick % ROUND_TICKS == RETREAT_TICKS) {
            order_armies(&war, "attack", -12);
        }
        step(war.server, 1);
        const snapshot latest = server_snapshot(war.server, 1);
        bench_require(timeline_receive(&film[tick], &latest, &error), &error);
    }
    server_free(war.server);
    return film;
}

static stage *open_stage(const battleground *ground) {
    thaw_error error;
    stage *actors = stage_new(&(stage_desc){ground->map, ground->data, .player = 1}, &error);
    bench_require(actors, &error);
    return actors;
}

static void open_and_close(void *context) {
    stage_free(open_stage(((const screening *)context)->ground));
}

static void play_round(void *context) {
    screening *run = context;
    thaw_error error;
    const uint32_t first = run->next;
    for (uint32_t frame = 0; frame < ROUND_FRAMES; frame++) {
        const uint32_t progress = frame * ROUND_TICKS;
        if (run->next <= first + progress / ROUND_FRAMES) {
            bench_require(timeline_receive(&run->history, &run->film[run->next++].later, &error) &&
                              stage_hear(run->actors, &run->history, &error),
                          &error);
        }
        const float phase = (float)(progress % ROUND_FRAMES) / ROUND_FRAMES;
        bench_require(stage_update(run->actors, &run->history, phase, 1000.0F / 60, &error),
                      &error);
    }
    require_that(stage_show(run->actors)->figures.count >= LEAST_SEEN, "the armies are not shown");
    require_that(run->history.later.happening_count >= ARMY, "the armies are not fighting");
}

static void time_stage(const char *data_name, const char *game_data) {
    const battleground ground = open_ground(FIELDS_ACROSS * FIELD_SIDE, lasting_units, game_data);
    screening run = {&ground, film_battle(&ground), .actors = open_stage(&ground)};
    play_round(&run);
    bench_time(&(bench_figure){arena_format(bench_memory(), "actors: %d frames of 2,000 units, %s",
                                            ROUND_FRAMES, data_name),
                               play_round, .context = &run, .rounds = ROUNDS,
                               .target_ms = ROUND_FRAMES * TARGET_FRAME_MS});
    if (game_data) {
        bench_time(&(bench_figure){"actors: opening a stage, game data", open_and_close,
                                   .context = &run, .rounds = ROUNDS,
                                   .target_ms = TARGET_OPENING_MS});
    }
    stage_free(run.actors);
    timeline_free(&run.history);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        timeline_free(&run.film[tick]);
    }
    close_ground(&ground);
}

int main(void) {
    time_stage("built-in mod", NULL);
    time_stage("game data", bench_corpus("gamedata"));
    return bench_finish();
}
