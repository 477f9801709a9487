/* Writing an MPQ as the editor does. This is the one file that calls StormLib. */
#include "vfs/transfer.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "vfs/backend.h"

#include <StormLib.h>
#undef bool /* StormLib makes it a char */
#define bool _Bool

enum {
    SECTOR_BYTES = 16 << 10
};

/* StormLib keeps its error code and cipher table in globals. */
static pthread_mutex_t storm_lock = PTHREAD_MUTEX_INITIALIZER;

static bool fail_storm(const char *file, thaw_error *error) {
    const int code = (int)GetLastError(); /* its own codes start at 1000; below that it is errno */
    return FAIL(error, THAW_ERROR_IO, IN_FILE(file), "StormLib cannot pack it: %s (%d)",
                code < 1000 ? strerror(code) : "its own error", code);
}

static bool add_member(HANDLE mpq, const char *folder, const char *member, arena *scratch,
                       thaw_error *error) {
    const char *path = arena_format(scratch, "%s/%s", folder, member);
    bytes contents;
    if (!(path || fail_memory(error)) || !file_read(path, scratch, &contents, error)) {
        return false;
    }
    member_name name = "";
    member_name_clean(member, name);
    for (char *slash = name; (slash = strchr(slash, '/'));) {
        *slash = '\\';
    }
    HANDLE file;
    const DWORD size = (DWORD)contents.size;
    if (!SFileCreateFile(mpq, name, 0, size, 0, MPQ_FILE_COMPRESS, &file)) {
        return fail_storm(path, error);
    }
    const bool written = !size || SFileWriteFile(file, contents.data, size, MPQ_COMPRESSION_ZLIB);
    return (SFileFinishFile(file) && written) || fail_storm(path, error);
}

static bool build(int descriptor, const char *folder, const text_list *members, thaw_error *error) {
    SFILE_CREATE_MPQ format = {
        .cbSize = sizeof format,
        .dwMpqVersion = MPQ_FORMAT_VERSION_4,
        .dwFileFlags1 = MPQ_FILE_COMPRESS | MPQ_FILE_EXISTS,
        .dwFileFlags2 = MPQ_FILE_COMPRESS | MPQ_FILE_EXISTS,
        .dwAttrFlags = MPQ_ATTRIBUTE_CRC32 | MPQ_ATTRIBUTE_MD5, /* and no times */
        .dwSectorSize = SECTOR_BYTES,
        .dwRawChunkSize = SECTOR_BYTES,
        .dwMaxFileCount = members->count,
    };
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    HANDLE mpq;
    if (!SFileCreateArchive2(path, &format, &mpq)) {
        return fail_storm(folder, error);
    }
    arena scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < members->count; i++) {
        ok = add_member(mpq, folder, members->items[i], &scratch, error);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    const bool closed = SFileCloseArchive(mpq);
    return ok && (closed || fail_storm(folder, error));
}

static bool save(int descriptor, const char *path, thaw_error *error) {
    const size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (data == MAP_FAILED) {
        return FAIL_SYSTEM(error, path, "write");
    }
    const bool saved =
        file_make_parents(path, error) && file_write(path, (bytes){data, size}, error);
    munmap(data, size);
    return saved;
}

/* Built in memory, so that a full disk is met by our code, and StormLib sees no path of the user's.
 */
bool mpq_write(const char *path, const char *folder, const text_list *members, thaw_error *error) {
    const int descriptor = memfd_create("mpq", MFD_CLOEXEC);
    if (descriptor < 0) {
        return FAIL_SYSTEM(error, path, "write");
    }
    pthread_mutex_lock(&storm_lock);
    const bool built = build(descriptor, folder, members, error);
    pthread_mutex_unlock(&storm_lock);
    const bool saved = built && save(descriptor, path, error);
    close(descriptor);
    return saved;
}
