/* `map info` over the corpus, against StormLib extracting the same members and Expat doing nothing
 * with Objects. */
#include <StormLib.h>
#include <stdlib.h>

#include "expat_pass.h"
#include "flat_map.h"
#include "harness.h"
#include "sc2/map/map.h"

enum {
    SIDE = 256,
    OBJECTS = 10000,
};

static void describe_all(void *context) {
    const text_list *paths = context;
    for (uint32_t i = 0; i < paths->count; i++) {
        const thaw_map_desc desc = {.size = sizeof desc, .path = paths->items[i]};
        thaw_error error;
        thaw_map *map = thaw_map_open(&desc, &error);
        char *line = map ? thaw_map_info_json(map, NULL, &error) : NULL;
        bench_require(line, &error);
        thaw_text_free(line);
        thaw_map_free(map);
    }
}

static void require_storm(bool succeeded, const char *path) {
    thaw_error error;
    bench_require(succeeded || FAIL(&error, THAW_ERROR_IO, IN_FILE(path), "StormLib refuses it"),
                  &error);
}

static void extract(HANDLE mpq, const char *path, const char *member, bool is_xml) {
    HANDLE file;
    if (!SFileOpenFileEx(mpq, member, SFILE_OPEN_FROM_MPQ, &file)) {
        return;
    }
    DWORD size = SFileGetFileSize(file, NULL);
    uint8_t *contents = malloc(size);
    require_storm(contents && SFileReadFile(file, contents, size, &size, NULL), path);
    if (is_xml) {
        bare_expat_pass(path, (bytes){contents, size});
    }
    free(contents);
    SFileCloseFile(file);
}

/* With the list file and attributes left unread, which is StormLib at its fastest. */
static void extract_all(void *context) {
    const text_list *paths = context;
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const DWORD flags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;
        HANDLE mpq;
        require_storm(SFileOpenArchive(path, 0, flags, &mpq), path);
        extract(mpq, path, MAP_INFO_MEMBER, false);
        extract(mpq, path, "DocumentHeader", false);
        extract(mpq, path, OBJECTS_MEMBER, true);
        SFileCloseArchive(mpq);
    }
}

static void time_corpus(void) {
    const char *folder = bench_corpus("maps/archives");
    thaw_error error;
    text_list paths = {0};
    archive *maps = archive_open(folder, &error);
    bench_require(maps && archive_list(maps, "", bench_memory(), &paths, &error), &error);
    archive_free(maps);
    for (uint32_t i = 0; i < paths.count; i++) {
        paths.items[i] = arena_format(bench_memory(), "%s/%s", folder, paths.items[i]);
        bench_require(paths.items[i] || fail_memory(&error), &error);
    }
    bench_time(&(bench_figure){"map info: every archive", describe_all, "StormLib and bare Expat",
                               extract_all, &paths, .target = 1});
}

static void time_generated(int scale) {
    const char *map = flat_map_write(SIDE, "Mods/Thaw.SC2Mod", "<Catalog/>");
    flat_map_place(map, SIDE, "Marine", OBJECTS * (uint32_t)scale);
    bench_time(&(bench_figure){"map info: 10,000 generated objects", describe_all,
                               .context = &(text_list){.items = &map, .count = 1}});
    flat_map_remove(map);
}

static void measure(int scale) {
    time_generated(scale);
    if (scale == 1) {
        time_corpus();
    }
}

int main(void) {
    return bench_main(measure);
}
