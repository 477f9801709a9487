#include "sc2/natives/banks/keeper.h"

#include <unistd.h>

#include "base/file.h"

static bool carry_out(bank_errand *errand, thaw_error *error) {
    switch (errand->kind) {
    case ERRAND_READ:
        return file_read(errand->path, errand->memory, &errand->contents, error);
    case ERRAND_WRITE:
        return file_make_parents(errand->path, error) &&
               file_write(errand->path, errand->contents, error);
    case ERRAND_REMOVE:
        return unlink(errand->path) == 0 || FAIL_SYSTEM(error, errand->path, "remove it");
    default:
        return true;
    }
}

static errand_answer run_in_folder(void *folder, bank_errand *errand, thaw_error *error) {
    const char *path = arena_format(errand->memory, "%s/%s", (const char *)folder, errand->name);
    if (!path) {
        fail_memory(error);
        return ERRAND_FAILED;
    }
    errand->path = path;
    if (errand->kind != ERRAND_WRITE && access(path, F_OK) != 0) {
        return ERRAND_MISSING;
    }
    return carry_out(errand, error) ? ERRAND_DONE : ERRAND_FAILED;
}

bank_keeper bank_keeper_in(const char *folder) {
    return (bank_keeper){folder ? run_in_folder : NULL, (void *)folder};
}
