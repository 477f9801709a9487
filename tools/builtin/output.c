#include "output.h"

#include <stdio.h>

#include "base/file.h"

bool output_save(const output *to, writer *contents, const char *format, ...) {
    char member[256];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(member, sizeof member, format, arguments);
    va_end(arguments);

    const char *path = arena_format(to->memory, "%s/%s", to->folder, member);
    const bool saved = (path || fail_memory(to->error)) && writer_ok(contents, to->error) &&
                       ((size_t)length < sizeof member ||
                        FAIL(to->error, THAW_ERROR_LIMIT, IN_FILE(path), "the name is too long")) &&
                       file_make_parents(path, to->error) &&
                       file_write(path, writer_bytes(contents), to->error);
    writer_free(contents);
    *contents = (writer){0};
    return saved;
}

bool output_save_texture(const output *to, const image *picture, const char *folder,
                         const char *name) {
    writer file = {0};
    if (!image_write_dds(picture, IMAGE_RGBA8, &file, to->error)) {
        writer_free(&file);
        return false;
    }
    return output_save(to, &file, "Assets/Thaw/%s/%s.dds", folder, name);
}
