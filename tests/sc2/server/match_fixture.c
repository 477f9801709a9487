#include "sc2/server/match_fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "sc2/map/grids.h"
#include "sc2/protocol/console.h"
#include "sc2/server/state.h"
#include "sc2/sim/movement.h"
#include "sc2/sim/units.h"

static const char unit_catalog[] =
    "<Catalog>"
    "<CUnit id='Walker'><Radius value='0.375'/><Speed value='2'/><Acceleration value='1000'/>"
    "  <LifeStart value='30'/><LifeMax value='40'/><Sight value='12'/>"
    "  <AbilArray Link='stop'/><AbilArray Link='move'/><CardLayouts>"
    "  <LayoutButtons Type='AbilCmd' AbilCmd='move,Move'/>"
    "  <LayoutButtons Type='AbilCmd' AbilCmd='stop,Stop' Column='1'/>"
    "  <LayoutButtons Type='AbilCmd' AbilCmd='move,HoldPos' Column='2'/>"
    "  <LayoutButtons Type='AbilCmd' AbilCmd='move,Patrol' Column='3'/></CardLayouts>"
    "  <TurningRate value='2880'/><StationaryTurningRate value='2880'/></CUnit>"
    "<CUnit id='Giant' parent='Walker'><Radius value='1'/></CUnit>"
    "<CUnit id='Cart' parent='Walker'><Acceleration value='1'/>"
    "  <TurningRate value='90'/><StationaryTurningRate value='90'/></CUnit>"
    "<CUnit id='Flyer' parent='Walker'><Radius value='0.5'/><Speed value='4'/>"
    "  <Mover value='Fly'/><Height value='3'/><PlaneArray index='Air' value='1'/></CUnit>"
    "<CUnit id='Drudge' parent='Walker'><FlagArray index='Uncommandable' value='1'/></CUnit>"
    "<CUnit id='Depot'><Radius value='1'/><Attributes index='Structure' value='1'/>"
    "  <Footprint value='Footprint2x2'/></CUnit>"
    "<CUnit id='Statue'><FlagArray index='Unselectable' value='1'/></CUnit>"
    "</Catalog>";

const char *put_match_map(const map_fixture *fixture) {
    const char *map = put_map(fixture);
    put_text(map, "Base.SC2Data/GameData/UnitData.xml", unit_catalog);
    return map;
}

static test_match open_match(const char *map, const char *data_folder, bool no_script) {
    thaw_error error;
    test_match game = {.findings = thaw_findings_new()};
    game.map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), .path = map}, &error);
    assert_ok(game.map, &error);
    const thaw_data_desc data = {sizeof data, &data_folder, data_folder ? 1 : 0, .map = map};
    game.data = thaw_data_open(&data, &error);
    assert_ok(game.data, &error);
    game.server = server_new(
        &(server_desc){game.map, game.data, game.findings, .no_script = no_script}, &error);
    assert_ok(game.server, &error);
    map_grids grids;
    assert_ok(map_derive_grids(game.map, game.data, test_memory(), &grids, NULL, &error), &error);
    game.pathing = grids.pathing;
    return game;
}

test_match match_open(const char *map, const char *data_folder) {
    return open_match(map, data_folder, true);
}

test_match match_open_scripted(const char *map, const char *data_folder) {
    return open_match(map, data_folder, false);
}

void match_close(test_match *game) {
    server_free(game->server);
    thaw_data_free(game->data);
    thaw_map_free(game->map);
    thaw_findings_free(game->findings);
}

snapshot match_view(test_match *game) {
    return server_snapshot(game->server, LOCAL_PLAYER);
}

simulation *match_sim(const test_match *game) {
    return game->server->sim;
}

/* Returns whether any unit is under way. */
static bool checked_step(test_match *game) {
    assert_true(server_step(game->server, NULL));
    const simulation *sim = match_sim(game);
    const uint32_t width = thaw_map_width(game->map);
    bool moving = false;
    for (uint32_t slot = 0; slot < sim->units.count; slot++) {
        const sim_unit *unit = &sim->units.items[slot];
        if (unit->state & UNIT_ABSENT) {
            continue;
        }
        const fixed2 at = unit_position(sim, unit);
        const int32_t x = fixed_floor(at.x), y = fixed_floor(at.y);
        if (unit->object == NOT_PLACED && unit_type_of(sim, unit)->plane != PLANE_AIR &&
            game->pathing[y * width + x] != GRID_OPEN) {
            fail_msg("unit %u is on closed cell %d, %d at tick %u", unit->id, x, y, sim->tick);
        }
        moving |= movement_status(sim, unit) == JOURNEY_UNDER_WAY;
    }
    return moving;
}

static dispatch_result try_line(test_match *game, span line, thaw_error *error) {
    game_command request;
    thaw_error syntax;
    assert_ok(console_parse(line, NOWHERE, test_memory(), &request, &syntax), &syntax);
    if (request.kind != COMMAND_WAIT) {
        return server_dispatch(game->server, LOCAL_PLAYER, &request, error);
    }
    for (uint32_t tick = 0; tick < request.count; tick++) {
        checked_step(game);
    }
    return DISPATCH_DONE;
}

dispatch_result match_try(test_match *game, const char *line, thaw_error *error) {
    return try_line(game, span_of(line), error);
}

void match_do(test_match *game, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    va_end(arguments);
    for (span rest = span_of(text), line; span_split(&rest, '\n', &line);) {
        thaw_error error;
        assert_ok(try_line(game, line, &error) == DISPATCH_DONE, &error);
    }
}

uint32_t match_settle(test_match *game, uint32_t most_ticks) {
    uint32_t ticks = 1;
    for (; checked_step(game); ticks++) {
        assert_true(ticks < most_ticks);
    }
    return ticks;
}

snapshot_unit match_unit(test_match *game, unit_id id) {
    const sim_unit *unit = sim_find_unit(match_sim(game), id);
    assert_non_null(unit);
    const snapshot view = server_snapshot(game->server, (player_id)unit->owner);
    uint32_t index = 0;
    while (index < view.unit_count && view.units[index].id != id) {
        index++;
    }
    assert_true(index < view.unit_count);
    return view.units[index];
}

double match_distance(test_match *game, unit_id id, double x, double y) {
    const fixed2 at = match_unit(game, id).position;
    return hypot(fixed_to_double(at.x) - x, fixed_to_double(at.y) - y);
}

size_t match_count_findings(const test_match *game, const char *code) {
    return count_findings(game->findings, code);
}
