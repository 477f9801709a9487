#include <string.h>

#include "base/xml.h"
#include "support/test.h"

static const xml_node *read_tree(bytes text) {
    thaw_error error;
    const xml_node *root = xml_read_tree("a.xml", text, test_memory(), &error);
    assert_ok(root, &error);
    return root;
}

static thaw_error refusal(bytes text) {
    thaw_error error;
    assert_null(xml_read_tree("a.xml", text, test_memory(), &error));
    return error;
}

/* With a byte-order mark. `high_at` is 0 for big-endian and 1 for little-endian. */
static bytes as_utf16(const char *ascii, size_t high_at) {
    const size_t count = strlen(ascii) + 1;
    uint8_t *units = arena_alloc(test_memory(), count, 2);
    units[high_at] = 0xFE;
    units[1 - high_at] = 0xFF;
    for (size_t i = 1; i < count; i++) {
        units[2 * i + 1 - high_at] = (uint8_t)ascii[i - 1];
    }
    return (bytes){units, 2 * count};
}

/* Each element names the line that it starts on. */
static const char *numbered_document(uint64_t *seed, size_t ending_count) {
    static const char *const endings[] = {"\n", "\r\n", " \r "};
    const char *text = "<root>";
    for (int line = 1; line < 40; line++) {
        const char *ending = endings[test_random(seed) % ending_count];
        switch (test_random(seed) % 3) {
        case 0:
            text = test_format("%s<a line='%d'%s/>", text, line, ending);
            break;
        case 1:
            text = test_format("%s<!--%s-->", text, ending);
            break;
        default:
            text = test_format("%s%s", text, ending);
        }
    }
    return test_format("%s<a line='40'/></root>", text);
}

static void lines_are_right_however_the_file_was_saved(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t round = 0; round < 30; round++) {
        const char *text = numbered_document(&seed, 1 + round % 3);
        const bytes forms[] = {test_bytes(text), as_utf16(text, 0), as_utf16(text, 1)};
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            const xml_node *node = read_tree(forms[i])->first_child;
            assert_non_null(node);
            for (; node; node = node->next) {
                assert_string_equal(test_format("%u", node->line), node->attributes[1]);
            }
        }
    }
}

static void blank_lines_may_precede_the_declaration(void **state) {
    (void)state;
    const char *const starts[] = {"\n\n", "\r\r", "\xEF\xBB\xBF\r\n \r\n\t"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *head = test_format("%s<?xml version='1.0'?>\n", starts[i]);
        assert_int_equal(read_tree(test_bytes(test_format("%s<a/>", head)))->line, 4);
        assert_int_equal(refusal(test_bytes(test_format("%s<a></b>", head))).line, 4);
        assert_contains(refusal(test_bytes(starts[i])).message, "no element found");
    }
    assert_contains(refusal((bytes){0}).message, "no element found");
}

static bytes declared(const char *encoding, const char *text) {
    return test_bytes(test_format("<?xml version='1.0' encoding='%s'?><a>%s</a>", encoding, text));
}

static void one_byte_encodings_load_and_others_are_named(void **state) {
    (void)state;
    assert_string_equal(read_tree(declared("Windows-1252", "\x80\xE9"))->text, "€é");
    assert_string_equal(read_tree(declared("windows-1251", "\xC6"))->text, "Ж");
    assert_contains(refusal(declared("Shift_JIS", "")).message, "\"Shift_JIS\" is not supported");
    assert_contains(refusal(declared("nonsense", "")).message, "\"nonsense\" is not supported");
    assert_contains(refusal(declared("utf-8", "caf\xE9 noir")).message, "encoding");
}

static void elements_keep_their_text(void **state) {
    (void)state;
    const xml_node *root =
        read_tree(test_bytes("<a>x<b>\r\n 1 &lt; <!-- c --><![CDATA[<2>]]> </b>y<b/>z</a>"));
    assert_string_equal(root->text, "");
    assert_string_equal(root->first_child->text, "1 < <2>");
    assert_string_equal(root->first_child->next->text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_right_however_the_file_was_saved),
        cmocka_unit_test(blank_lines_may_precede_the_declaration),
        cmocka_unit_test(one_byte_encodings_load_and_others_are_named),
        cmocka_unit_test(elements_keep_their_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
