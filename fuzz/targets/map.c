/* A bundle of members, which replace those of a small map; through to its grids and its game. */
#include <string.h>

#include "base/file.h"
#include "games.h"
#include "map_members.h"
#include "sc2/map/map.h"
#include "sc2/map/map_fixture.h"
#include "thaw/grid.h"
#include "thaw/overview.h"

enum {
    MOST_CELLS_PLAYED = 32 * 32,
    SIDE = 12,
};

static const char *path;
static bytes originals[COUNT_OF(map_members)];

static const char objects[] =
    "<ObjectUnit Id='1' UnitType='Barracks' Position='8.5,3.5,0' Player='1' Rotation='1.5' "
    "Resources='5'><Flag Index='ForcePlacement' Value='1'/></ObjectUnit>"
    "<ObjectUnit Id='2' UnitType='Marine' Position='3,3,0' Player='2' Scale='1,1,1'/>"
    "<ObjectDoodad Id='3' Type='Banner' Position='2,5,8' Variation='1' TintColor='1,2,3 1'/>"
    "<ObjectPoint Id='4' Type='StartLoc' Name='Start' Position='4,4,0'/>"
    "<ObjectCamera Id='5' Name='View'><CameraTarget Position='4,4'/>"
    "<CameraValue Index='Distance' Value='30'/></ObjectCamera>"
    "<Group Id='6' Type='ObjectUnit'><GroupObject Id='1'/></Group>";

static void make_map(void) {
    if (path) {
        return;
    }
    path = put_map(&(map_fixture){.rows = {"222200", "22^^22", "..^^..", ".#..._", "......"},
                                  .objects = objects});
    for (size_t i = 0; i < COUNT_OF(map_members); i++) {
        file_read(test_format("%s/%s", path, map_members[i]), test_memory(), &originals[i], NULL);
    }
}

static void play(const thaw_map *map, thaw_findings *findings) {
    const server_desc game = {map, skirmish().data, findings, .no_script = true};
    const thaw_overview_desc picture = {sizeof picture, map, game.data, findings, 1, UINT32_MAX};
    size_t size;
    thaw_text_free(thaw_overview_png(&picture, &size, NULL));
    game_server *server = server_new(&game, NULL);
    if (server) {
        server_step(server, NULL);
    }
    server_free(server);
}

static void read_map(void) {
    thaw_findings *findings = thaw_findings_new();
    thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path, "enUS"}, NULL);
    if (map) {
        thaw_text_free(thaw_map_info_json(map, findings, NULL));
        thaw_text_free(thaw_map_dump_json(map, NULL, findings, NULL));
        map_load_regions(map, findings, NULL);
        const thaw_grids_desc desc = {sizeof desc, map, skirmish().data, findings, true};
        thaw_grids *grids = thaw_grids_derive(&desc, NULL);
        if (grids && thaw_map_width(map) * thaw_map_height(map) <= MOST_CELLS_PLAYED) {
            play(map, findings);
        }
        thaw_grids_free(grids);
    }
    thaw_map_free(map);
    thaw_findings_free(findings);
}

/* Only known names reach the disk. */
static void lay_members(bytes bundle, bool original) {
    for (bundle_part part; bundle_next(&bundle, &part);) {
        for (size_t i = 0; i < COUNT_OF(map_members); i++) {
            if (strcmp(part.name, map_members[i]) == 0) {
                replace_file(path, part.name, original ? originals[i] : part.contents);
            }
        }
    }
}

static void run(bytes input) {
    make_map();
    lay_members(input, false);
    read_map();
    lay_members(input, true);
}

static void put_member(const char *folder, const char *name, bytes contents) {
    writer bundle = {0};
    bundle_add(&bundle, name, contents);
    put_written_seed(folder, &bundle);
}

static void put_written_member(const char *folder, const char *name, writer *contents) {
    put_member(folder, name, writer_bytes(contents));
    contents->size = 0;
}

static void put_optional_members(const char *folder) {
    writer out = {0};
    road_point points[] = {{{1, 2, 8}, .width = 1.5F, .is_first = 1}, {{6, 2, 8}, .is_last = 1}};
    hard_tiles_write(&out, &(hard_tiles){.roads = {&(road){{points, 2}, .tile = "Road"}, 1}});
    put_written_member(folder, HARD_TILES_MEMBER, &out);
    foliage_write(&out, &(map_foliage){.spots = {&(foliage_spot){1, 2, 3}, 1}});
    put_written_member(folder, FOLIAGE_MEMBER, &out);
    water_write(&out, &(map_water){.areas = {&(water_area){"Pond", 1, 1, 5, 5}, 1}});
    put_written_member(folder, WATER_MEMBER, &out);
    const uint32_t texels = SIDE * MASK_TEXELS_PER_CELL;
    texture_masks_write(&out, texels, texels, arena_alloc(test_memory(), texels * texels, 8));
    put_written_member(folder, TEXTURE_MASKS_MEMBER, &out);

    const document_header header = {"H2CS", 8, "2S",
                                    .dependencies = {&(document_dependency){"a"}, 1},
                                    .texts = {&(document_text){MAP_NAME_KEY, "SUne", "Name"}, 1}};
    record_write(&out, NULL, &document_header_record, header.version, &header);
    put_written_member(folder, "DocumentHeader", &out);
    for (int i = 0; i < SIDE * SIDE * 2; i++) {
        write_u32(&out, 2 * SIDE); /* serves as its size and as its cells */
    }
    put_member(folder, SYNC_PATHING_MEMBER, writer_bytes(&out));
    put_written_member(folder, PAINTED_LAYER_MEMBER, &out);
    writer_free(&out);
}

static void seed(const char *folder) {
    make_map();
    for (size_t i = 0; i < COUNT_OF(map_members); i++) {
        if (originals[i].data) {
            put_member(folder, map_members[i], originals[i]);
        }
    }
    put_optional_members(folder);
    put_member(folder, TERRAIN_XML_MEMBER,
               get_bytes(source_path("data/Maps/Demo.SC2Map/" TERRAIN_XML_MEMBER)));
    put_member(folder, REGIONS_MEMBER,
               test_bytes("<Regions><region id='7'><name value='Ring'/><shape type='circle'>"
                          "<negative/><center value='5,5'/><radius value='2.5'/></shape>"
                          "<shape type='rect'><quad value='0,1,10,9'/></shape>"
                          "<shape type='diamond'><center value='4,4'/><width value='8'/>"
                          "<height value='2'/></shape></region></Regions>"));
}

const fuzz_target map_target = {run, seed, .has_text = true};
