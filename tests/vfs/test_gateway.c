#include "support/storm.h"

#include "vfs/gateway.h"
#include "vfs/mpq.h"

static gateway *mounted(const char *path) {
    thaw_error error;
    gateway *files = thaw_files_new(&error);
    assert_ok(files && thaw_files_mount(files, path, &error), &error);
    return files;
}

static const char *contents(const gateway *files, file_key key) {
    loaded_file file;
    thaw_error error;
    if (gateway_read(files, key, test_memory(), &file, &error)) {
        return (const char *)file.contents.data;
    }
    assert_int_equal(error.code, THAW_ERROR_NOT_FOUND);
    return "absent";
}

/* Archive n holds the files n and up, so each file's text shows which archive lies on top. */
static void assert_order(const char *const *names, size_t count) {
    const char *client = scratch_folder();
    mpq_member members[32];
    for (size_t i = 0; i < count; i++) {
        for (size_t j = i; j < count; j++) {
            members[j] = (mpq_member){test_format("World/%zu.m2", j), test_bytes(names[i])};
        }
        put_mpq(client, test_format("dAta/%s", names[i]), members + i, count - i);
    }
    const char *folders[] = {client, test_format("%s/dAta/", client)};
    for (size_t way = 0; way < COUNT_OF(folders); way++) {
        gateway *files = mounted(folders[way]);
        for (size_t i = 0; i < count; i++) {
            assert_string_equal(contents(files, (file_key){test_format("world\\%zu.M2", i)}),
                                names[i]);
        }
        thaw_files_free(files);
    }
}

static void a_clients_archives_stack_in_patch_order(void **state) {
    (void)state;
    const char *const vanilla[] = {"model.MPQ", "texture.MPQ", "patch.MPQ", "patch-2.MPQ",
                                   "Patch-9.mpq"};
    const char *const wrath[] = {
        "common.MPQ",   "common-2.MPQ",         "expansion.MPQ",
        "lichking.MPQ", "enus/locale-enUS.MPQ", "enus/lichking-locale-enUS.MPQ",
        "patch.MPQ",    "patch-3.MPQ",          "patch-a.MPQ",
        "PATCH-B.MPQ",  "enus/patch-enUS.MPQ",  "enus/patch-enUS-2.MPQ",
        "patch-Z.MPQ"};
    const char *const mists[] = {"world.MPQ",
                                 "expansion1.MPQ",
                                 "expansion4.MPQ",
                                 "wow-update-base-9999.MPQ",
                                 "deDE/wow-update-deDE-16016.MPQ",
                                 "wow-update-base-16048.MPQ"};
    assert_order(vanilla, COUNT_OF(vanilla));
    assert_order(wrath, COUNT_OF(wrath));
    assert_order(mists, COUNT_OF(mists));
}

static void a_delete_marker_hides_a_file_until_a_later_patch_brings_it_back(void **state) {
    (void)state;
    const char *client = scratch_folder();
    const mpq_member old[] = {
        {"a.m2", test_bytes("old")}, {"b.m2", test_bytes("old")}, {"c.m2", test_bytes("old")}};
    const mpq_member markers[] = {{"a.m2"}, {"b.m2"}};
    put_mpq(client, "common.MPQ", old, COUNT_OF(old));
    put_mpq_styled(client, "patch.MPQ", markers, COUNT_OF(markers),
                   (mpq_style){.flags = MPQ_DELETED});
    put_text(client, "patch-4.MPQ/B.m2", "folder");
    put_mpq(client, "wow-update-13164.MPQ", &(mpq_member){"base/d.m2", test_bytes("update")}, 1);
    gateway *files = mounted(client);
    assert_string_equal(contents(files, (file_key){"a.m2"}), "absent");
    assert_false(vfs_has(gateway_tree(files), "a.m2"));
    assert_string_equal(contents(files, (file_key){"b.m2"}), "folder");
    assert_string_equal(contents(files, (file_key){"c.m2"}), "old");
    assert_string_equal(contents(files, (file_key){"d.m2"}), "update");
    thaw_files_free(files);
}

static void a_damaged_archive_is_named_and_mounts_nothing(void **state) {
    (void)state;
    const char *client = scratch_folder();
    const char *sound = put_mpq(client, "common.MPQ", &(mpq_member){"a.m2", test_bytes("a")}, 1);
    put_text(client, "patch.MPQ", "a download that failed");
    thaw_error error;
    gateway *files = thaw_files_new(&error);
    assert_false(thaw_files_mount(files, client, &error));
    assert_contains(error.file, "patch.MPQ");
    assert_string_equal(contents(files, (file_key){"a.m2"}), "absent");
    assert_ok(thaw_files_mount(files, sound, &error), &error);
    assert_string_equal(contents(files, (file_key){"a.m2"}), "a");
    thaw_files_free(files);
}

static void a_listfile_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    const char *const forms[] = {
        "7;creature/a, b.m2\n4294967295;x.blp\n",
        "\xEF\xBB\xBF"
        "7;Creature\\A, b.M2\r\n\r\n4294967295;x.blp",
        "ID,Filename\n\"7\",\"creature/a, b.m2\"\n,\n8,\n 4294967295 , x.blp \r",
        "# mine\n7;creature/old.m2\n7;creature/a, b.m2;\n4294967295\tx.blp\n",
    };
    const char *folder = scratch_folder();
    put_text(folder, "creature/a, b.m2", "model");
    put_text(folder, "other.m2", "other");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        gateway *files = mounted(folder);
        thaw_error error;
        assert_ok(thaw_files_add_listfile(files, put_text(folder, "ids.csv", forms[i]), &error),
                  &error);
        assert_string_equal(contents(files, (file_key){"other.m2", 7}), "model");
        assert_string_equal(contents(files, (file_key){"other.m2", UINT32_MAX}), "other");
        assert_string_equal(contents(files, (file_key){NULL, 8}), "absent");
        assert_int_equal(gateway_id_of(files, "CREATURE\\a, b.m2"), 7);
        assert_int_equal(gateway_id_of(files, "x.blp"), UINT32_MAX);
        assert_int_equal(gateway_id_of(files, "y.blp"), 0);
        thaw_files_free(files);
    }
}

static void a_bad_line_is_named_and_nothing_of_its_file_is_kept(void **state) {
    (void)state;
    const char *const lines[] = {"creature/wolf.m2", "4294967296;a.m2", "1.2E+06;a.m2",
                                 "-1;a.m2",          "5,408;a.m2",      "#REF!;a.m2"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        thaw_error error;
        gateway *files = thaw_files_new(&error);
        const char *path =
            put_text(scratch_folder(), "ids.csv", test_format("1;b.m2\n%s\n", lines[i]));
        assert_false(thaw_files_add_listfile(files, path, &error));
        assert_int_equal(error.line, 2);
        assert_contains(error.message, lines[i]);
        assert_null(gateway_path_of(files, 1));
        thaw_files_free(files);
    }
}

static void ids_are_found_from_either_side_as_the_list_grows(void **state) {
    (void)state;
    gateway *files = thaw_files_new(NULL);
    for (uint32_t id = 1; id <= 2000; id++) {
        assert_true(gateway_add_id(files, id << 20, test_format("World\\Tree%u.m2", id), NULL));
    }
    gateway *over = gateway_over(files, NULL);
    for (uint32_t id = 1; id <= 2000; id++) {
        assert_string_equal(gateway_path_of(over, id << 20), test_format("World/Tree%u.m2", id));
        assert_int_equal(gateway_id_of(over, test_format("world/tree%u.m2", id)), id << 20);
        assert_null(gateway_path_of(over, id));
    }
    thaw_files_free(over);
    thaw_files_free(files);
}

static void a_found_listfile_is_read_once_for_a_batch(void **state) {
    (void)state;
    const char *folder = scratch_folder();
    gateway *files = mounted(folder);
    for (int i = 0; i < 2; i++) {
        put_text(folder, "listfile.csv", i ? "1;second.m2" : "1;first.m2");
        gateway *over = gateway_over(files, NULL);
        assert_true(gateway_adopt_listfile(over, NULL));
        assert_string_equal(gateway_path_of(over, 1), "first.m2");
        thaw_files_free(over);
    }
    assert_null(gateway_path_of(files, 1));
    thaw_files_free(files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clients_archives_stack_in_patch_order),
        cmocka_unit_test(a_delete_marker_hides_a_file_until_a_later_patch_brings_it_back),
        cmocka_unit_test(a_damaged_archive_is_named_and_mounts_nothing),
        cmocka_unit_test(a_listfile_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_line_is_named_and_nothing_of_its_file_is_kept),
        cmocka_unit_test(ids_are_found_from_either_side_as_the_list_grows),
        cmocka_unit_test(a_found_listfile_is_read_once_for_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
