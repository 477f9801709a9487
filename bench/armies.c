#include "armies.h"

#include "flat_map.h"
#include "sc2/protocol/console.h"

const char lasting_units[] = "<Catalog>"
                             "<CUnit id='Marine' LifeStart='100000' LifeMax='100000'/>"
                             "<CUnit id='Zergling' LifeStart='100000' LifeMax='100000'/>"
                             "<CUnit id='Zealot' LifeStart='100000' LifeMax='100000'/>"
                             "<CUnit id='Badger' LifeStart='100000' LifeMax='100000'/>"
                             "<CUnit id='Stalker' LifeStart='100000' LifeMax='100000'/>"
                             "</Catalog>";

static const struct {
    const char *type, *in_game;
    int count, depth;
} army_parts[] = {{"Zergling", "Zergling", 10, 3},
                  {"Zealot", "Zealot", 6, 4},
                  {"Marine", "Marine", 30, 7},
                  {"Badger", "Stalker", 4, 11}};

battleground open_ground(uint32_t side, const char *unit_catalog, const char *game_data) {
    thaw_error error;
    battleground ground = {
        .folder =
            flat_map_write(side, game_data ? "Mods/Void.SC2Mod" : "Mods/Thaw.SC2Mod", unit_catalog),
        .has_game_data = game_data != NULL};
    ground.map =
        thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), .path = ground.folder}, &error);
    bench_require(ground.map, &error);
    ground.data = thaw_data_open(&(thaw_data_desc){sizeof(thaw_data_desc), &game_data,
                                                   game_data ? 1 : 0, .map = ground.folder},
                                 &error);
    bench_require(ground.data, &error);
    return ground;
}

void close_ground(const battleground *ground) {
    thaw_data_free(ground->data);
    thaw_map_free(ground->map);
    flat_map_remove(ground->folder);
}

game_server *open_server(const battleground *ground) {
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

void command(game_server *server, int player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_format_v(bench_memory(), format, arguments);
    va_end(arguments);
    thaw_error error;
    game_command request;
    bench_require(console_parse(span_of(line), NOWHERE, bench_memory(), &request, &error), &error);
    dispatch(server, player, &request);
}

void step(game_server *server, uint32_t ticks) {
    thaw_error error;
    for (uint32_t i = 0; i < ticks; i++) {
        bench_require(server_step(server, &error), &error);
    }
}

const char *spot(int field, int player, int depth) {
    const int strip = field / (BLOCK_ACROSS * FIELDS_ACROSS);
    const int column = strip * BLOCK_ACROSS + field % BLOCK_ACROSS,
              row = field / BLOCK_ACROSS % FIELDS_ACROSS;
    return arena_format(bench_memory(), "%d %d",
                        column * FIELD_SIDE + FIELD_SIDE / 2 + (player == 1 ? -depth : depth),
                        row * FIELD_SIDE + FIELD_SIDE / 2);
}

void order_armies(const battle *war, const char *order, int depth) {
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

battle raise_armies(const battleground *ground, int units) {
    battle war = {open_server(ground), units / (2 * ARMY)};
    for (int army = 0; army < 2 * war.fields; army++) {
        const int player = 1 + army % 2;
        for (size_t i = 0; i < COUNT_OF(army_parts); i++) {
            command(war.server, 1, "spawn %s %d %s %d",
                    ground->has_game_data ? army_parts[i].in_game : army_parts[i].type, player,
                    spot(army / 2, player, army_parts[i].depth), army_parts[i].count);
        }
    }
    return war;
}
