#include "sc2/map/terrain_xml.h"

#include "base/limits.h"
#include "base/xml.h"

enum {
    MOST_TILES = LIMIT_MAP_SIDE / CLIFF_TILE_SIDE * (LIMIT_MAP_SIDE / CLIFF_TILE_SIDE),
    MOST_BLOCKS = LIMIT_MAP_SIDE / TERRAIN_BLOCK_SIDE * (LIMIT_MAP_SIDE / TERRAIN_BLOCK_SIDE),
    RAMP_DIRECTIONS = 8,
    BOX_NUMBERS = 8,
};

typedef struct terrain_parser {
    const char *file;
    arena *memory;
    terrain_xml *terrain;
    const xml_element *element;
    thaw_error *error;
} terrain_parser;

static place here(const terrain_parser *parser) {
    return AT_LINE(parser->file, xml_line(parser->element->parser));
}

static bool refuse(const terrain_parser *parser, const char *name, const char *wanted) {
    return FAIL(parser->error, THAW_ERROR_FORMAT, here(parser), "<%s> needs %s in \"%s\"",
                parser->element->name, wanted, name);
}

static const char *attribute_or(const terrain_parser *parser, const char *name,
                                const char *otherwise) {
    const char *text = xml_attribute(parser->element->attributes, name);
    return text ? text : otherwise;
}

/* An absent number is 0. */
static bool get_number(const terrain_parser *parser, const char *name, uint32_t end,
                       uint32_t *out) {
    const char *text = attribute_or(parser, name, "0");
    int64_t number;
    if (!span_to_int(span_of(text), &number) || number < 0 || number >= end) {
        return FAIL(parser->error, THAW_ERROR_FORMAT, here(parser),
                    "<%s> has %s=\"%s\", which is not a whole number below %u",
                    parser->element->name, name, text, end);
    }
    *out = (uint32_t)number;
    return true;
}

static bool get_float(const terrain_parser *parser, const char *name, float *out) {
    return (span_to_float(span_of(attribute_or(parser, name, "")), out) &&
            *out > -LIMIT_HEIGHT_QUANTIZATION && *out < LIMIT_HEIGHT_QUANTIZATION) ||
           FAIL(parser->error, THAW_ERROR_FORMAT, here(parser),
                "<%s> needs a number between %d and %d in \"%s\"", parser->element->name,
                -LIMIT_HEIGHT_QUANTIZATION, LIMIT_HEIGHT_QUANTIZATION, name);
}

static bool get_text(const terrain_parser *parser, const char *name, const char **out) {
    *out = arena_text(parser->memory, attribute_or(parser, name, ""));
    return *out || fail_memory(parser->error);
}

/* "u(0, 1) r(1, 0) c=(32, 122) w=2 h=2". An absent box is empty. */
static bool get_box(const terrain_parser *parser, const char *name, ramp_box *box) {
    fixed *const numbers[BOX_NUMBERS] = {
        &box->up[0],     &box->up[1],     &box->right[0], &box->right[1],
        &box->center[0], &box->center[1], &box->width,    &box->height,
    };
    const char *text = attribute_or(parser, name, NULL);
    for (size_t i = 0; text && i < BOX_NUMBERS; i++) {
        text += strcspn(text, "-.0123456789");
        const span number = {text, strspn(text, "+-.0123456789eE")};
        if (!span_to_fixed(number, numbers[i])) {
            return refuse(parser, name, "a box such as u(0, 1) r(1, 0) c=(8, 8) w=2 h=2");
        }
        text += number.size;
    }
    return true;
}

static bool read_listed_name(terrain_parser *parser, const char **names, uint32_t count) {
    uint32_t index;
    return get_number(parser, "i", count, &index) && get_text(parser, "name", &names[index]);
}

static bool read_cliff_set(terrain_parser *parser) {
    return read_listed_name(parser, parser->terrain->cliff_sets, TERRAIN_CLIFF_SETS);
}

static bool read_texture_set(terrain_parser *parser) {
    return read_listed_name(parser, parser->terrain->texture_sets, TERRAIN_TEXTURE_SETS);
}

static bool read_texture(terrain_parser *parser) {
    return read_listed_name(parser, parser->terrain->textures, TERRAIN_TEXTURES);
}

static bool read_tile_set(terrain_parser *parser) {
    return get_text(parser, "tileSet", &parser->terrain->tile_set);
}

static bool read_quantization(terrain_parser *parser) {
    height_quantization *quantization = &parser->terrain->quantization;
    return get_float(parser, "quantizeScale", &quantization->scale) &&
           get_float(parser, "quantizeBias", &quantization->bias);
}

static bool read_block(terrain_parser *parser) {
    terrain_xml *terrain = parser->terrain;
    uint32_t index;
    uint32_t set;
    if (!get_number(parser, "i", MOST_BLOCKS, &index) ||
        !get_number(parser, "tileSet", TERRAIN_TEXTURE_SETS, &set)) {
        return false;
    }
    while (terrain->block_texture_sets.count <= index) {
        if (!ARRAY_PUSH(parser->memory, &terrain->block_texture_sets, 0)) {
            return fail_memory(parser->error);
        }
    }
    terrain->block_texture_sets.items[index] = (uint8_t)set;
    return true;
}

static bool read_cliff_tile(terrain_parser *parser) {
    cliff_tile tile;
    return get_number(parser, "i", MOST_TILES, &tile.index) &&
           get_number(parser, "f", UINT32_MAX, &tile.flags) &&
           get_number(parser, "cid", TERRAIN_CLIFF_SETS, &tile.cliff_set) &&
           get_number(parser, "cvar", UINT32_MAX, &tile.variation) &&
           (ARRAY_PUSH(parser->memory, &parser->terrain->cliff_tiles, tile) ||
            fail_memory(parser->error));
}

static bool read_ramp(terrain_parser *parser) {
    if (parser->terrain->ramps.count == LIMIT_MAP_RAMPS) {
        return FAIL(parser->error, THAW_ERROR_LIMIT, here(parser), "more than %d ramps",
                    LIMIT_MAP_RAMPS);
    }
    terrain_ramp ramp = {0};
    return get_number(parser, "dir", RAMP_DIRECTIONS, &ramp.direction) &&
           get_number(parser, "lo", UINT8_MAX, &ramp.low_level) &&
           get_number(parser, "hi", UINT8_MAX, &ramp.high_level) &&
           get_number(parser, "cid", TERRAIN_CLIFF_SETS, &ramp.cliff_set) &&
           get_box(parser, "mid", &ramp.middle) && get_box(parser, "base", &ramp.base) &&
           get_box(parser, "leftLo", &ramp.left_low) &&
           get_box(parser, "leftHi", &ramp.left_high) &&
           get_box(parser, "rightLo", &ramp.right_low) &&
           get_box(parser, "rightHi", &ramp.right_high) &&
           (ARRAY_PUSH(parser->memory, &parser->terrain->ramps, ramp) ||
            fail_memory(parser->error));
}

static bool read_root(terrain_parser *parser) {
    if (!text_equal_nocase(parser->element->name, "terrain")) {
        return FAIL(parser->error, THAW_ERROR_FORMAT, here(parser),
                    "the root element is <%s>, not <terrain>", parser->element->name);
    }
    return get_number(parser, "version", UINT32_MAX, &parser->terrain->version);
}

static bool start_element(void *context, const xml_element *element) {
    static const struct {
        const char *name;
        bool (*read)(terrain_parser *parser);
    } readers[] = {
        {"cc", read_cliff_tile},      {"blockTextureSet", read_block},
        {"texture", read_texture},    {"textureSet", read_texture_set},
        {"ramp", read_ramp},          {"cliffSet", read_cliff_set},
        {"heightMap", read_tile_set}, {"vertData", read_quantization},
    };
    terrain_parser *parser = context;
    parser->element = element;
    if (element->depth == 0) {
        return read_root(parser);
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (text_equal_nocase(element->name, readers[i].name)) {
            return readers[i].read(parser);
        }
    }
    return true;
}

static void clear_names(const char **names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        names[i] = "";
    }
}

void terrain_xml_init(terrain_xml *out) {
    *out = (terrain_xml){.tile_set = ""};
    clear_names(out->texture_sets, TERRAIN_TEXTURE_SETS);
    clear_names(out->textures, TERRAIN_TEXTURES);
    clear_names(out->cliff_sets, TERRAIN_CLIFF_SETS);
}

bool terrain_xml_read(const loaded_file *file, arena *memory, terrain_xml *out, thaw_error *error) {
    terrain_xml_init(out);
    terrain_parser parser = {.file = file->name, .memory = memory, .terrain = out, .error = error};
    return xml_parse(file->name, file->contents, &(xml_handlers){.start = start_element}, &parser,
                     error);
}

static json_t *names_to_json(const char *const *names, size_t count) {
    while (count > 0 && !names[count - 1][0]) {
        count--;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, json_text(names[i]));
    }
    return list;
}

static json_t *ramp_to_json(const terrain_ramp *ramp) {
    const ramp_box *slope = &ramp->middle;
    const float center[] = {fixed_to_float(slope->center[0]), fixed_to_float(slope->center[1])};
    const float size[] = {2 * fixed_to_float(slope->width), 2 * fixed_to_float(slope->height)};
    return json_pack("{si si si si so so}", "direction", (int)ramp->direction, "low",
                     (int)ramp->low_level, "high", (int)ramp->high_level, "cliffSet",
                     (int)ramp->cliff_set, "center", json_floats(center, 2), "size",
                     json_floats(size, 2));
}

json_t *terrain_xml_to_json(const terrain_xml *terrain) {
    json_t *ramps = json_array();
    for (uint32_t i = 0; i < terrain->ramps.count; i++) {
        json_array_append_new(ramps, ramp_to_json(&terrain->ramps.items[i]));
    }
    return json_pack("{sI so so so so so so sI so}", "version", (json_int_t)terrain->version,
                     "tileSet", json_text(terrain->tile_set), "quantizeScale",
                     json_float(terrain->quantization.scale), "quantizeBias",
                     json_float(terrain->quantization.bias), "textureSets",
                     names_to_json(terrain->texture_sets, TERRAIN_TEXTURE_SETS), "textures",
                     names_to_json(terrain->textures, TERRAIN_TEXTURES), "cliffSets",
                     names_to_json(terrain->cliff_sets, TERRAIN_CLIFF_SETS), "cliffTiles",
                     (json_int_t)terrain->cliff_tiles.count, "ramps", ramps);
}
