#include "vfs/patch_chain.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool is_locale(const char *name) {
    static const char *const locales[] = {"deDE", "enCN", "enGB", "enTW", "enUS",
                                          "esES", "esMX", "frFR", "itIT", "koKR",
                                          "ptBR", "ptPT", "ruRU", "zhCN", "zhTW"};
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        if (text_equal_nocase(name, locales[i])) {
            return true;
        }
    }
    return false;
}

static int64_t base_rank(const char *name) {
    static const char *const later[] = {"common.",    "common-",    "expansion-",
                                        "expansion.", "lichking",   "expansion1",
                                        "expansion2", "expansion3", "expansion4"};
    for (size_t i = 0; i < COUNT_OF(later); i++) {
        if (text_starts_nocase(name, later[i])) {
            return (int64_t)i + 1;
        }
    }
    return 0;
}

static chain_link describe(const char *path, const char *locale) {
    const char *name = path_name(path), *dash = strrchr(name, '-');
    int64_t build;
    if (text_starts_nocase(name, "wow-update-") &&
        span_to_int((span){dash + 1, (size_t)(path_extension(name) - dash - 1)}, &build)) {
        return (chain_link){path, locale ? locale : "base", CHAIN_UPDATE, build};
    }
    if (text_starts_nocase(name, "patch")) {
        return (chain_link){path, NULL, CHAIN_PATCH};
    }
    return (chain_link){path, NULL, locale ? CHAIN_LOCALE : CHAIN_BASE, base_rank(name)};
}

/* Without their extensions, so that "patch" comes before "patch-2". */
static int compare_stems(const char *a, const char *b) {
    const char *a_end = path_extension(a), *b_end = path_extension(b);
    for (; a < a_end && b < b_end; a++, b++) {
        if (ascii_lower(*a) != ascii_lower(*b)) {
            return ascii_lower(*a) - ascii_lower(*b);
        }
    }
    return (a < a_end) - (b < b_end);
}

static int compare_links(const void *first, const void *second) {
    const chain_link *a = first, *b = second;
    if (a->stage != b->stage) {
        return a->stage < b->stage ? -1 : 1;
    }
    if (a->rank != b->rank) {
        return a->rank < b->rank ? -1 : 1;
    }
    const int order = compare_stems(path_name(a->path), path_name(b->path));
    return order ? order : strcmp(a->path, b->path);
}

/* An ".MPQ" may be a folder, as modders keep a patch that they are working on. */
static bool gather(const char *folder, const char *locale, bool is_top, arena *memory,
                   patch_chain *out) {
    DIR *entries = opendir(folder);
    bool fits = true;
    for (const struct dirent *entry; fits && entries && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        const bool is_archive = name[0] != '.' && text_ends_nocase(name, ".mpq");
        const bool is_data = is_top && text_equal_nocase(name, "data");
        if (is_archive || is_data || (!locale && is_locale(name))) {
            const char *path = arena_format(memory, "%s/%s", folder, name);
            fits = path && (is_archive ? ARRAY_PUSH(memory, out, describe(path, locale))
                                       : gather(path, is_data ? NULL : path_name(path), false,
                                                memory, out));
        }
    }
    if (entries) {
        closedir(entries);
    }
    return fits;
}

bool patch_chain_find(const char *folder, arena *memory, patch_chain *out, thaw_error *error) {
    *out = (patch_chain){0};
    if (!gather(folder, NULL, true, memory, out)) {
        return fail_memory(error);
    }
    if (out->count) {
        qsort(out->items, out->count, sizeof *out->items, compare_links);
    }
    return true;
}
