/* One interface over an MPQ, an unpacked folder and files in memory.
 *
 * Member names take either slash and any letter case. Several threads may read one archive. */
#ifndef VFS_ARCHIVE_H
#define VFS_ARCHIVE_H

#include "base/array.h"
#include "base/error.h"

typedef struct archive archive;

/* Opens a folder or an MPQ. `path` may lead through archives: "Pack.SC2Mod/Maps/One.SC2Map". */
archive *archive_open(const char *path, thaw_error *error);
/* The same for what may be a stranger's, as a map is: a link out of its folder is an error. */
archive *archive_open_fenced(const char *path, thaw_error *error);
/* Opens a member that is itself a folder or an MPQ. `parent` must outlive the result. */
archive *archive_open_member(const archive *parent, const char *member, thaw_error *error);
/* Opens an MPQ in memory. The bytes must outlive the archive. */
archive *archive_open_bytes(const char *name, bytes mpq, thaw_error *error);

/* An empty archive in memory, and a way to put a copy of a file into one. */
archive *archive_new(const char *name, thaw_error *error);
bool archive_put(archive *in_memory, const char *member, bytes contents, thaw_error *error);

void archive_free(archive *source);

/* The path that it was opened by. */
const char *archive_name(const archive *source);
bool archive_has(const archive *source, const char *member);
/* Whether it is a patch that takes the member out of the archives below it. */
bool archive_deletes(const archive *source, const char *member);

typedef struct loaded_file {
    const char *name; /* for messages: the archive's path, a slash and the member */
    bytes contents;   /* a zero byte follows, outside the size */
} loaded_file;

/* A missing member is THAW_ERROR_NOT_FOUND. Name and contents go into `memory`. */
bool archive_read(const archive *source, const char *member, arena *memory, loaded_file *out,
                  thaw_error *error);

/* Appends the members under `folder` ("" for all), sorted, whole and with forward slashes.
 * An MPQ knows only the names in its list file, and its own "(...)" members are left out. */
bool archive_list(const archive *source, const char *folder, arena *memory, text_list *out,
                  thaw_error *error);

/* The size that a member unpacks to. An MPQ or a folder answers without reading it. */
bool archive_size(const archive *source, const char *member, uint64_t *out, thaw_error *error);

/* What archive_list does not show of an MPQ. Other kinds hide nothing, and leave this zeroed. */
typedef struct archive_census {
    uint32_t stored;     /* members, named or not, less the archive's own */
    text_list misshapen; /* listed names that open nothing, such as "..\x" and "\x" */
} archive_census;

bool archive_take_census(const archive *source, arena *memory, archive_census *out,
                         thaw_error *error);

#endif
