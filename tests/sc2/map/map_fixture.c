#include "sc2/map/map_fixture.h"

#include "sc2/map/map.h"

enum {
    DEFAULT_SIDE = 32,
    STEPS_PER_UNIT = 256, /* of quantised height */
    RAMP_CELLS = 4,
};

typedef struct sketch {
    const map_fixture *fixture;
    int columns, rows; /* of characters; 0 for flat ground */
    int width, height;
    const char *folder;
    height_sample *vertices;
    uint16_t *cliffs;
} sketch;

/* Row 0 is at the bottom. The edges repeat outward. */
static char character_at(const sketch *map, int column, int row) {
    if (map->rows == 0) {
        return '.';
    }
    const char *text = map->fixture->rows[map->rows - 1 - CLAMP(row, 0, map->rows - 1)];
    return text[CLAMP(column, 0, map->columns - 1)];
}

static bool find_uphill(char character, int *x, int *y) {
    *x = (character == '>') - (character == '<');
    *y = (character == '^') - (character == 'v');
    return *x || *y;
}

/* A ramp's characters are at the level below the one that it leads to. */
static int level_at(const sketch *map, int column, int row) {
    const char own = character_at(map, column, row);
    char top = own;
    int up_x;
    int up_y;
    const bool is_ramp = find_uphill(own, &up_x, &up_y);
    for (int step = 1; is_ramp && top == own && step <= RAMP_CELLS; step++) {
        top = character_at(map, column + step * up_x, row + step * up_y);
    }
    const int level = top >= '0' && top <= '3' ? top - '0' : 1;
    return is_ramp ? level - 1 : level;
}

static uint16_t quantized_height(int level) {
    return (uint16_t)(level == 0 ? 0 : (6 + 2 * level) * STEPS_PER_UNIT);
}

static void lay_levels(sketch *map) {
    for (int y = 0; y <= map->height; y++) {
        for (int x = 0; x <= map->width; x++) {
            const int level = level_at(map, (x + 1) / 2, (y + 1) / 2);
            map->vertices[y * (map->width + 1) + x] =
                (height_sample){.base = quantized_height(level), .level = (uint16_t)level};
            if (x < map->width && y < map->height) {
                map->cliffs[y * map->width + x] = (uint16_t)(level * CLIFF_LEVEL_ONE);
            }
        }
    }
}

/* Slopes the cells and vertices around the vertex (x, y), `reach` cells to each side. */
static void lay_slope(sketch *map, int x, int y, int up_x, int up_y, int reach, int level) {
    static const int climb[RAMP_CELLS] = {8, 24, 40, CLIFF_LEVEL_ONE};
    for (int row = 0; row <= map->height; row++) {
        for (int column = 0; column <= map->width; column++) {
            const int along = (column - x) * up_x + (row - y) * up_y + RAMP_CELLS / 2;
            const int across = up_x ? row - y : column - x;
            if (along < 0 || along > RAMP_CELLS || across < -reach || across > reach) {
                continue;
            }
            map->vertices[row * (map->width + 1) + column].base =
                (uint16_t)(quantized_height(level) + along * 2 * STEPS_PER_UNIT / RAMP_CELLS);
            const int step = up_x + up_y > 0 ? along : along - 1;
            if (step >= 0 && step < RAMP_CELLS && across < reach && column < map->width &&
                row < map->height) {
                map->cliffs[row * map->width + column] =
                    (uint16_t)(level * CLIFF_LEVEL_ONE + climb[step]);
            }
        }
    }
}

/* A ramp is centred on the run of its characters that touches the high ground. */
static void lay_ramp(sketch *map, int column, int row, writer *xml) {
    const char own = character_at(map, column, row);
    int up_x;
    int up_y;
    if (!find_uphill(own, &up_x, &up_y) || character_at(map, column + up_x, row + up_y) == own) {
        return;
    }
    const int side_x = up_y != 0;
    const int side_y = up_x != 0;
    if ((side_x ? column : row) > 0 && character_at(map, column - side_x, row - side_y) == own) {
        return;
    }
    int run = 1;
    while (column + run * side_x < map->columns && row + run * side_y < map->rows &&
           character_at(map, column + run * side_x, row + run * side_y) == own) {
        run++;
    }
    const int x = 2 * column + (run - 1) * side_x;
    const int y = 2 * row + (run - 1) * side_y;
    const int level = level_at(map, column, row);
    lay_slope(map, x, y, up_x, up_y, run, level);
    write_format(
        xml, "<ramp dir='%d' lo='%d' hi='%d' mid='u(%d, %d) r(%d, %d) c=(%d, %d) w=%d h=2'/>\n",
        up_y ? up_y > 0 : 2 + (up_x > 0), level, level + 1, up_x, up_y, up_y, -up_x, x, y, run - 1);
}

static void put_member(const sketch *map, const char *member, writer *contents) {
    assert_false(contents->failed);
    put_bytes(map->folder, member, writer_bytes(contents));
    writer_free(contents);
    *contents = (writer){0};
}

static void put_identity(const sketch *map) {
    map_player players[] = {
        {.id = MAP_PLAYER_NEUTRAL, .control = MAP_CONTROL_NEUTRAL},
        {.id = 1, .control = MAP_CONTROL_USER, .color = -1, .race = "Terr"},
        {.id = 2, .control = MAP_CONTROL_COMPUTER, .color = -1, .race = "Zerg"},
        {.id = MAP_PLAYER_HOSTILE, .control = MAP_CONTROL_HOSTILE},
    };
    const map_info info = {
        .version = MAP_INFO_VERSION,
        .width = (uint32_t)map->width,
        .height = (uint32_t)map->height,
        .theme = "Dark",
        .planet = "Meadow",
        .playable = {0, 0, (uint32_t)map->width, (uint32_t)map->height},
        .base_height = 8 * FIXED_ONE,
        .players = {players, COUNT_OF(players)},
    };
    writer out = {0};
    map_info_write(&out, &info);
    put_member(map, MAP_INFO_MEMBER, &out);

    const map_fixture *fixture = map->fixture;
    const char *dependency =
        fixture->dependency ? test_format("<Value>%s</Value>", fixture->dependency) : "";
    put_text(map->folder, "DocumentInfo",
             test_format("<DocInfo><Dependencies>%s</Dependencies></DocInfo>\n", dependency));
    put_text(map->folder, "enUS.SC2Data/LocalizedData/GameStrings.txt",
             test_format("DocInfo/Name=%s\n", fixture->name ? fixture->name : "Fixture"));
    put_text(map->folder, OBJECTS_MEMBER,
             test_format("<PlacedObjects Version=\"27\">\n%s\n</PlacedObjects>\n",
                         fixture->objects ? fixture->objects : ""));
}

static void put_shape(sketch *map) {
    const layer_header cells = {.width = (uint32_t)map->width, .height = (uint32_t)map->height};
    const layer_header corners = {.width = cells.width + 1, .height = cells.height + 1};
    arena *memory = test_memory();
    map->vertices = ARENA_NEW(memory, height_sample, layer_samples(&corners));
    map->cliffs = ARENA_NEW(memory, uint16_t, layer_samples(&cells));
    lay_levels(map);

    writer out = {0};
    write_text(&out, "<terrain version='114'><heightMap tileSet='Meadow'><rampList>\n");
    for (int i = 0; i < map->columns * map->rows; i++) {
        lay_ramp(map, i % map->columns, i / map->columns, &out);
    }
    write_text(&out, "</rampList><vertData quantizeBias='0' quantizeScale='0.00390625'/>\n"
                     "<textureList><texture i='0' name='Grass'/></textureList>\n"
                     "</heightMap></terrain>\n");
    put_member(map, TERRAIN_XML_MEMBER, &out);

    sync_height_sample *sync = ARENA_NEW(memory, sync_height_sample, layer_samples(&corners));
    for (size_t i = 0; i < layer_samples(&corners); i++) {
        sync[i] = (sync_height_sample){(int16_t)map->vertices[i].base, map->vertices[i].level};
    }
    height_map_write(&out, &(height_map){corners, map->vertices});
    put_member(map, HEIGHT_MAP_MEMBER, &out);
    sync_height_map_write(&out, &(sync_height_map){corners, sync});
    put_member(map, SYNC_HEIGHT_MAP_MEMBER, &out);
    cliff_levels_write(&out, &(cliff_levels){cells, map->cliffs});
    put_member(map, CLIFF_LEVELS_MEMBER, &out);
    cell_flags_write(&out, &(cell_flags){cells, arena_alloc(memory, cells.width, cells.height)});
    put_member(map, CELL_FLAGS_MEMBER, &out);
}

static void put_paint(const sketch *map) {
    const painted_pathing paint = {(uint32_t)map->width, (uint32_t)map->height,
                                   ARENA_NEW(test_memory(), uint8_t, map->width * map->height)};
    for (int i = 0; i < map->width * map->height; i++) {
        const char character = character_at(map, i % map->width / 2, i / map->width / 2);
        paint.cells[i] = character == '#'   ? PAINT_NO_PATHING
                         : character == '_' ? PAINT_NO_BUILDING
                                            : 0;
    }
    writer out = {0};
    cell_attribute_write(&out, PAINT_NO_PATHING, &paint);
    put_member(map, NO_PATHING_MEMBER, &out);
    cell_attribute_write(&out, PAINT_NO_BUILDING, &paint);
    put_member(map, NO_BUILDING_MEMBER, &out);
}

const char *put_map(const map_fixture *fixture) {
    sketch map = {
        .fixture = fixture,
        .width = fixture->width ? (int)fixture->width : DEFAULT_SIDE,
        .height = fixture->height ? (int)fixture->height : DEFAULT_SIDE,
        .folder = test_format("%s/Fixture.SC2Map", scratch_folder()),
    };
    for (; map.rows < FIXTURE_ROWS && fixture->rows[map.rows]; map.rows++) {
        assert_int_equal(strlen(fixture->rows[map.rows]), strlen(fixture->rows[0]));
        map.columns = (int)strlen(fixture->rows[0]);
        map.width = 2 * map.columns;
        map.height = 2 * (map.rows + 1);
    }
    put_identity(&map);
    put_shape(&map);
    put_paint(&map);
    return map.folder;
}
