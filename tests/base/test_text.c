#include "support/test.h"

#include "base/fixed.h"
#include "base/table.h"
#include "base/xml.h"

static const char *lines_of(const char *text) {
    line_reader lines;
    thaw_error error;
    assert_ok(lines_open(&lines, "text", test_bytes(text), &error), &error);
    const char *joined = "";
    for (span line; lines_next(&lines, &line);) {
        joined = test_format("%s%u:%.*s|", joined, lines.number, SPAN_ARGS(line));
    }
    return joined;
}

static void lines_are_the_same_however_they_were_saved(void **state) {
    (void)state;
    const char *saved[] = {"a\n\nb\n", "a\r\n\r\nb", "a\r\rb\r",
                           "\xEF\xBB\xBF"
                           "a\n\r\nb"};
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        assert_string_equal(lines_of(saved[i]), "1:a|2:|3:b|");
    }
}

static void utf16_text_is_refused_by_name(void **state) {
    (void)state;
    line_reader lines;
    thaw_error error;
    assert_false(lines_open(&lines, "text", (bytes){(const uint8_t *)"\xFF\xFEz\0", 4}, &error));
    assert_contains(error.message, "UTF-16");
}

static void decimals_go_to_the_nearest_fixed_step(void **state) {
    (void)state;
    const struct {
        const char *text;
        fixed value;
    } cases[] = {
        {"2.9531", 12096},
        {"0.1", 410},
        {"-0.5", -2048},
        {" +3. ", 12288},
        {".25", 1024},
        {"1e-05", 0},
        {"1.5E2", 614400},
        {"0.000122", 0},
        {"0.000123", 1},
        {"999999", INT32_MAX},
        {"-1e99", INT32_MIN},
        {"0e999", 0},
        {"0.33333333333333333333333", 1365},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixed value = -1;
        assert_true(span_to_fixed(span_of(cases[i].text), &value));
        assert_int_equal(value, cases[i].value);
    }
    const char *refused[] = {"", "-", ".", "1,5", "1.2.3", "1e", "e5", "nan", "1 2"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        fixed value;
        assert_false(span_to_fixed(span_of(refused[i]), &value));
    }
}

static void numbers_are_whole_and_in_range_or_refused(void **state) {
    (void)state;
    int64_t whole;
    float real;
    assert_true(span_to_int(span_of("-9223372036854775808"), &whole));
    assert_true(whole == INT64_MIN);
    assert_false(span_to_int(span_of("9223372036854775808"), &whole));
    assert_false(span_to_int(span_of("12x"), &whole));
    assert_true(span_to_float(span_of(" 1.5e1 "), &real));
    assert_float_equal(real, 15, 0);
    assert_false(span_to_float(span_of("inf"), &real));
}

static void a_table_numbers_each_text_once(void **state) {
    (void)state;
    text_table exact = {0}, loose = {.loose = true};
    for (uint32_t i = 0; i < 2000; i++) {
        const span text = span_of(test_format("Dir\\Name%u", i % 1000));
        assert_int_equal(table_add(&exact, test_memory(), text), i % 1000);
        assert_int_equal(table_add(&loose, test_memory(), text), i % 1000);
    }
    assert_int_equal(table_find(&exact, span_of("dir/NAME7")), NO_ENTRY);
    assert_int_equal(table_find(&loose, span_of("dir/NAME7")), 7);
    assert_string_equal(table_text(&loose, 7), "Dir\\Name7");
}

static void bytes_that_are_not_utf8_stay_text_in_json(void **state) {
    (void)state;
    char *text = json_take_text(json_text("caf\xE9 \"\xC3\xA9\" \xE2\x82"), NULL);
    assert_string_equal(text, "\"caf\xEF\xBF\xBD \\\"\xC3\xA9\\\" \xEF\xBF\xBD\xEF\xBF\xBD\"");
    thaw_text_free(text);
    text =
        json_take_text(json_floats((const float[]){0.1F, 16777216, __builtin_nanf("")}, 3), NULL);
    assert_string_equal(text, "[0.1,16777216.0,null]");
    thaw_text_free(text);
}

static void xml_faults_name_their_line(void **state) {
    (void)state;
    thaw_error error;
    const xml_node *root = xml_read_tree(
        "a.xml", test_bytes("<a>\n<B X='1'/><c/>\n<b x='&lt;'/></a>"), test_memory(), &error);
    assert_ok(root, &error);
    const xml_node *second = xml_next(xml_child(root, "b"));
    assert_string_equal(xml_attribute(second->attributes, "X"), "<");
    assert_int_equal(second->line, 3);

    char text[THAW_ERROR_TEXT_SIZE];
    assert_null(xml_read_tree("a.xml", test_bytes("<a>\n<b>\n</a>"), test_memory(), &error));
    assert_string_equal(thaw_error_text(&error, text, sizeof text),
                        "a.xml:3: bad XML: mismatched tag");

    const char *deep = "";
    for (int i = 0; i < 100; i++) {
        deep = test_format("<a>%s</a>", deep);
    }
    assert_null(xml_read_tree("a.xml", test_bytes(deep), test_memory(), &error));
    assert_int_equal(error.code, THAW_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_the_same_however_they_were_saved),
        cmocka_unit_test(utf16_text_is_refused_by_name),
        cmocka_unit_test(decimals_go_to_the_nearest_fixed_step),
        cmocka_unit_test(numbers_are_whole_and_in_range_or_refused),
        cmocka_unit_test(a_table_numbers_each_text_once),
        cmocka_unit_test(bytes_that_are_not_utf8_stay_text_in_json),
        cmocka_unit_test(xml_faults_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
