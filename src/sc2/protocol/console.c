#include "sc2/protocol/console.h"

#include <string.h>

#include "base/array.h"
#include "base/limits.h"
#include "sc2/protocol/expectation.h"

static bool take_point(line_parser *parser) {
    order_target *target = &parser->out->target;
    target->kind = TARGET_POINT;
    return take_fixed(parser, "a number for X", &target->point.x) &&
           take_fixed(parser, "a number for Y", &target->point.y);
}

static bool take_unit(line_parser *parser) {
    parser->out->target.kind = TARGET_UNIT;
    return take_number(parser, "a unit id", 0, UINT32_MAX, &parser->out->target.unit);
}

static bool keep_name(line_parser *parser, span name) {
    parser->out->name = arena_text_n(parser->memory, name.data, name.size);
    return parser->out->name || fail_memory(parser->error);
}

static bool take_name(line_parser *parser, const char *what) {
    span word;
    if (!peek_word(parser, &word)) {
        return fail_expected(parser, what);
    }
    skip_word(parser);
    return keep_name(parser, word);
}

static bool take_queue(line_parser *parser) {
    parser->out->queue = take_keyword(parser, "queue");
    return true;
}

static bool take_player(line_parser *parser, player_id *out) {
    uint32_t number;
    if (!take_number(parser, "a player number", 0, PLAYER_COUNT - 1, &number)) {
        return false;
    }
    *out = (player_id)number;
    return true;
}

static bool take_units(line_parser *parser) {
    ARRAY(unit_id) ids = {0};
    while (!at_end(parser)) {
        unit_id id;
        if (!take_number(parser, "a unit id", 0, UINT32_MAX, &id)) {
            return false;
        }
        if (id != NO_UNIT && !ARRAY_PUSH(parser->memory, &ids, id)) {
            return fail_memory(parser->error);
        }
    }
    parser->out->units = (unit_ids){ids.items, ids.count};
    return true;
}

static bool parse_select(line_parser *parser) {
    if (take_keyword(parser, "all")) {
        parser->out->kind = COMMAND_SELECT_ALL;
        return true;
    }
    return take_units(parser);
}

static bool parse_pause(line_parser *parser) {
    return at_end(parser) ? fail_expected(parser, "a unit id") : take_units(parser);
}

static bool parse_smartpoint(line_parser *parser) {
    return take_point(parser) && take_queue(parser);
}

static bool parse_smart(line_parser *parser) {
    return take_unit(parser) && take_queue(parser);
}

static bool target_ends(const line_parser *parser) {
    return at_end(parser) || next_is(parser, "queue");
}

static bool parse_order(line_parser *parser) {
    if (!take_name(parser, "an ability")) {
        return false;
    }
    if (target_ends(parser)) {
        return take_queue(parser);
    }
    line_parser ahead = *parser;
    skip_word(&ahead);
    return target_ends(&ahead) ? parse_smart(parser) : parse_smartpoint(parser);
}

static bool parse_group(line_parser *parser) {
    if (take_keyword(parser, "add")) {
        parser->out->kind = COMMAND_GROUP_ADD;
    } else if (take_keyword(parser, "recall")) {
        parser->out->kind = COMMAND_GROUP_RECALL;
    } else if (!take_keyword(parser, "set")) {
        return fail_expected(parser, "set, add or recall");
    }
    uint32_t group;
    if (!take_number(parser, "a group number", 0, CONTROL_GROUP_COUNT - 1, &group)) {
        return false;
    }
    parser->out->group = (uint8_t)group;
    return true;
}

static bool parse_focus(line_parser *parser) {
    if (take_keyword(parser, "next")) {
        parser->out->kind = COMMAND_FOCUS_NEXT;
    } else if (take_keyword(parser, "previous")) {
        parser->out->kind = COMMAND_FOCUS_PREVIOUS;
    }
    return parser->out->kind != COMMAND_FOCUS || take_unit(parser);
}

static bool parse_autocast(line_parser *parser) {
    if (!take_name(parser, "an ability")) {
        return false;
    }
    parser->out->is_on = take_keyword(parser, "on");
    return parser->out->is_on || take_keyword(parser, "off") || fail_expected(parser, "on or off");
}

static bool parse_spawn(line_parser *parser) {
    if (!take_name(parser, "a unit type") || !take_player(parser, &parser->out->player) ||
        !take_point(parser)) {
        return false;
    }
    parser->out->count = 1;
    return at_end(parser) || take_number(parser, "a count", 1, LIMIT_UNITS, &parser->out->count);
}

static bool parse_alliance(line_parser *parser) {
    game_command *out = parser->out;
    if (!take_player(parser, &out->player) || !take_player(parser, &out->other_player)) {
        return false;
    }
    for (out->stance = 0; out->stance <= STANCE_ENEMY; out->stance++) {
        if (take_keyword(parser, stance_word(out->stance))) {
            out->shares_vision = take_keyword(parser, "vision");
            return true;
        }
    }
    return fail_expected(parser, "ally, enemy or neutral");
}

static bool parse_upgrade(line_parser *parser) {
    parser->out->count = 1;
    return take_player(parser, &parser->out->player) && take_name(parser, "an upgrade") &&
           (at_end(parser) || take_number(parser, "a level", 0, UINT8_MAX, &parser->out->count));
}

static bool parse_wait(line_parser *parser) {
    return take_number(parser, "a number of ticks", 0, LIMIT_TICKS, &parser->out->count);
}

/* The rest of the line, which may hold blanks, with or without quotes. */
static bool take_rest(line_parser *parser, const char *what) {
    span name = span_trim(parser->rest);
    if (name.size >= 2 && name.data[0] == '"' && name.data[name.size - 1] == '"') {
        name = (span){name.data + 1, name.size - 2};
    }
    if (name.size == 0) {
        return fail_expected(parser, what);
    }
    parser->rest.size = 0;
    return keep_name(parser, name);
}

static bool parse_screenshot(line_parser *parser) {
    return take_rest(parser, "a file");
}

static bool parse_click(line_parser *parser) {
    return take_number(parser, "a dialog control", 1, INT32_MAX, &parser->out->count);
}

static bool parse_chat(line_parser *parser) {
    return take_rest(parser, "a message");
}

static const struct syntax {
    const char *word, *usage;
    command_kind kind;
    bool is_players;                    /* so it may follow `as` */
    bool (*parse)(line_parser *parser); /* NULL when it takes nothing */
} syntaxes[] = {
    {"select", "select ID... | all | 0", COMMAND_SELECT, true, parse_select},
    {"smartpoint", "smartpoint X Y [queue]", COMMAND_SMART, true, parse_smartpoint},
    {"smart", "smart ID [queue]", COMMAND_SMART, true, parse_smart},
    {"order", "order ABILITY [X Y | ID] [queue]", COMMAND_ORDER, true, parse_order},
    {"group", "group set|add|recall N", COMMAND_GROUP_SET, true, parse_group},
    {"focus", "focus next|previous|ID", COMMAND_FOCUS, true, parse_focus},
    {"autocast", "autocast ABILITY on|off", COMMAND_AUTOCAST, true, parse_autocast},
    {"unitinfo", "unitinfo", COMMAND_UNIT_INFO, true, NULL},
    {"click", "click CONTROL", COMMAND_CLICK, true, parse_click},
    {"chat", "chat TEXT", COMMAND_CHAT, true, parse_chat},
    {"spawn", "spawn TYPE PLAYER X Y [COUNT]", COMMAND_SPAWN, false, parse_spawn},
    {"pause", "pause ID...", COMMAND_PAUSE, false, parse_pause},
    {"unpause", "unpause ID...", COMMAND_UNPAUSE, false, parse_pause},
    {"alliance", "alliance A B ally|enemy|neutral [vision]", COMMAND_ALLIANCE, false,
     parse_alliance},
    {"upgrade", "upgrade PLAYER ID [LEVEL]", COMMAND_UPGRADE, false, parse_upgrade},
    {"wait", "wait TICKS", COMMAND_WAIT, false, parse_wait},
    {"screenshot", "screenshot FILE", COMMAND_SCREENSHOT, false, parse_screenshot},
    {"expect", "expect WHAT ...", COMMAND_EXPECT, false, parse_expectation},
};

bool console_parse(span line, place where, arena *memory, game_command *out, thaw_error *error) {
    *out = (game_command){0};
    if (line.size > LIMIT_CONSOLE_LINE_BYTES) {
        return FAIL(error, THAW_ERROR_LIMIT, where, "the line is longer than %d bytes",
                    LIMIT_CONSOLE_LINE_BYTES);
    }
    line_parser parser = {line, "as PLAYER COMMAND", where, memory, out, error};
    take_keyword(&parser, "cmd");
    span word;
    if (!peek_word(&parser, &word)) {
        return true;
    }
    out->acts_as = take_keyword(&parser, "as");
    if (out->acts_as && !take_player(&parser, &out->player)) {
        return false;
    }
    for (const struct syntax *form = syntaxes; form < syntaxes + COUNT_OF(syntaxes); form++) {
        if ((form->is_players || !out->acts_as) && take_keyword(&parser, form->word)) {
            parser.usage = form->usage;
            out->kind = form->kind;
            return (!form->parse || form->parse(&parser)) &&
                   (at_end(&parser) || fail_expected(&parser, "the end of the line"));
        }
    }
    if (out->acts_as) {
        return fail_expected(
            &parser,
            "select, smartpoint, smart, order, group, focus, autocast, unitinfo, click or chat");
    }
    return FAIL(error, THAW_ERROR_FORMAT, where,
                "\"%.*s\" is not a command; there are select, smartpoint, smart, order, group, "
                "focus, autocast, unitinfo, click, chat, as, spawn, pause, unpause, alliance, "
                "upgrade, expect, wait "
                "and screenshot",
                SPAN_ARGS(quotable(word)));
}
