#include "base/text.h"
#include "image/image.h"
#include "support/test.h"
#include "vfs/archive.h"

static void every_texture_reads(void **state) {
    (void)state;
    thaw_error error;
    text_list names = {0};
    archive *folder = archive_open(corpus_path("m3"), &error);
    assert_ok(folder && archive_list(folder, "", test_memory(), &names, &error), &error);
    uint32_t by_format[IMAGE_BC7 + 1] = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        if (!text_ends_nocase(names.items[i], ".dds") &&
            !text_ends_nocase(names.items[i], ".tga")) {
            continue;
        }
        arena memory = {0};
        loaded_file file;
        image_levels stored;
        image level;
        assert_ok(archive_read(folder, names.items[i], &memory, &file, &error) &&
                      image_read_levels(file.name, file.contents, &memory, &stored, &error) &&
                      image_decode_level(&stored, stored.count / 2, &memory, &level, &error),
                  &error);
        by_format[stored.format]++;
        arena_free(&memory);
    }
    archive_free(folder);
    assert_true(by_format[IMAGE_RGBA8] && by_format[IMAGE_BC1] && by_format[IMAGE_BC2] &&
                by_format[IMAGE_BC3]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_texture_reads)};
    return corpus_path("m3") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
