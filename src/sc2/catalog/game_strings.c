#include "sc2/catalog/game_strings.h"

#include <stdio.h>
#include <string.h>

#define STRINGS_FILE "GameStrings.txt"
#define HOTKEYS_FILE "GameHotkeys.txt"

/* Asked for by name, because a published map may have no list file. English comes first. */
const char *const game_locales[LOCALE_COUNT] = {DEFAULT_LOCALE, "enGB", "deDE", "esES", "esMX",
                                                "frFR",         "itIT", "koKR", "plPL", "ptBR",
                                                "ptPT",         "ruRU", "zhCN", "zhTW"};

typedef struct member_name {
    char text[64];
} member_name;

static member_name localized_member(const char *locale, const char *file) {
    member_name name;
    snprintf(name.text, sizeof name.text, "%s.SC2Data/LocalizedData/%s", locale, file);
    return name;
}

static bool has_locale(const archive *source, const char *locale) {
    const member_name name = localized_member(locale, STRINGS_FILE);
    return archive_has(source, name.text);
}

bool game_strings_locales(const archive *source, arena *memory, text_list *out, thaw_error *error) {
    for (size_t i = 0; i < LOCALE_COUNT; i++) {
        if (has_locale(source, game_locales[i]) && !ARRAY_PUSH(memory, out, game_locales[i])) {
            return fail_memory(error);
        }
    }
    return true;
}

const char *game_strings_pick_locale(const archive *source, const char *wanted) {
    for (size_t i = 0; wanted && i < LOCALE_COUNT; i++) {
        if (text_equal_nocase(game_locales[i], wanted) && has_locale(source, game_locales[i])) {
            return game_locales[i];
        }
    }
    for (size_t i = 0; i < LOCALE_COUNT; i++) {
        if (has_locale(source, game_locales[i])) {
            return game_locales[i];
        }
    }
    return NULL;
}

/* A line with no "=" is not a string, and the game skips it too. */
static bool add_line(game_strings *strings, arena *memory, span line, uint32_t number) {
    const char *equals = memchr(line.data, '=', line.size);
    if (!equals) {
        return true;
    }
    const size_t key_size = (size_t)(equals - line.data);
    const uint32_t at = table_add(&strings->keys, memory, span_trim((span){line.data, key_size}));
    const char *text = arena_text_n(memory, equals + 1, line.size - key_size - 1);
    if (at == NO_ENTRY || !text) {
        return false;
    }
    const game_string entry = {table_text(&strings->keys, at), text, number};
    if (at < strings->entries.count) {
        strings->entries.items[at] = entry;
        return true;
    }
    return ARRAY_PUSH(memory, &strings->entries, entry);
}

static bool read_member(const archive *source, member_name name, arena *memory, game_strings *out,
                        thaw_error *error) {
    loaded_file file;
    line_reader lines;
    if (!archive_read(source, name.text, memory, &file, error) ||
        !lines_open(&lines, file.name, file.contents, error)) {
        return false;
    }
    out->file = file.name;
    for (span line; lines_next(&lines, &line);) {
        if (!add_line(out, memory, line, lines.number)) {
            return fail_memory(error);
        }
    }
    return true;
}

bool game_strings_read(const archive *source, const char *locale, arena *memory, game_strings *out,
                       thaw_error *error) {
    *out = (game_strings){.locale = game_strings_pick_locale(source, locale)};
    return !out->locale ||
           read_member(source, localized_member(out->locale, STRINGS_FILE), memory, out, error);
}

bool game_hotkeys_read(const archive *source, const char *locale, arena *memory, game_strings *out,
                       thaw_error *error) {
    const char *picked = game_strings_pick_locale(source, locale);
    *out = (game_strings){.locale = picked ? picked : DEFAULT_LOCALE};
    const member_name name = localized_member(out->locale, HOTKEYS_FILE);
    return !archive_has(source, name.text) || read_member(source, name, memory, out, error);
}

const game_string *game_strings_find(const game_strings *strings, const char *key) {
    const uint32_t at = table_find(&strings->keys, span_of(key));
    return at == NO_ENTRY ? NULL : &strings->entries.items[at];
}
