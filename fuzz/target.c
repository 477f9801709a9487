#include "target.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"

#define PART_MARK "\n@@@"

void put_seed(const char *folder, bytes contents) {
    static uint32_t count;
    replace_file(folder, test_format("seed-%u", count++), contents);
}

void put_written_seed(const char *folder, writer *contents) {
    assert_false(contents->failed);
    put_seed(folder, writer_bytes(contents));
    writer_free(contents);
    *contents = (writer){0};
}

void bundle_add(writer *bundle, const char *name, bytes contents) {
    write_format(bundle, PART_MARK "%s\n", name);
    write_bytes(bundle, contents.data, contents.size);
}

/* Takes what precedes `mark` off `rest`, or all of it, and leaves the mark. */
static bytes take_until(bytes *rest, const char *mark) {
    const uint8_t *end = memmem(rest->data, rest->size, mark, strlen(mark));
    const bytes taken = {rest->data, end ? (size_t)(end - rest->data) : rest->size};
    *rest = (bytes){rest->data + taken.size, rest->size - taken.size};
    return taken;
}

static bool take_past(bytes *rest, const char *mark, bytes *before) {
    *before = take_until(rest, mark);
    if (rest->size == 0) {
        return false;
    }
    *rest = (bytes){rest->data + strlen(mark), rest->size - strlen(mark)};
    return true;
}

bool bundle_next(bytes *rest, bundle_part *out) {
    bytes name;
    if (!take_past(rest, PART_MARK, &name) || !take_past(rest, "\n", &name)) {
        return false;
    }
    *out = (bundle_part){.contents = take_until(rest, PART_MARK)};
    memcpy(out->name, name.data, MIN_OF(name.size, sizeof out->name - 1));
    return true;
}

void replace_file(const char *folder, const char *name, bytes contents) {
    char path[LIMIT_PATH_BYTES];
    assert_in_range(snprintf(path, sizeof path, "%s/%s", folder, name), 0, sizeof path - 1);
    if (!contents.data) {
        (void)remove(path);
        return;
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(contents.data, 1, contents.size, file), contents.size);
    assert_int_equal(fclose(file), 0);
}
