#include "support/storm.h"

#include <stdio.h>
#include <string.h>

/* Last, as it defines bool for itself. */
#undef bool
#include <StormLib.h>

const char *put_mpq_styled(const char *folder, const char *name, const mpq_member *members,
                           size_t count, mpq_style style) {
    const char *path = put_text(folder, name, "");
    remove(path);
    SFILE_CREATE_MPQ create = {.cbSize = sizeof create,
                               .dwMpqVersion = style.version,
                               .dwFileFlags1 = style.no_list_file ? 0 : MPQ_FILE_EXISTS,
                               .dwSectorSize = 4096,
                               .dwMaxFileCount = (DWORD)count + 4};
    HANDLE mpq = NULL;
    assert_true(SFileCreateArchive2(path, &create, &mpq));
    for (size_t i = 0; i < count; i++) {
        char *member = arena_text(test_memory(), members[i].name);
        for (char *slash = member; (slash = strchr(slash, '/'));) {
            *slash = '\\';
        }
        const DWORD size = (DWORD)members[i].contents.size;
        HANDLE file = NULL;
        assert_true(SFileCreateFile(mpq, member, 0, size, 0, style.flags, &file));
        assert_true(!size || SFileWriteFile(file, members[i].contents.data, size, style.methods));
        assert_true(SFileFinishFile(file));
    }
    assert_true(SFileCloseArchive(mpq));
    return path;
}

const char *put_mpq(const char *folder, const char *name, const mpq_member *members, size_t count) {
    const mpq_style usual = {MPQ_FORMAT_VERSION_4, MPQ_FILE_COMPRESS, MPQ_COMPRESSION_ZLIB};
    return put_mpq_styled(folder, name, members, count, usual);
}

mpq_members storm_extract(const char *path, arena *memory) {
    HANDLE mpq = NULL;
    assert_true(SFileOpenArchive(test_format("file:%s", path), 0, STREAM_FLAG_READ_ONLY, &mpq));
    mpq_members members = {0};
    SFILE_FIND_DATA found;
    HANDLE search = SFileFindFirstFile(mpq, "*", &found, NULL);
    assert_non_null(search);
    do {
        HANDLE file = NULL;
        DWORD size = 0;
        uint8_t *data = arena_alloc_raw(memory, found.dwFileSize, 1);
        assert_true(SFileOpenFileEx(mpq, found.cFileName, 0, &file));
        SFileReadFile(file, data, found.dwFileSize, &size, NULL);
        SFileCloseFile(file);
        assert_int_equal(size, found.dwFileSize);
        const mpq_member member = {arena_text(memory, found.cFileName), {data, size}};
        assert_true(ARRAY_PUSH(memory, &members, member));
    } while (SFileFindNextFile(search, &found));
    SFileFindClose(search);
    SFileCloseArchive(mpq);
    return members;
}
