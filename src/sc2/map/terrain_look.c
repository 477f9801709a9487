#include "sc2/map/terrain_look.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "sc2/catalog/catalog.h"

/* Each theme has a colour for each of these. */
typedef enum substance {
    SOIL,
    PLANTS,
    SAND,
    ROCK,
    PAVING,
    METAL,
    SUBSTANCES
} substance;

typedef struct theme {
    const char *words;
    uint32_t colors[SUBSTANCES];
    /* The first letters of surfaces, for the textures that are only numbered, 1 to 8. */
    const char *numbered;
} theme;

/* In each table the first row with a word in the id wins, and the last row is the default. */
static const theme themes[] = {
    {"Ice Snow Frost Kaldir",
     {0xb9c6d2, 0x7fa39b, 0xdce6ee, 0x7e8fa6, 0x9fb0c2, 0x76879b},
     "sdscrstp"},
    {"Lab Platform Ship Station Castanar Braxis Avernus Valhalla Interior Umoja Sewer Fortress",
     {0x8a8478, 0x668a58, 0xaaa08a, 0x6c6f7a, 0x8e98a3, 0x6f8194},
     "ptpmptbp"},
    {"Cybros Purifi Adun ProtossBase",
     {0xb09a72, 0x6f9a5a, 0xd0bc8c, 0x7d7f8c, 0xb9b3a2, 0x8494a6},
     "tpbptpmt"},
    {"Temple AiurCity Aiur4 Endion",
     {0x9a8760, 0x5e8f4c, 0xc4b083, 0x77756f, 0xaca283, 0x7f8f8c},
     "dtbtgbrg"},
    {"City Korhal Tarsonis Compound Port",
     {0x94826a, 0x69924e, 0xb9a888, 0x76726f, 0x98989a, 0x72808e},
     "tbdptgbp"},
    {"Char Redsto Folsom Volcan",
     {0x7d6254, 0x77703f, 0x9c7c62, 0x594c4e, 0x7c7370, 0x69666e},
     "dcrsdrcp"},
    {"Shakuras Ulnar Void XelNaga Slayn Zhakul Ulaan",
     {0x77708a, 0x4f8a7c, 0x9b93ac, 0x5a5a76, 0x8388a4, 0x63738f},
     "dtrbcstp"},
    {"MarSara Desert Xil Meinhoff Monlyth Typhon",
     {0xb0845a, 0x8c9450, 0xd3b27c, 0x93684e, 0xab9d88, 0x80838a},
     "sdcsrdrt"},
    {"BelShir Zerus Jungle Aiur Jarban Elsecaro",
     {0x97805a, 0x558c48, 0xcdb985, 0x7d7768, 0xa9a68c, 0x778888},
     "dsgrgtgb"},
    {"", {0x9c8058, 0x6b9a4a, 0xd0b884, 0x857a6e, 0xa5a198, 0x788594}, "dgrgsctb"},
};

typedef struct surface {
    const char *words;
    char letter;
    substance substance;
    ground_pattern pattern;
    uint32_t color; /* or 0 for the theme's */
} surface;

static const surface surfaces[] = {
    {"Lava Magma RedCrack", 0, ROCK, PATTERN_CRACKS, 0xb4502a},
    {"Snow", 0, SAND, PATTERN_DUNES, 0xdfe8f0},
    {"Creep Infest", 0, SOIL, PATTERN_ROCK, 0x6e4f72},
    {"Grass Foliage Brush Moss Crop Leaves Meadow", 'g', PLANTS, PATTERN_GRASS},
    {"Mesh Grat Grid", 'm', METAL, PATTERN_GRATING},
    {"Metal Panel Plate Hull Rust", 'p', METAL, PATTERN_PANELS},
    {"Brick Cobble", 'b', PAVING, PATTERN_BRICKS},
    {"Tile Concrete Marble Road Pav", 't', PAVING, PATTERN_TILES},
    {"Crack", 'c', SOIL, PATTERN_CRACKS},
    {"Rock Stone Rubble Rough Crater Gravel", 'r', ROCK, PATTERN_ROCK},
    {"Sand Dune Beach", 's', SAND, PATTERN_DUNES},
    {"Dirt Mud Grunge Soil Ash", 'd', SOIL, PATTERN_SOIL},
};

/* The game's own, for water and roads whose template is unknown. */
static const float default_water_height = 9, default_road_length = 2;
/* Colours and their multipliers stop here, far past white, so that products stay finite. */
static const float most_light = 100;

static bool has_any_word(const char *id, const char *words) {
    span rest = span_of(words), word;
    while (span_next_word(&rest, &word)) {
        for (const char *at = id; strlen(at) >= word.size; at++) {
            /* A word starts where the case or the kind of character changes: not so in "Slab". */
            const bool starts = at == id || ascii_lower(*at) != *at || ascii_lower(at[-1]) < 'a';
            size_t same = 0;
            while (same < word.size && ascii_lower(at[same]) == ascii_lower(word.data[same])) {
                same++;
            }
            if (starts && same == word.size) {
                return true;
            }
        }
    }
    return false;
}

static const theme *find_theme(const char *id, const theme *otherwise) {
    for (size_t i = 0; i < COUNT_OF(themes); i++) {
        if (has_any_word(id, themes[i].words)) {
            return &themes[i];
        }
    }
    return otherwise;
}

static const surface *find_surface(const char *id, const theme *own) {
    const size_t length = strlen(id);
    const char letter = own->numbered[length ? (uint8_t)(id[length - 1] - '1') % 8 : 0];
    const surface *by_number = NULL;
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        if (has_any_word(id, surfaces[i].words)) {
            return &surfaces[i];
        }
        by_number = surfaces[i].letter == letter ? &surfaces[i] : by_number;
    }
    return by_number;
}

/* From -1 to 1, fixed for an id in any letter case. */
static float variation(const char *id, uint32_t seed) {
    uint32_t hash = seed;
    for (; *id; id++) {
        hash = (hash ^ hash >> 15 ^ (uint8_t)ascii_lower(*id)) * 0x9e3779b1U;
    }
    return (float)(hash >> 16) / 0x8000 - 1;
}

static uint8_t to_channel(float value) {
    return (uint8_t)CLAMP(value, 0.0F, 255.0F);
}

static uint32_t mix(uint32_t from, uint32_t to, uint32_t percent) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        mixed |= ((from >> shift & 255) * (100 - percent) + (to >> shift & 255) * percent) / 100
                 << shift;
    }
    return mixed;
}

/* Maps borrow from many tile sets. Drawn towards the map's own colours, they sit well together. */
static uint32_t harmonize(substance kind, const theme *own, const theme *of_map) {
    const uint32_t earth = mix(of_map->colors[SOIL], of_map->colors[ROCK], 60);
    return mix(mix(own->colors[kind], of_map->colors[kind], 45), earth, 16);
}

static rgba adjust(uint32_t color, float brightness, float warmth) {
    return (rgba){to_channel((float)(color >> 16) * brightness * (1 + warmth)),
                  to_channel((float)(color >> 8 & 255) * brightness),
                  to_channel((float)(color & 255) * brightness * (1 - warmth)), 255};
}

static texture_look guess_texture(const char *id, const theme *of_map) {
    const theme *own = find_theme(id, of_map);
    const surface *kind = find_surface(id, own);
    const float brightness = has_any_word(id, "Dark Black")   ? 0.8F
                             : has_any_word(id, "Light Pale") ? 1.12F
                                                              : 1 + 0.12F * variation(id, 1);
    const float warmth = has_any_word(id, "Yellow Rust Dry") ? 0.22F : 0.05F * variation(id, 2);
    return (texture_look){
        .color = adjust(kind->color ? kind->color : harmonize(kind->substance, own, of_map),
                        brightness, warmth),
        .pattern = kind->pattern,
    };
}

/* By the game's habit, a tile set's first cliff is natural and its second is built. */
static cliff_look guess_cliff(const char *id, const char *mesh, const theme *of_map) {
    const theme *own = find_theme(id, of_map);
    const bool built = mesh && has_any_word(mesh, "Made Natural")
                           ? has_any_word(mesh, "Made")
                           : !has_any_word(id, "Organic Natural") &&
                                 has_any_word(id, "Cliff1 Manmade Made Lab Platform City Cybros");
    const uint32_t color = built ? mix(harmonize(METAL, own, of_map), of_map->colors[PAVING], 35)
                                 : harmonize(ROCK, own, of_map);
    return (cliff_look){adjust(color, 1.05F + 0.05F * variation(id, 1), built ? 0 : 0.06F), built};
}

/* The first three of a list such as "r,g,b,a". Leaves `out` alone unless they are all there. */
static bool read_triple(const catalog_node *node, const char *name, float out[3]) {
    const char *text = catalog_member_text(node, name);
    span rest = span_of(text ? text : ""), piece;
    float numbers[3];
    for (int i = 0; i < 3; i++) {
        if (!span_split(&rest, ',', &piece) || !span_to_float(piece, &numbers[i])) {
            return false;
        }
        numbers[i] = CLAMP(numbers[i], -most_light, most_light);
    }
    memcpy(out, numbers, sizeof numbers);
    return true;
}

static float number_or(const catalog_node *node, float otherwise) {
    const char *text = catalog_text(node);
    float number;
    return text && span_to_float(span_of(text), &number) ? number : otherwise;
}

/* The game's water is mostly reflection, so this keeps only its hue. */
static void tint_water(const float channels[3], rgba *color) {
    const float scale = 75 / fmaxf(fmaxf(channels[0], channels[1]), fmaxf(channels[2], 0.1F));
    color->r = to_channel((float)color->r / 2 + channels[0] * scale);
    color->g = to_channel((float)color->g / 2 + channels[1] * scale);
    color->b = to_channel((float)color->b / 2 + channels[2] * scale);
}

static water_look choose_water(const char *id, const catalog_node *record) {
    const catalog_node *state = catalog_element(record, "State", "0");
    water_look look = {
        .color = {0x2c, 0x7c, 0xa0, 205},
        .height = number_or(catalog_member(state, "Height"), default_water_height),
        .lava = number_or(catalog_member(record, "IsLava"), has_any_word(id, "Lava Magma")) != 0,
    };
    float color[3];
    const bool colored = read_triple(state, "Color", color);
    if (look.lava) {
        /* Lava often inherits the blue of water, which the game does not show. */
        const bool own = colored && color[0] > fmaxf(color[2], 0.3F);
        look.color = own ? (rgba){0xf0, to_channel(0xf0 * color[1] / color[0]),
                                  to_channel(0xf0 * color[2] / color[0]), 255}
                         : (rgba){0xf0, 0x62, 0x1c, 255};
    } else if (colored) {
        tint_water(color, &look.color);
    }
    return look;
}

static void read_light_color(const catalog_node *node, const char *name,
                             const catalog_node *multiplier, float out[3]) {
    const float scale = number_or(multiplier, 1);
    read_triple(node, name, out);
    for (int i = 0; i < 3; i++) {
        out[i] = fmaxf(out[i], 0) * CLAMP(scale, 0.0F, most_light);
    }
}

static light_look choose_light(const catalog_node *record) {
    const catalog_node *time = catalog_element(record, "ToDInfoArray", "0");
    const catalog_node *key = catalog_element(time, "DirectionalLight", "Key");
    light_look look = {.exposure = number_or(catalog_element(time, "Param", "HDRExposure"), 0)};
    read_triple(key, "Direction", look.direction);
    read_light_color(key, "Color", catalog_member(key, "ColorMultiplier"), look.key);
    read_light_color(time, "AmbientColor", catalog_element(time, "Param", "HDRAmbientMultiplier"),
                     look.ambient);
    return look;
}

/* The record, or NULL. A catalog that does not load fails the reader. */
static const catalog_node *look_up(catalog_reader *in, const thaw_data *data, const char *name,
                                   const char *id) {
    if (!data || !*id || in->failed) {
        return NULL;
    }
    const catalog *records = catalog_load(data, name, in->error);
    in->failed = !records;
    return records ? catalog_read(in, catalog_find(records, id)) : NULL;
}

/* The path in a field, if the data has that file. */
static const char *find_asset(const thaw_data *data, const catalog_node *record, const char *name) {
    const char *path = catalog_member_text(record, name);
    return path && vfs_has(data_assets(data), path) ? path : NULL;
}

static cliff_look choose_cliff(catalog_reader *in, const thaw_data *data, const char *id,
                               const theme *of_map, arena *memory) {
    const catalog_node *record = look_up(in, data, "Cliff", id);
    const char *mesh = catalog_member_text(record, "CliffMesh");
    const char *material = catalog_member_text(record, "CliffMaterial");
    cliff_look look = guess_cliff(id, mesh, of_map);
    look.material = material ? arena_text(memory, material) : NULL;
    if (mesh && *mesh) {
        const char *folder = catalog_member_text(look_up(in, data, "CliffMesh", mesh), "ModelPath");
        folder = folder ? folder : arena_format(&in->memory, "Assets/Cliffs/%s", mesh);
        if (folder) {
            const bool closed = text_ends_nocase(folder, "\\") || text_ends_nocase(folder, "/");
            look.piece_prefix = arena_format(memory, "%s%s%s_", folder, closed ? "" : "/", mesh);
        }
    }
    return look;
}

bool terrain_look_choose(const map_terrain *terrain, const thaw_data *data, arena *memory,
                         terrain_look *out, thaw_error *error) {
    const terrain_xml *names = &terrain->description;
    const theme *of_map = find_theme(names->tile_set, &themes[COUNT_OF(themes) - 1]);
    if (terrain->water.areas.count > LIMIT_WATER_AREAS) {
        return FAIL(error, THAW_ERROR_LIMIT, IN_FILE(WATER_MEMBER), "more than %d areas of water",
                    LIMIT_WATER_AREAS);
    }
    water_look *waters = ARENA_NEW(memory, water_look, terrain->water.areas.count);
    if (!waters) {
        return fail_memory(error);
    }
    *out = (terrain_look){.waters = waters,
                          .haze = adjust(mix(0x405070, of_map->colors[ROCK], 35), 0.27F, 0)};

    catalog_reader in = {.error = error};
    for (int i = 0; i < TERRAIN_TEXTURES; i++) {
        const char *id = names->textures[i];
        const catalog_node *record = look_up(&in, data, "TerrainTex", id);
        const char *file = find_asset(data, record, "Texture");
        out->normal_maps |= find_asset(data, record, "Normalmap") != NULL;
        out->textures[i] = guess_texture(id, of_map);
        if (file) {
            out->textures[i].file = arena_text(memory, file);
        }
    }
    for (int i = 0; i < TERRAIN_CLIFF_SETS; i++) {
        out->cliffs[i] = choose_cliff(&in, data, names->cliff_sets[i], of_map, memory);
    }
    const catalog_node *tile_set = look_up(&in, data, "Terrain", names->tile_set);
    const char *lighting = catalog_member_text(tile_set, "Lighting");
    out->light = choose_light(look_up(&in, data, "Light", lighting ? lighting : names->tile_set));
    out->fog = number_or(catalog_member(tile_set, "FogEnabled"), 0) != 0;
    for (uint32_t i = 0; i < terrain->water.areas.count; i++) {
        const char *id = terrain->water.areas.items[i].name;
        const catalog_node *record = look_up(&in, data, "Water", id);
        waters[i] = choose_water(id, record);
        out->waves |= find_asset(data, record, "TextureKey") != NULL;
    }
    return catalog_reader_close(&in) && (!memory->failed || fail_memory(error));
}

bool road_look_choose(const char *id, const thaw_data *data, arena *memory, road_look *out,
                      thaw_error *error) {
    catalog_reader in = {.error = error};
    const catalog_node *record = look_up(&in, data, "Tile", id);
    const char *material = catalog_member_text(record, "Material");
    const float length = number_or(catalog_member(record, "TileWidthDistance"), 0);
    *out = (road_look){.material = material ? arena_text(memory, material) : NULL,
                       .repeat_length = length > 0 ? length : default_road_length,
                       .rails = has_any_word(id, "Rail Track")};
    return catalog_reader_close(&in) && (!memory->failed || fail_memory(error));
}
