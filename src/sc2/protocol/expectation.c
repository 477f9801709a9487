#include "sc2/protocol/expectation.h"

#include <string.h>

#include "base/limits.h"

static const struct comparison {
    const char *word;
    uint8_t accepts;
} comparisons[] = {
    {"==", ACCEPTS_EQUAL},
    {"=", ACCEPTS_EQUAL},
    {"!=", ACCEPTS_LESS | ACCEPTS_MORE},
    {"<", ACCEPTS_LESS},
    {"<=", ACCEPTS_LESS | ACCEPTS_EQUAL},
    {">", ACCEPTS_MORE},
    {">=", ACCEPTS_MORE | ACCEPTS_EQUAL},
};

/* A word, or any text between quotes. */
static bool take_text(line_parser *parser, const char *what, const char **out) {
    span word;
    if (!peek_word(parser, &word)) {
        return fail_expected(parser, what);
    }
    const char *end = parser->rest.data + parser->rest.size, *after = word.data + word.size;
    if (word.data[0] == '"') {
        const char *quote = memchr(word.data + 1, '"', (size_t)(end - word.data - 1));
        if (!quote) {
            return fail_expected(parser, "text with a quote at each end");
        }
        word = (span){word.data + 1, (size_t)(quote - word.data - 1)};
        after = quote + 1;
    }
    parser->rest = (span){after, (size_t)(end - after)};
    *out = arena_text_n(parser->memory, word.data, word.size);
    return *out || fail_memory(parser->error);
}

/* With no operator it asks for equality. */
static bool take_comparison(line_parser *parser, expectation *out) {
    out->accepts = ACCEPTS_EQUAL;
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (take_keyword(parser, comparisons[i].word)) {
            out->accepts = comparisons[i].accepts;
            break;
        }
    }
    span word;
    fixed number;
    const bool takes_any = out->subject == EXPECT_VARIABLE || out->subject == EXPECT_OUTCOME;
    if (!takes_any && !(peek_word(parser, &word) && span_to_fixed(word, &number))) {
        return fail_expected(parser, "a number");
    }
    if (out->subject == EXPECT_OUTCOME && !next_is(parser, "none") && !next_is(parser, "victory") &&
        !next_is(parser, "defeat")) {
        return fail_expected(parser, "none, victory or defeat");
    }
    return take_text(parser, "a value", &out->value);
}

static bool take_whose(line_parser *parser, expectation *out) {
    return !take_keyword(parser, "player") ||
           take_number(parser, "a player", 0, PLAYER_COUNT - 1, &out->player);
}

static bool take_place(line_parser *parser, expectation *out) {
    out->radius = FIXED_ONE;
    return take_fixed(parser, "a number for X", &out->point.x) &&
           take_fixed(parser, "a number for Y", &out->point.y) &&
           (!take_keyword(parser, "within") ||
            (take_fixed(parser, "a distance", &out->radius) &&
             (out->radius >= 0 || FAIL(parser->error, THAW_ERROR_FORMAT, parser->where,
                                       "a distance cannot be negative"))));
}

static bool parse_count(line_parser *parser, expectation *out) {
    out->player = PLAYER_COUNT;
    return (take_keyword(parser, "any") || take_text(parser, "a unit type, or any", &out->name)) &&
           take_whose(parser, out) &&
           (!take_keyword(parser, "in") || take_text(parser, "a region", &out->region)) &&
           (!take_keyword(parser, "at") || take_place(parser, out)) && take_comparison(parser, out);
}

static bool parse_named(line_parser *parser, expectation *out) {
    return take_text(parser, out->subject == EXPECT_VARIABLE ? "a variable" : "a unit",
                     &out->name) &&
           (out->subject == EXPECT_POSITION ? take_place(parser, out)
                                            : take_comparison(parser, out));
}

static bool parse_players(line_parser *parser, expectation *out) {
    return take_whose(parser, out) && take_comparison(parser, out);
}

#define SOON " [by TICKS]"

static const struct form {
    const char *word, *usage;
    bool (*parse)(line_parser *parser, expectation *out);
} forms[EXPECT_SUBJECTS] = {
    [EXPECT_COUNT] =
        {"count", "expect count TYPE|any [player P] [in REGION] [at X Y [within R]] [OP] N" SOON,
         parse_count},
    [EXPECT_LIFE] = {"life", "expect life UNIT [OP] N" SOON, parse_named},
    [EXPECT_SHIELDS] = {"shields", "expect shields UNIT [OP] N" SOON, parse_named},
    [EXPECT_ENERGY] = {"energy", "expect energy UNIT [OP] N" SOON, parse_named},
    [EXPECT_POSITION] = {"position", "expect position UNIT X Y [within R]" SOON, parse_named},
    [EXPECT_VARIABLE] = {"var", "expect var NAME [OP] VALUE" SOON, parse_named},
    [EXPECT_MINERALS] = {"minerals", "expect minerals [player P] [OP] N" SOON, parse_players},
    [EXPECT_VESPENE] = {"vespene", "expect vespene [player P] [OP] N" SOON, parse_players},
    [EXPECT_OUTCOME] = {"outcome", "expect outcome [player P] none|victory|defeat" SOON,
                        parse_players},
};

bool parse_expectation(line_parser *parser) {
    expectation *out = ARENA_NEW(parser->memory, expectation, 1);
    if (!out) {
        return fail_memory(parser->error);
    }
    *out = (expectation){.player = LOCAL_PLAYER, .radius = -1};
    const char *start = parser->rest.data;
    while (out->subject < EXPECT_SUBJECTS && !take_keyword(parser, forms[out->subject].word)) {
        out->subject++;
    }
    if (out->subject == EXPECT_SUBJECTS) {
        return fail_expected(
            parser, "count, life, shields, energy, position, var, minerals, vespene or outcome");
    }
    parser->usage = forms[out->subject].usage;
    if (!forms[out->subject].parse(parser, out) ||
        (take_keyword(parser, "by") &&
         !take_number(parser, "a number of ticks", 0, LIMIT_TICKS, &parser->out->count))) {
        return false;
    }
    const span written = span_trim((span){start, (size_t)(parser->rest.data - start)});
    out->line = arena_text_n(parser->memory, written.data, written.size);
    parser->out->expected = out;
    return out->line || fail_memory(parser->error);
}
