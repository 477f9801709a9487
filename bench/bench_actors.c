/* The stage, with 2,000 units that fall back and charge again, and never die.
 *
 * The battle is fought first and its snapshots are kept. Then a stage hears them at the Faster game
 * speed, and is updated 60 times a second. Nothing is drawn. */
#include "film.h"
#include "sc2/actor/stage.h"

enum {
    UNITS = 2 * ARMY * 20,
    LEAST_SEEN = UNITS * 9 / 10,
    ROUNDS = 5,
    TURN_FRAMES = 50,
    TARGET_FRAME_MS = 2,
    TARGET_OPENING_MS = 500,
};

typedef struct screening {
    const battleground *ground;
    battle_film film;
    uint32_t scale, next;
    timeline history;
    stage *actors;
} screening;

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
    for (uint32_t frame = 0; frame < FILM_ROUND_FRAMES; frame++) {
        const uint32_t progress = frame * FILM_ROUND_TICKS;
        if (run->next <= first + progress / FILM_ROUND_FRAMES) {
            bench_require(
                timeline_receive(&run->history, &run->film.ticks[run->next++].later, &error) &&
                    stage_hear(run->actors, &run->history, &error),
                &error);
        }
        const float phase = (float)(progress % FILM_ROUND_FRAMES) / FILM_ROUND_FRAMES;
        bench_require(stage_update(run->actors, &run->history, phase, 1000.0F / 60, &error),
                      &error);
        if (frame % TURN_FRAMES == TURN_FRAMES - 1) {
            bench_give_way();
        }
    }
    require_that(stage_show(run->actors)->figures.count >= LEAST_SEEN * run->scale,
                 "the armies are not shown");
    require_that(run->history.later.happening_count >= ARMY, "the armies are not fighting");
}

static void time_stage(const char *data_name, const char *game_data, int scale) {
    const battleground ground = open_ground(FIELDS_ACROSS * FIELD_SIDE, lasting_units, game_data);
    screening run = {&ground, film_battle(&ground, UNITS * scale, ROUNDS + 1), (uint32_t)scale};
    bench_discount_memory();
    run.actors = open_stage(&ground);
    play_round(&run); /* to warm the stage */
    bench_time(&(bench_figure){arena_format(bench_memory(), "actors: %d frames of 2,000 units, %s",
                                            FILM_ROUND_FRAMES, data_name),
                               play_round, .context = &run, .rounds = ROUNDS,
                               .target_ms = FILM_ROUND_FRAMES * TARGET_FRAME_MS});
    if (game_data && scale == 1) {
        bench_time(&(bench_figure){"actors: opening a stage, game data", open_and_close,
                                   .context = &run, .rounds = ROUNDS,
                                   .target_ms = TARGET_OPENING_MS});
    }
    stage_free(run.actors);
    timeline_free(&run.history);
    film_free(&run.film);
    close_ground(&ground);
}

static void measure(int scale) {
    time_stage("built-in mod", NULL, scale);
    time_stage("game data", bench_corpus("gamedata"), scale);
}

int main(void) {
    return bench_main(measure);
}
