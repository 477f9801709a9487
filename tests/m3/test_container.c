#include <stdlib.h>

#include "base/limits.h"
#include "m3/container.h"
#include "m3/sample.h"
#include "scene/pose.h"
#include "scene/soundness.h"

enum {
    HEADER_INDEX_OFFSET = 1, /* in words */
    HEADER_INDEX_COUNT = 2
};

/* These look into a written file, whose chunks are all aligned. */
static uint32_t *words_at(bytes file, size_t offset) {
    return (uint32_t *)(file.data + offset);
}

static m3_entry *index_of(bytes file) {
    return (m3_entry *)words_at(file, words_at(file, 0)[HEADER_INDEX_OFFSET]);
}

static m3_entry *find_entry(bytes file, const char *tag) {
    m3_entry *entry = index_of(file);
    while (entry->tag != m3_tag_number(tag)) {
        entry++;
        assert_true(entry < index_of(file) + words_at(file, 0)[HEADER_INDEX_COUNT]);
    }
    return entry;
}

/* The root starts with the reference to its name. */
static uint32_t *name_reference(bytes file) {
    return words_at(file, find_entry(file, "MODL")->offset);
}

static void assert_refused(bytes file, thaw_error_code code, const char *message) {
    thaw_error error;
    assert_null(m3_read("bad.m3", file, NULL, &error));
    assert_contains(error.message, message);
    assert_int_equal(error.code, code);
    assert_string_equal(error.file, "bad.m3");
    assert_true(error.offset >= 0);
}

static void every_root_version_reads_back_as_written(void **state) {
    (void)state;
    for (uint32_t version = m3_root_type.oldest; version <= m3_root_type.newest; version++) {
        m3_model *sample = sample_m3();
        sample->version = version;
        const bytes file = written_m3(sample);
        m3_model *model = read_m3(file, NULL);
        assert_int_equal(model->version, version);
        assert_string_equal(m3_string(model->root.bones.items[1].name), "Arm");
        assert_int_equal(model->root.sequences.version, m3_sequence_type.newest);
        assert_int_equal(model->kept.count, 0);
        const bytes again = written_m3(model);
        assert_int_equal(again.size, file.size);
        assert_memory_equal(again.data, file.data, file.size);
        m3_free(model);
    }
}

static void an_old_record_version_has_no_room_for_newer_fields(void **state) {
    (void)state;
    m3_model *sample = sample_m3();
    sample->root.divisions.items->regions.version = 4;
    m3_model *model = read_m3(written_m3(sample), NULL);
    assert_int_equal(model->root.divisions.items->regions.items->index_count, 3);
    assert_float_equal(model->root.divisions.items->regions.items->uv_scale, 0, 0);
    m3_free(model);

    writer out = {0};
    thaw_error error;
    sample->root.divisions.items->regions.version = 9;
    assert_false(m3_write(sample, &out, &error));
    assert_contains(error.message, "\"regions\" cannot be written in version 9");
    writer_free(&out);
}

static void an_unknown_chunk_keeps_what_it_refers_to_through_an_edit(void **state) {
    (void)state;
    const bytes file = written_m3(sample_m3());
    find_entry(file, "ATT_")->version = 7;
    uint32_t *name = words_at(file, find_entry(file, "ATT_")->offset + sizeof(int32_t));
    memcpy(name, name_reference(file), M3_REFERENCE_SIZE); /* shared with a chunk that is read */
    thaw_findings *findings = thaw_findings_new();
    m3_model *model = read_m3(file, findings);
    assert_int_equal(model->root.attachments.count, 0);
    assert_int_equal(thaw_findings_count(findings), 1);
    assert_contains(thaw_findings_get(findings, 0)->message, "ATT_ version 7");

    model->root.name = m3_text_of("Renamed");
    model->root.clips.count = 0; /* many fewer chunks */
    const bytes edited = written_m3(model);
    find_entry(edited, "ATT_")->version = 1;
    m3_model *again = read_m3(edited, NULL);
    assert_string_equal(m3_string(again->root.name), "Renamed");
    assert_int_equal(again->root.attachments.count, 1);
    assert_string_equal(m3_string(again->root.attachments.items->name), "Sample");
    m3_free(again);
    m3_free(model);
    thaw_findings_free(findings);
}

static void a_reference_back_to_the_root_is_not_followed(void **state) {
    (void)state;
    const bytes file = written_m3(sample_m3());
    name_reference(file)[0] = 1;
    name_reference(file)[1] = (uint32_t)(find_entry(file, "MODL") - index_of(file));
    m3_model *model = read_m3(file, NULL);
    assert_string_equal(m3_string(model->root.name), "");
    m3_free(model);
}

static void odd_but_harmless_references_are_read(void **state) {
    (void)state;
    const bytes file = written_m3(sample_m3());
    name_reference(file)[0] = 3; /* leaves the text without its zero */
    m3_model *model = read_m3(file, NULL);
    assert_string_equal(m3_string(model->root.name), "Sam");
    assert_int_equal(model->kept.count, 1);
    assert_string_equal((const char *)model->kept.items->contents.data, "Sample");
    m3_free(model);

    name_reference(file)[0] = 0;
    name_reference(file)[1] = UINT32_MAX;
    model = read_m3(file, NULL);
    assert_string_equal(m3_string(model->root.name), "");
    m3_free(model);
}

static void sharing_cannot_multiply_a_small_file(void **state) {
    (void)state;
    enum {
        BONES = 2000,
        NAME_BYTES = 100000,
        BONE_BYTES = 160
    };
    m3_model *sample = sample_m3();
    sample->root.name = (m3_text){ARENA_NEW(test_memory(), char, NAME_BYTES), NAME_BYTES};
    sample->root.bones.items = ARENA_NEW(test_memory(), m3_bone, BONES);
    sample->root.bones.count = BONES;
    const bytes file = written_m3(sample);
    m3_free(read_m3(file, NULL));
    for (size_t i = 0; i < BONES; i++) {
        const size_t name_at = find_entry(file, "BONE")->offset + i * BONE_BYTES + sizeof(int32_t);
        memcpy(words_at(file, name_at), name_reference(file), M3_REFERENCE_SIZE);
    }
    assert_refused(file, THAW_ERROR_LIMIT, "references come to more than");
}

static void broken_files_are_refused_with_the_cause(void **state) {
    (void)state;
    assert_refused(test_bytes("DDS and so on, for a while"), THAW_ERROR_FORMAT, "not an M3 model");
    assert_refused(test_bytes("33DM and so on, for a while"), THAW_ERROR_UNSUPPORTED, "MD33");

    bytes file = written_m3(sample_m3());
    name_reference(file)[1] = 9999;
    assert_refused(file, THAW_ERROR_FORMAT, "\"name\" refers to chunk 9999");

    file = written_m3(sample_m3());
    name_reference(file)[0] = UINT32_MAX;
    assert_refused(file, THAW_ERROR_FORMAT, "\"name\" has 4294967295 records");

    file = written_m3(sample_m3());
    find_entry(file, "MODL")->version = 31;
    assert_refused(file, THAW_ERROR_UNSUPPORTED, "MODL version 31");

    file = written_m3(sample_m3());
    words_at(file, 0)[HEADER_INDEX_COUNT] = UINT32_MAX;
    assert_refused(file, THAW_ERROR_TRUNCATED, "index entries");
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    const bytes file = written_m3(sample_m3());
    for (size_t size = 0; size < file.size; size++) {
        thaw_error error = {0};
        assert_null(m3_read("cut.m3", (bytes){file.data, size}, NULL, &error));
        assert_int_not_equal(error.code, THAW_OK);
    }
}

/* Whatever is accepted can be written, read again, converted and posed. */
static bool try_to_use(bytes file, arena *memory) {
    m3_model *model = m3_read("flipped.m3", file, NULL, NULL);
    scene *converted = model ? m3_to_scene(model, NULL, NULL) : NULL;
    if (model) {
        writer out = {0};
        assert_true(m3_write(model, &out, NULL));
        m3_free(read_m3(writer_bytes(&out), NULL));
        writer_free(&out);
    }
    if (converted) {
        pose current;
        assert_sound_scene(converted);
        assert_true(pose_init(&current, converted, memory));
        pose_evaluate(converted,
                      &(pose_request){.sequence = 1, .time = 300, .previous_weight = 0.5f},
                      &current);
    }
    const bool usable = converted;
    scene_free(converted);
    m3_free(model);
    return usable;
}

static void no_changed_byte_breaks_anything(void **state) {
    (void)state;
    const bytes file = written_m3(sample_m3());
    uint8_t *data = (uint8_t *)file.data;
    uint64_t seed = 1;
    arena memory = {0};
    size_t usable = 0;
    for (size_t at = 0; at < file.size; at++) {
        const uint8_t original = data[at];
        const uint8_t changes[] = {(uint8_t)(original + 1), UINT8_MAX, (uint8_t)test_random(&seed)};
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            data[at] = changes[i];
            usable += try_to_use(file, &memory);
            arena_reset(&memory);
        }
        data[at] = original;
    }
    arena_free(&memory);
    assert_in_range(usable, file.size, 3 * file.size - 1);
}

static void a_huge_file_in_memory_is_refused_unread(void **state) {
    (void)state;
    const size_t size = (size_t)LIMIT_FILE_BYTES + 1;
    uint8_t *zeros = calloc(size, 1);
    assert_refused((bytes){zeros, size}, THAW_ERROR_LIMIT, "more than 536870912 bytes");
    free(zeros);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_root_version_reads_back_as_written),
        cmocka_unit_test(an_old_record_version_has_no_room_for_newer_fields),
        cmocka_unit_test(an_unknown_chunk_keeps_what_it_refers_to_through_an_edit),
        cmocka_unit_test(a_reference_back_to_the_root_is_not_followed),
        cmocka_unit_test(odd_but_harmless_references_are_read),
        cmocka_unit_test(sharing_cannot_multiply_a_small_file),
        cmocka_unit_test(broken_files_are_refused_with_the_cause),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(no_changed_byte_breaks_anything),
        cmocka_unit_test(a_huge_file_in_memory_is_refused_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
