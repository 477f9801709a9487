/* Files are mapped, because a command often needs a few members of a large archive. */
#include "vfs/backend.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool map_file(const char *path, const char *what, bytes *out, thaw_error *error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return FAIL_SYSTEM(error, path, "open");
    }
    struct stat status;
    void *data = MAP_FAILED;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size) {
        error_set(error, THAW_ERROR_FORMAT, IN_FILE(path),
                  "not %s: it is empty, or not a plain file", what);
    } else {
        data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        if (data == MAP_FAILED) {
            error_set_system(error, path, "read");
        } else {
            *out = (bytes){data, (size_t)status.st_size};
        }
    }
    close(descriptor);
    return data != MAP_FAILED;
}

void unmap_file(bytes mapped) {
    if (mapped.data) {
        munmap((void *)mapped.data, mapped.size);
    }
}
