#include <string.h>

#include "client/terrain_view.h"
#include "render/stage.h"
#include "sc2/map/map.h"
#include "sc2/map/map_fixture.h"
#include "thaw/data.h"

static const char *put_ground(const char *texture) {
    const char *folder = put_map(&(map_fixture){0});
    const char *xml = (const char *)get_bytes(test_format("%s/" TERRAIN_XML_MEMBER, folder)).data;
    const char *end = strstr(xml, "</heightMap>");
    assert_non_null(end);
    put_text(folder, TERRAIN_XML_MEMBER,
             test_format("%.*s<textureList><texture i='0' name='%s'/></textureList>%s",
                         (int)(end - xml), xml, texture, end));
    return folder;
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
    put_bytes(folder, WATER_MEMBER, writer_bytes(&out));
    writer_free(&out);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(words_in_an_id_choose_its_stand_in),
        stage_test(texture_file_shows_where_the_data_has_it),
        stage_test(water_takes_height_and_kind_from_its_template),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
