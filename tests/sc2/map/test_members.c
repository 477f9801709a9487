/* Each member's reader, on fixtures and on damaged copies of them. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>

#include "sc2/map/map.h"
#include "sc2/map/map_checks.h"
#include "sc2/map/map_fixture.h"

static const map_fixture hill = {
    .rows = {"2222", "2^^2", ".^^.", "#.._"},
    .objects = "<ObjectUnit Id='1' Position='1.5,2,0' UnitType='Marine' Player='1'/>\n"
               "<ObjectDoodad Position='4,4,8' Type='Tree' TintColor='1,2,3 1.5'/>",
};

static loaded_file as_file(bytes contents) {
    return (loaded_file){"member", contents};
}

static void remove_member(const char *folder, const char *member) {
    assert_int_equal(remove(test_format("%s/%s", folder, member)), 0);
}

static map_objects read_objects(const char *text, thaw_findings *findings) {
    const loaded_file file = as_file(test_bytes(text));
    map_objects objects;
    thaw_error error;
    assert_ok(objects_read(&file, test_memory(), &objects, findings, &error), &error);
    object_counts counted;
    assert_ok(objects_count(&file, &counted, &error), &error);
    const object_counts read = objects_counts(&objects);
    assert_memory_equal(&counted, &read, sizeof read);
    return objects;
}

static void objects_keep_what_was_authored(void **state) {
    (void)state;
    const map_objects objects = read_objects(
        "<PlacedObjects>\n"
        "<ObjectDoodad Id='4000000000' Variation='7' Position='40.25,-1.5,8' Rotation='1.5'\n"
        " Scale='1,2,0.5' Type='Tree' TintColor='0,128,255 4.000000' Pitch='0.25'>\n"
        " <Flag Index='HeightAbsolute' Value='1'/><Flag Index='NoDoodadFootprint' Value='0'/>\n"
        "</ObjectDoodad>\n"
        "<Group><Flag Index='UnitHidden' Value='1'/><ObjectUnit UnitType='Inner'/></Group>\n"
        "<ObjectDoodad Type='Tree' TintColor='NULL 2.0'/>\n"
        "<ObjectPoint Type='StartLoc' Name='Home' Position='3,4,0'/><ObjectCamera/>\n"
        "</PlacedObjects>",
        NULL);
    assert_int_equal(objects.units.count, 0);
    assert_int_equal(objects.doodads.count, 2);
    const map_object *tree = &objects.doodads.items[0];
    assert_int_equal(tree->id, 4000000000);
    assert_int_equal(tree->variation, 7);
    assert_int_equal(tree->x, 40 * FIXED_ONE + FIXED_ONE / 4);
    assert_int_equal(tree->y, -3 * FIXED_HALF);
    assert_int_equal(tree->rotation, 3 * FIXED_HALF);
    assert_int_equal(tree->pitch, FIXED_ONE / 4);
    assert_int_equal(tree->scale[2], FIXED_HALF);
    assert_memory_equal(tree->tint, ((uint8_t[]){0, 128, 255}), 3);
    assert_int_equal(tree->tint_intensity, 4 * FIXED_ONE);
    assert_int_equal(tree->flags, OBJECT_HEIGHT_ABSOLUTE | OBJECT_TINTED);
    assert_ptr_equal(tree[1].type, tree->type);
    assert_int_equal(tree[1].line, 7);
    assert_int_equal(tree[1].tint[0], 255);
    assert_int_equal(tree[1].tint_intensity, 2 * FIXED_ONE);
    assert_string_equal(objects.points.items[0].name, "Home");
    assert_string_equal(objects.cameras.items[0].type, "");
}

static void a_camera_keeps_its_target_and_values(void **state) {
    (void)state;
    thaw_findings *findings = thaw_findings_new();
    const map_objects objects = read_objects(
        "<PlacedObjects><ObjectCamera Position='1,2,0' CameraTarget='3,4.5'>"
        "<CameraValue Index='Distance' Value='34.5'/><CameraValue Index='Yaw' Value='far'/>"
        "</ObjectCamera><ObjectCamera Position='1,2,0'/>"
        "<ObjectUnit><CameraValue Index='Yaw' Value='1'/></ObjectUnit></PlacedObjects>",
        findings);
    const camera_setup *view = objects.cameras.items[0].view;
    assert_int_equal(view->target[1], 9 * FIXED_HALF);
    assert_int_equal(view->values.count, 1);
    assert_string_equal(view->values.items[0].name, "Distance");
    assert_int_equal(view->values.items[0].value, 69 * FIXED_HALF);
    assert_int_equal(objects.cameras.items[1].view->target[1], 2 * FIXED_ONE);
    assert_null(objects.units.items[0].view);
    assert_int_equal(count_findings(findings, "bad-object-value"), 1);
    thaw_findings_free(findings);
}

static void put_roads_and_foliage(const char *folder) {
    road_point points[] = {{{1, 2, 8}, .width = 1.5F, .is_first = 1}, {{6, 2, 8}, .is_last = 1}};
    writer out = {0};
    hard_tiles_write(&out, &(hard_tiles){.roads = {&(road){{points, 2}, .tile = "Cobbles"}, 1}});
    assert_int_equal(out.size, 28 + 4 + 2 * 58 + 3 + sizeof "Cobbles" + 4);
    put_bytes(folder, HARD_TILES_MEMBER, writer_bytes(&out));
    out.size = 0;
    foliage_write(&out, &(map_foliage){.spots = {(foliage_spot[]){{1, 2, 3}, {4, 5, 6}}, 2}});
    assert_int_equal(out.size, 28 + 2 * 9);
    put_bytes(folder, FOLIAGE_MEMBER, writer_bytes(&out));
    writer_free(&out);
}

static void roads_and_foliage_are_read_as_laid_out(void **state) {
    (void)state;
    const char *folder = put_map(&hill);
    put_roads_and_foliage(folder);
    thaw_map *map = open_map(folder, NULL);
    const road *street = map_load_hard_tiles(map, NULL, NULL)->roads.items;
    assert_string_equal(street->tile, "Cobbles");
    assert_float_equal(street->points.items[1].position[0], 6, 0);
    assert_int_equal(map_load_foliage(map, NULL, NULL)->spots.items[1].kind, 6);
    assert_int_equal(map_load_regions(map, NULL, NULL)->count, 0);
    thaw_map_free(map);
}

static void the_old_spelling_and_odd_saves_read_the_same(void **state) {
    (void)state;
    const char *const spellings[] = {
        "<PlacedObjects><ObjectUnit Position='7,8,0' UnitType='Probe' Player='15' "
        "TintColor='1,2,3'/></PlacedObjects>",
        "\xEF\xBB\xBF<placedobjects>\r\n\r\n<Unit position=' 7.0, 8e0 ' unitType='&#80;robe' "
        "player='15' tintColor='1, 2, 3'></Unit><!-- note --></placedobjects>\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const map_objects objects = read_objects(spellings[i], NULL);
        assert_int_equal(objects.units.count, 1);
        assert_string_equal(objects.units.items[0].type, "Probe");
        assert_int_equal(objects.units.items[0].y, 8 * FIXED_ONE);
        assert_int_equal(objects.units.items[0].player, 15);
        assert_int_equal(objects.units.items[0].tint[2], 3);
    }
}

static void a_bad_object_value_is_a_finding_with_its_line(void **state) {
    (void)state;
    thaw_findings *findings = thaw_findings_new();
    const map_objects objects = read_objects(
        "<PlacedObjects>\n<ObjectUnit Player='16' Position='1,x,0' Scale='2'/></PlacedObjects>",
        findings);
    assert_int_equal(count_findings(findings, "bad-object-value"), 2);
    assert_int_equal(thaw_findings_get(findings, 0)->line, 2);
    assert_int_equal(objects.units.items[0].player, 0);
    assert_int_equal(objects.units.items[0].x, 0);
    assert_int_equal(objects.units.items[0].scale[1], 2 * FIXED_ONE);
    thaw_findings_free(findings);
}

static void terrain_xml_gives_textures_cliffs_and_ramps(void **state) {
    (void)state;
    const char *folder = put_map(&(map_fixture){0});
    put_text(folder, TERRAIN_XML_MEMBER,
             "<terrain version='114'><heightMap tileSet='Ice'><cliffSet i='1' name='Wall'/>"
             "<ramp dir='4' hi='3' lo='2' cid='1' mid='u(-7.071068e-01, -7.071068e-001) "
             "r(-0.7, 0.7) c=(1.190000e+02, 4.700000e+01) w=1.5e+00 h=2'/>"
             "<vertData quantizeBias='1' quantizeScale='0.0078125'/>"
             "<texture i='9' name='Snow'/><blockTextureSet i='5' tileSet='1'/>"
             "<cc i='31' f='2' cid='1' cvar='3'/></heightMap></terrain>");
    thaw_map *map = open_map(folder, NULL);
    const map_terrain *terrain = map_load_terrain(map, NULL, NULL);
    const terrain_xml *description = &terrain->description;
    assert_string_equal(description->textures[9], "Snow");
    assert_string_equal(description->textures[8], "");
    assert_string_equal(description->cliff_sets[description->cliff_tiles.items[0].cliff_set],
                        "Wall");
    assert_int_equal(description->ramps.items[0].middle.up[1], -2896);
    assert_int_equal(description->ramps.items[0].middle.center[0], 119 * FIXED_ONE);
    assert_int_equal(description->ramps.items[0].middle.width, 3 * FIXED_HALF);
    assert_int_equal(terrain_texture_set(terrain, 8, 15), 1);
    assert_int_equal(terrain_texture_set(terrain, 7, 15), 0);
    assert_int_equal(terrain_texture_set(terrain, 31, 31), 0);
    assert_float_equal(terrain->heights[0], 2048 * 0.0078125 - 2, 0);
    thaw_map_free(map);
}

static void ground_height_follows_a_ramp_and_stops_at_the_edge(void **state) {
    (void)state;
    thaw_map *map = open_map(put_map(&hill), NULL);
    const map_terrain *terrain = map_load_terrain(map, NULL, NULL);
    assert_float_equal(terrain_height_at(terrain, 3, 2), 8, 0);
    assert_float_equal(terrain_height_at(terrain, 3.25F, 4.5F), 9.25, 0);
    assert_float_equal(terrain_height_at(terrain, 1e9F, 1e9F), 10, 0);
    assert_float_equal(terrain_height_at(terrain, NAN, -5), 8, 0);
    thaw_map_free(map);
}

static void masks_are_blocks_of_nibbles(void **state) {
    (void)state;
    enum {
        WIDTH = 136,
        HEIGHT = 72,
        ROW = WIDTH * MASK_LAYERS,
        BLOCK = 64 * 64 / 2
    };
    static uint8_t weights[HEIGHT * ROW];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof weights; i++) {
        weights[i] = test_random(&seed) % 16;
    }
    writer out = {0};
    texture_masks_write(&out, WIDTH, HEIGHT, weights);
    /* Layer 2, block 4 of 6, its second row, first texel. */
    assert_int_equal(out.data[64 + (2 * 6 + 4) * BLOCK + 32] >> 4,
                     weights[65 * ROW + 64 * MASK_LAYERS + 2]);
    const loaded_file file = as_file(writer_bytes(&out));
    texture_masks masks = {0};
    thaw_error error;
    assert_ok(texture_masks_read(&file, &masks, &error), &error);
    for (uint32_t y = 0; y < HEIGHT; y++) {
        uint8_t row[ROW];
        texture_masks_row(&masks, y, row);
        assert_memory_equal(row, weights + y * ROW, ROW);
        texture_masks_texel(&masks, y, y, row);
        assert_memory_equal(row, weights + y * ROW + y * MASK_LAYERS, MASK_LAYERS);
    }
    writer_free(&out);
}

static bytes old_painted_layer(void) {
    static uint8_t layer[16 + 16 * 32];
    memset(layer, 0x80, sizeof layer);
    memcpy(layer, (uint32_t[]){0, 0, 16, 16}, 16);
    layer[16 + 5 * 32 + 4 * 3 + 2] = 0x00;
    layer[16 + 4 * 32 + 4 * 4] = 0x81;
    layer[16 + 4 * 32 + 4 * 5] = 0x01;
    return (bytes){layer, sizeof layer};
}

static void both_kinds_of_paint_add_up(void **state) {
    (void)state;
    const char *folder = put_map(&hill);
    put_bytes(folder, PAINTED_LAYER_MEMBER, old_painted_layer());
    thaw_map *map = open_map(folder, NULL);
    const uint8_t *cells = map_load_terrain(map, NULL, NULL)->paint.cells;
    const uint8_t rows[] = {1, 1, 0, 0, 0, 0, 2, 2, 0, 0, 0, 1, 2, 4, 0, 0};
    assert_memory_equal(cells + 8, rows, sizeof rows);
    thaw_map_free(map);
}

static void a_map_loads_with_the_members_that_it_has(void **state) {
    (void)state;
    const char *folder = put_map(&hill);
    const struct {
        const char *member;
        float top;
        uint16_t level;
    } losses[] = {
        {OBJECTS_MEMBER, 10, 2},     {CELL_FLAGS_MEMBER, 10, 2}, {CLIFF_LEVELS_MEMBER, 10, 2},
        {TERRAIN_XML_MEMBER, 10, 2}, {HEIGHT_MAP_MEMBER, 10, 2}, {SYNC_HEIGHT_MAP_MEMBER, 8, 1},
    };
    for (size_t i = 0; i < COUNT_OF(losses); i++) {
        remove_member(folder, losses[i].member);
        thaw_findings *findings = thaw_findings_new();
        thaw_map *map = open_map(folder, findings);
        assert_int_equal(thaw_findings_count(findings), 0);
        assert_int_equal(map_load_objects(map, findings, NULL)->units.count, 0);
        const map_terrain *terrain = map_load_terrain(map, findings, NULL);
        assert_int_equal(count_findings(findings, "missing-member"), i + 1);
        assert_float_equal(terrain_height_at(terrain, 0, 8), losses[i].top, 0);
        assert_int_equal(terrain->cliffs.cells[7 * 8], losses[i].level * CLIFF_LEVEL_ONE);
        uint8_t row[8 * MASK_TEXELS_PER_CELL * MASK_LAYERS];
        texture_masks_row(map_load_texture_masks(map, NULL, NULL), 63, row);
        assert_int_equal(row[sizeof row - MASK_LAYERS], MASK_FULL_WEIGHT);
        thaw_map_free(map);
        thaw_findings_free(findings);
    }
}

static void a_member_of_another_size_is_refused_each_time(void **state) {
    (void)state;
    const char *folder = put_map(&hill);
    put_bytes(folder, HEIGHT_MAP_MEMBER,
              get_bytes(test_format("%s/" HEIGHT_MAP_MEMBER, put_map(&(map_fixture){0}))));
    thaw_map *map = open_map(folder, NULL);
    for (int attempt = 0; attempt < 2; attempt++) {
        thaw_error error = {0};
        assert_null(map_load_terrain(map, NULL, &error));
        assert_contains(error.file, HEIGHT_MAP_MEMBER);
        assert_contains(error.message, "33x33");
    }
    thaw_map_free(map);
}

/* Whatever loads is used to the full; whatever does not says where. */
static bool use_map(const char *folder) {
    thaw_error error = {0};
    arena memory = {0};
    map_grids grids;
    const thaw_map_desc desc = {.size = sizeof desc, .path = folder};
    thaw_map *map = thaw_map_open(&desc, &error);
    char *dump = map ? thaw_map_dump_json(map, NULL, NULL, &error) : NULL;
    const bool ok = dump && map_derive_grids(map, NULL, &memory, &grids, NULL, &error);
    assert_true(ok || (error.code != THAW_OK && error.file[0]));
    thaw_text_free(dump);
    thaw_map_free(map);
    arena_free(&memory);
    return ok;
}

static void damaged_members_give_errors_and_no_crash(void **state) {
    (void)state;
    const char *folder = put_map(&hill);
    static const uint8_t weights[64 * 64 * MASK_LAYERS];
    writer out = {0};
    water_write(&out, &(map_water){.areas = {&(water_area){"Lava", 0, 0, 8, 8}, 1}});
    put_bytes(folder, WATER_MEMBER, writer_bytes(&out));
    out.size = 0;
    texture_masks_write(&out, 64, 64, weights);
    put_bytes(folder, TEXTURE_MASKS_MEMBER, writer_bytes(&out));
    writer_free(&out);
    put_bytes(folder, PAINTED_LAYER_MEMBER, old_painted_layer());
    put_roads_and_foliage(folder);
    put_text(folder, REGIONS_MEMBER,
             "<Regions><region id='1'><shape type='rect'><quad "
             "value='1,1,2,2'/></shape></region></Regions>");
    const char *const members[] = {
        MAP_INFO_MEMBER,        OBJECTS_MEMBER,      TERRAIN_XML_MEMBER,   HEIGHT_MAP_MEMBER,
        SYNC_HEIGHT_MAP_MEMBER, CLIFF_LEVELS_MEMBER, CELL_FLAGS_MEMBER,    TEXTURE_MASKS_MEMBER,
        WATER_MEMBER,           NO_PATHING_MEMBER,   PAINTED_LAYER_MEMBER, HARD_TILES_MEMBER,
        FOLIAGE_MEMBER,         REGIONS_MEMBER,
    };
    uint64_t seed = 7;
    for (size_t m = 0; m < COUNT_OF(members); m++) {
        assert_true(use_map(folder));
        const bytes whole = get_bytes(test_format("%s/%s", folder, members[m]));
        const size_t swept = MIN_OF(whole.size - 1, 200);
        /* The map does without the end of MapInfo. */
        const size_t needed = strcmp(members[m], MAP_INFO_MEMBER) == 0 ? 150 : swept;
        for (size_t size = 0; size < needed; size += 13) {
            put_bytes(folder, members[m], (bytes){whole.data, size});
            assert_false(use_map(folder));
        }
        for (size_t at = 0; at < swept; at += 1 + at / 32) {
            uint8_t *copy = arena_copy(test_memory(), whole.data, whole.size);
            copy[at] ^= (uint8_t)(1 + test_random(&seed) % 255);
            put_bytes(folder, members[m], (bytes){copy, whole.size});
            use_map(folder);
        }
        put_bytes(folder, members[m], whole);
    }
}

static void *load_terrain(void *map) {
    return (void *)map_load_terrain(map, NULL, NULL);
}

static void threads_share_one_load(void **state) {
    (void)state;
    thaw_map *map = open_map(put_map(&hill), NULL);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, load_terrain, map), 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *terrain;
        pthread_join(threads[i], &terrain);
        assert_non_null(terrain);
        assert_ptr_equal(terrain, load_terrain(map));
    }
    thaw_map_free(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_keeps_its_target_and_values),
        cmocka_unit_test(roads_and_foliage_are_read_as_laid_out),
        cmocka_unit_test(objects_keep_what_was_authored),
        cmocka_unit_test(the_old_spelling_and_odd_saves_read_the_same),
        cmocka_unit_test(a_bad_object_value_is_a_finding_with_its_line),
        cmocka_unit_test(terrain_xml_gives_textures_cliffs_and_ramps),
        cmocka_unit_test(ground_height_follows_a_ramp_and_stops_at_the_edge),
        cmocka_unit_test(masks_are_blocks_of_nibbles),
        cmocka_unit_test(both_kinds_of_paint_add_up),
        cmocka_unit_test(a_map_loads_with_the_members_that_it_has),
        cmocka_unit_test(a_member_of_another_size_is_refused_each_time),
        cmocka_unit_test(damaged_members_give_errors_and_no_crash),
        cmocka_unit_test(threads_share_one_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
