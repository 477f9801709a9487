/* Models at the limits that take much memory to reach, or that only the command shows. */
#include <stdlib.h>
#include <unistd.h>

#include "base/limits.h"
#include "faults/refusal.h"
#include "m2/generate.h"
#include "m2/round_trip.h"
#include "m3/sample.h"

static void an_m2s_files_count_together(void **state UNUSED) {
    only_when_capped();
    m2_model *model = generate_m2(THAW_M2_WOTLK, 1);
    const char *folder = write_m2_to_scratch(model);
    m2_free(model);
    /* Either would fit. The cap leaves no room to read both. */
    for (int i = 0; i < 2; i++) {
        const char *skin = test_format("%s/model%02d.skin", folder, i);
        assert_int_equal(truncate(skin, LIMIT_FILE_BYTES - (1 << 20)), 0);
    }
    assert_refused("files come to more than 536870912 bytes", "model", "info",
                   test_format("%s/model.m2", folder));
}

static const char *put_m2_after_chunks(int count) {
    writer file = {0};
    for (int i = 0; i <= count; i++) {
        write_text(&file, i < count ? "ODD1" : "MD21");
        write_u32(&file, 0);
    }
    const char *path = put_bytes(scratch_folder(), "a.m2", writer_bytes(&file));
    writer_free(&file);
    return path;
}

static void only_so_many_chunks_are_searched_for_an_m2(void **state UNUSED) {
    assert_refused("the data ends early", "model", "info",
                   put_m2_after_chunks(LIMIT_M2_CHUNKS - 1));
    assert_refused("not an M3 or M2 model", "model", "info", put_m2_after_chunks(LIMIT_M2_CHUNKS));
}

static void an_m2_too_large_to_read_back_is_not_written(void **state UNUSED) {
    only_when_capped();
    m2_model *model = generate_m2(THAW_M2_MOP, 1);
    const size_t size = (size_t)LIMIT_FILE_BYTES + 1;
    uint8_t *zeros = calloc(size, 1);
    model->physics = (bytes){zeros, size};
    thaw_error error;
    assert_false(m2_write(model, test_format("%s/a.m2", scratch_folder()), &error));
    assert_contains(error.message, "larger than the limit of 512 MiB");
    assert_contains(error.file, "a.phys");
    free(zeros);
    m2_free(model);
}

static void an_m3_too_large_to_read_back_is_not_written(void **state UNUSED) {
    only_when_capped();
    m3_model *model = sample_m3();
    uint8_t *zeros = calloc(LIMIT_FILE_BYTES, 1);
    /* Its number makes it the last chunk. */
    SET_LIST(model->kept, m3_kept_chunk, {.number = 999, .contents = {zeros, LIMIT_FILE_BYTES}});
    writer out = {0};
    thaw_error error;
    const bool written = m3_write(model, &out, &error);
    writer_free(&out);
    free(zeros);
    assert_false(written);
    assert_contains(error.message, "would take more than 536870912 bytes");
}

int main(int count, char **arguments) {
    cap_thaw(count > 1 ? arguments[1] : NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_m2s_files_count_together),
        cmocka_unit_test(only_so_many_chunks_are_searched_for_an_m2),
        cmocka_unit_test(an_m2_too_large_to_read_back_is_not_written),
        cmocka_unit_test(an_m3_too_large_to_read_back_is_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
