/* Seeded random programs, whose results are worked out in C as they are written. Their operands
 * are of every sort, so that folding, constant operands and each kind of place all take part. */
#include "script/evaluate.h"

enum {
    VARIABLES = 4,
    PROGRAMS = 1500,
    STATEMENTS = 4,
};

typedef struct term {
    const char *text;
    int64_t value;
    bool fails; /* by dividing by zero */
} term;

typedef struct author {
    uint64_t random;
    script_value ints[VARIABLES]; /* each is kept in all of the places below */
} author;

static const char *const int_places[] = {"p%d", "g%d", "row[%d]", "grid[one][%d]", "s.v[%d * one]"};

static uint32_t pick(author *by, uint32_t count) {
    return test_random(&by->random) % count;
}

static int32_t wrap(int64_t value) {
    return (int32_t)(uint32_t)value;
}

static int32_t any_int(author *by) {
    static const int32_t edges[] = {0, 1, -1, 2, 31, 32, 4096, INT32_MAX, INT32_MIN};
    switch (pick(by, 3)) {
    case 0:
        return edges[pick(by, COUNT_OF(edges))];
    case 1:
        return (int32_t)pick(by, 41) - 20;
    default:
        return wrap(test_random(&by->random));
    }
}

static term int_leaf(author *by) {
    if (pick(by, 3) == 0) {
        const int32_t value = any_int(by);
        return (term){value < 0 ? test_format("(~%d)", ~value) : test_format("%d", value), value};
    }
    const uint32_t which = pick(by, VARIABLES);
    return (term){test_format(int_places[pick(by, COUNT_OF(int_places))], which), by->ints[which]};
}

/* `scale` is 1 for ints, and 4096 for fixed point, which takes only the first five operators. */
static term combine(author *by, term left, term right, int64_t scale) {
    static const char *const signs[] = {"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"};
    const uint32_t which = pick(by, scale == 1 ? COUNT_OF(signs) : 5);
    const int64_t a = left.value, b = right.value, divisor = b ? b : 1;
    const int64_t results[] = {a + b,
                               a - b,
                               (a * b - (a * b & (scale - 1))) / scale,
                               a * scale / divisor,
                               a % divisor,
                               a * ((int64_t)1 << (b & 31)),
                               a >> (b & 31),
                               a & b,
                               a | b,
                               a ^ b};
    return (term){test_format("(%s %s %s)", left.text, signs[which], right.text),
                  wrap(results[which]),
                  left.fails || right.fails || (b == 0 && (which == 3 || which == 4))};
}

static term any_truth(author *by, int depth);

static term any_number(author *by, int depth, int64_t scale) {
    const uint32_t choice = depth > 0 ? pick(by, 8) : 0;
    if (choice == 0) {
        const term leaf = int_leaf(by);
        return scale == 1
                   ? leaf
                   : (term){test_format("(%s / 8.0)", leaf.text), wrap(leaf.value * scale) / 8};
    }
    if (choice == 1 && scale == 1) {
        const term truth = any_truth(by, depth - 1);
        return (term){test_format("Count(%s)", truth.text), truth.value, truth.fails};
    }
    const term left = any_number(by, depth - 1, scale);
    if (choice == 2) {
        return (term){test_format("(-%s)", left.text), wrap(-left.value), left.fails};
    }
    return combine(by, left, any_number(by, depth - 1, scale), scale);
}

static term any_comparison(author *by, int depth) {
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">="};
    const int64_t scale = pick(by, 2) ? 1 : 4096;
    const term left = any_number(by, depth, scale);
    const term right = pick(by, 5) ? any_number(by, depth, scale) : left;
    const int64_t a = left.value, b = right.value;
    const bool results[] = {a == b, a != b, a < b, a <= b, b < a, a >= b};
    const uint32_t which = pick(by, COUNT_OF(signs));
    return (term){test_format("(%s %s %s)", left.text, signs[which], right.text), results[which],
                  left.fails || right.fails};
}

static term any_truth(author *by, int depth) {
    const uint32_t choice = depth > 0 ? pick(by, 5) : 0;
    if (choice < 2) {
        return any_comparison(by, depth);
    }
    const term left = any_truth(by, depth - 1);
    if (choice == 2) {
        return (term){test_format("(!%s)", left.text), !left.value, left.fails};
    }
    const term right = any_truth(by, depth - 1);
    const bool is_or = choice == 3, decided = left.value == is_or;
    return (term){test_format("(%s %s %s)", left.text, is_or ? "||" : "&&", right.text),
                  decided ? left.value : right.value, left.fails || (!decided && right.fails)};
}

/* Copies a parameter to its other places. */
static const char *spread(uint32_t which) {
    const char *text = "";
    for (size_t i = 1; i < COUNT_OF(int_places); i++) {
        text = test_format("%s%s = p%u; ", text, test_format(int_places[i], which), which);
    }
    return text;
}

static void random_programs_agree_with_c(void **state) {
    (void)state;
    author by = {.random = 8};
    int finished = 0;
    for (int program = 0; program < PROGRAMS; program++) {
        const char *body = "", *notes = "";
        script_value arguments[VARIABLES];
        for (uint32_t i = 0; i < VARIABLES; i++) {
            arguments[i] = by.ints[i] = any_int(&by);
            body = test_format("%s%s", body, spread(i));
        }
        bool fails = false;
        for (int i = 0; i < STATEMENTS && !fails; i++) {
            const uint32_t target = pick(&by, VARIABLES);
            const term value = any_number(&by, 1 + program % 4, 1);
            body = test_format("%s\np%u = %s; Note(p%u); %s", body, target, value.text, target,
                               spread(target));
            by.ints[target] = wrap(value.value);
            fails = value.fails;
            notes = fails ? notes : test_format("%s%d ", notes, by.ints[target]);
        }
        const char *source = test_format(
            "struct S { int first; int[4] v; }; int g0; int g1; int g2; int g3; int[2][4] grid;\n"
            "int Count(bool b) { if (b) { return 1; } return 0; }\n"
            "void Main(int p0, int p1, int p2, int p3) {\n"
            "int one = 1; int[4] row; S held; structref<S> s = held; %s }",
            body);
        const evaluation run = evaluate_with(&galaxy_language, source, arguments, VARIABLES);
        if (!text_equal_nocase(run.notes, notes) || (run.error != NULL) != fails) {
            fail_msg("expected %sbut got %sfrom\n%s", notes, run.notes, source);
        }
        finished += !fails;
    }
    assert_in_range(finished, PROGRAMS / 2, PROGRAMS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_agree_with_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
