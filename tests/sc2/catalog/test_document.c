#include "sc2/catalog/document.h"
#include "sc2/catalog/game_strings.h"
#include "support/test.h"

#define BYTES_OF(literal) ((bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static const char header[] = "H2CS\x08\0\0\0"
                             "2S\0\0"
                             "0123456789abcdef0123456789abcdef"
                             "\x01\0\0\0"
                             "bnet:V, W/0.0/9,file:Mods\\V, W.SC2Mod\0"
                             "\x02\0\0\0"
                             "\x04\0NameEDed\x05\0Karte"
                             "\x04\0NameSUne\x03\0Map";

static archive *archive_with(const char *member, bytes contents) {
    archive *source = archive_new("test", NULL);
    assert_true(archive_put(source, member, contents, NULL));
    return source;
}

static bool read_header(bytes contents, document *out, thaw_error *error) {
    archive *source = archive_with("DocumentHeader", contents);
    const bool read = document_read(source, test_memory(), out, error);
    archive_free(source);
    return read;
}

static void header_gives_dependencies_and_names(void **state) {
    (void)state;
    document found;
    thaw_error error;
    assert_ok(read_header(BYTES_OF(header), &found, &error), &error);
    assert_int_equal(found.dependencies.count, 1);
    assert_true(
        span_equal(document_dependency_file(found.dependencies.items[0]), "Mods\\V, W.SC2Mod"));
    assert_int_equal(document_dependency_file("bnet:Only/1.0/5").size, 0);
    assert_string_equal(document_find_text(&found, "Name", "deDE"), "Karte");
    assert_string_equal(document_find_text(&found, "Name", "frFR"), "Map");
    assert_null(document_find_text(&found, "Other", NULL));

    writer out = {0};
    record_write(&out, NULL, &document_header_record, found.header.version, &found.header);
    assert_int_equal(out.size, sizeof header - 1);
    assert_memory_equal(out.data, header, out.size);
    writer_free(&out);
}

static void damaged_header_is_refused_with_its_offset(void **state) {
    (void)state;
    for (size_t at = 0; at < sizeof header - 1; at++) {
        document found;
        thaw_error error;
        assert_false(read_header((bytes){(const uint8_t *)header, at}, &found, &error));
        assert_contains(error.file, "DocumentHeader");
        assert_in_range(error.offset, 0, at);

        uint8_t *flipped = arena_copy(test_memory(), header, sizeof header);
        flipped[at] ^= 0xFF;
        if (!read_header((bytes){flipped, sizeof header - 1}, &found, &error)) {
            assert_in_range(error.offset, 0, sizeof header);
        } else {
            assert_true(at >= 4);
        }
    }
}

static void strings_split_at_the_first_equals_sign(void **state) {
    (void)state;
    archive *source = archive_with("frfr.sc2data/localizeddata/gamestrings.txt",
                                   test_bytes("\xEF\xBB\xBF"
                                              "A=old\r\n\r\nstray\r\nB=<d ref=\"x\"/> \r\nA=new"));
    game_strings strings;
    thaw_error error;
    assert_ok(game_strings_read(source, "deDE", test_memory(), &strings, &error), &error);
    assert_string_equal(strings.locale, "frFR");
    assert_int_equal(strings.entries.count, 2);
    assert_string_equal(game_strings_find(&strings, "A")->text, "new");
    assert_int_equal(game_strings_find(&strings, "A")->line, 5);
    assert_string_equal(game_strings_find(&strings, "B")->text, "<d ref=\"x\"/> ");
    assert_null(game_strings_find(&strings, "stray"));

    assert_true(
        archive_put(source, "enUS.SC2Data/LocalizedData/GameStrings.txt", test_bytes(""), NULL));
    assert_string_equal(game_strings_pick_locale(source, "deDE"), "enUS");
    assert_string_equal(game_strings_pick_locale(source, "FRFR"), "frFR");
    text_list locales = {0};
    assert_true(game_strings_locales(source, test_memory(), &locales, NULL));
    assert_int_equal(locales.count, 2);
    archive_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(header_gives_dependencies_and_names),
        cmocka_unit_test(damaged_header_is_refused_with_its_offset),
        cmocka_unit_test(strings_split_at_the_first_equals_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
