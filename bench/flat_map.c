#include "flat_map.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "harness.h"
#include "sc2/map/map.h"

enum {
    GROUND_HEIGHT = 8,
    STEPS_PER_UNIT = 256, /* of quantised height */
    OPEN_FOLDERS = 4,
    SCATTERING_PRIME = 7919,
};

void flat_map_save(const char *folder, const char *member, writer *contents) {
    thaw_error error;
    const char *path = arena_format(bench_memory(), "%s/%s", folder, member);
    bench_require(file_make_parents(path, &error) &&
                      file_write(path, writer_bytes(contents), &error),
                  &error);
    writer_free(contents);
    *contents = (writer){0};
}

static void save_ground(const char *folder, uint32_t side) {
    const layer_header cells = {.width = side, .height = side};
    const layer_header corners = {.width = side + 1, .height = side + 1};
    const size_t count = layer_samples(&corners);
    height_sample *heights = ARENA_NEW(bench_memory(), height_sample, count);
    sync_height_sample *sync = ARENA_NEW(bench_memory(), sync_height_sample, count);
    uint16_t *cliffs = ARENA_NEW(bench_memory(), uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        heights[i] = (height_sample){.base = GROUND_HEIGHT * STEPS_PER_UNIT, .level = 1};
        sync[i] = (sync_height_sample){GROUND_HEIGHT * STEPS_PER_UNIT, 1};
        cliffs[i] = CLIFF_LEVEL_ONE;
    }
    writer out = {0};
    write_text(&out, "<terrain version='114'><heightMap>"
                     "<vertData quantizeBias='0' quantizeScale='0.00390625'/>"
                     "</heightMap></terrain>");
    flat_map_save(folder, TERRAIN_XML_MEMBER, &out);
    height_map_write(&out, &(height_map){corners, heights});
    flat_map_save(folder, HEIGHT_MAP_MEMBER, &out);
    sync_height_map_write(&out, &(sync_height_map){corners, sync});
    flat_map_save(folder, SYNC_HEIGHT_MAP_MEMBER, &out);
    cliff_levels_write(&out, &(cliff_levels){cells, cliffs});
    flat_map_save(folder, CLIFF_LEVELS_MEMBER, &out);
    cell_flags_write(&out, &(cell_flags){cells, arena_alloc(bench_memory(), side, side)});
    flat_map_save(folder, CELL_FLAGS_MEMBER, &out);
}

const char *flat_map_write(uint32_t side, const char *mod, const char *unit_catalog) {
    thaw_error error;
    char *folder = arena_text(bench_memory(), P_tmpdir "/thaw-bench-XXXXXX");
    bench_require(mkdtemp(folder) ||
                      FAIL(&error, THAW_ERROR_IO, NOWHERE, "cannot make the folder %s", folder),
                  &error);
    map_player players[] = {{.id = MAP_PLAYER_NEUTRAL, .control = MAP_CONTROL_NEUTRAL},
                            {.id = 1, .control = MAP_CONTROL_USER},
                            {.id = 2, .control = MAP_CONTROL_USER}};
    writer out = {0};
    map_info_write(&out, &(map_info){.version = MAP_INFO_VERSION,
                                     .width = side,
                                     .height = side,
                                     .playable = {0, 0, side, side},
                                     .players = {players, COUNT_OF(players)}});
    flat_map_save(folder, MAP_INFO_MEMBER, &out);
    write_text(
        &out, arena_format(bench_memory(),
                           "<DocInfo><Dependencies><Value>file:%s</Value></Dependencies></DocInfo>",
                           mod));
    flat_map_save(folder, "DocumentInfo", &out);
    write_text(&out, unit_catalog);
    flat_map_save(folder, "Base.SC2Data/GameData/UnitData.xml", &out);
    save_ground(folder, side);
    return folder;
}

void flat_map_place(const char *folder, uint32_t side, const char *unit_type, uint32_t count) {
    writer out = {0};
    write_text(&out, "<PlacedObjects Version='27'>\n");
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t cell = (uint32_t)(i * (uint64_t)SCATTERING_PRIME % ((uint64_t)side * side));
        write_format(&out,
                     "<ObjectUnit Id='%u' Position='%u.5,%u.5,0' Rotation='1.5708' Scale='1,1,1' "
                     "UnitType='%s' Player='1'/>\n",
                     i + 1, cell % side, cell / side, unit_type);
    }
    write_text(&out, "</PlacedObjects>\n");
    flat_map_save(folder, OBJECTS_MEMBER, &out);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void flat_map_remove(const char *folder) {
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
