/* Whole ticks of the server, with the built-in units.
 *
 * A large battle is made of fields of 50 against 50. Its units have too much life to die, and in
 * every round each army falls back and then attack-moves again, so they never stop moving and
 * fighting. The orders are timed too. The small fight is to the death, and only its ticks count. */
#include "armies.h"
#include "thaw/world.h"

enum {
    UNITS = 2000,
    RETREAT_TICKS = 16,
    ROUND_TICKS = 160,
    ROUNDS = 5,
    TURNS = 4,         /* in a round */
    LEAST_DAMAGE = 10, /* to the average unit in a round, or else they were not fighting */
    SKIRMISHES = 20,   /* in a round */
    SKIRMISH_ROUNDS = 15,
    LONGEST_SKIRMISH = 1000,
    COPIES = 1000, /* in a round */
};

typedef struct skirmishes {
    game_server *servers[SKIRMISH_ROUNDS * SKIRMISHES];
    uint32_t next, ticks;
} skirmishes;

static void fight_round(void *context) {
    const battle *war = context;
    order_armies(war, "move", 12);
    step(war->server, RETREAT_TICKS);
    order_armies(war, "attack", -12);
    for (int turn = 0; turn < TURNS; turn++) {
        step(war->server, (ROUND_TICKS - RETREAT_TICKS) / TURNS);
        bench_give_way();
    }
}

static double life_of(game_server *server, player_id player) {
    const snapshot view = server_snapshot(server, player);
    double life = 0;
    for (uint32_t i = 0; i < view.unit_count; i++) {
        life += view.units[i].owner == player ? fixed_to_double(view.units[i].life) : 0;
    }
    return life;
}

static void end_battle(battle *war) {
    const double before = life_of(war->server, 1);
    fight_round(war);
    require_that(before - life_of(war->server, 1) >= LEAST_DAMAGE * ARMY * war->fields,
                 "the armies stopped fighting");
    server_free(war->server);
}

static void time_battles(int scale) {
    const battleground ground = open_ground(FIELDS_ACROSS * FIELD_SIDE, lasting_units, NULL);
    battle war = raise_armies(&ground, UNITS * scale);
    fight_round(&war);
    bench_time(&(bench_figure){"battle: 160 ticks of 2,000 units", fight_round, .context = &war,
                               .rounds = ROUNDS, .target_ms = 1000.0 * ROUND_TICKS / 320});
    end_battle(&war);
    close_ground(&ground);
}

static game_server *start_skirmish(const battleground *ground) {
    game_server *server = open_server(ground);
    for (int player = 1; player <= 2; player++) {
        command(server, 1, "spawn Marine %d %s 5", player, spot(0, player, 4));
        command(server, player, "select all");
        command(server, player, "order attack %s", spot(0, player, -4));
    }
    step(server, 1); /* the first tick builds the router's tables */
    return server;
}

static void fight_skirmishes(void *context) {
    skirmishes *all = context;
    for (int i = 0; i < SKIRMISHES; i++) {
        step(all->servers[all->next++], all->ticks);
    }
}

static void time_skirmishes(void) {
    const battleground ground = open_ground(FIELD_SIDE, "<Catalog/>", NULL);
    skirmishes all = {0};
    game_server *trial = start_skirmish(&ground);
    for (; life_of(trial, 1) > 0 && life_of(trial, 2) > 0; all.ticks++) {
        require_that(all.ticks < LONGEST_SKIRMISH, "the Marines' fight did not end");
        step(trial, 1);
    }
    server_free(trial);
    for (size_t i = 0; i < COUNT_OF(all.servers); i++) {
        all.servers[i] = start_skirmish(&ground);
    }
    const uint32_t ticks = SKIRMISHES * all.ticks;
    bench_time(&(bench_figure){
        arena_format(bench_memory(), "battle: %u ticks of 5 against 5", ticks), fight_skirmishes,
        .context = &all, .rounds = SKIRMISH_ROUNDS, .target_ms = 1000.0 * ticks / 200000});
    for (size_t i = 0; i < COUNT_OF(all.servers); i++) {
        server_free(all.servers[i]);
    }
    close_ground(&ground);
}

/* Each takes the original, and then a world to restore. */
static void clone_and_free(void *context) {
    thaw_world **worlds = context;
    thaw_error error;
    for (int i = 0; i < COPIES; i++) {
        thaw_world *clone = thaw_world_clone(worlds[0], NULL, &error);
        bench_require(clone != NULL, &error);
        thaw_world_free(clone);
    }
}

static void restore(void *context) {
    thaw_world **worlds = context;
    thaw_error error;
    for (int i = 0; i < COPIES; i++) {
        bench_require(thaw_world_restore(worlds[1], worlds[0], &error), &error);
    }
}

/* The demo mission with its script, and with both sides reinforced and under way. */
static void time_copies(void) {
    thaw_error error;
    thaw_world *worlds[2] = {thaw_world_open(&(thaw_world_desc){sizeof(thaw_world_desc)}, &error)};
    bench_require(worlds[0] &&
                      thaw_world_execute(worlds[0],
                                         "spawn Marine 1 30 22 60\nspawn Zergling 2 60 46 60\n"
                                         "select all\norder attack 65 50\n"
                                         "as 2 select all\nas 2 order attack 20 25\nwait 80",
                                         &error),
                  &error);
    const size_t units = thaw_world_observe(worlds[0], THAW_EVERY_UNIT, NULL, 0, sizeof(thaw_unit));
    worlds[1] = thaw_world_clone(worlds[0], NULL, &error);
    bench_require(worlds[1] != NULL, &error);
    bench_time(&(bench_figure){
        arena_format(bench_memory(), "battle: %d clones of %zu units", COPIES, units),
        clone_and_free, .context = worlds, .target_ms = 250});
    bench_time(&(bench_figure){
        arena_format(bench_memory(), "battle: %d restores of %zu units", COPIES, units), restore,
        .context = worlds, .target_ms = 250});
    require_that(thaw_world_hash(worlds[1]) == thaw_world_hash(worlds[0]), "the copy differs");
    thaw_world_free(worlds[0]);
    thaw_world_free(worlds[1]);
}

static void measure(int scale) {
    if (scale == 1) {
        time_copies();
    }
    time_battles(scale);
    if (scale == 1) {
        time_skirmishes();
    }
}

int main(void) {
    return bench_main(measure);
}
