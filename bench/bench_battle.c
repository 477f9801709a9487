/* Whole ticks of the server, with the built-in units.
 *
 * A large battle is made of fields of 50 against 50. Its units have too much life to die, and in
 * every round each army falls back and then attack-moves again, so they never stop moving and
 * fighting. The orders are timed too. The small fight is to the death, and only its ticks count. */
#include "flat_map.h"
#include "harness.h"
#include "sc2/protocol/console.h"
#include "sc2/server/server.h"
#include "thaw/data.h"
#include "thaw/map.h"

enum {
    ARMY = 50,
    FIELD_SIDE = 32,
    FIELDS_ACROSS = 15,
    RETREAT_TICKS = 16,
    ROUND_TICKS = 160,
    ROUNDS = 3,
    LEAST_DAMAGE = 10, /* to the average unit in a round, or else they were not fighting */
    SKIRMISHES = 20,   /* in a round */
    SKIRMISH_ROUNDS = 15,
    LONGEST_SKIRMISH = 1000,
};

static const char lasting_units[] = "<Catalog>"
                                    "<CUnit id='Marine' LifeStart='100000' LifeMax='100000'/>"
                                    "<CUnit id='Zergling' LifeStart='100000' LifeMax='100000'/>"
                                    "<CUnit id='Zealot' LifeStart='100000' LifeMax='100000'/>"
                                    "<CUnit id='Badger' LifeStart='100000' LifeMax='100000'/>"
                                    "</Catalog>";

static const struct {
    const char *type;
    int count, depth;
} army_parts[] = {{"Zergling", 10, 3}, {"Zealot", 6, 4}, {"Marine", 30, 7}, {"Badger", 4, 11}};

typedef struct battleground {
    thaw_map *map;
    thaw_data *data;
    const char *folder;
} battleground;

typedef struct battle {
    game_server *server;
    int fields;
} battle;

typedef struct skirmishes {
    game_server *servers[SKIRMISH_ROUNDS * SKIRMISHES];
    uint32_t next, ticks;
} skirmishes;

static battleground open_ground(uint32_t side, const char *unit_catalog) {
    thaw_error error;
    battleground ground = {.folder = flat_map_write(side, unit_catalog)};
    ground.map =
        thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), .path = ground.folder}, &error);
    bench_require(ground.map, &error);
    ground.data =
        thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), .map = ground.folder}, &error);
    bench_require(ground.data, &error);
    return ground;
}

static void close_ground(const battleground *ground) {
    thaw_data_free(ground->data);
    thaw_map_free(ground->map);
    flat_map_remove(ground->folder);
}

static game_server *open_server(const battleground *ground) {
    thaw_error error;
    game_server *server = server_new(&(server_desc){ground->map, ground->data}, &error);
    bench_require(server, &error);
    return server;
}

static void dispatch(game_server *server, int player, const game_command *request) {
    thaw_error error;
    bench_require(server_dispatch(server, (player_id)player, request, &error) == DISPATCH_DONE,
                  &error);
}

PRINTF_LIKE(3, 4) static void command(game_server *server, int player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_format_v(bench_memory(), format, arguments);
    va_end(arguments);
    thaw_error error;
    game_command request;
    bench_require(console_parse(span_of(line), NOWHERE, bench_memory(), &request, &error), &error);
    dispatch(server, player, &request);
}

static void step(game_server *server, uint32_t ticks) {
    thaw_error error;
    for (uint32_t i = 0; i < ticks; i++) {
        bench_require(server_step(server, &error), &error);
    }
}

static void require_that(bool holds, const char *otherwise) {
    thaw_error error;
    bench_require(holds || FAIL(&error, THAW_ERROR_LIMIT, NOWHERE, "%s", otherwise), &error);
}

/* `depth` is from the middle of the field toward the player's own side. */
static const char *spot(int field, int player, int depth) {
    return arena_format(bench_memory(), "%d %d",
                        field % FIELDS_ACROSS * FIELD_SIDE + FIELD_SIDE / 2 +
                            (player == 1 ? -depth : depth),
                        field / FIELDS_ACROSS * FIELD_SIDE + FIELD_SIDE / 2);
}

static void order_armies(const battle *war, const char *order, int depth) {
    for (int army = 0; army < 2 * war->fields; army++) {
        const int player = 1 + army % 2;
        unit_id ids[ARMY];
        for (int i = 0; i < ARMY; i++) {
            ids[i] = (unit_id)(army * ARMY + i + 1);
        }
        dispatch(war->server, player, &(game_command){COMMAND_SELECT, .units = {ids, ARMY}});
        command(war->server, player, "order %s %s", order, spot(army / 2, player, depth));
    }
}

static void fight_round(void *context) {
    const battle *war = context;
    order_armies(war, "move", 12);
    step(war->server, RETREAT_TICKS);
    order_armies(war, "attack", -12);
    step(war->server, ROUND_TICKS - RETREAT_TICKS);
}

static battle raise_armies(const battleground *ground, int units) {
    battle war = {open_server(ground), units / (2 * ARMY)};
    for (int army = 0; army < 2 * war.fields; army++) {
        const int player = 1 + army % 2;
        for (size_t i = 0; i < COUNT_OF(army_parts); i++) {
            command(war.server, 1, "spawn %s %d %s %d", army_parts[i].type, player,
                    spot(army / 2, player, army_parts[i].depth), army_parts[i].count);
        }
    }
    fight_round(&war);
    return war;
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

static void fight_larger(void *context) {
    fight_round((battle *)context + 1);
}

static void time_battles(void) {
    const battleground ground = open_ground(FIELDS_ACROSS * FIELD_SIDE, lasting_units);
    battle wars[] = {raise_armies(&ground, 2000), raise_armies(&ground, 20000)};
    bench_time(&(bench_figure){"battle: 160 ticks of 2,000 units", fight_round, .context = wars,
                               .rounds = ROUNDS, .target_ms = 1000.0 * ROUND_TICKS / 320});
    bench_time(&(bench_figure){"battle: 160 ticks of 20,000 units", fight_larger, "2,000 units",
                               fight_round, wars, .target = 13, .rounds = ROUNDS});
    end_battle(&wars[0]);
    end_battle(&wars[1]);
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
    const battleground ground = open_ground(FIELD_SIDE, "<Catalog/>");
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

int main(void) {
    time_skirmishes();
    time_battles();
    return bench_finish();
}
