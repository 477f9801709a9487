/* --data on made-up installs of both games. */
#include "vfs/casc_writer.h"

#include <string.h>

#include "base/text.h"
#include "m2/generate.h"
#include "vfs/archive.h"

#define CORE "Mods/Core.SC2Mod"
#define LIBERTY "Mods/Liberty.SC2Mod"
#define UNITS "GameData/UnitData.xml"
#define WOLF "Creature/Wolf/Wolf.m2"

static const char *output(run_result result) {
    if (result.status) {
        fail_msg("status %d:\n%s%s", result.status, result.out, result.err);
    }
    return result.out;
}

static bytes unit_with_life(const char *id, int life) {
    return test_bytes(
        test_format("<Catalog><CUnit id=\"%s\"><LifeMax value=\"%d\"/><LifeStart value=\"%d\"/>"
                    "</CUnit></Catalog>",
                    id, life, life));
}

static const char *life_of(const char *id, const char *game) {
    return output(run_thaw(NULL, "data", "get", "Unit", id, "LifeMax", "--data", game));
}

static archive *built_in(const char *path, text_list *names) {
    thaw_error error;
    archive *source = archive_open(build_path(test_format("share/thaw/%s", path)), &error);
    assert_ok(source && archive_list(source, "", test_memory(), names, &error), &error);
    return source;
}

static bytes contents_of(const archive *source, const char *member) {
    loaded_file file;
    thaw_error error;
    assert_ok(archive_read(source, member, test_memory(), &file, &error), &error);
    return file.contents;
}

/* The built-in mod's data, which plays the part of Core. Names start with `prefix`. */
static size_t core_files(const char *prefix, fake_file **out) {
    text_list names = {0};
    archive *mod = built_in("Mods/Thaw.SC2Mod", &names);
    *out = ARENA_NEW(test_memory(), fake_file, names.count + 1);
    size_t count = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        if (text_starts_nocase(names.items[i], "Base.SC2Data/")) {
            (*out)[count++] =
                (fake_file){test_format("%s%s", prefix, names.items[i] + strlen("Base.SC2Data/")),
                            contents_of(mod, names.items[i])};
        }
    }
    archive_free(mod);
    return count;
}

/* The Marine comes from Liberty, and the Badger from Core. */
static void assert_a_map_plays(const char *game) {
    text_list names = {0};
    archive *blank = built_in("Maps/Blank.SC2Map", &names);
    const char *map = test_format("%s/Mine.SC2Map", scratch_folder());
    for (uint32_t i = 0; i < names.count; i++) {
        if (!text_starts_nocase(names.items[i], "Document")) {
            put_bytes(map, names.items[i], contents_of(blank, names.items[i]));
        }
    }
    archive_free(blank);
    put_text(map, "DocumentInfo",
             "<DocInfo><Dependencies><Value>bnet:Liberty/0.0/999,file:" LIBERTY
             "</Value></Dependencies></DocInfo>");
    const char *commands = "spawn Marine 1 10 10\nspawn Badger 1 14 10\nwait 1\n"
                           "expect life 1 4321\nexpect life 2 160\n";
    output(run_thaw(commands, "run", map, "--exec", "-", "--data", game));
    assert_int_not_equal(run_thaw(commands, "run", map, "--exec", "-").status, 0);
}

static void a_starcraft_storage_answers_and_plays(void **state UNUSED) {
    fake_file *files;
    const size_t count = core_files("mods/core.sc2mod/base.sc2data/", &files);
    files[count] =
        (fake_file){"mods/liberty.sc2mod/base.sc2data/" UNITS, unit_with_life("Marine", 4321)};
    for (fake_root kind = ROOT_MNDX; kind <= ROOT_TEXT; kind++) {
        const char *game = put_install(kind, files, count + 1);
        assert_string_equal(life_of("Marine", game), "4321\n");
        assert_a_map_plays(game);
        put_bytes(game, "Mods/Mine.SC2Mod/Base.SC2Data/" UNITS, unit_with_life("Mine", 3));
        assert_string_equal(output(run_thaw(NULL, "data", "get", "Unit", "Mine", "LifeMax",
                                            "--data", game, "--mod", "Mine")),
                            "3\n");
    }
}

static void put_marine(const char *game, const char *mpq, const char *member, int life) {
    put_mpq(game, mpq, &(mpq_member){member, unit_with_life("Marine", life)}, 1);
}

static void an_older_starcraft_client_stacks_its_mpqs(void **state UNUSED) {
    fake_file *files;
    const size_t count = core_files("", &files);
    mpq_member *members = ARENA_NEW(test_memory(), mpq_member, count);
    for (size_t i = 0; i < count; i++) {
        members[i] = (mpq_member){files[i].name, files[i].contents};
    }
    const char *game = scratch_folder();
    put_mpq(game, CORE "/base.SC2Data", members, count);
    put_marine(game, LIBERTY "/Base.SC2Data", UNITS, 4321);
    assert_string_equal(life_of("Marine", game), "4321\n");
    assert_a_map_plays(game);
    put_marine(game, LIBERTY "/Base1.SC2Data", UNITS, 2);
    assert_string_equal(life_of("Marine", game), "2\n");
    put_marine(game, LIBERTY "/patch.SC2Data", UNITS, 3);
    assert_string_equal(life_of("Marine", game), "3\n");
    put_marine(game, "Versions/Base9999/patch.SC2Archive", LIBERTY "/Base.SC2Data/" UNITS, 4);
    put_marine(game, "Versions/Base15405/patch.SC2Archive", LIBERTY "/Base.SC2Data/" UNITS, 5);
    assert_string_equal(life_of("Marine", game), "5\n");

    put_text(game, "Updates/s2-update-base-23258.MPQ", "");
    assert_contains(run_thaw(NULL, "data", "get", "Unit", "Marine", "LifeMax", "--data", game).err,
                    "s2-update-*.MPQ are not implemented");
}

static void assert_whole(run_result result) {
    const json_t *info = json_line(output(result), 0);
    assert_true(json_integer_value(json_object_get(info, "triangles")) > 0);
    assert_int_equal(json_array_size(json_object_get(info, "missing")), 0);
}

static void a_wow_storage_gives_a_model_by_path_and_by_id(void **state UNUSED) {
    m2_model *model = generate_m2(THAW_M2_LEGION, 0);
    m2_files baked;
    thaw_error error;
    assert_ok(m2_bake(model, WOLF, test_memory(), &baked, &error), &error);
    m2_free(model);
    fake_file *files = ARENA_NEW(test_memory(), fake_file, baked.count);
    const char *lines = "";
    for (uint32_t i = 0; i < baked.count; i++) {
        files[i] = (fake_file){NULL, baked.items[i].contents, i ? baked.items[i].id : 77};
        lines = test_format("%s%u;%s\n", lines, files[i].id, i ? test_format("part%u", i) : WOLF);
    }
    const char *game = put_install(ROOT_WOW_11, files, baked.count);
    const char *list = put_text(scratch_folder(), "ids.csv", lines);
    assert_whole(run_thaw(NULL, "model", "info", "77", "--data", game, "--json"));
    assert_int_equal(run_thaw(NULL, "model", "info", WOLF, "--data", game).status, 3);
    assert_whole(
        run_thaw(NULL, "model", "info", WOLF, "--data", game, "--listfile", list, "--json"));
    put_text(game, "listfile.csv", lines);
    assert_whole(run_thaw(NULL, "model", "info", WOLF, "--data", game, "--json"));
    assert_whole(run_thaw(NULL, "model", "info", "77", "--data", game, "--json"));

    files[0].name = WOLF;
    game = put_install(ROOT_WOW_6, files, baked.count);
    assert_whole(run_thaw(NULL, "model", "info", WOLF, "--data", game, "--json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_starcraft_storage_answers_and_plays),
        cmocka_unit_test(an_older_starcraft_client_stacks_its_mpqs),
        cmocka_unit_test(a_wow_storage_gives_a_model_by_path_and_by_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
