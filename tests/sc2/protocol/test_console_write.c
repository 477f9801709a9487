#include <string.h>

#include "base/random.h"
#include "sc2/protocol/console.h"
#include "sc2/protocol/expectation.h"
#include "support/test.h"

static bool coin(random_source *dice) {
    return random_below(dice, 2);
}

/* Made of the pieces that mean something to the parser. */
static const char *odd_name(random_source *dice) {
    static const char *const pieces[] = {"move", ",", "1",  "queue", "\xC3\xA9", "\"", "#",  "/",
                                         "all",  " ", "\t", "\n",    "\r",       "%s", "\\", "on"};
    const char *name = "";
    for (uint32_t left = random_below(dice, 4); left; left--) {
        name = test_format("%s%s", name, pieces[random_below(dice, COUNT_OF(pieces))]);
    }
    return name;
}

static order_target any_target(random_source *dice, target_kind kind) {
    const fixed2 point = {(fixed)random_next(dice), (fixed)random_below(dice, 256 * FIXED_ONE)};
    return (order_target){kind, kind == TARGET_POINT ? point : (fixed2){0},
                          kind == TARGET_UNIT ? (unit_id)random_next(dice) : NO_UNIT};
}

static game_command any_command(random_source *dice, command_kind kind, unit_id ids[3]) {
    game_command made = {kind, .acts_as = kind && kind < COMMAND_SPAWN && coin(dice)};
    if (made.acts_as || kind == COMMAND_SPAWN || kind == COMMAND_ALLIANCE ||
        kind == COMMAND_UPGRADE) {
        made.player = (player_id)random_below(dice, PLAYER_COUNT);
    }
    if (kind == COMMAND_SELECT || kind == COMMAND_PAUSE || kind == COMMAND_UNPAUSE) {
        for (made.units.items = ids; made.units.count < 3 && coin(dice);) {
            ids[made.units.count++] = 1 + random_below(dice, UINT32_MAX);
        }
    }
    if (kind == COMMAND_ORDER || kind == COMMAND_CHAT || kind == COMMAND_AUTOCAST ||
        kind == COMMAND_SPAWN || kind == COMMAND_UPGRADE || kind == COMMAND_SCREENSHOT) {
        made.name = odd_name(dice);
    }
    if (kind == COMMAND_CLICK || kind == COMMAND_SPAWN || kind == COMMAND_UPGRADE ||
        kind == COMMAND_WAIT) {
        made.count = 1 + random_below(dice, 200);
    }
    if (kind == COMMAND_SMART || kind == COMMAND_ORDER) {
        made.target = any_target(dice, kind == COMMAND_ORDER ? random_below(dice, 3)
                                                             : 1 + random_below(dice, 2));
        made.queue = coin(dice);
    } else if (kind == COMMAND_SPAWN || kind == COMMAND_FOCUS) {
        made.target = any_target(dice, kind == COMMAND_SPAWN ? TARGET_POINT : TARGET_UNIT);
    } else if (kind >= COMMAND_GROUP_SET && kind <= COMMAND_GROUP_RECALL) {
        made.group = (uint8_t)random_below(dice, CONTROL_GROUP_COUNT);
    } else if (kind == COMMAND_ALLIANCE) {
        made.other_player = (player_id)random_below(dice, PLAYER_COUNT);
        made.stance = random_below(dice, 3);
        made.shares_vision = coin(dice);
    } else if (kind == COMMAND_EXPECT) {
        const char *line = test_format("expect var \"a b\" > 2 by %u", random_below(dice, 99));
        assert_true(console_parse(span_of(line), NOWHERE, test_memory(), &made, NULL));
    }
    made.is_on = kind == COMMAND_AUTOCAST && coin(dice);
    return made;
}

static const char *members_of(const game_command *c) {
    const char *text = test_format(
        "%d|%d %d %d %u|%s|%s|%u %d %u %u %u|%d%d%d%d", (int)c->kind, (int)c->target.kind,
        c->target.point.x, c->target.point.y, c->target.unit, c->name ? c->name : "",
        c->expected ? c->expected->line : "", c->count, (int)c->stance, c->player, c->other_player,
        c->group, c->queue, c->shares_vision, c->acts_as, c->is_on);
    for (uint32_t i = 0; i < c->units.count; i++) {
        text = test_format("%s %u", text, c->units.items[i]);
    }
    return text;
}

static void every_command_reads_back_as_itself_or_is_refused(void **state) {
    (void)state;
    random_source dice = {10};
    for (command_kind kind = COMMAND_NOTHING; kind <= COMMAND_EXPECT; kind++) {
        uint32_t written = 0;
        for (int round = 0; round < 300; round++) {
            unit_id ids[3];
            const game_command sent = any_command(&dice, kind, ids);
            writer out = {0};
            if (!console_write(&sent, &out, NULL)) {
                assert_true(sent.name && (!*sent.name || strpbrk(sent.name, " \t\r\n#/")));
                assert_int_equal(out.size, 0);
                writer_free(&out);
                continue;
            }
            char *line = writer_take_text(&out, NULL);
            assert_null(strpbrk(line, "\r\n"));
            game_command read;
            assert_true(console_parse(span_of(line), NOWHERE, test_memory(), &read, NULL));
            assert_string_equal(members_of(&read), members_of(&sent));
            thaw_text_free(line);
            written++;
        }
        assert_true(written > 50);
    }
}

static void what_no_line_can_say_leaves_the_text_alone(void **state) {
    (void)state;
    const game_command wrong[] = {
        {COMMAND_ORDER, .name = "move 3"},
        {COMMAND_ORDER},
        {COMMAND_SMART},
        {COMMAND_CHAT, .name = "hello\nspawn Marine 1 1 1"},
        {COMMAND_GROUP_SET, .group = CONTROL_GROUP_COUNT},
        {COMMAND_PAUSE, .acts_as = true},
    };
    writer out = {0};
    write_text(&out, "12 ");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        thaw_error error = {0};
        assert_false(console_write(&wrong[i], &out, &error));
        assert_int_not_equal(error.code, THAW_OK);
    }
    const game_command right = {COMMAND_SMART, .target = {TARGET_POINT, {FIXED_HALF, -FIXED_ONE}}};
    assert_true(console_write(&right, &out, NULL));
    char *text = writer_take_text(&out, NULL);
    assert_string_equal(text, "12 smartpoint 0.5 -1");
    thaw_text_free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_reads_back_as_itself_or_is_refused),
        cmocka_unit_test(what_no_line_can_say_leaves_the_text_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
