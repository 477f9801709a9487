/* Choosing which of a folder's files go into an MPQ, and in what order. */
#include "base/limits.h"
#include "thaw/archive.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/findings.h"
#include "base/table.h"
#include "vfs/backend.h"
#include "vfs/transfer.h"

typedef struct packing {
    const char *folder;
    char root[PATH_MAX], destination[PATH_MAX]; /* with no links; the second is empty if new */
    arena memory;
    text_table names;  /* cleaned */
    text_list members; /* as on disk, by the names' numbers */
    thaw_findings *findings;
    thaw_error *error;
} packing;

/* An archive holds one member for both names, which loses nothing only if the files are equal. */
static bool check_twins(packing *work, const char *kept, const char *path) {
    arena scratch = {0};
    bytes first, second;
    const char *kept_path = arena_format(&scratch, "%s/%s", work->folder, kept);
    const bool ok =
        (kept_path || fail_memory(work->error)) &&
        file_read(kept_path, &scratch, &first, work->error) &&
        file_read(path, &scratch, &second, work->error) &&
        ((first.size == second.size && memcmp(first.data, second.data, first.size) == 0) ||
         FAIL(work->error, THAW_ERROR_FORMAT, IN_FILE(path),
              "in an archive this is the same name as %s, and the two files differ", kept));
    arena_free(&scratch);
    return ok;
}

/* An earlier result may be replaced, but not one of the map's own files. */
static bool leave_out_destination(const packing *work, const char *path) {
    archive *earlier = mpq_open_file(path, NULL);
    if (!earlier) {
        return FAIL(work->error, THAW_ERROR_ARGUMENT, IN_FILE(path),
                    "the destination is one of the files to pack");
    }
    archive_free(earlier);
    report(work->findings, THAW_SEVERITY_NOTE, "skipped-member", IN_FILE(path),
           "the destination is not packed into itself");
    return true;
}

static bool choose(packing *work, const char *member) {
    const char *path = arena_format(&work->memory, "%s/%s", work->folder, member);
    char real[PATH_MAX];
    member_name clean;
    if (!path) {
        return fail_memory(work->error);
    }
    if (!realpath(path, real)) {
        return FAIL_SYSTEM(work->error, path, "open");
    }
    if (strcmp(real, work->destination) == 0) {
        return leave_out_destination(work, path);
    }
    const size_t root_length = strlen(work->root);
    if (strncmp(real, work->root, root_length) != 0 || real[root_length] != '/') {
        return FAIL(work->error, THAW_ERROR_FORMAT, IN_FILE(path),
                    "a link leads outside the folder, to %s; copy the file in to pack it", real);
    }
    if (strlen(member) > LIMIT_PACKED_NAME_BYTES) {
        return FAIL(work->error, THAW_ERROR_LIMIT, IN_FILE(path),
                    "the name is longer than the limit of %d bytes", LIMIT_PACKED_NAME_BYTES);
    }
    if (strpbrk(member, ";:\r\n") || !member_name_clean(member, clean) || !clean[0]) {
        return FAIL(work->error, THAW_ERROR_FORMAT, IN_FILE(path),
                    "a member's name cannot have \";\", \":\", \"..\" or a line break in it");
    }
    if (member_is_own(clean)) {
        return true; /* other programs extract these; the archive gets new ones */
    }
    const uint32_t number = table_add(&work->names, &work->memory, span_of(clean));
    if (number < work->members.count) {
        return check_twins(work, work->members.items[number], path);
    }
    return (number != NO_ENTRY && ARRAY_PUSH(&work->memory, &work->members, member)) ||
           fail_memory(work->error);
}

static bool choose_all(packing *work) {
    text_list files = {0};
    archive *source = folder_open(work->folder, work->error);
    /* archive_list would hide names that collide. */
    bool ok = source && source->backend->list(source, "", &work->memory, &files, work->error);
    archive_free(source);
    if (files.count) {
        qsort(files.items, files.count, sizeof *files.items, member_compare);
    }
    for (uint32_t i = 0; ok && i < files.count; i++) {
        ok = choose(work, files.items[i]);
    }
    return ok && (work->members.count || FAIL(work->error, THAW_ERROR_NOT_FOUND,
                                              IN_FILE(work->folder), "it has no files to pack"));
}

bool thaw_archive_pack(const char *folder, const char *path, size_t *count, thaw_findings *findings,
                       thaw_error *error) {
    if (!folder || !path || !*path) {
        return FAIL(error, THAW_ERROR_ARGUMENT, NOWHERE,
                    "packing needs a folder and a destination");
    }
    packing work = {folder, .names.loose = true, .findings = findings, .error = error};
    if (!realpath(folder, work.root)) {
        return FAIL_SYSTEM(error, folder, "open");
    }
    if (!file_is_folder(folder)) {
        return FAIL(error, THAW_ERROR_ARGUMENT, IN_FILE(folder), "only a folder can be packed");
    }
    if (!realpath(path, work.destination)) {
        work.destination[0] = '\0';
    }
    const bool ok = choose_all(&work) && mpq_write(path, folder, &work.members, error);
    if (count) {
        *count = ok ? work.members.count : 0;
    }
    arena_free(&work.memory);
    return ok;
}
