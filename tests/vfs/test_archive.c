#include "support/storm.h"

#include <string.h>

#include "base/writer.h"
#include "vfs/mpq.h"
#include "vfs/vfs.h"

enum {
    ZLIB = 0x02,
    IMPLODE = 0x08,
    BZIP2 = 0x10,
    LZMA = 0x12,
    SPARSE = 0x20,
    SECTOR_CHECKSUMS = 0x4000000,
};

static const mpq_member small[] = {
    {"Top", {(const uint8_t *)"top", 3}},
    {"Data/Units/One.xml", {(const uint8_t *)"one", 3}},
    {"Database", {(const uint8_t *)"", 0}},
};

static archive *open_or_fail(const char *path) {
    thaw_error error;
    archive *source = archive_open(path, &error);
    assert_ok(source, &error);
    return source;
}

static bytes member_of(const archive *source, const char *name) {
    loaded_file file;
    thaw_error error;
    assert_ok(archive_read(source, name, test_memory(), &file, &error), &error);
    assert_int_equal(file.contents.data[file.contents.size], 0);
    return file.contents;
}

static const char *listing(const archive *source, const char *folder) {
    text_list names = {0};
    thaw_error error;
    assert_ok(archive_list(source, folder, test_memory(), &names, &error), &error);
    const char *joined = "";
    for (uint32_t i = 0; i < names.count; i++) {
        joined = test_format("%s%s;", joined, names.items[i]);
    }
    return joined;
}

/* Takes over `source`. */
static void check_holds_small(archive *source) {
    assert_string_equal(member_of(source, "DATA\\units/ONE.XML").data, "one");
    assert_string_equal(member_of(source, "/./top").data, "top");
    assert_int_equal(member_of(source, "database").size, 0);
    assert_false(archive_has(source, "Data"));
    assert_false(archive_has(source, "Data/../Top"));
    assert_string_equal(listing(source, ""), "Data/Units/One.xml;Database;Top;");
    assert_string_equal(listing(source, "data\\"), "Data/Units/One.xml;");

    thaw_error error;
    loaded_file file;
    assert_false(archive_read(source, "Absent", test_memory(), &file, &error));
    assert_int_equal(error.code, THAW_ERROR_NOT_FOUND);
    archive *inner = archive_open_member(source, "data", &error);
    assert_ok(inner, &error);
    assert_string_equal(listing(inner, "UNITS"), "Units/One.xml;");
    assert_string_equal(member_of(inner, "units/one.xml").data, "one");
    archive_free(inner);
    archive_free(source);
}

static void folders_packed_files_and_memory_read_alike(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    archive *in_memory = archive_new("memory", NULL);
    for (size_t i = 0; i < COUNT_OF(small); i++) {
        put_bytes(folder, small[i].name, small[i].contents);
        assert_true(archive_put(in_memory, small[i].name, small[i].contents, NULL));
    }
    put_text(folder, ".git/config", "");
    check_holds_small(in_memory);
    check_holds_small(open_or_fail(test_format("%s/", folder)));
    check_holds_small(open_or_fail(put_mpq(scratch_folder(), "a.s2ma", small, COUNT_OF(small))));
}

static void folders_that_differ_only_in_case_are_one(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    put_text(folder, "Assets/a", "1");
    put_text(folder, "assets/b", "2");
    archive *source = open_or_fail(folder);
    assert_string_equal(member_of(source, "assets/A").data, "1");
    assert_string_equal(member_of(source, "Assets/B").data, "2");
    archive_free(source);
}

static void a_path_leads_through_archives(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    const mpq_member map = {"Maps/In.SC2Map",
                            get_bytes(put_mpq(folder, "inner", small, COUNT_OF(small)))};
    const mpq_member mod = {"Mid.SC2Mod", get_bytes(put_mpq(folder, "middle", &map, 1))};
    const char *outer = put_mpq(folder, "Outer.SC2Mod", &mod, 1);
    check_holds_small(open_or_fail(test_format("%s/mid.sc2mod\\MAPS/in.sc2map", outer)));
    check_holds_small(open_or_fail(test_format("%s\\MIDDLE\\Maps\\In.SC2Map", folder)));

    thaw_error error;
    assert_null(archive_open(test_format("%s/Mid.SC2Mod/Absent", outer), &error));
    assert_int_equal(error.code, THAW_ERROR_NOT_FOUND);
    assert_contains(error.file, "Absent");
}

/* Sectors that compress, sectors that do not, runs of zeros, and a ragged end. */
static bytes mixed_bytes(size_t size) {
    uint8_t *data = arena_alloc(test_memory(), size, 1);
    uint64_t seed = 1;
    for (size_t i = 0; i < size; i++) {
        const bool is_noise = i / 4096 == 1;
        data[i] = (uint8_t)(is_noise ? test_random(&seed) : (i % 97 < 30) * (i % 7));
    }
    return (bytes){data, size};
}

static void every_way_of_storing_a_member_reads_back(void **state) {
    (void)state;
    const uint32_t keyed = MPQ_ENCRYPTED | MPQ_KEY_BY_POSITION;
    const mpq_style styles[] = {
        {0},
        {0, MPQ_ENCRYPTED},
        {0, MPQ_COMPRESSED, ZLIB, .no_list_file = true},
        {1, MPQ_COMPRESSED | keyed, BZIP2},
        {2, MPQ_COMPRESSED | SECTOR_CHECKSUMS, ZLIB},
        {3, MPQ_COMPRESSED | MPQ_SINGLE_UNIT | keyed, ZLIB},
        {3, MPQ_COMPRESSED, SPARSE},
        {3, MPQ_COMPRESSED, SPARSE | ZLIB},
        {3, MPQ_COMPRESSED | MPQ_ENCRYPTED, SPARSE | BZIP2},
    };
    const mpq_member member = {"Folder/Mixed", mixed_bytes(3 * 4096 + 1001)};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        archive *source =
            open_or_fail(put_mpq_styled(scratch_folder(), "a", &member, 1, styles[i]));
        const bytes read = member_of(source, "folder/mixed");
        assert_int_equal(read.size, member.contents.size);
        assert_memory_equal(read.data, member.contents.data, read.size);
        assert_string_equal(listing(source, ""), styles[i].no_list_file ? "" : "Folder/Mixed;");
        archive_free(source);
    }
}

static void a_method_that_is_lacking_is_refused_by_name(void **state) {
    (void)state;
    const mpq_member member = {"Mixed", mixed_bytes(4096)};
    const struct {
        uint32_t method;
        const char *name;
    } lacking[] = {{LZMA, "LZMA"}, {IMPLODE, "PKWARE"}};
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        const mpq_style style = {1, MPQ_COMPRESSED, lacking[i].method};
        archive *source = open_or_fail(put_mpq_styled(scratch_folder(), "a", &member, 1, style));
        loaded_file file;
        thaw_error error;
        assert_false(archive_read(source, "Mixed", test_memory(), &file, &error));
        assert_int_equal(error.code, THAW_ERROR_UNSUPPORTED);
        assert_contains(error.message, lacking[i].name);
        archive_free(source);
    }
}

static void the_header_may_follow_other_data(void **state) {
    (void)state;
    const bytes mpq = get_bytes(put_mpq(scratch_folder(), "a", small, COUNT_OF(small)));
    const char *starts[] = {"HM3W", "MPQ\x1B"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        writer out = {0};
        write_text(&out, starts[i]);
        write_u32(&out, 512);
        write_u32(&out, 1024);
        write_align(&out, 1024, 0);
        write_bytes(&out, mpq.data, mpq.size);
        check_holds_small(open_or_fail(put_bytes(scratch_folder(), "a", writer_bytes(&out))));
        writer_free(&out);
    }
}

/* Returns whether it read. */
static bool read_or_explain(bytes mpq) {
    arena memory = {0};
    thaw_error error = {0};
    loaded_file file;
    text_list names = {0};
    archive *source = archive_open_bytes("damaged", mpq, &error);
    const bool read = source && archive_list(source, "", &memory, &names, &error) &&
                      archive_read(source, "Mixed", &memory, &file, &error);
    assert_true(read || (error.code != THAW_OK && strstr(error.file, "damaged")));
    archive_free(source);
    arena_free(&memory);
    return read;
}

static void damage_gives_an_error_that_names_the_file(void **state) {
    (void)state;
    const mpq_member member = {"Mixed", mixed_bytes(4096)};
    for (uint32_t version = 0; version < 4; version += 3) {
        const mpq_style style = {version, MPQ_COMPRESSED, SPARSE | ZLIB};
        const bytes mpq = get_bytes(put_mpq_styled(scratch_folder(), "a", &member, 1, style));
        uint8_t *copy = arena_copy(test_memory(), mpq.data, mpq.size);
        uint64_t seed = version;
        size_t refused = 0;
        for (size_t at = 0; at < mpq.size; at++) {
            read_or_explain((bytes){arena_copy(test_memory(), mpq.data, at), at});
            copy[at] ^= (uint8_t)(test_random(&seed) | 1);
            refused += !read_or_explain((bytes){copy, mpq.size});
            copy[at] = mpq.data[at];
        }
        assert_true(read_or_explain(mpq));
        assert_true(refused > 100);
    }
}

static void the_latest_mount_wins(void **state) {
    (void)state;
    archive *base = archive_new("base", NULL), *map = archive_new("map", NULL);
    assert_true(archive_put(base, "Art/a", test_bytes("base a"), NULL) &&
                archive_put(base, "Art/b", test_bytes("base b"), NULL) &&
                archive_put(map, "Inner/art/A", test_bytes("map a"), NULL));
    vfs stack = {0};
    assert_true(vfs_mount(&stack, test_memory(), base, "", NULL) &&
                vfs_mount(&stack, test_memory(), map, "Inner", NULL));
    loaded_file file;
    assert_true(vfs_read(&stack, "ART\\a", test_memory(), &file, NULL));
    assert_string_equal(file.contents.data, "map a");
    assert_true(vfs_read(&stack, "ART\\b", test_memory(), &file, NULL));
    assert_string_equal(file.name, "base/ART/b");
    assert_false(vfs_has(&stack, "Inner/art/a"));
    archive_free(base);
    archive_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folders_packed_files_and_memory_read_alike),
        cmocka_unit_test(folders_that_differ_only_in_case_are_one),
        cmocka_unit_test(a_path_leads_through_archives),
        cmocka_unit_test(every_way_of_storing_a_member_reads_back),
        cmocka_unit_test(a_method_that_is_lacking_is_refused_by_name),
        cmocka_unit_test(the_header_may_follow_other_data),
        cmocka_unit_test(damage_gives_an_error_that_names_the_file),
        cmocka_unit_test(the_latest_mount_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
