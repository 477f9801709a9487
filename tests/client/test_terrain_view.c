#include <string.h>

#include "base/limits.h"
#include "client/terrain/view.h"
#include "m3/sample.h"
#include "render/stage.h"
#include "sc2/map/map.h"
#include "sc2/map/map_fixture.h"
#include "thaw/data.h"

/* Puts `text` into t3Terrain.xml, before `mark`. */
static void describe(const char *folder, const char *mark, const char *text) {
    const char *xml = (const char *)get_bytes(test_format("%s/" TERRAIN_XML_MEMBER, folder)).data;
    const char *end = strstr(xml, mark);
    assert_non_null(end);
    put_text(folder, TERRAIN_XML_MEMBER, test_format("%.*s%s%s", (int)(end - xml), xml, text, end));
}

static const char *put_ground(const char *texture) {
    const char *folder = put_map(&(map_fixture){0});
    describe(folder, "</heightMap>",
             test_format("<textureList><texture i='0' name='%s'/></textureList>", texture));
    return folder;
}

static void put_written(const char *folder, const char *member, writer *out) {
    put_bytes(folder, member, writer_bytes(out));
    writer_free(out);
}

static void put_picture(stage *set, const char *folder, const char *member, image picture) {
    assert_ok(image_save_png(&picture, put_text(folder, member, ""), &set->error), &set->error);
}

/* A model that only names a texture of one colour. */
static void put_material(stage *set, const char *folder, const char *member, rgba color) {
    m3_model *model = sample_m3();
    model->root.standard_materials.items->diffuse.items[0] = m3_plain_layer("Assets/Paint.png");
    put_bytes(folder, member, written_m3(model));
    put_picture(set, folder, "Assets/Paint.png", (image){1, 1, &color});
}

static void put_catalog(const char *folder, const char *name, const char *records) {
    put_text(folder, test_format("Base.SC2Data/GameData/%sData.xml", name),
             test_format("<Catalog>%s</Catalog>", records));
}

static void put_water(const char *folder, const char *id) {
    water_area area = {.right = 16, .top = 32};
    memcpy(area.name, id, strlen(id) + 1);
    writer out = {0};
    water_write(&out, &(map_water){.areas = {&area, 1}});
    put_written(folder, WATER_MEMBER, &out);
}

/* Draws the map's first 32 by 32 cells, and gives the pixel at (8, 8). */
static rgba show(stage *set, const char *path, bool with_data) {
    thaw_error *error = &set->error;
    thaw_map *map = thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), path}, error);
    assert_ok(map, error);
    const thaw_data_desc desc = {sizeof desc, .map = path};
    thaw_data *data = with_data ? thaw_data_open(&desc, error) : NULL;
    assert_ok(data || !with_data, error);
    terrain_view *view = terrain_view_new(set->drawer, map, data, set->findings, error);
    assert_ok(view, error);
    stage_begin(set, 32);
    terrain_view_draw(view);
    stage_end(set);
    terrain_view_free(view);
    thaw_data_free(data);
    thaw_map_free(map);
    return stage_pixel(set, 8, 8);
}

static void words_in_an_id_choose_its_stand_in(void **state) {
    stage *set = *state;
    const rgba grass = show(set, put_ground("HavenGrass"), false);
    assert_true(grass.g > grass.r + 15 && grass.g > grass.b + 40);
    const rgba sand = show(set, put_ground("my_sand_2"), false);
    assert_true(sand.r > sand.g && sand.g > sand.b + 30);
    assert_true(brightness(show(set, put_ground("SandDark"), false)) < brightness(sand) - 30);
    const rgba lava = show(set, put_ground("CharLava"), false);
    assert_true(lava.r > 2 * lava.g);
    assert_true(show(set, put_ground("SNOW"), false).b > 180);
    assert_int_equal(stage_findings(set, "missing-terrain-textures"), 5);
}

static void texture_file_shows_where_the_data_has_it(void **state) {
    stage *set = *state;
    const char *folder = put_ground("OwnGrass");
    put_catalog(folder, "TerrainTex",
                "<CTerrainTex id='OwnGrass'><Texture value='Assets\\Own.png'/></CTerrainTex>");
    const char *file = put_text(folder, "Assets/Own.png", "not a picture");
    const rgba stand_in = show(set, folder, true);
    assert_true(stand_in.g > stand_in.b);
    assert_int_equal(stage_findings(set, "bad-texture"), 1);

    assert_ok(image_save_png(&(image){1, 1, &(rgba){0, 0, 180, 0}}, file, &set->error),
              &set->error);
    const rgba own = show(set, folder, true);
    assert_true(own.b > 150 && own.r + own.g == 0);
    assert_int_equal(stage_findings(set, "missing-terrain-textures"), 0);
}

static void water_takes_height_and_kind_from_its_template(void **state) {
    stage *set = *state;
    const char *folder = put_ground("Sand");
    put_catalog(folder, "Water",
                "<CWater id='Low'><State index='0'><Height value='7.5'/></State></CWater>"
                "<CWater id='Hot'><IsLava value='1'/></CWater>");
    const rgba dry = show(set, folder, true);
    put_water(folder, "Low");
    show(set, folder, true);
    assert_pixel(set, 8, 8, dry.r, dry.g, dry.b);
    put_water(folder, "Unknown");
    const rgba water = show(set, folder, true);
    assert_true(water.b > water.r + 40);
    put_water(folder, "Hot");
    const rgba lava = show(set, folder, true);
    assert_true(lava.r > lava.b + 150);
}

static void textures_repeat_as_the_map_says(void **state) {
    stage *set = *state;
    static const struct {
        const char *attribute;
        float red, blue; /* places along x */
    } cases[] = {{"", 18, 22},
                 {" UVTILING=' 2.0e0\r\n 2 0 0 '", 22, 26},
                 {" uvtiling='2 2 -1.5 0'", 26, 22},
                 {" uvtiling='0 x'", 18, 22}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *folder = put_ground("Own");
        describe(folder, " tileSet", cases[i].attribute);
        put_catalog(folder, "TerrainTex", "<CTerrainTex id='Own' Texture='Own.png'/>");
        const rgba red = {200, 0, 0, 255}, blue = {0, 0, 200, 255};
        put_picture(set, folder, "Own.png",
                    (image){8, 1, (rgba[]){red, red, red, red, blue, blue, blue, blue}});
        show(set, folder, true);
        assert_true(stage_pixel(set, cases[i].red, 8).r > 150);
        assert_true(stage_pixel(set, cases[i].blue, 8).b > 150);
    }
}

static void hidden_cells_and_hidden_void_are_holes(void **state) {
    stage *set = *state;
    const char *folder = put_map(&(map_fixture){{"0000....", "0000..#.", "0000....", "0000...."}});
    uint8_t flags[8][16] = {
        [4] = {[2] = CELL_FLAG_CLIFF, [10] = CELL_FLAG_CLIFF, [13] = CELL_FLAG_HIDDEN},
        [2] = {[13] = CELL_FLAG_HIDDEN}};
    writer out = {0};
    cell_flags_write(&out, &(cell_flags){{.width = 16, .height = 8}, (uint8_t *)flags});
    put_written(folder, CELL_FLAGS_MEMBER, &out);
    show(set, folder, false);
    assert_pixel(set, 2.5F, 4.5F, 0, 0, 0);
    assert_pixel(set, 13.5F, 4.5F, 0, 0, 0);
    assert_true(brightness(stage_pixel(set, 13.5F, 2.5F)) > 200); /* walkable, with no bridge */
    assert_true(brightness(stage_pixel(set, 2.5F, 6.5F)) > 30);
    assert_true(brightness(stage_pixel(set, 10.5F, 4.5F)) > 200);
}

static rgba show_in_light(stage *set, const char *folder, const char *key, const char *ambient) {
    put_catalog(folder, "Terrain", "<CTerrain id='Meadow' Lighting='Own'/>");
    put_catalog(
        folder, "Light",
        test_format(
            "<CLight id='Own'><ToDInfoArray index='0' AmbientColor='%s'>"
            "<DirectionalLight index='Key' Color='%s' Direction='1,0,-1'/></ToDInfoArray></CLight>",
            ambient, key));
    return show(set, folder, true);
}

static void map_lighting_tints_the_ground_and_keeps_night_readable(void **state) {
    stage *set = *state;
    const char *folder = put_ground("Concrete");
    const rgba day = show(set, folder, true);
    const rgba sunset = show_in_light(set, folder, "1,0.4,0.2", "0.6,0.4,0.4");
    assert_true(sunset.r - sunset.b > day.r - day.b + 30);
    const rgba night = show_in_light(set, folder, "0.01,0.01,0.03", "0,0,0.01");
    assert_true(night.b > night.r);
    assert_in_range(brightness(night), brightness(day) * 6 / 10, brightness(day) * 85 / 100);
    const rgba glare = show_in_light(set, folder, "1e30,1e30,1e30", "-5,nonsense");
    assert_in_range(brightness(glare), brightness(day), brightness(day) * 12 / 10);
}

static void put_roads(const char *folder, road *roads, uint32_t count) {
    writer out = {0};
    hard_tiles_write(&out, &(hard_tiles){.roads = {roads, count}});
    put_written(folder, HARD_TILES_MEMBER, &out);
}

static void roads_follow_their_curves_in_their_texture_or_a_stand_in(void **state) {
    stage *set = *state;
    const char *folder = put_ground("Grass");
    road_point points[] = {{{4, 8}, .handle_after = {8, 16}, .width = 2},
                           {{28, 8}, .handle_before = {-8, 16}, .width = 2}};
    road roads[] = {{{points, 2}, .tile = "Lane"}, {{points, 1}, .tile = "Lane"}};
    put_roads(folder, roads, 2);
    const rgba grass = show(set, folder, false), paved = stage_pixel(set, 16, 20.8F);
    assert_true(grass.g > grass.b + 40 && paved.g < paved.b + 15);
    assert_int_equal(stage_findings(set, "terrain-not-drawn"), 1);

    put_catalog(folder, "Tile", "<CTile id='Lane' Material='Assets\\Lane.m3'/>");
    put_material(set, folder, "Assets/Lane.m3", (rgba){200, 0, 0, 255});
    show(set, folder, true);
    assert_true(stage_pixel(set, 16, 18.5F).r > 170 && stage_pixel(set, 16, 21.5F).g < 10);
    assert_true(stage_pixel(set, 16, 22.5F).g > 100 && stage_pixel(set, 16, 8).g > 100);
    assert_int_equal(stage_findings(set, "terrain-not-drawn"), 1);
}

/* Low along its bottom edge and high along its top. Its top left half is open, to show its turn. */
static void put_half_piece(const char *folder, const char *member, uint32_t vertex_count,
                           uint32_t triangles) {
    m3_model *model = sample_m3();
    const m3_plain_vertex vertices[] = {
        {{-1, -1, 0}, {255}}, {{1, -1, 0}, {255}}, {{1, 1, 3}, {255}}, {{-1, 1, 3}, {255}}};
    m3_plain_vertex *repeated = ARENA_NEW(test_memory(), m3_plain_vertex, vertex_count);
    for (uint32_t i = 0; i < vertex_count; i++) {
        repeated[i] = vertices[i % COUNT_OF(vertices)];
    }
    model->root.vertices = (m3_u8_list){(uint8_t *)repeated, vertex_count * sizeof *repeated};
    m3_division *division = model->root.divisions.items;
    division->regions.items->vertex_count = vertex_count;
    division->regions.items->index_count = division->indices.count = 3 * triangles;
    division->indices.items = ARENA_NEW(test_memory(), uint16_t, division->indices.count);
    for (uint32_t i = 0; i < division->indices.count; i++) {
        division->indices.items[i] = i % 3;
    }
    put_bytes(folder, member, written_m3(model));
}

/* Two cliffs: at x = 2 to 4 high on the left, and at 8 to 10 from the void to level 1. */
static const char *put_cliffs(void) {
    const char *folder = put_map(&(map_fixture){{"22..0..", "22..0..", "22..0..", "22..0.."}});
    describe(folder, "</heightMap>",
             "<cliffSetList><cliffSet i='0' name='Crag'/></cliffSetList>"
             "<cliffCellList><cc i='15' f='1' cid='0' cvar='2'/><cc i='18' f='1' cid='0' "
             "cvar='0'/></cliffCellList>");
    put_catalog(folder, "Cliff", "<CCliff id='Crag' CliffMesh='Shape' CliffMaterial='Crag.m3'/>");
    put_catalog(folder, "CliffMesh", "<CCliffMesh id='Shape' ModelPath='Pieces\\'/>");
    return folder;
}

static void cliff_pieces_are_named_by_their_corners_and_turned(void **state) {
    stage *set = *state;
    const char *folder = put_cliffs();
    show(set, folder, true);
    assert_true(brightness(stage_pixel(set, 2.4F, 4.4F)) > 60);

    put_half_piece(folder, "Pieces/Shape_BBCC_00.m3", 4, 1);
    put_material(set, folder, "Crag.m3", (rgba){200, 0, 0, 255});
    show(set, folder, true);
    assert_pixel(set, 2.4F, 4.4F, 0, 0, 0);
    assert_true(brightness(stage_pixel(set, 3.6F, 5.6F)) > 60);
    const rgba generated = stage_pixel(set, 8.55F, 5);
    assert_true(generated.r > 2 * generated.g);

    put_text(folder, "Pieces/Shape_BBCC_02.m3", "damaged, so the first variation stays");
    show(set, folder, true);
    assert_pixel(set, 2.4F, 4.4F, 0, 0, 0);
    assert_int_equal(stage_findings(set, "bad-model"), 1);
}

static void scenery_fades_outside_the_playable_area_and_in_the_depths(void **state) {
    stage *set = *state;
    thaw_map *map =
        thaw_map_open(&(thaw_map_desc){sizeof(thaw_map_desc), put_ground("Grass")}, &set->error);
    assert_ok(map, &set->error);
    terrain_view *view = terrain_view_new(set->drawer, map, NULL, NULL, &set->error);
    assert_ok(view, &set->error);
    const rgba white = {255, 255, 255, 255};
    assert_int_equal(terrain_view_dim(view, (vec3s){{8, 8, 8}}, white).g, 255);
    assert_in_range(terrain_view_dim(view, (vec3s){{-2, 8, 8}}, white).g, 20, 170);
    assert_in_range(terrain_view_dim(view, (vec3s){{8, 8, 0}}, white).g, 20, 170);
    terrain_view_free(view);
    thaw_map_free(map);
}

static void assert_one_finding(const stage *set, const char *code, const char *message) {
    assert_int_equal(stage_findings(set, code), 1);
    size_t i = 0;
    while (strcmp(thaw_findings_get(set->findings, i)->code, code) != 0) {
        i++;
    }
    assert_contains(thaw_findings_get(set->findings, i)->message, message);
}

/* One road crosses (8, 8). Each of the others has one point, which draws nothing. */
static bool road_shows(stage *set, uint32_t road_count, uint32_t points_in_first) {
    road_point *points = ARENA_NEW(test_memory(), road_point, points_in_first);
    for (uint32_t i = 0; i < points_in_first; i++) {
        points[i] = (road_point){{i ? 28 : 4, 8}, .width = 2};
    }
    road *roads = ARENA_NEW(test_memory(), road, road_count);
    for (uint32_t i = 0; i < road_count; i++) {
        roads[i] = (road){{points, i ? 1 : points_in_first}, .tile = "Lane"};
    }
    const char *folder = put_ground("Grass");
    put_roads(folder, roads, road_count);
    const rgba ground = show(set, folder, false);
    return ground.g < ground.b + 30;
}

static void too_many_roads_or_points_are_not_drawn(void **state) {
    stage *set = *state;
    assert_true(road_shows(set, LIMIT_ROADS_DRAWN, 2));
    assert_false(road_shows(set, LIMIT_ROADS_DRAWN + 1, 2));
    assert_one_finding(set, "bad-roads", "more than 1024 roads or 8192 points");
    assert_false(road_shows(set, 2, LIMIT_ROAD_POINTS_DRAWN));
    assert_int_equal(stage_findings(set, "bad-roads"), 2);
}

static void a_cliff_piece_past_the_limits_gives_way_to_a_generated_one(void **state) {
    stage *set = *state;
    const char *folder = put_cliffs();
    put_half_piece(folder, "Pieces/Shape_BBCC_00.m3", LIMIT_CLIFF_PIECE_VERTICES,
                   LIMIT_CLIFF_PIECE_TRIANGLES);
    show(set, folder, true);
    assert_pixel(set, 2.4F, 4.4F, 0, 0, 0);

    put_half_piece(folder, "Pieces/Shape_BBCC_00.m3", LIMIT_CLIFF_PIECE_VERTICES + 1, 1);
    show(set, folder, true);
    assert_true(brightness(stage_pixel(set, 2.4F, 4.4F)) > 60);
    assert_one_finding(set, "bad-model", "more than 4096 vertices or 4096 triangles");

    put_half_piece(folder, "Pieces/Shape_BBCC_00.m3", 4, LIMIT_CLIFF_PIECE_TRIANGLES + 1);
    show(set, folder, true);
    assert_true(brightness(stage_pixel(set, 2.4F, 4.4F)) > 60);
    assert_int_equal(stage_findings(set, "bad-model"), 2);
}

static void a_road_has_a_greatest_width(void **state) {
    stage *set = *state;
    const char *folder = put_ground("Grass");
    road_point points[] = {{{4, 4}, .width = 1000}, {{28, 4}, .width = 1000}};
    road roads[] = {{{points, 2}, .tile = "Lane"}};
    put_roads(folder, roads, 1);
    const rgba paved = show(set, folder, false),
               grass = stage_pixel(set, 16, 6 + LIMIT_ROAD_HALF_WIDTH);
    assert_true(grass.g > grass.b + 40 && paved.g < paved.b + 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(words_in_an_id_choose_its_stand_in),
        stage_test(texture_file_shows_where_the_data_has_it),
        stage_test(water_takes_height_and_kind_from_its_template),
        stage_test(textures_repeat_as_the_map_says),
        stage_test(hidden_cells_and_hidden_void_are_holes),
        stage_test(map_lighting_tints_the_ground_and_keeps_night_readable),
        stage_test(roads_follow_their_curves_in_their_texture_or_a_stand_in),
        stage_test(cliff_pieces_are_named_by_their_corners_and_turned),
        stage_test(scenery_fades_outside_the_playable_area_and_in_the_depths),
        stage_test(too_many_roads_or_points_are_not_drawn),
        stage_test(a_cliff_piece_past_the_limits_gives_way_to_a_generated_one),
        stage_test(a_road_has_a_greatest_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
