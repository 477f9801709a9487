#include "sc2/server/expect.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/catalog.h"
#include "sc2/map/map.h"
#include "sc2/natives/mission.h"
#include "sc2/server/state.h"
#include "sc2/server/summary.h"
#include "sc2/sim/cargo.h"
#include "sc2/sim/ledger.h"
#include "sc2/sim/units.h"
#include "sc2/sim/vitals.h"

/* An int may be too large for a fixed. Both come out in a fixed's steps. */
static bool read_number(span text, int64_t *out) {
    fixed number = 0;
    const bool is_int = span_to_int(text, out) && *out >= INT32_MIN && *out <= INT32_MAX;
    const bool is_number = is_int || span_to_fixed(text, &number);
    *out = is_int ? *out * FIXED_ONE : number;
    return is_number;
}

static bool is_bool(const char *text) {
    return text_equal_nocase(text, "true") || text_equal_nocase(text, "false");
}

/* Numbers compare as numbers, and all else as text. */
static bool judge_text(const expectation *expected, span actual, verdict *out) {
    int64_t a, b;
    int order;
    if (read_number(actual, &a) && read_number(span_of(expected->value), &b)) {
        order = (a > b) - (a < b);
    } else if (expected->subject == EXPECT_OUTCOME || is_bool(expected->value)) {
        order = !span_equal_nocase(actual, expected->value);
    } else {
        order = strncmp(actual.data, expected->value, actual.size);
        order = order ? order : -(strlen(expected->value) > actual.size);
    }
    out->holds = expected->accepts & (order < 0 ? ACCEPTS_LESS
                                      : order   ? ACCEPTS_MORE
                                                : ACCEPTS_EQUAL);
    snprintf(out->found, sizeof out->found, "it is %.*s", SPAN_ARGS(actual));
    return true;
}

static bool judge_int(const expectation *expected, int32_t actual, verdict *out) {
    char text[FIXED_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRId32, actual);
    return judge_text(expected, span_of(text), out);
}

static const map_region *find_region(const simulation *sim, const char *name, thaw_error *error) {
    const map_regions *regions = map_load_regions(sim->map, sim->findings, error);
    for (uint32_t i = 0; regions && i < regions->count; i++) {
        if (text_equal_nocase(regions->items[i].name, name)) {
            return &regions->items[i];
        }
    }
    if (regions) {
        FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "the map has no region \"%s\"", name);
    }
    return NULL;
}

/* So that a misspelt type is not taken for one whose units are all gone. */
static bool type_exists(const simulation *sim, const char *id, thaw_error *error) {
    for (uint32_t i = 0; i < sim->type_ids.count; i++) {
        if (text_equal_nocase(sim->type_ids.items[i], id)) {
            return true;
        }
    }
    const catalog *units = catalog_load(sim->data, "Unit", error);
    return units && (catalog_find(units, id) || FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE,
                                                     "no catalog has the unit type \"%s\"", id));
}

static bool is_near(const expectation *expected, fixed2 at) {
    const int64_t x = (int64_t)at.x - expected->point.x, y = (int64_t)at.y - expected->point.y;
    return MAX_OF(imaxabs(x), imaxabs(y)) <= expected->radius &&
           x * x + y * y <= fixed_square(expected->radius);
}

static bool judge_count(const simulation *sim, const expectation *expected, verdict *out,
                        thaw_error *error) {
    const map_region *region = expected->region ? find_region(sim, expected->region, error) : NULL;
    if ((expected->region && !region) ||
        (expected->name && !type_exists(sim, expected->name, error))) {
        return false;
    }
    int32_t count = 0;
    for (uint32_t i = 0; i < sim->units.count; i++) {
        const sim_unit *unit = &sim->units.items[i];
        const fixed2 at = place_of_unit(sim, unit);
        count += !(unit->state & UNIT_DEAD) &&
                 (expected->player == PLAYER_COUNT || expected->player == unit->owner) &&
                 (!expected->name ||
                  text_equal_nocase(expected->name, sim->type_ids.items[unit->type])) &&
                 (!region || region_contains(region, at)) &&
                 (expected->radius < 0 || is_near(expected, at));
    }
    return judge_int(expected, count, out);
}

/* The text ends in a zero. */
static bool read_variable(const game_server *server, const char *path, writer *text,
                          thaw_error *error) {
    const mission *script = server_mission(server);
    if (!script) {
        return FAIL(error, THAW_ERROR_NOT_FOUND, NOWHERE, "no script runs, so there is no \"%s\"",
                    path);
    }
    const bool found = script_read_global(mission_vm(script), path, text, error);
    write_u8(text, 0);
    return found && writer_ok(text, error);
}

/* So that a slip such as `!= ture` or `< 1O` does not hold. */
static bool is_comparable(const expectation *expected, const char *actual, thaw_error *error) {
    int64_t number;
    const bool orders = !(expected->accepts & ACCEPTS_LESS) != !(expected->accepts & ACCEPTS_MORE);
    const bool wants_number = orders && read_number(span_of(actual), &number);
    return (wants_number ? read_number(span_of(expected->value), &number)
                         : !is_bool(actual) || is_bool(expected->value)) ||
           FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s is %s, which cannot be compared with %s",
                expected->name, actual, expected->value);
}

static bool judge_variable(const game_server *server, const expectation *expected, verdict *out,
                           thaw_error *error) {
    writer text = {0};
    const bool judged = read_variable(server, expected->name, &text, error) &&
                        is_comparable(expected, (const char *)text.data, error) &&
                        judge_text(expected, span_of((const char *)text.data), out);
    writer_free(&text);
    return judged;
}

static bool find_unit_id(const game_server *server, const char *name, unit_id *out,
                         thaw_error *error) {
    int64_t id = NO_UNIT;
    writer text = {0};
    const bool is_id = span_to_int(span_of(name), &id);
    bool found = is_id || read_variable(server, name, &text, error);
    const char *value = is_id ? name : (const char *)text.data;
    if (found && strcmp(value, "null") != 0 &&
        !(span_to_int(span_of(value), &id) && id > 0 && id <= UINT32_MAX)) {
        found = FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE, "%s%s%s names no unit", name,
                     is_id ? "" : ", which is ", is_id ? "" : value);
    }
    writer_free(&text);
    *out = (unit_id)id;
    return found;
}

/* A unit that is gone has no life, shields or energy, and is nowhere. */
static bool judge_unit(const game_server *server, const expectation *expected, verdict *out,
                       thaw_error *error) {
    unit_id id;
    if (!find_unit_id(server, expected->name, &id, error)) {
        return false;
    }
    const sim_unit *unit = sim_find_unit(server->sim, id);
    if (id != NO_UNIT && (id - 1) % LIMIT_UNITS >= server->sim->units.count) {
        snprintf(out->found, sizeof out->found, "no unit has had the id %" PRIu32, id);
        return true;
    }
    char x[FIXED_TEXT_SIZE], y[FIXED_TEXT_SIZE];
    if (expected->subject != EXPECT_POSITION) {
        const vital which = (vital)(VITAL_LIFE + (expected->subject - EXPECT_LIFE));
        judge_text(expected, span_of(fixed_text(unit ? vital_value(unit, which) : 0, x)), out);
    } else if (unit) {
        const fixed2 at = place_of_unit(server->sim, unit);
        out->holds = is_near(expected, at);
        snprintf(out->found, sizeof out->found, "it is at %s %s", fixed_text(at.x, x),
                 fixed_text(at.y, y));
    }
    if (!unit) {
        snprintf(out->found, sizeof out->found, "no living unit has the id %" PRIu32, id);
    }
    return true;
}

bool server_judge(game_server *server, const expectation *expected, verdict *out,
                  thaw_error *error) {
    *out = (verdict){0};
    switch (expected->subject) {
    case EXPECT_COUNT:
        return judge_count(server->sim, expected, out, error);
    case EXPECT_VARIABLE:
        return judge_variable(server, expected, out, error);
    case EXPECT_MINERALS:
    case EXPECT_VESPENE:
        return judge_int(
            expected,
            ledger_of(server->sim, expected->player)->stock[expected->subject - EXPECT_MINERALS],
            out);
    case EXPECT_OUTCOME:
        return judge_text(expected,
                          span_of(server_outcome_name(server, (player_id)expected->player)), out);
    default:
        return judge_unit(server, expected, out, error);
    }
}
