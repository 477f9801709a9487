/* However the text files of a map and its mod were saved, the game and the dump are the same. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "base/writer.h"
#include "faults/demo_copy.h"
#include "support/test.h"

enum {
    BOM = 1 << 0,
    CRLF = 1 << 1,
    TRAILING_SPACES = 1 << 2,
    BLANK_LINES = 1 << 3,
    UTF16_LITTLE = 1 << 4, /* XML only */
    UTF16_BIG = 1 << 5,
    UPPER_NAMES = 1 << 6, /* of files and folders */
    LOWER_NAMES = 1 << 7,
    LOWER_TAGS = 1 << 8, /* the names of XML elements and attributes */
};

static void write_lines(writer *out, const char *text, unsigned ways) {
    const char *end = ways & CRLF ? "\r\n" : "\n";
    write_text(out, ways & BOM ? "\xEF\xBB\xBF" : "");
    write_text(out, ways & BLANK_LINES ? end : "");
    for (; *text; text++) {
        if (*text == '\n') {
            write_format(out, "%s%s%s", ways & TRAILING_SPACES ? " \t " : "", end,
                         ways & BLANK_LINES ? end : "");
        } else {
            write_u8(out, (uint8_t)*text);
        }
    }
}

/* The files are ASCII. */
static void write_utf16(writer *out, bytes text, bool is_big) {
    write_text(out, is_big ? "\xFE\xFF" : "\xFF\xFE");
    for (size_t i = 0; i < text.size; i++) {
        assert_true(text.data[i] < 0x80);
        write_u8(out, is_big ? 0 : text.data[i]);
        write_u8(out, is_big ? text.data[i] : 0);
    }
}

static const char *with_lower_tags(const char *text) {
    char *copy = arena_text(test_memory(), text);
    bool in_tag = false, in_value = false;
    for (char *at = copy; *at; at++) {
        in_value ^= in_tag && *at == '"';
        if (!in_value) {
            in_tag = in_tag ? *at != '>' : *at == '<' && at[1] != '!' && at[1] != '?';
            *at = (char)(in_tag ? ascii_lower(*at) : *at);
        }
    }
    return copy;
}

static bytes saved_again(const char *text, unsigned ways) {
    if (text[0] == '<' && (ways & LOWER_TAGS)) {
        text = with_lower_tags(text);
    }
    const bool is_wide = text[0] == '<' && (ways & (UTF16_LITTLE | UTF16_BIG));
    const char *encoding = is_wide ? strstr(text, "utf-8") : NULL;
    if (encoding) {
        text = test_format("%.*sutf-16%s", (int)(encoding - text), text, encoding + 5);
    }
    writer narrow = {0}, wide = {0};
    write_lines(&narrow, text, ways);
    if (is_wide) {
        write_utf16(&wide, writer_bytes(&narrow), ways & UTF16_BIG);
    }
    const bytes made = writer_bytes(is_wide ? &wide : &narrow);
    const char *kept = arena_text_n(test_memory(), (const char *)made.data, made.size);
    writer_free(&narrow);
    writer_free(&wide);
    return (bytes){(const uint8_t *)kept, made.size};
}

static const char *respelled(const char *name, unsigned ways) {
    char *other = arena_text(test_memory(), name);
    for (char *at = other; *at; at++) {
        const bool raises = (ways & UPPER_NAMES) && *at >= 'a' && *at <= 'z';
        *at = (char)(raises ? *at - ('a' - 'A') : ways & LOWER_NAMES ? ascii_lower(*at) : *at);
    }
    return other;
}

/* Returns how many text files there are. */
static int save_all_again(const char *folder, unsigned ways) {
    int count = 0;
    const text_list names = file_names_in(folder, test_memory());
    for (uint32_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = test_format("%s/%s", folder, name);
        if (name[0] == '.') {
            continue;
        }
        if (file_is_folder(path)) {
            count += save_all_again(path, ways);
        } else {
            const bytes contents = get_bytes(path);
            if (!memchr(contents.data, 0, contents.size)) {
                /* A space that ends one of the game's strings is part of it, as in "Score: ". */
                const unsigned spared = strcmp(name, "GameStrings.txt") ? 0 : TRAILING_SPACES;
                put_bytes(folder, name, saved_again((const char *)contents.data, ways & ~spared));
                count++;
            }
        }
        assert_int_equal(rename(path, test_format("%s/%s", folder, respelled(name, ways))), 0);
    }
    return count;
}

static const char *output_of(run_result result) {
    if (result.status != 0) {
        fail_msg("status %d: %s", result.status, result.err);
    }
    return result.out;
}

static const char *without_line_numbers(const char *json) {
    static const char key[] = "\"line\":";
    char *copy = arena_text(test_memory(), json);
    for (char *at = copy; (at = strstr(at, key));) {
        at += strlen(key);
        const char *rest = at + strspn(at, "0123456789");
        memmove(at, rest, strlen(rest) + 1);
    }
    return copy;
}

typedef struct outcome {
    const char *game, *dump, *units;
} outcome;

static outcome play_saved(unsigned ways) {
    const char *root = copy_builtin("."), *map = test_format("%s/Maps/Demo.SC2Map", root);
    put_text(map, "Regions",
             "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<Regions>\n<region id=\"1\">\n"
             "<name value=\"Camp\"/>\n<shape type=\"circle\">\n<center value=\"20,20\"/>\n"
             "<radius value=\"4\"/>\n</shape>\n</region>\n</Regions>\n");
    assert_true(save_all_again(map, ways) >= 6);
    assert_true(save_all_again(test_format("%s/Mods/Thaw.SC2Mod", root), ways) >= 40);
    const char *commands = put_bytes(
        root, "commands",
        saved_again("# A fight\nspawn Zergling 2 24 22 6\nselect all\norder attack 24 22\n", ways));
    setenv("THAW_BUILTIN", root, 1);
    const char *dump = output_of(run_thaw(NULL, "map", "dump", map, "--json"));
    const outcome result = {
        output_of(run_thaw(NULL, "run", map, "--exec", commands, "--ticks", "100", "--json")),
        without_line_numbers(strstr(dump, "\"name\"")), /* after the path */
        output_of(run_thaw(NULL, "data", "dump", "Unit", "--map", map)),
    };
    assert_contains(result.game, "\"hash\"");
    assert_contains(result.dump, "Camp");
    return result;
}

static void require_same(const char *got, const char *clean, unsigned ways) {
    size_t at = 0;
    while (got[at] && got[at] == clean[at]) {
        at++;
    }
    if (got[at] != clean[at]) {
        at -= MIN_OF(at, 40);
        fail_msg("saved in the ways 0x%x:\n%.100s\ninstead of\n%.100s", ways, got + at, clean + at);
    }
}

static void the_demo_is_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const unsigned ways[] = {
        BOM,
        CRLF,
        TRAILING_SPACES,
        BLANK_LINES,
        UTF16_LITTLE | BLANK_LINES,
        UPPER_NAMES | LOWER_TAGS,
        BOM | CRLF | TRAILING_SPACES | BLANK_LINES | LOWER_NAMES,
        UTF16_BIG | CRLF | BLANK_LINES,
    };
    const outcome clean = play_saved(0);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const outcome other = play_saved(ways[i]);
        require_same(other.game, clean.game, ways[i]);
        require_same(other.dump, clean.dump, ways[i]);
        if (!(ways[i] & LOWER_TAGS)) { /* fields are shown as they are spelled */
            require_same(other.units, clean.units, ways[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_is_the_same_however_it_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
