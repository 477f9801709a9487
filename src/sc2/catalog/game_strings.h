/* The localised text of one map or mod: LOCALE.SC2Data/LocalizedData/GameStrings.txt.
 *
 * Everything read goes into the caller's arena. A zeroed game_strings is empty. */
#ifndef SC2_CATALOG_GAME_STRINGS_H
#define SC2_CATALOG_GAME_STRINGS_H

#include "base/table.h"
#include "vfs/archive.h"

#define DEFAULT_LOCALE "enUS"

typedef struct game_string {
    const char *key, *text;
    uint32_t line;
} game_string;

typedef struct game_strings {
    const char *locale, *file;  /* what was read; NULL when the archive has no strings */
    ARRAY(game_string) entries; /* in file order; a repeated key keeps its last text */
    text_table keys;
} game_strings;

enum {
    LOCALE_COUNT = 14
};
extern const char *const game_locales[LOCALE_COUNT];

/* Appends the game's locales, such as "enUS", in which `source` has strings. */
bool game_strings_locales(const archive *source, arena *memory, text_list *out, thaw_error *error);

/* `wanted` (may be NULL) if `source` has strings in it, else English, else the first locale that it
 * has; NULL for none. The text is static. */
const char *game_strings_pick_locale(const archive *source, const char *wanted);

/* Reads the locale that game_strings_pick_locale picks. Having none is no error. */
bool game_strings_read(const archive *source, const char *locale, arena *memory, game_strings *out,
                       thaw_error *error);
/* The same for GameHotkeys.txt, which lies beside the strings. */
bool game_hotkeys_read(const archive *source, const char *locale, arena *memory, game_strings *out,
                       thaw_error *error);

/* NULL for a miss. */
const game_string *game_strings_find(const game_strings *strings, const char *key);

#endif
