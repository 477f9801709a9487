#include "vfs/casc_writer.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include "vfs/casc/storage.h"
#include "vfs/gateway.h"

#define CORE "mods/core.sc2mod/base.sc2data"

static archive *opened(const char *game) {
    archive *storage;
    thaw_error error;
    assert_ok(casc_open(game, (casc_options){0}, &storage, &error), &error);
    assert_non_null(storage);
    return storage;
}

static thaw_error refusal(const char *game) {
    archive *storage;
    thaw_error error;
    assert_false(casc_open(game, (casc_options){0}, &storage, &error));
    return error;
}

/* Or else the message. */
static const char *text_of(const archive *source, const char *member) {
    loaded_file file;
    thaw_error error;
    if (archive_read(source, member, test_memory(), &file, &error)) {
        return (const char *)file.contents.data;
    }
    return error.code == THAW_ERROR_NOT_FOUND ? "absent" : test_format("%s", error.message);
}

static const char *listed(const archive *source, const char *folder) {
    text_list names = {0};
    thaw_error error;
    assert_ok(archive_list(source, folder, test_memory(), &names, &error), &error);
    const char *text = "";
    for (uint32_t i = 0; i < names.count; i++) {
        text = test_format("%s%s;", text, names.items[i]);
    }
    return text;
}

enum {
    MANY = 400
};

/* Each holds its own name. */
static fake_file *many_files(size_t count) {
    static const char *const words[] = {"Marine", "Mar", "Zealot", "a", "Zergling", "\xC3\xA9t"};
    static const char *const chunks[] = {"ZNF", "z", "n", "N", "FFZZ"};
    fake_file *files = ARENA_NEW(test_memory(), fake_file, count);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        const char *folder = words[test_random(&seed) % COUNT_OF(words)];
        const char *name = test_format("mods/m%u.sc2mod/base.sc2assets/Assets/%s/%s%u.dds", i % 3,
                                       folder, words[i / 3 % COUNT_OF(words)], i / 3);
        files[i] = (fake_file){name, test_bytes(name), 7 * i + 1, .chunks = chunks[i % 5]};
    }
    return files;
}

typedef struct reading {
    const archive *storage;
    const fake_file *files;
    size_t right;
} reading;

static void *read_all(void *context) {
    reading *job = context;
    arena memory = {0};
    for (size_t i = 0; i < MANY; i++) {
        const char *name = job->files[i].name;
        loaded_file file;
        job->right += archive_read(job->storage, name, &memory, &file, NULL) &&
                      strcmp((const char *)file.contents.data, name) == 0;
    }
    arena_free(&memory);
    return NULL;
}

static void every_root_gives_every_file_to_several_threads(void **state UNUSED) {
    const fake_file *files = many_files(MANY);
    for (fake_root kind = 0; kind < ROOT_KINDS; kind++) {
        archive *storage = opened(put_install(kind, files, MANY));
        reading mine = {storage, files}, other = mine;
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, read_all, &other), 0);
        read_all(&mine);
        pthread_join(thread, NULL);
        assert_int_equal(mine.right + other.right, 2 * MANY);
        assert_false(archive_has(storage, test_format("%sx", files[0].name)));
        archive_free(storage);
    }
}

static void names_take_any_case_and_list_only_what_is_installed(void **state UNUSED) {
    const fake_file files[] = {
        {CORE "/GameData/UnitData.xml", test_bytes("core")},
        {CORE "/GameData.xml", test_bytes("")},
        {CORE "/gamedata\\Abil.xml", test_bytes("abil")},
        {"mods/core.sc2mod/DocumentInfo", test_bytes("info")},
        {"mods/core.sc2mod/dede.sc2data/Text.txt", test_bytes("de"), .is_absent = true},
        {"mods/void.sc2mod/base.sc2data/GameData/UnitData.xml", test_bytes("void")},
        {"top.txt", test_bytes("top")},
    };
    for (fake_root kind = ROOT_MNDX; kind <= ROOT_TEXT; kind++) {
        archive *storage = opened(put_install(kind, files, COUNT_OF(files)));
        archive *core = archive_open_member(storage, "Mods\\Core.SC2Mod", NULL);
        assert_non_null(core);
        assert_string_equal(text_of(core, "Base.SC2Data\\GAMEDATA\\unitdata.xml"), "core");
        assert_string_equal(text_of(core, "Base.SC2Data/GameData.xml"), "");
        assert_string_equal(text_of(core, "Base.SC2Data/GameData"), "absent");
        assert_string_equal(text_of(core, "deDE.SC2Data/Text.txt"), "absent");
        assert_string_equal(text_of(storage, files[5].name), "void");
        assert_string_equal(text_of(storage, "Top.txt"), "top");
        assert_string_equal(listed(core, "Base.SC2Data/GameData"),
                            "base.sc2data/gamedata/Abil.xml;base.sc2data/GameData/UnitData.xml;");
        assert_string_equal(listed(core, ""),
                            "base.sc2data/GameData.xml;base.sc2data/gamedata/Abil.xml;"
                            "base.sc2data/GameData/UnitData.xml;DocumentInfo;");
        assert_contains(listed(storage, ""), "UnitData.xml;top.txt;");
        assert_null(archive_open_member(storage, "Mods/Core.SC2", NULL));
        archive_free(core);
        archive_free(storage);
    }
}

/* Worked out with lookup3.c itself. The lengths are around its block of twelve. */
static void names_hash_as_the_games_do(void **state UNUSED) {
    assert_int_equal(casc_name_hash(""), 0xDEADBEEFDEADBEEFu);
    assert_int_equal(casc_name_hash("World/a1.blp"), 0x5B30E674FB7147DCu);
    assert_int_equal(casc_name_hash("World/a12.blp"), 0xBAF449495FAA416Cu);
    assert_int_equal(casc_name_hash("Creature/Wolf/Wolf_Skin01.blp"), 0x6CB556205FB69954u);
}

static void a_wow_root_prefers_english_and_finds_nameless_files(void **state UNUSED) {
    const fake_file files[] = {
        {"a.m2", test_bytes("mild"), 5, 0x2, 0x80},
        {"a.m2", test_bytes("german"), 5, 0x20},
        {"a.m2", test_bytes("english"), 5, 0x202},
        {"b.m2", test_bytes("not here"), 6, 0x2, .is_absent = true},
        {"b.m2", test_bytes("french"), 6, 0x10},
        {"c.m2", test_bytes("never"), 7, 0x2, 0x100},
        {NULL, test_bytes("nameless"), 5000000, 0x2},
    };
    for (fake_root kind = ROOT_WOW_6; kind < ROOT_KINDS; kind++) {
        const char *game = put_install(kind, files, COUNT_OF(files));
        archive *storage = opened(game);
        assert_string_equal(text_of(storage, "A.M2"), "english");
        assert_string_equal(text_of(storage, "b.m2"), "french");
        assert_string_equal(text_of(storage, "c.m2"), "absent");
        assert_string_equal(text_of(storage, "5000000.blp"), "nameless");
        assert_string_equal(text_of(storage, "folder/5.blp"), "absent");
        archive_free(storage);

        thaw_error error;
        loaded_file file;
        gateway *mounts = thaw_files_new(&error);
        assert_ok(
            thaw_files_mount(mounts, game, &error) &&
                gateway_add_id(mounts, 5000000, "World/New.m2", &error) &&
                gateway_read(mounts, (file_key){"world\\new.m2"}, test_memory(), &file, &error),
            &error);
        assert_string_equal(file.contents.data, "nameless");
        thaw_files_free(mounts);
    }
}

static void the_active_build_of_the_folders_product_is_chosen(void **state UNUSED) {
    const fake_file file = {"a.m2", test_bytes("a"), 1};
    const char *game = scratch_folder(), *other = "00112233445566778899aabbccddeeff";
    const char *key = put_storage(game, "data", fake_root_bytes(ROOT_WOW_10, &file, 1), &file, 1);
    put_text(game, ".build.info",
             test_format("\xEF\xBB\xBF"
                         "Branch!STRING:0|Active!DEC:1|Build Key!HEX:16|Tags!STRING:0|"
                         "Product!STRING:0\r\n## seqn = 1\r\n\r\nus|1|%s||wow_classic\r\n"
                         "eu|0|%s||wow\r\nus|1|%s||wow\r\nus|1|12||wow_beta\r\n",
                         other, other, key));
    static const char *const flavors[][2] = {{"_retail_", "wow"},
                                             {"_classic_", "wow_classic"},
                                             {"_beta_", "wow_beta"},
                                             {"_ptr_", "wowt"}};
    for (size_t i = 0; i < COUNT_OF(flavors); i++) {
        put_text(game, test_format("%s/.flavor.info", flavors[i][0]),
                 test_format("Product Flavor!STRING:0\n%s\n", flavors[i][1]));
    }
    archive_free(opened(game));
    archive_free(opened(test_format("%s/data/", game)));
    archive_free(opened(test_format("%s/_retail_", game)));
    thaw_error error = refusal(test_format("%s/_classic_", game));
    assert_contains(error.file, other);
    assert_int_equal(refusal(test_format("%s/_beta_", game)).line, 7);
    error = refusal(test_format("%s/_ptr_", game));
    assert_contains(error.message, "no build of wowt");

    put_text(game, test_format("data/config/00/11/%s", other), "vfs-root = 12 34\n");
    error = refusal(test_format("%s/_classic_", game));
    assert_contains(error.message, "TVFS");
}

static void what_is_not_implemented_is_refused_by_name(void **state UNUSED) {
    const fake_file files[] = {{"a/lz4", test_bytes("one"), .chunks = "N4"},
                               {"a/secret", test_bytes("two"), .chunks = "E"}};
    const char *game = put_install(ROOT_TEXT, files, COUNT_OF(files));
    archive *storage = opened(game);
    assert_string_equal(text_of(storage, "a/lz4"), "a/lz4: LZ4 chunks are not implemented");
    loaded_file file;
    thaw_error error;
    assert_false(archive_read(storage, "a/secret", test_memory(), &file, &error));
    assert_contains(error.message, "encrypted");
    assert_contains(error.file, "data.261");
    assert_int_equal(error.offset, 30 + 12 + 24);
    archive_free(storage);

    const char *key = put_storage(game, "SC2Data", test_bytes("TVFS\1"), files, 0);
    put_text(game, ".build.info", test_format("Build Key!HEX:16\n%s", key));
    error = refusal(game);
    assert_contains(error.message, "TVFS roots");
}

/* Whether it opened and gave every file rightly. */
static bool is_intact(const char *game, const fake_file *files, size_t count) {
    archive *storage;
    thaw_error error = {0};
    if (!casc_open(game, (casc_options){0}, &storage, &error)) {
        assert_true(error.code && *error.file && *error.message);
        return false;
    }
    arena memory = {0};
    text_list names = {0};
    bool intact = archive_list(storage, "", &memory, &names, &error);
    for (size_t i = 0; i < count; i++) {
        loaded_file file;
        intact &= archive_read(storage, files[i].name, &memory, &file, &error) &&
                  strcmp((const char *)file.contents.data, files[i].name) == 0;
    }
    arena_free(&memory);
    archive_free(storage);
    return intact;
}

/* Returns how many changes were noticed. */
static size_t sweep(const char *path, size_t step, const char *game, const fake_file *files,
                    size_t count) {
    const bytes whole = get_bytes(path);
    const int descriptor = open(path, O_WRONLY);
    size_t noticed = 0;
    uint64_t seed = whole.size;
    for (size_t at = 0; at < whole.size; at += 1 + test_random(&seed) % step) {
        const uint8_t flipped = whole.data[at] ^ (uint8_t)(1u << test_random(&seed) % 8);
        assert_int_equal(pwrite(descriptor, &flipped, 1, (off_t)at), 1);
        noticed += !is_intact(game, files, count);
        if (test_random(&seed) % 4 == 0) {
            assert_int_equal(ftruncate(descriptor, (off_t)at), 0);
            noticed += !is_intact(game, files, count);
        }
        assert_int_equal(pwrite(descriptor, whole.data, whole.size, 0), whole.size);
    }
    close(descriptor);
    return noticed;
}

static void damage_to_any_file_never_crashes(void **state UNUSED) {
    enum {
        FEW = 5
    };
    const fake_file *files = many_files(FEW);
    for (fake_root kind = 0; kind < ROOT_KINDS; kind++) {
        const char *game = put_install(kind, files, FEW);
        archive *folder = archive_open(game, NULL);
        text_list names = {0};
        assert_true(archive_list(folder, "", test_memory(), &names, NULL) &&
                    ARRAY_PUSH(test_memory(), &names, ".build.info"));
        archive_free(folder);
        size_t noticed = 0;
        for (uint32_t i = 0; i < names.count; i++) {
            const bool holds_root = text_ends_nocase(names.items[i], "data.000");
            if (holds_root || kind == ROOT_MNDX) {
                noticed += sweep(test_format("%s/%s", game, names.items[i]), holds_root ? 2 : 6,
                                 game, files, FEW);
            }
        }
        assert_true(noticed > 100);
        assert_true(is_intact(game, files, FEW));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_root_gives_every_file_to_several_threads),
        cmocka_unit_test(names_take_any_case_and_list_only_what_is_installed),
        cmocka_unit_test(names_hash_as_the_games_do),
        cmocka_unit_test(a_wow_root_prefers_english_and_finds_nameless_files),
        cmocka_unit_test(the_active_build_of_the_folders_product_is_chosen),
        cmocka_unit_test(what_is_not_implemented_is_refused_by_name),
        cmocka_unit_test(damage_to_any_file_never_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
