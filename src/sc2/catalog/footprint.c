#include "sc2/catalog/footprint.h"

#include <string.h>

#include "base/findings.h"
#include "base/limits.h"

enum {
    QUARTER_TURN = 6434, /* pi / 2, fixed */
};

typedef struct footprint_layer {
    int32_t area[4];             /* left, bottom, right, top */
    text_list rows;              /* from the top down */
    uint8_t bits[UINT8_MAX + 1]; /* by character */
} footprint_layer;

typedef struct character_set {
    const char *character;
    uint32_t bits;
} character_set;

/* In the order of footprint_bit. */
static const char *const bit_names[] = {"GroundNoSpawn", "NoBuild", "BlockVision", NULL};

static const catalog_field set_fields[] = {
    CATALOG_FIELD(character_set, "Character", character, CATALOG_TEXT),
    CATALOG_FIELD(character_set, "Positive", bits, CATALOG_FLAGS, .names = bit_names),
};

static bool decode_character_set(const catalog_decoder *decoder, const catalog_node *element,
                                 void *owner) {
    footprint_layer *layer = owner;
    character_set set = {.character = ""};
    const bool decoded = catalog_decode_node(decoder, element, CATALOG_TABLE(set_fields), &set);
    layer->bits[(uint8_t)set.character[0]] = (uint8_t)set.bits;
    return decoded;
}

static bool decode_row(const catalog_decoder *decoder, const catalog_node *element, void *owner) {
    footprint_layer *layer = owner;
    const char *text = catalog_text(element);
    const char *row = arena_text(decoder->memory, text ? text : "");
    return (row && ARRAY_PUSH(decoder->memory, &layer->rows, row)) || fail_memory(decoder->error);
}

static const catalog_field layer_fields[] = {
    CATALOG_FIELD(footprint_layer, "Area", area, CATALOG_INT),
    CATALOG_NESTED("Sets", decode_character_set),
    CATALOG_NESTED("Rows", decode_row),
};

typedef struct footprint_layers {
    footprint_layer place, pathing;
} footprint_layers;

static bool is_in_range(const int32_t area[4]) {
    for (int i = 0; i < 4; i++) {
        if (area[i] < -LIMIT_FOOTPRINT_SIDE || area[i] > LIMIT_FOOTPRINT_SIDE) {
            return false;
        }
    }
    return area[2] - area[0] <= LIMIT_FOOTPRINT_SIDE && area[3] - area[1] <= LIMIT_FOOTPRINT_SIDE;
}

/* The third layer, Check, says where the thing may be built and closes nothing. */
static bool decode_layer(const catalog_decoder *decoder, const catalog_node *element, void *owner) {
    footprint_layers *layers = owner;
    const bool is_place = element->index && text_equal_nocase(element->index, "Place");
    if (!is_place && !(element->index && text_equal_nocase(element->index, "Pathing"))) {
        return true;
    }
    footprint_layer *layer = is_place ? &layers->place : &layers->pathing;
    if (!catalog_decode_node(decoder, element, CATALOG_TABLE(layer_fields), layer)) {
        return false;
    }
    if (!is_in_range(layer->area)) {
        report(decoder->findings, THAW_SEVERITY_WARNING, "bad-catalog-value",
               catalog_place(catalog_member(element, "Area")),
               "a footprint layer that spans more than %d cells is ignored", LIMIT_FOOTPRINT_SIDE);
        *layer = (footprint_layer){0};
    }
    /* The editor writes a Pathing layer's area in half cells. */
    if (!is_place && layer->area[3] - layer->area[1] == 2 * (int32_t)layer->rows.count) {
        for (int i = 0; i < 4; i++) {
            layer->area[i] /= 2;
        }
    }
    return true;
}

static const catalog_field footprint_fields[] = {
    CATALOG_NESTED("Layers", decode_layer),
};

static bool is_empty(const footprint_layer *layer) {
    return layer->rows.count == 0 || layer->area[2] <= layer->area[0] ||
           layer->area[3] <= layer->area[1];
}

static void paint_layer(const footprint_layer *layer, const footprint_mask *mask, uint8_t *cells) {
    const int32_t *area = layer->area;
    const int32_t row_count = MIN_OF((int32_t)layer->rows.count, area[3] - area[1]);
    for (int32_t row = 0; !is_empty(layer) && row < row_count; row++) {
        const char *text = layer->rows.items[row];
        uint8_t *line = cells + (area[3] - 1 - row - mask->bottom) * mask->width;
        for (int32_t x = area[0]; x < area[2] && *text; x++, text++) {
            line[x - mask->left] |= layer->bits[(uint8_t)*text];
        }
    }
}

/* An object stands in the middle of a cell along an odd side and on a grid line along an even one,
 * and turns about that point. */
static bool add_turns(arena *memory, footprint *shape, thaw_error *error) {
    for (size_t turn = 1; turn < COUNT_OF(shape->turns); turn++) {
        const footprint_mask *from = &shape->turns[turn - 1];
        uint8_t *cells = ARENA_NEW(memory, uint8_t, (size_t)from->width * (size_t)from->height);
        if (!cells) {
            return fail_memory(error);
        }
        for (int32_t y = 0; y < from->height; y++) {
            for (int32_t x = 0; x < from->width; x++) {
                cells[x * from->height + from->height - 1 - y] = from->cells[y * from->width + x];
            }
        }
        shape->turns[turn] =
            (footprint_mask){.left = from->height % 2 - from->bottom - from->height,
                             .bottom = from->left,
                             .width = from->height,
                             .height = from->width,
                             .cells = cells};
    }
    return true;
}

bool footprint_load(const catalog_decoder *decoder, const char *id, footprint *out) {
    *out = (footprint){0};
    footprint_layers layers = {0};
    if (!catalog_decode(decoder, "Footprint", id, CATALOG_TABLE(footprint_fields), &layers, NULL)) {
        return false;
    }
    if (is_empty(&layers.place) && is_empty(&layers.pathing)) {
        return true;
    }
    const int32_t *a = is_empty(&layers.place) ? layers.pathing.area : layers.place.area;
    const int32_t *b = is_empty(&layers.pathing) ? a : layers.pathing.area;
    footprint_mask *mask = &out->turns[0];
    mask->left = MIN_OF(a[0], b[0]);
    mask->bottom = MIN_OF(a[1], b[1]);
    mask->width = MAX_OF(a[2], b[2]) - mask->left;
    mask->height = MAX_OF(a[3], b[3]) - mask->bottom;
    uint8_t *cells =
        ARENA_NEW(decoder->memory, uint8_t, (size_t)mask->width * (size_t)mask->height);
    if (!cells) {
        return fail_memory(decoder->error);
    }
    paint_layer(&layers.place, mask, cells);
    paint_layer(&layers.pathing, mask, cells);
    mask->cells = cells;
    return add_turns(decoder->memory, out, decoder->error);
}

bool footprint_make_solid(arena *memory, int32_t width, int32_t height, footprint *out,
                          thaw_error *error) {
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *cells = ARENA_NEW(memory, uint8_t, count);
    if (!cells) {
        return fail_memory(error);
    }
    memset(cells, FOOTPRINT_BLOCKS_GROUND | FOOTPRINT_BLOCKS_BUILDING, count);
    out->turns[0] = (footprint_mask){-(width / 2), -(height / 2), width, height, cells};
    return add_turns(memory, out, error);
}

const footprint_mask *footprint_turned(const footprint *shape, fixed radians) {
    const int32_t circle = 4 * QUARTER_TURN;
    const int32_t angle = radians % circle + circle + QUARTER_TURN / 2;
    return &shape->turns[angle / QUARTER_TURN % 4];
}
