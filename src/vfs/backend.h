/* What each kind of archive implements. Names reach it cleaned: see member_name_clean. */
#ifndef VFS_BACKEND_H
#define VFS_BACKEND_H

#include "base/limits.h"
#include "base/text.h"
#include "vfs/archive.h"

typedef struct archive_backend {
    bool (*has)(const archive *source, const char *member);
    /* May change `out->name` to the member's real spelling. */
    bool (*read)(const archive *source, const char *member, arena *memory, loaded_file *out,
                 thaw_error *error);
    /* Appends at least the members under `folder`, in any order. */
    bool (*list)(const archive *source, const char *folder, arena *memory, text_list *out,
                 thaw_error *error);
    /* The rest may be NULL. */
    archive *(*open_member)(const archive *source, const char *member, thaw_error *error);
    void (*close)(archive *source);
    bool (*size)(const archive *source, const char *member, uint64_t *out);
    bool (*census)(const archive *source, arena *memory, archive_census *out, thaw_error *error);
    bool (*deletes)(const archive *source, const char *member);
    bool (*has_folder)(const archive *source, const char *folder); /* if quicker than a list */
} archive_backend;

/* The first member of each backend's own struct. */
struct archive {
    const archive_backend *backend;
    const char *name;
    arena memory;    /* holds this struct too */
    archive *parent; /* set when archive_open opened it on the way, and so freed with this */
};

/* A zeroed backend struct of `size` bytes. */
void *archive_create(const archive_backend *backend, size_t size, const char *name,
                     thaw_error *error);

typedef char member_name[LIMIT_PATH_BYTES];

/* Gives forward slashes, with no empty or "." parts. False if too long, or if it has a "..". */
bool member_name_clean(const char *name, member_name clean);
/* Gives forward slashes and a final zero to a path in the caller's memory, with a byte to spare. */
const char *member_in_place(span path);
/* The same for any letter case. */
uint32_t member_hash(span path);
bool member_is_under(const char *member, const char *folder);
/* Whether it is one that an MPQ keeps about itself, such as "(listfile)". */
bool member_is_own(const char *member);
/* For qsort over a text_list: by name in any letter case, and then by case. */
int member_compare(const void *a, const void *b);
bool fail_no_member(const archive *source, const char *member, thaw_error *error);

bool archive_has_folder(const archive *source, const char *folder);

/* Read-only. An empty file is refused as "not `what`". */
bool map_file(const char *path, const char *what, bytes *out, thaw_error *error);
void unmap_file(bytes mapped);

archive *folder_open(const char *path, thaw_error *error);
bool is_folder_archive(const archive *source);
archive *mpq_open_file(const char *path, thaw_error *error);
/* Takes over `owner`, the arena that holds the bytes, if it succeeds. */
archive *mpq_open_owned(const char *name, bytes mpq, arena *owner, thaw_error *error);
/* A folder inside an archive that is no folder itself. */
archive *subtree_open(const archive *parent, const char *folder, thaw_error *error);

#endif
