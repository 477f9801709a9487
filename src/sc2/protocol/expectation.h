/* What an `expect` line says of the game. docs/commands/test.md gives its forms. */
#ifndef SC2_PROTOCOL_EXPECTATION_H
#define SC2_PROTOCOL_EXPECTATION_H

#include "sc2/protocol/line_parser.h"

/* Beside each stand the members that it uses, other than the comparison and the value. */
typedef enum expected_subject {
    EXPECT_COUNT,    /* name (a type), player, region, point and radius; each may be left out */
    EXPECT_LIFE,     /* name (a unit's id, or a script variable that holds it) */
    EXPECT_SHIELDS,  /* the same */
    EXPECT_ENERGY,   /* the same */
    EXPECT_POSITION, /* the same, point, radius; no value */
    EXPECT_VARIABLE, /* name */
    EXPECT_MINERALS, /* player */
    EXPECT_VESPENE,  /* player */
    EXPECT_OUTCOME,  /* player */
    EXPECT_SUBJECTS
} expected_subject;

/* A comparison is the set of orders that it accepts. */
enum {
    ACCEPTS_LESS = 1 << 0,
    ACCEPTS_EQUAL = 1 << 1,
    ACCEPTS_MORE = 1 << 2,
};

typedef struct expectation {
    expected_subject subject;
    const char *line; /* as it was written, less `expect` */
    const char *name, *region, *value;
    uint32_t player; /* PLAYER_COUNT for any */
    fixed2 point;
    fixed radius; /* below 0 where there is no point */
    uint8_t accepts;
} expectation;

/* The rest of the line, into the parser's command. */
bool parse_expectation(line_parser *parser);

#endif
