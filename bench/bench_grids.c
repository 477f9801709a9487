/* All three grids of each ladder map, from opening the map, once its catalogs are loaded. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "flat_map.h"
#include "harness.h"
#include "thaw/data.h"
#include "thaw/grid.h"
#include "vfs/archive.h"

enum {
    SIDE = 160, /* ten times its cells just fit a map */
    STRUCTURES = 500,
};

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

static void time_map(const char *path, const char *name, const char *folder) {
    const thaw_data_desc desc = {
        .size = sizeof desc, .folders = &folder, .folder_count = folder ? 1 : 0, .map = path};
    thaw_error error;
    ladder_map input = {path, thaw_data_open(&desc, &error)};
    bench_require(input.data, &error);
    derive_grids(&input); /* loads the catalogs */
    bench_time(&(bench_figure){arena_format(bench_memory(), "grids: %s", name), derive_grids,
                               .context = &input, .rounds = 7, .target_ms = 50});
    thaw_data_free(input.data);
}

static void time_ladder(void) {
    thaw_error error;
    text_list files = {0};
    archive *truth = archive_open(bench_corpus("maps/truth"), &error);
    bench_require(truth && archive_list(truth, "", bench_memory(), &files, &error), &error);
    for (uint32_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (text_ends_nocase(file, ".height.pgm")) {
            const char *name = arena_text_n(bench_memory(), file, strcspn(file, "."));
            time_map(bench_corpus(arena_format(bench_memory(), "maps/archives/%s.SC2Map", name)),
                     name, bench_corpus("gamedata"));
        }
    }
    archive_free(truth);
}

static void time_generated(int scale) {
    const uint32_t side = (uint32_t)(SIDE * sqrt(scale)) / 8 * 8;
    const char *map =
        flat_map_write(side, "Mods/Thaw.SC2Mod",
                       "<Catalog><CUnit id='Block' Footprint='Footprint3x3'/></Catalog>");
    flat_map_place(map, side, "Block", STRUCTURES * (uint32_t)scale);
    time_map(map, "160 by 160, with 500 structures", NULL);
    flat_map_remove(map);
}

static void measure(int scale) {
    time_generated(scale);
    if (scale == 1) {
        time_ladder();
    }
}

int main(void) {
    return bench_main(measure);
}
