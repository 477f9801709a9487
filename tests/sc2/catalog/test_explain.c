#include "sc2/catalog/data_fixture.h"

static const json_t *take_answer(char *text, const thaw_error *error) {
    assert_ok(text, error);
    const json_t *answer = json_line(test_format("%s\n", text), 0);
    thaw_text_free(text);
    return answer;
}

/* Appends the values that the item has, and its line. */
static const char *add_keys(const char *text, const json_t *item) {
    static const char *const keys[] = {"field", "action", "index", "to", "name", "value", "source"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value = json_string_value(json_object_get(item, keys[i]));
        text = value ? test_format("%s %s", text, value) : text;
    }
    const json_t *line = json_object_get(item, "line");
    return line ? test_format("%s@%lld%s,", text, json_integer_value(line),
                              json_is_true(json_object_get(item, "wins")) ? "*" : "")
                : test_format("%s:", text);
}

/* The explanation in one line. */
static const char *story(const thaw_data *data, const char *id, const char *path) {
    thaw_error error;
    const json_t *answer =
        take_answer(thaw_data_explain_json(data, "Unit", id, path, &error), &error);
    const char *text = "";
    size_t i, j, k;
    const json_t *field, *step, *made;
    json_array_foreach(json_object_get(answer, path ? "fields" : "entries"), i, field) {
        text = add_keys(text, field);
        json_array_foreach(json_object_get(field, "steps"), j, step) {
            text = add_keys(text, step);
            json_array_foreach(json_object_get(step, "substitutions"), k, made) {
                text = add_keys(text, made);
            }
        }
    }
    return text;
}

static void a_value_tells_its_edits_and_tokens_in_order(void **state) {
    (void)state;
    const thaw_data *data = two_layers(
        "UnitData.xml",
        "<CUnit default='1' X='0' Y='0'/>\n"
        "<CUnit id='P' X='1'><?token id='Race' value='Terran'?></CUnit>\n"
        "<const id='$Death' value='Play ##id##'/>",
        "<CUnit id='A' parent='P'>\n<X value='##Race## $Death'/>\n<Y removed='1'/></CUnit>");
    assert_string_equal(story(data, "A", "X"),
                        " X Terran Play A: set class default@2, set parent@3, set record@3*,"
                        " ##Race## Terran@3, $Death Play ##id##@4, ##id## A:");
    assert_string_equal(story(data, "A", "Y"), " Y: set class default@2, remove record@4*,");
    assert_string_equal(story(data, "A", NULL), " class default@2, parent@3, record@2,");
    assert_string_equal(story(data, "A", "Z.Z[0].Z"), "");
}

static void an_array_tells_its_history_and_an_element_only_its_own(void **state) {
    (void)state;
    const thaw_data *data = two_layers(
        "UnitData.xml", "<CUnit id='A'><L value='a'/>\n<L value='b'/>\n<L value='c'/></CUnit>",
        "<CUnit id='A'><L index='1' removed='1'/>\n<L index='2' value='x'/>\n"
        "<L index='7' removed='1'/></CUnit>");
    assert_string_equal(story(data, "A", "L"),
                        " L: append 0 record@2, append 1 record@3, append 2 record@4,"
                        " remove 1 record@2, replace 2 record@3, ignore 7 record@4,"
                        " shift 2 1 record@2, L[0] a: set record@2*,"
                        " L[1] x: set record@4, set record@3*,");
    assert_string_equal(story(data, "A", "L[0]"), " L: append 0 record@2, L[0] a: set record@2*,");
    assert_contains(story(data, "A", "L[1]"), "append 2 record@4, remove 1 record@2, replace 2");
}

static void a_dump_keeps_repeats_or_says_that_it_did_not(void **state) {
    (void)state;
    const thaw_data *data =
        two_layers("UnitData.xml", "<CUnit id='A'><BuiltOn value='a'/></CUnit>",
                   "<CUnit id='A'><BuiltOn value='b'/><Odd value='1'/><Odd value='2'/></CUnit>");
    assert_string_equal(get_value(data, "Unit", "A", NULL), "{'BuiltOn':['a','b'],'Odd':'2'}");
    const catalog_decoder decoder = test_decoder(data);
    take_answer(thaw_data_dump_json(data, "Unit", "A", decoder.findings, decoder.error),
                decoder.error);
    assert_string_equal(finding_codes(decoder.findings), "repeated-field ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_tells_its_edits_and_tokens_in_order),
        cmocka_unit_test(an_array_tells_its_history_and_an_element_only_its_own),
        cmocka_unit_test(a_dump_keeps_repeats_or_says_that_it_did_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
