/* Writing members to disk. Each step goes from an open folder and follows no link, so that neither
 * a name nor what the destination already holds can lead out of it. */
#include "vfs/transfer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/findings.h"
#include "base/text.h"

typedef struct extraction {
    const archive *source;
    const char *folder;
    int root;
    size_t written, unreadable;
    arena scratch;
    thaw_findings *findings;
    thaw_error *error;
} extraction;

static const char *why_name_is_refused(const char *member) {
    if (member[0] == '.' || strstr(member, "/.")) {
        return "a name that starts with a dot, such as .git, belongs to your tools";
    }
    return strchr(member, ':') ? "the name has a drive or a colon in it" : NULL;
}

/* Opens the folder that holds `member`, making what is missing; -1 and errno on failure. */
static int open_parent(int root, char *member) {
    int folder = fcntl(root, F_DUPFD_CLOEXEC, 0);
    for (char *slash; folder >= 0 && (slash = strchr(member, '/')); member = slash + 1) {
        *slash = '\0';
        const bool exists = mkdirat(folder, member, 0777) == 0 || errno == EEXIST;
        const int inner =
            exists ? openat(folder, member, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
        const int cause = errno;
        close(folder);
        errno = cause;
        folder = inner;
    }
    return folder;
}

static bool write_all(int descriptor, bytes contents) {
    for (size_t at = 0; at < contents.size;) {
        const ssize_t written = write(descriptor, contents.data + at, contents.size - at);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        at += (size_t)MAX_OF(written, 0);
    }
    return true;
}

/* Returns 0 or an errno, which is EEXIST where something other than a plain file has the name. */
static int replace_file(int folder, const char *name, bytes contents) {
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && !S_ISREG(status.st_mode)) {
        return EEXIST;
    }
    char temporary[32];
    snprintf(temporary, sizeof temporary, ".thaw.%d.tmp", (int)gettid());
    unlinkat(folder, temporary, 0);
    const int file = openat(folder, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    const bool written = write_all(file, contents);
    if (close(file) == 0 && written && renameat(folder, temporary, folder, name) == 0) {
        return 0;
    }
    const int cause = errno;
    unlinkat(folder, temporary, 0);
    return cause;
}

static bool skip(const extraction *work, const char *member, const char *reason) {
    report(work->findings, THAW_SEVERITY_WARNING, "skipped-member",
           IN_FILE(archive_name(work->source)), "%s is skipped: %s", member, reason);
    return true;
}

static bool extract_member(extraction *work, const char *member) {
    const char *refusal = why_name_is_refused(member);
    if (refusal) {
        return skip(work, member, refusal);
    }
    loaded_file file;
    thaw_error damage;
    if (!archive_read(work->source, member, &work->scratch, &file, &damage)) {
        report_error(work->findings, THAW_SEVERITY_ERROR, "unreadable-member", &damage);
        work->unreadable++;
        return true;
    }
    char *parts = arena_text(&work->scratch, member);
    const char *path = arena_format(&work->scratch, "%s/%s", work->folder, member);
    if (!parts || !path) {
        return fail_memory(work->error);
    }
    const int parent = open_parent(work->root, parts);
    const int cause = parent < 0 ? errno : replace_file(parent, path_name(member), file.contents);
    if (parent >= 0) {
        close(parent);
    }
    if (cause == ELOOP || cause == ENOTDIR || cause == EEXIST) {
        return skip(work, member, "a link, or another kind of file, is in its way");
    }
    if (cause == ENAMETOOLONG) {
        return skip(work, member, "the name is too long");
    }
    work->written += !cause;
    errno = cause;
    return !cause || FAIL_SYSTEM(work->error, path, "write");
}

bool archive_extract(const archive *source, const text_list *members, const char *folder,
                     size_t *count, thaw_findings *findings, thaw_error *error) {
    extraction work = {source, folder, .findings = findings, .error = error};
    const char *inside = arena_format(&work.scratch, "%s/", folder);
    bool ok = inside ? file_make_parents(inside, error) : fail_memory(error);
    work.root = ok ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    ok = ok && (work.root >= 0 || FAIL_SYSTEM(error, folder, "open the folder"));
    for (uint32_t i = 0; ok && i < members->count; i++) {
        ok = extract_member(&work, members->items[i]);
        arena_reset(&work.scratch);
    }
    if (work.root >= 0) {
        close(work.root);
    }
    arena_free(&work.scratch);
    *count += work.written;
    return ok && (!work.unreadable || FAIL(error, THAW_ERROR_FORMAT, IN_FILE(archive_name(source)),
                                           "%zu of its members cannot be read; %zu were extracted",
                                           work.unreadable, work.written));
}
