/* Numbers keep their decimal point in a host program whose locale has a comma. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fixed.h"
#include "support/test.h"
#include "thaw/script.h"

/* Few systems have such a locale installed, so this compiles one. */
static bool use_decimal_comma(void) {
    const char *folder = scratch_folder();
    const char *letters = put_text(folder, "letters",
                                   "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n"
                                   "<U0000>..<U007F> /x00\nEND CHARMAP\n");
    const char *rules = put_text(folder, "rules",
                                 "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\n"
                                 "grouping -1\nEND LC_NUMERIC\n");
    /* Its status says nothing, since it warns of the categories that are left out. */
    run_program(NULL, (const char *[]){"env", "localedef", "-c", "-f", letters, "-i", rules,
                                       test_format("%s/comma", folder), NULL});
    setenv("LOCPATH", folder, true);
    const bool found = setlocale(LC_NUMERIC, "comma") != NULL;
    unsetenv("LOCPATH");
    return found;
}

static void the_c_library_does_print_a_comma(void **state UNUSED) {
    char text[8];
    snprintf(text, sizeof text, "%.1f", 1.5);
    assert_string_equal(text, "1,5");
}

static void numbers_are_read_with_a_point(void **state UNUSED) {
    float real;
    assert_true(span_to_float(span_of("1.5"), &real) && real == 1.5F);
    assert_false(span_to_float(span_of("1,5"), &real));
    fixed exact;
    assert_true(span_to_fixed(span_of("1.5"), &exact) && exact == 3 * FIXED_HALF);
}

static void numbers_are_printed_with_a_point(void **state UNUSED) {
    char digits[FIXED_TEXT_SIZE];
    assert_string_equal(fixed_text(-3 * FIXED_HALF, digits), "-1.5");
    char *text = json_take_text(json_floats((float[]){0.1F, -2.5F}, 2), NULL);
    assert_string_equal(text, "[0.1,-2.5]");
    thaw_text_free(text);
}

static void keep_line(void *context, const char *line) {
    *(const char **)context = test_format("%s", line);
}

static const char *printed_by(const char *name, const char *source) {
    const char *line = "";
    const thaw_script_desc desc = {sizeof desc, put_text(scratch_folder(), name, source),
                                   .print = keep_line, .print_context = (void *)&line};
    thaw_error error;
    assert_ok(thaw_script_run(&desc, &error), &error);
    return line;
}

static void scripts_read_and_print_with_a_point(void **state UNUSED) {
    assert_string_equal(printed_by("a.galaxy",
                                   "void main() { fixed x = StringToFixed(\"1.25\") + 0.5;"
                                   "  TriggerDebugOutput(1, FixedToText(x, 2), true); }"),
                        "1.75");
    assert_string_equal(printed_by("a.j", "native R2S takes real r returns string\n"
                                          "native S2R takes string s returns real\n"
                                          "native BJDebugMsg takes string s returns nothing\n"
                                          "function main takes nothing returns nothing\n"
                                          "call BJDebugMsg(R2S(S2R(\"1.25\") + 0.5))\n"
                                          "endfunction\n"),
                        "1.750");
}

int main(void) {
    if (!use_decimal_comma()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_library_does_print_a_comma),
        cmocka_unit_test(numbers_are_read_with_a_point),
        cmocka_unit_test(numbers_are_printed_with_a_point),
        cmocka_unit_test(scripts_read_and_print_with_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
