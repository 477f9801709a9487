#include <stdlib.h>

#include "base/limits.h"
#include "net/delta_fields.h"
#include "sc2/protocol/wire_tables.h"
#include "sc2/server/match_fixture.h"
#include "sc2/server/range_fixture.h"
#include "support/test.h"

static const char *const some_names[] = {"", "Marine", "Zélote"};
static const game_events no_events;

typedef struct connection {
    wire_encoder *encoder;
    wire_decoder *decoder;
    snapshot got;
    game_events events;
    thaw_error error;
} connection;

static connection connect_ends(void) {
    return (connection){wire_encoder_new(), wire_decoder_new()};
}

static void disconnect(const connection *line) {
    wire_encoder_free(line->encoder);
    wire_decoder_free(line->decoder);
}

static bytes encode(connection *line, const snapshot *view, game_events events) {
    bytes message;
    assert_ok(wire_encode(line->encoder, view, events, &message, &line->error), &line->error);
    return (bytes){arena_copy(test_memory(), message.data, message.size), message.size};
}

static wire_result decode(connection *line, bytes message) {
    return wire_decode(line->decoder, message, &line->got, &line->events, &line->error);
}

/* Gives the size of the message, which arrives and is acknowledged. */
static size_t deliver(connection *line, const snapshot *view, game_events events) {
    const bytes message = encode(line, view, events);
    assert_ok(decode(line, message) == WIRE_DECODED, &line->error);
    assert_true(snapshot_equal(view, &line->got));
    assert_true(snapshot_hash(view) == snapshot_hash(&line->got));
    assert_true(wire_acknowledge(line->encoder, wire_acknowledgement(line->decoder)));
    return message.size;
}

static snapshot named_view(void) {
    return (snapshot){.type_ids = some_names,
                      .type_count = COUNT_OF(some_names),
                      .names = some_names,
                      .name_count = COUNT_OF(some_names)};
}

static void assert_covers(const delta_record *record, const uint8_t *members, size_t size) {
    uint8_t *covered = ARENA_NEW(test_memory(), uint8_t, size);
    assert_int_equal(record->size, size);
    for (uint32_t i = 0; i < record->field_count; i++) {
        const delta_field *field = &record->fields[i];
        memset(covered + field->offset, UINT8_MAX,
               field->kind == DELTA_KIND_GRID ? offsetof(delta_grid, height) + sizeof(uint16_t)
                                              : field->size);
        memset(covered + field->count_offset, UINT8_MAX, field->count_offset ? 4 : 0);
    }
    for (size_t at = 0; at < size; at++) {
        if (covered[at] != members[at]) {
            fail_msg("byte %zu of %s has no line in wire_tables.c", at, record->name);
        }
    }
}

static void every_member_has_a_line(UNUSED void **state) {
#if __has_builtin(__builtin_clear_padding)
#define MEMBERS_OF(type)                                                                           \
    if (strcmp(record->name, #type) == 0) {                                                        \
        type value;                                                                                \
        memset(&value, UINT8_MAX, sizeof value);                                                   \
        __builtin_clear_padding(&value);                                                           \
        assert_covers(record, (const uint8_t *)&value, sizeof value);                              \
        checked++;                                                                                 \
    }
    const delta_record *records[32] = {&wire_snapshot_record, &wire_news_record};
    for (size_t count = 2, checked = 0, i = 0; i < count; i++) {
        const delta_record *record = records[i];
        MEMBERS_OF(snapshot)
        MEMBERS_OF(snapshot_unit)
        MEMBERS_OF(snapshot_missile)
        MEMBERS_OF(snapshot_mark)
        MEMBERS_OF(snapshot_button)
        MEMBERS_OF(snapshot_waypoint)
        MEMBERS_OF(snapshot_happening)
        MEMBERS_OF(snapshot_name)
        MEMBERS_OF(unit_id)
        MEMBERS_OF(widget)
        MEMBERS_OF(game_event)
        MEMBERS_OF(wire_news)
        assert_int_equal(checked, i + 1);
        for (uint32_t n = 0; n < record->field_count; n++) {
            if (record->fields[n].item) {
                assert_true(count < COUNT_OF(records));
                records[count++] = record->fields[n].item;
            }
        }
    }
#else
    (void)assert_covers;
    skip();
#endif
}

static uint64_t extreme_number(const delta_field *field, uint64_t *seed) {
    const uint64_t top = UINT64_C(1) << (8 * field->width - 1);
    const uint64_t any = (uint64_t)test_random(seed) << 32 | test_random(seed) >> 1;
    const uint64_t choices[] = {0, 1, top - 1, top, UINT64_MAX, any};
    const uint32_t most = field->index_below ? COUNT_OF(some_names) - 1 : field->most;
    return most ? any % (most + 1) : choices[test_random(seed) % COUNT_OF(choices)];
}

static void fill(const delta_record *record, void *value, uint64_t *seed);

static void fill_list(const delta_field *field, void *value, uint64_t *seed) {
    static const uint32_t keys[] = {1, 2, 3, INT32_MAX, UINT32_MAX};
    const delta_record *record = field->item;
    uint8_t *items = arena_alloc(test_memory(), COUNT_OF(keys), record->size);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        uint8_t *item = items + (size_t)count * record->size;
        do {
            fill(record, item, seed);
            set_member(item, record->fields[0].offset, &keys[i], record->key_count ? 4 : 0);
        } while (record->is_sound && !record->is_sound(item));
        count += test_random(seed) % 3 > 0;
    }
    set_field_pointer(field, value, items);
    set_member(value, field->count_offset, &count, sizeof count);
}

static delta_grid random_grid(uint64_t *seed) {
    static const uint16_t sides[][2] = {{0, 0}, {1, 1}, {13, 5}, {13, 5}, {256, 2}};
    const uint16_t *side = sides[test_random(seed) % COUNT_OF(sides)];
    uint8_t *bits = ARENA_NEW(test_memory(), uint8_t, 64);
    for (size_t i = 0; i < 64; i++) {
        bits[i] = (uint8_t)(test_random(seed) % 2 ? UINT8_MAX : test_random(seed));
    }
    return (delta_grid){bits, side[0], side[1]};
}

static void fill(const delta_record *record, void *value, uint64_t *seed) {
    for (uint32_t i = 0; i < record->field_count; i++) {
        const delta_field *field = &record->fields[i];
        for (uint32_t at = 0; field->width && at < field->size; at += field->width) {
            set_member(value, field->offset + at, &(uint64_t){extreme_number(field, seed)},
                       field->width);
        }
        if (field->kind == DELTA_KIND_TEXT) {
            set_field_pointer(field, value, some_names[test_random(seed) % COUNT_OF(some_names)]);
        } else if (field->kind == DELTA_KIND_LIST) {
            fill_list(field, value, seed);
        } else if (field->kind == DELTA_KIND_GRID) {
            const delta_grid grid = random_grid(seed);
            set_member(value, field->offset, &grid, sizeof grid);
        }
    }
}

static snapshot extreme_view(uint32_t tick, wire_news *news, uint64_t *seed) {
    snapshot view = named_view();
    fill(&wire_snapshot_record, &view, seed);
    fill(&wire_news_record, news, seed);
    view.tick = tick;
    view.happenings = news->happenings;
    view.happening_count = news->happening_count;
    return view;
}

static void fractions_survive(UNUSED void **state) {
    connection line = connect_ends();
    snapshot_unit units[] = {{1, .position = {230493, 203683}, .radius = FIXED_ONE * 3 / 8},
                             {9, .radius = INT32_MAX}};
    snapshot view = named_view();
    view.units = units;
    view.unit_count = COUNT_OF(units);
    for (fixed nudge = 0; nudge < 2; nudge++) {
        units[0].position.x += nudge;
        deliver(&line, &view, no_events);
        assert_int_equal(line.got.units[0].position.x, 230493 + nudge);
        assert_float_equal(fixed_to_double(line.got.units[0].position.x), 56.2728, 0.0003);
        assert_float_equal(fixed_to_double(line.got.units[0].position.y), 49.7272, 0.0002);
        assert_true(fixed_to_double(line.got.units[0].radius) == 0.375);
        assert_int_equal(line.got.units[1].radius, INT32_MAX);
    }
    units[1].radius--;
    assert_false(snapshot_equal(&view, &line.got));
    assert_false(snapshot_hash(&view) == snapshot_hash(&line.got));
    disconnect(&line);
}

static void extreme_values_of_every_field_survive(UNUSED void **state) {
    connection line = connect_ends();
    uint64_t seed = 1;
    for (uint32_t round = 0; round <= 500; round++) {
        wire_news news = {0};
        const snapshot view = extreme_view(round < 500 ? round / 2 : UINT32_MAX, &news, &seed);
        assert_false(snapshot_equal(&view, &line.got));
        deliver(&line, &view, news.events);
        const wire_news heard = {line.got.happenings, line.got.happening_count, line.events};
        assert_true(delta_equal(&wire_news_record, &news, &heard));
    }
    disconnect(&line);
}

static void what_has_not_changed_costs_nothing(UNUSED void **state) {
    connection full = connect_ends(), empty = connect_ends();
    uint64_t seed = 2;
    snapshot view = extreme_view(0, &(wire_news){0}, &seed);
    view.happening_count = 0;
    assert_true(deliver(&full, &view, no_events) > 200);
    deliver(&empty, &(snapshot){0}, no_events);
    assert_int_equal(deliver(&full, &view, no_events), deliver(&empty, &(snapshot){0}, no_events));
    disconnect(&full);
    disconnect(&empty);
}

enum {
    BATTLE_MESSAGES = 400,
    LONGEST_DELAY = 8,
};

static test_match start_battle(void) {
    test_match game = match_open(put_range_map(NULL), NULL);
    match_do(&game, "spawn Archer 1 20 30 12\nspawn Dummy 2 30 30 30\nspawn Archer 2 36 30 6\n"
                    "upgrade 1 Plating 1\nselect all");
    return game;
}

static void a_battle_crosses_a_bad_channel(UNUSED void **state) {
    test_match game = start_battle();
    connection line = connect_ends();
    uint64_t seed = 3;
    struct {
        snapshot view;
        bytes message;
        uint32_t arrives[2], acknowledgement, returns;
    } *sent = arena_alloc(test_memory(), BATTLE_MESSAGES, sizeof *sent);
    ARRAY(snapshot_happening) told = {0}, heard = {0};
    uint32_t events_heard = 0, stale = 0, missiles = 0, marks = 0;
    for (uint32_t now = 0; now < BATTLE_MESSAGES; now++) {
        match_do(&game, now % 40 == 1 ? "order attack 40 30" : now % 5 ? "wait 1" : "# no tick");
        snapshot *view = &sent[now].view;
        *view = match_view(&game);
        for (uint32_t i = 0; i < view->happening_count; i++) {
            assert_true(ARRAY_PUSH(test_memory(), &told, view->happenings[i]));
        }
        const game_event event = {EVENT_TEXT, .text = test_format("%u", now)};
        sent[now].message = encode(&line, view, (game_events){&event, 1});
        assert_true(delta_own(&wire_snapshot_record, view, test_memory(), SIZE_MAX));
        for (int copy = 0; copy < 2; copy++) {
            const bool is_lost = test_random(&seed) % 10 < (copy ? 9U : 3U);
            sent[now].arrives[copy] = now + 1 == BATTLE_MESSAGES ? now
                                      : is_lost                  ? UINT32_MAX
                                                : now + test_random(&seed) % LONGEST_DELAY;
        }
        for (uint32_t i = 0; i < 2 * (now + 1); i++) {
            if (sent[i / 2].returns == now) {
                assert_true(wire_acknowledge(line.encoder, sent[i / 2].acknowledgement));
            }
            if (sent[i / 2].arrives[i % 2] != now) {
                continue;
            }
            const wire_result result = decode(&line, sent[i / 2].message);
            assert_ok(result != WIRE_FAILED, &line.error);
            if (result == WIRE_STALE) {
                stale++;
                continue;
            }
            assert_true(snapshot_equal(&sent[i / 2].view, &line.got));
            missiles += line.got.missile_count;
            marks += line.got.mark_count;
            for (uint32_t n = 0; n < line.got.happening_count; n++) {
                assert_true(ARRAY_PUSH(test_memory(), &heard, line.got.happenings[n]));
            }
            for (uint32_t n = 0; n < line.events.count; n++) {
                assert_string_equal(line.events.items[n].text, test_format("%u", events_heard++));
            }
        }
        sent[now].acknowledgement = wire_acknowledgement(line.decoder);
        sent[now].returns = test_random(&seed) % 3 ? now + test_random(&seed) % LONGEST_DELAY : 0;
    }
    assert_int_equal(events_heard, BATTLE_MESSAGES);
    assert_true(delta_equal(&wire_news_record, &(wire_news){told.items, told.count},
                            &(wire_news){heard.items, heard.count}));
    assert_true(told.count > 50 && stale > 50 && missiles > 0 && marks > 0);
    disconnect(&line);

    connection rejoined = connect_ends();
    deliver(&rejoined, &sent[BATTLE_MESSAGES - 1].view, no_events);
    disconnect(&rejoined);
    match_close(&game);
}

static void a_client_far_behind_loses_only_the_oldest_news(UNUSED void **state) {
    connection line = connect_ends();
    snapshot view = named_view();
    deliver(&line, &view, no_events);
    for (view.tick = 1; view.tick < 200; view.tick++) {
        encode(&line, &view, (game_events){&(game_event){.tick = view.tick}, 1});
    }
    assert_int_equal(wire_unacknowledged(line.encoder), 199);
    assert_false(wire_acknowledge(line.encoder, 201));
    assert_true(wire_acknowledge(line.encoder, 0));
    deliver(&line, &view, no_events);
    assert_int_equal(line.events.count, WIRE_WINDOW - 1);
    for (uint32_t i = 0; i < line.events.count; i++) {
        assert_int_equal(line.events.items[i].tick, 200 - line.events.count + i);
        assert_string_equal(line.events.items[i].text, "");
    }
    deliver(&line, &view, no_events);
    assert_int_equal(line.events.count, 0);
    disconnect(&line);
}

static void assert_refused(snapshot view, const char *reason) {
    connection line = connect_ends();
    view.type_ids = view.names = some_names;
    view.type_count = view.name_count = 1;
    assert_int_equal(decode(&line, encode(&line, &view, no_events)), WIRE_FAILED);
    assert_contains(line.error.message, reason);
    deliver(&line, &(snapshot){0}, no_events);
    disconnect(&line);
}

#define WITH_UNITS(count, ...) ((snapshot){0, (const snapshot_unit[]){__VA_ARGS__}, count})

static void impossible_snapshots_are_refused_in_words(UNUSED void **state) {
    static const uint8_t bits[4096];
    assert_refused(WITH_UNITS(1, {1, .type = 1}), "snapshot_unit.type is 1");
    assert_refused(WITH_UNITS(1, {1, .owner = PLAYER_COUNT}), "snapshot_unit.owner");
    assert_refused(WITH_UNITS(1, {NO_UNIT}), "no snapshot_unit");
    assert_refused(WITH_UNITS(2, {2}, {1}), "rising order");
    assert_refused(WITH_UNITS(2, {2}, {2}), "rising order");
    assert_refused((snapshot){.marks = &(snapshot_mark){.name = 1}, .mark_count = 1}, ".name");
    assert_refused((snapshot){.shown.colors[15] = PLAYER_COUNT}, "colors");
    assert_refused((snapshot){.shown = {.widgets = &(widget){.value = -1}, 1}}, "no widget");
    assert_refused((snapshot){.selected = {.buttons = &(snapshot_button){.row = CARD_ROWS},
                                           .button_count = 1}},
                   ".row");
    assert_refused((snapshot){.fog = {bits, 4096, 1}}, "fog");
    assert_refused((snapshot){.fog = {bits, 0, 1}}, "fog has no area");

    /* Each widget after the first costs a few bits, but would need its own copy of the text. */
    widget *widgets = ARENA_NEW(test_memory(), widget, 40);
    const char *text = memset(ARENA_NEW(test_memory(), char, 1 << 20), 'a', (1 << 20) - 1);
    for (size_t i = 0; i < 40; i++) {
        widgets[i].text = text;
    }
    assert_refused((snapshot){.shown = {.widgets = widgets, 40}}, "needs more than");
}

/* Says again, without the tables, what a client relies on. */
static void assert_usable(const snapshot *view, game_events events) {
    for (uint32_t i = 0; i < view->unit_count; i++) {
        const snapshot_unit *unit = &view->units[i];
        assert_true(unit->type < view->type_count && unit->owner < PLAYER_COUNT &&
                    unit->id > (i ? unit[-1].id : NO_UNIT));
    }
    for (uint32_t i = 0; i < view->missile_count + view->lasting_count; i++) {
        const snapshot_missile *effect =
            i < view->missile_count ? &view->missiles[i] : &view->lasting[i - view->missile_count];
        assert_true(MAX_OF(effect->type, effect->effect) < view->name_count &&
                    effect->owner < PLAYER_COUNT);
    }
    for (uint32_t i = 0; i < view->mark_count; i++) {
        assert_true(view->marks[i].name < view->name_count && view->marks[i].player < PLAYER_COUNT);
    }
    for (uint32_t i = 0; i < view->happening_count; i++) {
        const snapshot_happening *seen = &view->happenings[i];
        assert_true(MAX_OF(seen->name, seen->detail) < view->name_count &&
                    seen->kind < HAPPENING_KINDS && seen->moment <= MOMENT_CANCEL &&
                    seen->player < PLAYER_COUNT);
    }
    for (uint32_t i = 0; i < view->selected.button_count; i++) {
        const snapshot_button *button = &view->selected.buttons[i];
        const snapshot_name names[] = {button->face,   button->command, button->refusal,
                                       button->builds, button->card,    button->opens};
        for (size_t n = 0; n < COUNT_OF(names); n++) {
            assert_true(names[n] < view->name_count);
        }
        assert_true(button->row < CARD_ROWS && button->column < CARD_COLUMNS);
    }
    for (uint32_t i = 0; i < view->selected.waypoint_count; i++) {
        assert_true(view->selected.waypoints[i].builds < view->name_count &&
                    view->selected.waypoints[i].kind <= WAYPOINT_OTHER);
    }
    for (uint32_t i = 0; i < view->selected.content_count; i++) {
        assert_true(view->selected.contents[i] < view->name_count);
    }
    for (uint32_t i = 0; i < view->shown.widget_count; i++) {
        const widget *shown = &view->shown.widgets[i];
        assert_true(shown->kind <= WIDGET_OTHER && shown->anchor < 9 && shown->text &&
                    shown->detail);
    }
    for (uint32_t i = 0; i < events.count; i++) {
        assert_true(events.items[i].target.kind <= TARGET_UNIT && events.items[i].text);
    }
    snapshot_hash(view); /* reads every byte, for the sanitizers to judge */
}

static void damaged_messages_give_clean_errors(UNUSED void **state) {
    connection line = connect_ends();
    uint64_t seed = 4;
    bytes messages[2];
    snapshot views[2];
    for (uint32_t i = 0; i < 2; i++) {
        wire_news news = {0};
        views[i] = extreme_view(i, &news, &seed);
        messages[i] = encode(&line, &views[i], news.events);
        assert_true(wire_acknowledge(line.encoder, 1));
    }
    for (size_t nth = 0; nth < 2; nth++) {
        for (size_t trial = 0; trial < 3 * messages[nth].size; trial++) {
            const size_t at = trial / 3;
            const bool is_cut = trial % 3 == 0;
            uint8_t *damaged = malloc(messages[nth].size);
            assert_non_null(damaged);
            memcpy(damaged, messages[nth].data, messages[nth].size);
            damaged[at] ^= (uint8_t)(trial % 3 == 1 ? UINT8_MAX : 1U << test_random(&seed) % 8);
            connection victim = {.decoder = wire_decoder_new()};
            assert_true(!nth || decode(&victim, messages[0]) == WIRE_DECODED);
            const wire_result result =
                decode(&victim, (bytes){damaged, is_cut ? at : messages[nth].size});
            free(damaged);
            assert_true(!is_cut || result == WIRE_FAILED);
            if (result == WIRE_DECODED) {
                assert_usable(&victim.got, victim.events);
            } else {
                assert_true(result == WIRE_STALE || victim.error.message[0]);
                assert_int_equal(decode(&victim, messages[nth]), WIRE_DECODED);
                assert_true(snapshot_equal(&views[nth], &victim.got));
            }
            disconnect(&victim);
        }
    }
    assert_int_equal(decode(&line, messages[1]), WIRE_FAILED);
    assert_contains(line.error.message, "builds on one that is not here");
    disconnect(&line);
}

/* It differs from one tick to the next, so that no message can refer to an earlier one. */
static game_events one_long_event(uint32_t tick, size_t size) {
    char *text = memset(ARENA_NEW(test_memory(), char, size + 1), 'a' + (int)tick, size);
    return (game_events){
        arena_copy(test_memory(), &(game_event){.tick = tick, .text = text}, sizeof(game_event)),
        1};
}

static void only_so_many_bytes_of_news_are_sent_again(UNUSED void **state) {
    connection line = connect_ends();
    snapshot view = named_view();
    for (view.tick = 1; view.tick < 9; view.tick++) {
        encode(&line, &view, one_long_event(view.tick, LIMIT_RESENT_BYTES * 2 / 7));
    }
    deliver(&line, &view, no_events);
    assert_int_equal(line.events.count, 3);
    assert_int_equal(line.events.items[0].tick, 6);
    disconnect(&line);
}

static void a_message_past_the_limit_is_not_made(UNUSED void **state) {
    connection line = connect_ends();
    const snapshot view = named_view();
    bytes message;
    assert_false(wire_encode(line.encoder, &view, one_long_event(0, LIMIT_SERVER_MESSAGE_BYTES),
                             &message, &line.error));
    assert_contains(line.error.message, "the limit is 16777216");
    disconnect(&line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_has_a_line),
        cmocka_unit_test(fractions_survive),
        cmocka_unit_test(extreme_values_of_every_field_survive),
        cmocka_unit_test(what_has_not_changed_costs_nothing),
        cmocka_unit_test(a_battle_crosses_a_bad_channel),
        cmocka_unit_test(a_client_far_behind_loses_only_the_oldest_news),
        cmocka_unit_test(impossible_snapshots_are_refused_in_words),
        cmocka_unit_test(damaged_messages_give_clean_errors),
        cmocka_unit_test(only_so_many_bytes_of_news_are_sent_again),
        cmocka_unit_test(a_message_past_the_limit_is_not_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
