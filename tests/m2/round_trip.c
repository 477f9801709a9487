#include "m2/round_trip.h"

#include "support/test.h"

m2_model *try_m2_in(const char *folder, const char *name, bool allow_partial, thaw_error *error) {
    gateway *files = thaw_files_new(error);
    assert_ok(files && thaw_files_mount(files, folder, error), error);
    m2_model *model =
        m2_read(files, (file_key){name}, &(m2_read_options){.allow_partial = allow_partial}, error);
    thaw_files_free(files);
    return model;
}

m2_model *read_m2_in(const char *folder, const char *name, bool allow_partial) {
    thaw_error error;
    m2_model *model = try_m2_in(folder, name, allow_partial, &error);
    assert_ok(model, &error);
    return model;
}

const char *write_m2_to_scratch(const m2_model *model) {
    const char *folder = scratch_folder();
    thaw_error error;
    assert_ok(m2_write(model, test_format("%s/model.m2", folder), &error), &error);
    return folder;
}

void assert_m2_equal(const m2_model *a, const m2_model *b) {
    thaw_findings *findings = thaw_findings_new();
    const bool equal = m2_equal(a, b, findings);
    for (size_t i = 0; i < MIN_OF(thaw_findings_count(findings), 20); i++) {
        print_error("%s\n", thaw_findings_get(findings, i)->message);
    }
    thaw_findings_free(findings);
    assert_true(equal);
}

void assert_m2_round_trip(const m2_model *model) {
    const char *folder = write_m2_to_scratch(model);
    m2_model *again = read_m2_in(folder, "model.m2", false);
    assert_m2_equal(model, again);

    arena memory = {0};
    m2_files files;
    thaw_error error;
    assert_ok(m2_bake(again, test_format("%s/model.m2", folder), &memory, &files, &error), &error);
    for (uint32_t i = 0; i < files.count; i++) {
        const bytes first = get_bytes(files.items[i].path);
        assert_int_equal(files.items[i].contents.size, first.size);
        assert_memory_equal(files.items[i].contents.data, first.data, first.size);
    }
    arena_free(&memory);
    m2_free(again);
}
