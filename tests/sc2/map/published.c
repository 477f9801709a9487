#include "sc2/map/published.h"

#include "sc2/map/map.h"
#include "sc2/map/map_checks.h"
#include "support/storm.h"

static bool is_dropped(const char *member) {
    return text_ends_nocase(member, ".version") || text_starts_nocase(member, "enUS.") ||
           text_starts_nocase(member, "ComponentList") || text_equal_nocase(member, "Triggers") ||
           text_equal_nocase(member, "DocumentInfo");
}

static const char *publish(const archive *source) {
    thaw_error error;
    arena memory = {0};
    text_list names = {0};
    assert_ok(archive_list(source, "", &memory, &names, &error), &error);
    mpq_members members = {0};
    for (uint32_t i = 0; i < names.count; i++) {
        loaded_file file;
        if (!is_dropped(names.items[i])) {
            assert_ok(archive_read(source, names.items[i], &memory, &file, &error), &error);
            assert_true(ARRAY_PUSH(&memory, &members, (mpq_member){names.items[i], file.contents}));
        }
    }
    const char *path = put_mpq_styled(scratch_folder(), "9f86d081884c7d65.s2ma", members.items,
                                      members.count, (mpq_style){.no_list_file = true});
    arena_free(&memory);
    return path;
}

static json_t *dump_of(const thaw_map *map) {
    thaw_error error;
    char *line = thaw_map_dump_json(map, NULL, NULL, &error);
    assert_ok(line, &error);
    json_t *dump = json_loads(line, 0, NULL);
    thaw_text_free(line);
    return dump;
}

void expect_published_map_to_load(const char *path) {
    thaw_map *original = open_map(path, NULL);
    thaw_map *published = open_map(publish(map_archive(original)), NULL);
    json_t *before = dump_of(original);
    json_t *after = dump_of(published);
    static const char *const kept[] = {
        "players", "objects",     "MapInfo",    "placedObjects", "t3Terrain.xml",
        "t3Water", "t3HeightMap", "t3HardTile", "t3FluffDoodad", "Regions",
    };
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        const json_t *member = json_object_get(before, kept[i]);
        assert_true(!member || json_equal(member, json_object_get(after, kept[i])));
    }
    const json_t *locales = json_object_get(json_object_get(before, "GameStrings"), "locales");
    assert_int_equal(
        json_array_size(json_object_get(json_object_get(after, "GameStrings"), "locales")),
        json_array_size(locales) - 1);
    if (map_get_document(original)->has_header) {
        assert_string_equal(thaw_map_name(published), thaw_map_name(original));
        assert_true(json_equal(json_object_get(before, "dependencies"),
                               json_object_get(after, "dependencies")));
    }
    json_decref(before);
    json_decref(after);
    thaw_map_free(original);
    thaw_map_free(published);
}
