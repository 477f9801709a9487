#include "cli/model_folder.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_left_out(const FTSENT *entry, const struct stat *except) {
    return entry->fts_name[0] == '.' ||
           (entry->fts_info == FTS_D && entry->fts_statp->st_dev == except->st_dev &&
            entry->fts_statp->st_ino == except->st_ino);
}

bool cli_find_models(const char *folder, const char *except, arena *memory, text_list *out,
                     thaw_error *error) {
    struct stat excepted;
    if (stat(except, &excepted) != 0) {
        excepted = (struct stat){0};
    }
    FTS *walk = fts_open((char *[]){(char *)folder, NULL},
                         FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name);
    bool sound = walk || FAIL_SYSTEM(error, folder, "list");
    for (FTSENT *entry; sound && (entry = fts_read(walk));) {
        const char *name = entry->fts_name;
        if (entry->fts_level > FTS_ROOTLEVEL && is_left_out(entry, &excepted)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR) {
            sound = FAIL(error, THAW_ERROR_IO, IN_FILE(entry->fts_path), "cannot list: %s",
                         strerror(entry->fts_errno));
        } else if ((entry->fts_info == FTS_F || entry->fts_info == FTS_SL) &&
                   (text_ends_nocase(name, ".m2") || text_ends_nocase(name, ".m3"))) {
            const char *path = arena_text(memory, entry->fts_path);
            sound = (path && ARRAY_PUSH(memory, out, path)) || fail_memory(error);
        }
    }
    if (walk) {
        fts_close(walk);
    }
    return sound;
}
