#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"

static bool read_to_end(int descriptor, const char *path, arena *memory, bytes *out,
                        thaw_error *error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return FAIL_SYSTEM(error, path, "read");
    }
    uint8_t *data = NULL;
    size_t size = 0;
    /* One byte more than expected shows the end with no second buffer. A pipe's size is 0. */
    for (size_t capacity = (size_t)status.st_size + 1;; capacity = MAX_OF(size * 2, 1 << 16)) {
        if (MAX_OF(size, (size_t)status.st_size) > LIMIT_FILE_BYTES) {
            return FAIL(error, THAW_ERROR_LIMIT, IN_FILE(path), "larger than the limit of %d MiB",
                        LIMIT_FILE_BYTES >> 20);
        }
        capacity = MIN_OF(capacity, (size_t)LIMIT_FILE_BYTES + 1);
        uint8_t *larger = arena_alloc_raw(memory, capacity, 1);
        if (!larger) {
            return fail_memory(error);
        }
        data = size ? memcpy(larger, data, size) : larger;
        while (size < capacity) {
            const ssize_t got = read(descriptor, data + size, capacity - size);
            if (got == 0) {
                data[size] = 0;
                *out = (bytes){data, size};
                return true;
            }
            if (got < 0 && errno != EINTR) {
                return FAIL_SYSTEM(error, path, "read");
            }
            size += (size_t)MAX_OF(got, 0);
        }
    }
}

bool file_read(const char *path, arena *memory, bytes *out, thaw_error *error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return FAIL_SYSTEM(error, path, "open");
    }
    const bool done = read_to_end(descriptor, path, memory, out, error);
    close(descriptor);
    return done;
}

static bool write_and_close(const char *path, const char *mode, bytes contents) {
    FILE *file = fopen(path, mode);
    if (!file) {
        return false;
    }
    const bool written = !contents.size || fwrite(contents.data, contents.size, 1, file) == 1;
    return fclose(file) == 0 && written;
}

bool file_write(const char *path, bytes contents, thaw_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        /* A device or a pipe, such as /dev/stdout, must not be replaced. */
        return write_and_close(path, "we", contents) || FAIL_SYSTEM(error, path, "write");
    }
    char target[PATH_MAX];
    const char *destination = realpath(path, target) ? target : path; /* keeps a link a link */
    char temporary[PATH_MAX + 32];
    snprintf(temporary, sizeof temporary, "%s.%d.tmp", destination, (int)gettid());
    unlink(temporary);
    if (write_and_close(temporary, "wxe", contents) && rename(temporary, destination) == 0) {
        return true;
    }
    error_set_system(error, path, "write");
    unlink(temporary);
    return false;
}

typedef struct staged_file {
    const char *destination;
    const char *fresh; /* holds the new contents until every file is written */
    const char *old;   /* holds what it replaces until every file is in place */
    bool moved_aside, placed;
} staged_file;

static bool stage(const file_entry *file, size_t index, arena *memory, staged_file *out,
                  thaw_error *error) {
    struct stat status;
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return FAIL(error, THAW_ERROR_IO, IN_FILE(file->path),
                    "cannot write one of several files to a device or a pipe");
    }
    char target[PATH_MAX];
    const char *destination = realpath(file->path, target) ? target : file->path;
    const staged_file names = {
        arena_text(memory, destination),
        arena_format(memory, "%s.%d.%zu.tmp", destination, (int)gettid(), index),
        arena_format(memory, "%s.%d.%zu.old", destination, (int)gettid(), index)};
    if (memory->failed) {
        return fail_memory(error);
    }
    *out = names;
    unlink(out->fresh);
    return write_and_close(out->fresh, "wxe", file->contents) ||
           FAIL_SYSTEM(error, file->path, "write");
}

static bool put_in_place(staged_file *file) {
    /* A folder stays, and refuses the second rename. */
    if (!file_is_folder(file->destination)) {
        file->moved_aside = rename(file->destination, file->old) == 0;
        if (!file->moved_aside && errno != ENOENT) {
            return false;
        }
    }
    file->placed = rename(file->fresh, file->destination) == 0;
    return file->placed;
}

static void take_back(const staged_file *file) {
    if (file->moved_aside) {
        rename(file->old, file->destination);
    } else if (file->placed) {
        unlink(file->destination);
    }
    if (file->fresh) {
        unlink(file->fresh);
    }
}

bool file_write_set(const file_entry *files, size_t count, thaw_error *error) {
    if (count == 1) {
        return file_write(files->path, files->contents, error);
    }
    arena memory = {0};
    staged_file *staged = ARENA_NEW(&memory, staged_file, count);
    if (!staged) {
        return fail_memory(error);
    }
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        done = stage(&files[i], i, &memory, &staged[i], error);
    }
    for (size_t i = count; done && i-- > 0;) {
        done = put_in_place(&staged[i]) || FAIL_SYSTEM(error, files[i].path, "write");
    }
    for (size_t i = 0; i < count; i++) {
        if (!done) {
            take_back(&staged[i]);
        } else if (staged[i].moved_aside) {
            unlink(staged[i].old);
        }
    }
    arena_free(&memory);
    return done;
}

bool file_make_parents(const char *path, thaw_error *error) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s", path) >= (int)sizeof folder) {
        return FAIL(error, THAW_ERROR_LIMIT, IN_FILE(path), "the path is too long");
    }
    for (char *slash = folder; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
            return FAIL_SYSTEM(error, folder, "make the folder");
        }
        *slash = '/';
    }
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

text_list file_names_in(const char *folder, arena *memory) {
    text_list names = {0};
    DIR *opened = opendir(folder);
    for (const struct dirent *entry; opened && (entry = readdir(opened));) {
        const char *name = arena_text(memory, entry->d_name);
        if (!name || !ARRAY_PUSH(memory, &names, name)) {
            break;
        }
    }
    if (opened) {
        closedir(opened);
    }
    if (names.count) {
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    }
    return names;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
