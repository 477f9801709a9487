/* A line for every member of a snapshot and of an event. Any change here is a new protocol. */
#include "sc2/protocol/wire_tables.h"

#include "base/limits.h"

#define NAME(type, member)                                                                         \
    DELTA_NUMBER(type, member), .usual = 4, .index_below = offsetof(snapshot, name_count)
#define PLAYER(type, member) DELTA_NUMBER(type, member), .most = PLAYER_COUNT - 1
#define FLAG(type, member) DELTA_NUMBER(type, member), .most = 1
#define UNIT(type, member) DELTA_NUMBER(type, member), .usual = 6
#define AMOUNT(type, member) DELTA_NUMBER(type, member), .usual = FIXED_BITS + 2
#define POINT(type, member) DELTA_NUMBERS(type, member, fixed), .usual = FIXED_BITS

_Static_assert(sizeof(snapshot_fog) == sizeof(delta_grid) &&
                   offsetof(snapshot_fog, width) == offsetof(delta_grid, width) &&
                   offsetof(snapshot_fog, height) == offsetof(delta_grid, height),
               "the fog is a grid");

static bool starts_with_a_unit(const void *item) {
    return *(const unit_id *)item != NO_UNIT;
}

static const delta_field unit_fields[] = {
    {DELTA_NUMBER(snapshot_unit, id), .usual = 2},
    {POINT(snapshot_unit, position)},
    {DELTA_NUMBER(snapshot_unit, facing), .usual = FIXED_BITS + 5},
    {AMOUNT(snapshot_unit, speed)},
    {DELTA_NUMBER(snapshot_unit, flags), .usual = 7},
    {AMOUNT(snapshot_unit, life)},
    {UNIT(snapshot_unit, target)},
    {AMOUNT(snapshot_unit, shields)},
    {AMOUNT(snapshot_unit, energy)},
    {AMOUNT(snapshot_unit, height)},
    {DELTA_NUMBER(snapshot_unit, progress), .usual = 3},
    {DELTA_NUMBER(snapshot_unit, duration), .usual = 3},
    {DELTA_NUMBER(snapshot_unit, cargo), .usual = 7},
    {DELTA_NUMBER(snapshot_unit, type), .usual = 3, .index_below = offsetof(snapshot, type_count)},
    {PLAYER(snapshot_unit, owner)},
    {DELTA_NUMBER(snapshot_unit, object), .usual = 2},
    {DELTA_NUMBER(snapshot_unit, traits), .usual = 32},
    {AMOUNT(snapshot_unit, radius)},
    {AMOUNT(snapshot_unit, life_max)},
    {AMOUNT(snapshot_unit, shields_max)},
    {AMOUNT(snapshot_unit, energy_max)},
    {POINT(snapshot_unit, scale)},
};
static const delta_record unit_record = {DELTA_RECORD(snapshot_unit, unit_fields), .key_count = 1,
                                         .is_sound = starts_with_a_unit};

static const delta_field missile_fields[] = {
    {DELTA_NUMBER(snapshot_missile, id), .usual = 2},
    {POINT(snapshot_missile, position)},
    {POINT(snapshot_missile, to)},
    {POINT(snapshot_missile, from)},
    {UNIT(snapshot_missile, launcher)},
    {UNIT(snapshot_missile, target)},
    {NAME(snapshot_missile, type)},
    {NAME(snapshot_missile, effect)},
    {PLAYER(snapshot_missile, owner)},
};
static const delta_record missile_record = {DELTA_RECORD(snapshot_missile, missile_fields),
                                            .key_count = 1};

static const delta_field mark_fields[] = {
    {UNIT(snapshot_mark, unit)},        {PLAYER(snapshot_mark, player)},
    {NAME(snapshot_mark, name)},        {DELTA_NUMBER(snapshot_mark, count), .usual = 2},
    {FLAG(snapshot_mark, is_disabled)},
};
static const delta_record mark_record = {DELTA_RECORD(snapshot_mark, mark_fields), .key_count = 3};

typedef struct lone_number {
    uint32_t value;
} lone_number;

static const delta_field selected_fields[] = {{DELTA_NUMBER(lone_number, value), .usual = 2}};
static const delta_record selected_record = {DELTA_RECORD(unit_id, selected_fields), .key_count = 1,
                                             .is_sound = starts_with_a_unit};

static const delta_field content_fields[] = {{NAME(lone_number, value)}};
static const delta_record content_record = {DELTA_RECORD(snapshot_name, content_fields)};

static bool is_sound_widget(const void *item) {
    const widget *shown = item;
    return shown->kind != WIDGET_OBJECTIVE || (uint32_t)shown->value <= OBJECTIVE_FAILED;
}

static const delta_field widget_fields[] = {
    {DELTA_NUMBER(widget, value), .usual = 2},
    {DELTA_TEXT(widget, text)},
    {DELTA_TEXT(widget, detail)},
    {DELTA_NUMBER(widget, id), .usual = 2},
    {DELTA_NUMBER(widget, kind), .most = WIDGET_OTHER},
    {DELTA_NUMBER(widget, anchor), .most = 2 * ANCHOR_CENTRE},
    {FLAG(widget, is_enabled)},
    {DELTA_NUMBER(widget, x), .usual = 8},
    {DELTA_NUMBER(widget, y), .usual = 8},
    {DELTA_NUMBER(widget, width), .usual = 8},
    {DELTA_NUMBER(widget, height), .usual = 8},
};
static const delta_record widget_record = {DELTA_RECORD(widget, widget_fields),
                                           .is_sound = is_sound_widget};

static const delta_field button_fields[] = {
    {DELTA_NUMBER(snapshot_button, cooldown), .usual = 3},
    {DELTA_NUMBER(snapshot_button, flags), .usual = 4},
    {NAME(snapshot_button, refusal)},
    {NAME(snapshot_button, face)},
    {NAME(snapshot_button, command)},
    {DELTA_NUMBER(snapshot_button, column), .most = CARD_COLUMNS - 1},
    {DELTA_NUMBER(snapshot_button, row), .most = CARD_ROWS - 1},
    {NAME(snapshot_button, builds)},
    {NAME(snapshot_button, card)},
    {NAME(snapshot_button, opens)},
    {DELTA_NUMBER(snapshot_button, minerals), .usual = 8},
    {DELTA_NUMBER(snapshot_button, vespene), .usual = 8},
    {DELTA_NUMBER(snapshot_button, energy), .usual = 8},
};
static const delta_record button_record = {DELTA_RECORD(snapshot_button, button_fields)};

static const delta_field waypoint_fields[] = {
    {DELTA_NUMBER(snapshot_waypoint, unit), .usual = 2},
    {POINT(snapshot_waypoint, point)},
    {UNIT(snapshot_waypoint, target)},
    {DELTA_NUMBER(snapshot_waypoint, kind), .most = WAYPOINT_OTHER},
    {NAME(snapshot_waypoint, builds)},
};
static const delta_record waypoint_record = {DELTA_RECORD(snapshot_waypoint, waypoint_fields)};

static const delta_field snapshot_fields[] = {
    {DELTA_NUMBER(snapshot, tick), .usual = 3},
    {DELTA_NAMES(snapshot, type_ids, type_count), .most = LIMIT_SNAPSHOT_NAMES},
    {DELTA_NAMES(snapshot, names, name_count), .most = LIMIT_SNAPSHOT_NAMES},
    {DELTA_LIST(snapshot, units, unit_count, unit_record), .most = LIMIT_UNITS},
    {DELTA_GRID(snapshot, fog), .most = LIMIT_MAP_SIDE / FOG_TILE + 1},
    {DELTA_LIST(snapshot, missiles, missile_count, missile_record), .most = LIMIT_ONGOING_EFFECTS},
    {DELTA_LIST(snapshot, lasting, lasting_count, missile_record), .most = LIMIT_ONGOING_EFFECTS},
    {DELTA_LIST(snapshot, marks, mark_count, mark_record), .most = LIMIT_SNAPSHOT_ITEMS},
    {DELTA_APART(snapshot, happenings, happening_count)},
    {DELTA_LIST(snapshot, selection.items, selection.count, selected_record), .most = LIMIT_UNITS},
    {DELTA_NUMBER(snapshot, allies)},
    {DELTA_NUMBER(snapshot, enemies)},
    {DELTA_NUMBER(snapshot, began_at), .most = LIMIT_TICKS},

    {UNIT(snapshot, selected.focus)},
    {AMOUNT(snapshot, selected.life_armor)},
    {AMOUNT(snapshot, selected.shield_armor)},
    {DELTA_NUMBER(snapshot, selected.kills)},
    {DELTA_NUMBER(snapshot, selected.resources), .usual = 4},
    {DELTA_LIST(snapshot, selected.buttons, selected.button_count, button_record),
     .most = LIMIT_SNAPSHOT_ITEMS},
    {DELTA_LIST(snapshot, selected.waypoints, selected.waypoint_count, waypoint_record),
     .most = LIMIT_SNAPSHOT_ITEMS},
    {DELTA_LIST(snapshot, selected.contents, selected.content_count, content_record),
     .most = LIMIT_UNITS},
    {DELTA_NUMBERS(snapshot, selected.group_sizes, uint16_t)},

    {DELTA_NUMBER(snapshot, shown.outcome), .most = OUTCOME_DEFEAT},
    {DELTA_NUMBER(snapshot, shown.minerals), .usual = 5},
    {DELTA_NUMBER(snapshot, shown.vespene), .usual = 5},
    {AMOUNT(snapshot, shown.supply_used)},
    {AMOUNT(snapshot, shown.supply_made)},
    {DELTA_NUMBERS(snapshot, shown.colors, uint8_t), .most = PLAYER_COUNT - 1},
    {DELTA_NUMBER(snapshot, shown.camera.number)},
    {DELTA_NUMBER(snapshot, shown.camera.has_target)},
    {POINT(snapshot, shown.camera.target)},
    {AMOUNT(snapshot, shown.camera.zoom)},
    {AMOUNT(snapshot, shown.camera.seconds)},
    {DELTA_NUMBER(snapshot, shown.camera.is_locked)},
    {DELTA_LIST(snapshot, shown.widgets, shown.widget_count, widget_record),
     .most = LIMIT_SNAPSHOT_ITEMS},
};
const delta_record wire_snapshot_record = {DELTA_RECORD(snapshot, snapshot_fields)};

static const delta_field happening_fields[] = {
    {UNIT(snapshot_happening, unit)},
    {UNIT(snapshot_happening, other)},
    {POINT(snapshot_happening, point)},
    {NAME(snapshot_happening, name)},
    {DELTA_NUMBER(snapshot_happening, kind), .usual = 2, .most = HAPPENING_KINDS - 1},
    {DELTA_NUMBER(snapshot_happening, moment), .most = MOMENT_CANCEL},
    {PLAYER(snapshot_happening, player)},
    {DELTA_NUMBER(snapshot_happening, amount), .usual = 8},
    {NAME(snapshot_happening, detail)},
};
static const delta_record happening_record = {DELTA_RECORD(snapshot_happening, happening_fields)};

static const delta_field event_fields[] = {
    {DELTA_NUMBER(game_event, kind), .most = EVENT_MESSAGE},
    {DELTA_NUMBER(game_event, tick), .usual = 12},
    {UNIT(game_event, unit)},
    {DELTA_NUMBER(game_event, target.kind), .most = TARGET_UNIT},
    {POINT(game_event, target.point)},
    {UNIT(game_event, target.unit)},
    {DELTA_TEXT(game_event, text)},
    {DELTA_NUMBER(game_event, order), .most = WAYPOINT_OTHER},
};
static const delta_record event_record = {DELTA_RECORD(game_event, event_fields)};

static const delta_field news_fields[] = {
    {DELTA_LIST(wire_news, happenings, happening_count, happening_record),
     .most = LIMIT_SNAPSHOT_ITEMS},
    {DELTA_LIST(wire_news, events.items, events.count, event_record), .most = LIMIT_SNAPSHOT_ITEMS},
};
const delta_record wire_news_record = {DELTA_RECORD(wire_news, news_fields)};

bool snapshot_equal(const snapshot *a, const snapshot *b) {
    return delta_equal(&wire_snapshot_record, a, b);
}

uint64_t snapshot_hash(const snapshot *view) {
    return delta_hash(&wire_snapshot_record, view, 0);
}
