#include "scene/scene.h"
#include "support/test.h"

static const scene_sequence sequences[] = {
    {"Stand Work", .frequency = 100},
    {"Stand", .frequency = 75},
    {"Stand 01", .frequency = 25},
    {"Stand 02", .frequency = 0},
    {"Attack Walk"},
    {"Walk Slow"},
    {"Walk Slow Cover"},
    {"Portrait Talk"},
    {"GLstand"},
    {""},
    {"Spell 01"},
    {"Spell"},
    {"SPELL"},
};
static const scene model = {.sequences = sequences, .sequence_count = COUNT_OF(sequences)};

static const char *choose(const char *name, uint32_t random) {
    const uint32_t found = scene_find_sequence(&model, name, random);
    return found == SCENE_NONE ? "none" : sequences[found].name;
}

static void the_nearest_name_is_chosen(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Stand", "Stand"},
        {" stand\tWORK ", "Stand Work"},
        {"Work Stand", "Stand Work"},
        {"Stand Victory", "Stand"},
        {"Stand 2", "Stand 02"},
        {"Stand 07", "Stand"},
        {"Walk", "Walk Slow"},
        {"Walk Cover", "Walk Slow Cover"},
        {"Walk Attack", "Attack Walk"},
        {"Talk", "Portrait Talk"},
        {"Death Stand", "none"},
        {"spell", "Spell"},
        {"SPELL", "SPELL"},
        {"Stan", "none"},
        {"", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(choose(cases[i][0], 0), cases[i][1]);
    }
}

static void variations_come_up_by_their_frequency(void **state) {
    (void)state;
    uint32_t counts[COUNT_OF(sequences)] = {0};
    for (uint32_t random = 1; random <= 1000; random++) {
        counts[scene_find_sequence(&model, "Stand", random)]++;
        assert_string_equal(choose("Stand 00", random), "Stand");
        assert_string_equal(choose("Stand 02", random), "Stand 02");
    }
    assert_int_equal(counts[1], 750);
    assert_int_equal(counts[2], 250);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_name_is_chosen),
        cmocka_unit_test(variations_come_up_by_their_frequency),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
