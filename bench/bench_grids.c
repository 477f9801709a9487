/* All three grids of each ladder map, from opening the map, once its catalogs are loaded. */
#include <string.h>

#include "base/text.h"
#include "harness.h"
#include "thaw/data.h"
#include "thaw/grid.h"
#include "vfs/archive.h"

typedef struct ladder_map {
    const char *path;
    thaw_data *data;
} ladder_map;

static void derive_grids(void *context) {
    const ladder_map *input = context;
    thaw_error error;
    const thaw_map_desc map_desc = {.size = sizeof map_desc, .path = input->path};
    thaw_map *map = thaw_map_open(&map_desc, &error);
    bench_require(map, &error);
    const thaw_grids_desc desc = {.size = sizeof desc, .map = map, .data = input->data};
    thaw_grids *grids = thaw_grids_derive(&desc, &error);
    bench_require(grids, &error);
    thaw_grids_free(grids);
    thaw_map_free(map);
}

static void time_map(const char *path, const char *name) {
    const char *folder = bench_corpus("gamedata");
    const thaw_data_desc desc = {
        .size = sizeof desc, .folders = &folder, .folder_count = 1, .map = path};
    thaw_error error;
    ladder_map input = {path, thaw_data_open(&desc, &error)};
    bench_require(input.data, &error);
    derive_grids(&input); /* loads the catalogs */
    bench_time(&(bench_figure){arena_format(bench_memory(), "grids: %s", name), derive_grids,
                               .context = &input, .rounds = 7, .target_ms = 50});
    thaw_data_free(input.data);
}

int main(void) {
    thaw_error error;
    text_list files = {0};
    archive *truth = archive_open(bench_corpus("maps/truth"), &error);
    bench_require(truth && archive_list(truth, "", bench_memory(), &files, &error), &error);
    for (uint32_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (text_ends_nocase(file, ".height.pgm")) {
            const char *name = arena_text_n(bench_memory(), file, strcspn(file, "."));
            time_map(bench_corpus(arena_format(bench_memory(), "maps/archives/%s.SC2Map", name)),
                     name);
        }
    }
    archive_free(truth);
    return bench_finish();
}
