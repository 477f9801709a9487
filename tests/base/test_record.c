#include "support/test.h"

#include "base/record.h"

typedef struct part {
    int16_t parent;
    const char *name;
} part;

typedef struct sample {
    uint8_t old_flags;
    float size[2];
    LIST_OF(part) parts;
} sample;

static const field part_fields[] = {
    FIELD(part, parent, FIELD_I16),
    FIELD(part, name, FIELD_TEXT_Z, .since = 2),
};
static const record_type part_record = {RECORD(part, part_fields)};

static const field sample_fields[] = {
    FIELD(sample, old_flags, FIELD_U8, .before = 2),
    FIELD(sample, size, FIELD_F32),
    FIELD(sample, parts, FIELD_LIST, .record = &part_record),
};
static const record_type sample_record = {RECORD(sample, sample_fields)};

static const uint8_t version_2[] = {0, 0, 0x80, 0x3F, 0,   0, 0, 0x40, 2,   0,
                                    0, 0, 0xFF, 0xFF, 'a', 0, 0, 0,    'b', 0};

static bool read_sample(size_t size, sample *out, thaw_error *error) {
    reader in = reader_open("sample", (bytes){version_2, size}, error);
    *out = (sample){0};
    return record_read(&in, test_memory(), NULL, &sample_record, 2, out);
}

static void one_table_reads_dumps_and_writes_every_version(void **state) {
    (void)state;
    sample item;
    thaw_error error;
    assert_ok(read_sample(sizeof version_2, &item, &error), &error);
    char *text = json_take_text(record_to_json(&sample_record, 2, &item), NULL);
    assert_string_equal(text, "{\"size\":[1.0,2.0],\"parts\":[{\"parent\":-1,\"name\":\"a\"},"
                              "{\"parent\":0,\"name\":\"b\"}]}");
    thaw_text_free(text);

    writer out = {0};
    record_write(&out, NULL, &sample_record, 2, &item);
    assert_int_equal(out.size, sizeof version_2);
    assert_memory_equal(out.data, version_2, out.size);
    out.size = 0;
    record_write(&out, NULL, &sample_record, 1, &item);
    assert_int_equal(out.size, 1 + 8 + 4 + 2 * 2);
    writer_free(&out);
}

static void a_difference_is_named_by_its_path(void **state) {
    (void)state;
    sample a, b;
    thaw_error error;
    assert_ok(read_sample(sizeof version_2, &a, &error) &&
                  read_sample(sizeof version_2, &b, &error),
              &error);
    writer path = {0};
    assert_true(record_equal(&sample_record, 2, &a, &b, &path));
    b.parts.items[1].parent = 5;
    assert_false(record_equal(&sample_record, 2, &a, &b, &path));
    char *text = writer_take_text(&path, NULL);
    assert_string_equal(text, "parts[1].parent");
    thaw_text_free(text);
}

static void every_truncation_is_an_error_with_an_offset(void **state) {
    (void)state;
    for (size_t size = 0; size < sizeof version_2; size++) {
        sample item;
        thaw_error error = {0};
        assert_false(read_sample(size, &item, &error));
        assert_int_equal(error.code, THAW_ERROR_TRUNCATED);
        assert_in_range(error.offset, 0, size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_table_reads_dumps_and_writes_every_version),
        cmocka_unit_test(a_difference_is_named_by_its_path),
        cmocka_unit_test(every_truncation_is_an_error_with_an_offset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
