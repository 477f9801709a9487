/* A command as the line that gives it: its form on the network and in replays. */
#include <string.h>

#include "sc2/protocol/console.h"
#include "sc2/protocol/expectation.h"

static bool is_one_line(const char *text) {
    return text && *text && !strpbrk(text, "\r\n");
}

static bool write_word(writer *out, const char *name, thaw_error *error) {
    span rest = span_of(name ? name : ""), word;
    const size_t size = rest.size;
    if (!span_next_word(&rest, &word) || word.size != size || word.data[0] == '#' ||
        strncmp(word.data, "//", 2) == 0) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "a name in a command must be one word, and not start a comment");
    }
    write_format(out, " %s", name);
    return true;
}

/* The parser takes off the outermost quotes alone, so those inside need no escape. */
static bool write_rest(writer *out, const char *text, const char *quote, thaw_error *error) {
    if (!is_one_line(text)) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "the text of a command must be one line, and not empty");
    }
    write_format(out, " %s%s%s", quote, text, quote);
    return true;
}

static void write_units(writer *out, unit_ids units) {
    for (uint32_t i = 0; i < units.count; i++) {
        write_format(out, " %u", units.items[i]);
    }
    write_text(out, units.count ? "" : " 0");
}

static void write_point(writer *out, fixed2 point) {
    char x[FIXED_TEXT_SIZE], y[FIXED_TEXT_SIZE];
    write_format(out, " %s %s", fixed_text(point.x, x), fixed_text(point.y, y));
}

static void write_aim(writer *out, const game_command *request) {
    if (request->target.kind == TARGET_POINT) {
        write_point(out, request->target.point);
    } else if (request->target.kind == TARGET_UNIT) {
        write_format(out, " %u", request->target.unit);
    }
    write_text(out, request->queue ? " queue" : "");
}

static const char *first_words(const game_command *request) {
    static const char *const words[] = {
        [COMMAND_NOTHING] = "",
        [COMMAND_SELECT] = "select",
        [COMMAND_SELECT_ALL] = "select all",
        [COMMAND_SMART] = "smart",
        [COMMAND_ORDER] = "order",
        [COMMAND_GROUP_SET] = "group set",
        [COMMAND_GROUP_ADD] = "group add",
        [COMMAND_GROUP_RECALL] = "group recall",
        [COMMAND_UNIT_INFO] = "unitinfo",
        [COMMAND_CLICK] = "click",
        [COMMAND_CHAT] = "chat",
        [COMMAND_FOCUS] = "focus",
        [COMMAND_FOCUS_NEXT] = "focus next",
        [COMMAND_FOCUS_PREVIOUS] = "focus previous",
        [COMMAND_AUTOCAST] = "autocast",
        [COMMAND_SPAWN] = "spawn",
        [COMMAND_PAUSE] = "pause",
        [COMMAND_UNPAUSE] = "unpause",
        [COMMAND_ALLIANCE] = "alliance",
        [COMMAND_UPGRADE] = "upgrade",
        [COMMAND_WAIT] = "wait",
        [COMMAND_SCREENSHOT] = "screenshot",
        [COMMAND_EXPECT] = "expect",
    };
    const bool is_on_ground =
        request->kind == COMMAND_SMART && request->target.kind == TARGET_POINT;
    return is_on_ground ? "smartpoint" : words[request->kind];
}

static bool write_arguments(writer *out, const game_command *request, thaw_error *error) {
    bool is_written = true;
    switch (request->kind) {
    case COMMAND_NOTHING:
    case COMMAND_SELECT_ALL:
    case COMMAND_UNIT_INFO:
    case COMMAND_FOCUS_NEXT:
    case COMMAND_FOCUS_PREVIOUS:
        break;
    case COMMAND_SELECT:
    case COMMAND_PAUSE:
    case COMMAND_UNPAUSE:
        write_units(out, request->units);
        break;
    case COMMAND_SMART:
    case COMMAND_ORDER:
        is_written = request->kind == COMMAND_SMART || write_word(out, request->name, error);
        write_aim(out, request);
        break;
    case COMMAND_GROUP_SET:
    case COMMAND_GROUP_ADD:
    case COMMAND_GROUP_RECALL:
        write_format(out, " %u", request->group);
        break;
    case COMMAND_CLICK:
    case COMMAND_WAIT:
        write_format(out, " %u", request->count);
        break;
    case COMMAND_CHAT:
    case COMMAND_SCREENSHOT:
        return write_rest(out, request->name, "\"", error);
    case COMMAND_FOCUS:
        write_format(out, " %u", request->target.unit);
        break;
    case COMMAND_AUTOCAST:
        is_written = write_word(out, request->name, error);
        write_text(out, request->is_on ? " on" : " off");
        break;
    case COMMAND_SPAWN:
        is_written = write_word(out, request->name, error);
        write_format(out, " %u", request->player);
        write_point(out, request->target.point);
        write_format(out, " %u", request->count);
        break;
    case COMMAND_ALLIANCE:
        write_format(out, " %u %u %s%s", request->player, request->other_player,
                     stance_word(request->stance), request->shares_vision ? " vision" : "");
        break;
    case COMMAND_UPGRADE:
        write_format(out, " %u", request->player);
        is_written = write_word(out, request->name, error);
        write_format(out, " %u", request->count);
        break;
    case COMMAND_EXPECT:
        return write_rest(out, request->expected->line, "", error);
    }
    return is_written;
}

/* The parser alone knows each number's range, and which commands may follow `as`. */
static bool reads_back(const writer *out, size_t start, thaw_error *error) {
    const span line = out->size > start ? (span){(const char *)out->data + start, out->size - start}
                                        : span_of("");
    arena scratch = {0};
    game_command read;
    const bool is_valid = console_parse(line, NOWHERE, &scratch, &read, error);
    arena_free(&scratch);
    return is_valid;
}

bool console_write(const game_command *request, writer *out, thaw_error *error) {
    const size_t start = out->size;
    if (request->acts_as) {
        write_format(out, "as %u ", request->player);
    }
    write_text(out, first_words(request));
    const bool is_written = write_arguments(out, request, error) && writer_ok(out, error) &&
                            reads_back(out, start, error);
    out->size = is_written ? out->size : start;
    return is_written;
}
