/* Weights and shade change slowly, so they are sampled on a coarse grid of knots and interpolated
 * to the texels: first a whole row of knots, then along that row. */
#include "render/terrain_page.h"

#include <string.h>

#include "render/terrain_roads.h"

enum {
    KNOTS_PER_CELL = 4, /* 2 at the coarsest details */
    MOST_KNOTS = PAGE_CELLS * KNOTS_PER_CELL + 1,
    LONGEST_SPAN = (2 << (PAGE_DETAILS - 1)) / KNOTS_PER_CELL,
    WIDEST_REPEAT_CELLS = 16,
};

/* A layer's claim to a texel is its weight, raised by its alpha. Its share rises in two crisp steps
 * as that nears the best claim, so that layers meet in flat bands and not in a blur. */
static const float alpha_claim = 0.7F, first_step = 0.3F, second_step = 0.72F;
static const float treads_per_height = 3;

/* A colour in one vector register. */
typedef float float4 __attribute__((vector_size(16)));
typedef int32_t int4 __attribute__((vector_size(16)));

typedef struct knot {
    float weights[GROUND_LAYERS];
    float4 light, haze; /* a texel's colour is multiplied by one, and gains the other */
    float height, ramp;
} knot;

typedef struct painter {
    const render_terrain_desc *land;
    const page_palette *palettes;
    uint32_t detail, density;
    uint32_t texels_per_knot, knots_across;
    int first_x, first_y; /* in texels from the terrain's corner */
    image roads;          /* as large as the page; no pixels when none crosses it */
} painter;

static float repeat_cells(const ground_tiling *tiling, int axis) {
    const float cells = tiling->cells.raw[axis];
    return cells > 0 ? CLAMP(cells, 1.0F, (float)WIDEST_REPEAT_CELLS) : GROUND_TEXTURE_CELLS;
}

uint32_t page_finest_detail(const render_terrain_desc *land) {
    const uint32_t usual = PAGE_DETAILS - 2;
    for (uint32_t i = 0; i < land->palette_count * GROUND_LAYERS; i++) {
        const ground_palette *palette = &land->palettes[i / GROUND_LAYERS];
        const float cells = repeat_cells(&palette->tilings[i % GROUND_LAYERS], 0);
        if ((float)palette->layers[i % GROUND_LAYERS].width > cells * (float)page_density(usual)) {
            return usual + 1;
        }
    }
    return usual;
}

static bool page_layer_init(page_layer *out, const image *repeat, const ground_tiling *tiling,
                            uint32_t density, arena *memory, thaw_error *error) {
    if (!image_new(&out->picture, repeat->width + LONGEST_SPAN, repeat->height, memory, error)) {
        return false;
    }
    out->repeat_width = repeat->width;
    for (uint32_t y = 0; y < repeat->height; y++) {
        for (uint32_t x = 0; x < out->picture.width; x += repeat->width) {
            memcpy(image_pixel(&out->picture, x, y), image_pixel(repeat, 0, y),
                   MIN_OF(repeat->width, out->picture.width - x) * sizeof(rgba));
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        const double offset = fmodf(tiling->offset.raw[axis], 1);
        out->step[axis] = (uint32_t)(0x1p32 / density / repeat_cells(tiling, axis));
        out->origin[axis] = (uint32_t)(int64_t)(offset * 0x1p32) + out->step[axis] / 2;
    }
    return true;
}

bool page_palette_init(page_palette *out, const ground_palette *source, uint32_t finest_detail,
                       arena *memory, arena *scratch, thaw_error *error) {
    for (int layer = 0; layer < GROUND_LAYERS; layer++) {
        const ground_tiling *tiling = &source->tilings[layer];
        image repeat = source->layers[layer];
        for (int detail = (int)finest_detail; repeat.pixels && detail >= 0; detail--) {
            const uint32_t density = page_density(detail);
            const image larger = repeat;
            if (!image_resize(&larger, lroundf((float)density * repeat_cells(tiling, 0)),
                              lroundf((float)density * repeat_cells(tiling, 1)), scratch, &repeat,
                              error) ||
                !page_layer_init(&out->layers[detail][layer], &repeat, tiling, density, memory,
                                 error)) {
                return false;
            }
        }
    }
    return true;
}

/* What lies under a texel of the terrain and those to its right. A picture's rows run downwards. */
static inline const rgba *layer_texels(const page_layer *layer, int x, int y) {
    const uint32_t across = layer->origin[0] + (uint32_t)x * layer->step[0];
    const uint32_t down = ~(layer->origin[1] + (uint32_t)y * layer->step[1]);
    return image_pixel(&layer->picture, (uint64_t)across * layer->repeat_width >> 32,
                       (uint64_t)down * layer->picture.height >> 32);
}

/* The mean of the four weight samples around a place. */
static void sample_weights(const render_terrain_desc *land, float x, float y,
                           float out[GROUND_LAYERS]) {
    const int columns = (int)land->width * GROUND_WEIGHTS_PER_CELL;
    const int rows = (int)land->height * GROUND_WEIGHTS_PER_CELL;
    uint32_t sums[GROUND_LAYERS] = {0}, total = 0;
    for (int i = 0; i < 4; i++) {
        const int column = (int)(x * GROUND_WEIGHTS_PER_CELL) - i % 2;
        const int row = (int)(y * GROUND_WEIGHTS_PER_CELL) - i / 2;
        uint8_t weights[GROUND_LAYERS];
        land->read_weights(land->context, CLAMP(column, 0, columns - 1), CLAMP(row, 0, rows - 1),
                           weights);
        for (int layer = 0; layer < GROUND_LAYERS; layer++) {
            sums[layer] += weights[layer];
            total += weights[layer];
        }
    }
    for (int layer = 0; layer < GROUND_LAYERS; layer++) {
        out[layer] = total ? (float)sums[layer] / (float)total : (float)(layer == 0);
    }
}

/* Treads show on a ramp's slope, and neither on level ground nor on the walls beside it. */
static float ramp_strength(const render_terrain_desc *land, float x, float y) {
    int ramps = 0;
    for (int i = 0; i < 4; i++) {
        ramps += cell_at(land, (int)(x + (i % 2 ? 0.5F : -0.5F)), (int)(y + (i / 2 ? 0.5F : -0.5F)))
                     ->ramp;
    }
    if (ramps == 0) {
        return 0;
    }
    const float slope =
        hypotf(surface_height(land, x + 0.1F, y) - surface_height(land, x - 0.1F, y),
               surface_height(land, x, y + 0.1F) - surface_height(land, x, y - 0.1F)) /
        0.2F;
    return ease(1, 4, (float)ramps) * ease(0.1F, 0.25F, slope) * ease(1, 0.7F, slope);
}

static void sample_knots(const painter *paint, uint32_t row, knot *out) {
    const render_terrain_desc *land = paint->land;
    const float4 haze = {land->haze.r, land->haze.g, land->haze.b};
    const float y = (float)(paint->first_y + (int)(row * paint->texels_per_knot)) / paint->density;
    for (uint32_t i = 0; i < paint->knots_across; i++) {
        const float x =
            (float)(paint->first_x + (int)(i * paint->texels_per_knot)) / paint->density;
        const shade here = shade_of_ground(land, x, y);
        out[i].light = (float4){here.light.x, here.light.y, here.light.z} * (1 - here.haze);
        out[i].haze = haze * here.haze;
        out[i].height = surface_height(land, x, y);
        out[i].ramp = ramp_strength(land, x, y);
        sample_weights(land, x, y, out[i].weights);
    }
}

static inline knot blend_knots(const knot *from, const knot *to, float part) {
    knot out = {
        .light = from->light + (to->light - from->light) * part,
        .haze = from->haze + (to->haze - from->haze) * part,
        .height = blend(from->height, to->height, part),
        .ramp = blend(from->ramp, to->ramp, part),
    };
    for (int layer = 0; layer < GROUND_LAYERS; layer++) {
        out.weights[layer] = blend(from->weights[layer], to->weights[layer], part);
    }
    return out;
}

static inline float4 unpack(rgba texel) {
    int32_t word;
    memcpy(&word, &texel, sizeof word);
    /* Masks leave red, green and blue in place; scaling then costs less than a shift for each. */
    const int4 channels = (int4){0xff, 0xff00, 0xff0000} & word;
    return __builtin_convertvector(channels, float4) * (float4){1, 0x1p-8F, 0x1p-16F};
}

static inline rgba pack(float4 color) {
    int4 channels = __builtin_convertvector(color, int4);
    channels |= channels > 255;
    return (rgba){(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2], 255};
}

/* A layer along one span of texels. */
typedef struct layer_span {
    const rgba *texels;
    float first_weight, last_weight;
} layer_span;

static inline float4 blend_layers(const layer_span *layers, int count, uint32_t at, float part) {
    if (count == 1) {
        return unpack(layers[0].texels[at]);
    }
    float claims[GROUND_LAYERS], best = FLT_MIN;
    for (int i = 0; i < count; i++) {
        claims[i] = blend(layers[i].first_weight, layers[i].last_weight, part) *
                    (1 + alpha_claim / 128 * (float)(layers[i].texels[at].a - 128));
        best = MAX_OF(best, claims[i]);
    }
    const float scale = 1 / best;
    float4 sum = {0};
    float total = FLT_MIN;
    for (int i = 0; i < count; i++) {
        const float standing = claims[i] * scale;
        const float share = 0.4F * saturate((standing - first_step) * 30) +
                            0.6F * saturate((standing - second_step) * 16);
        sum += unpack(layers[i].texels[at]) * share;
        total += share;
    }
    return sum / total;
}

static inline float tread_tone(float height, float strength) {
    const float step = height * treads_per_height - floorf(height * treads_per_height);
    return 1 + strength * (0.08F - 0.22F * ease(0.6F, 0.7F, step) * ease(1, 0.9F, step));
}

/* The texels between two knots, which lie in one cell and start at (x, y). */
static void paint_span(const painter *paint, const knot *from, const knot *to, int x, int y,
                       rgba *out) {
    const int density = (int)paint->density;
    const uint8_t palette = cell_at(paint->land, x / density, y / density)->palette;
    const page_layer *sources = paint->palettes[palette].layers[paint->detail];
    layer_span layers[GROUND_LAYERS];
    int count = 0;
    for (int i = 0; i < GROUND_LAYERS; i++) {
        if (from->weights[i] + to->weights[i] > 0 && sources[i].picture.pixels) {
            layers[count++] =
                (layer_span){layer_texels(&sources[i], x, y), from->weights[i], to->weights[i]};
        }
    }
    const uint32_t length = paint->texels_per_knot;
    const float step = 1 / (float)length;
    const bool on_ramp = from->ramp + to->ramp > 0;
    const rgba *road = paint->roads.pixels
                           ? image_pixel(&paint->roads, x - paint->first_x, y - paint->first_y)
                           : NULL;
    const float4 light = from->light, light_change = to->light - light;
    const float4 haze = from->haze, haze_change = to->haze - haze;
    for (uint32_t i = 0; i < length; i++) {
        const float part = ((float)i + 0.5F) * step;
        float4 color = blend_layers(layers, count, i, part);
        if (road) {
            color += (unpack(road[i]) - color) * ((float)road[i].a / 255);
        }
        color *= light + light_change * part;
        if (on_ramp) {
            color *= tread_tone(blend(from->height, to->height, part),
                                blend(from->ramp, to->ramp, part));
        }
        out[i] = pack(color + haze + haze_change * part);
    }
}

bool page_paint(const render_terrain_desc *land, const page_palette *palettes, int left, int bottom,
                uint32_t detail, arena *memory, image *out, thaw_error *error) {
    const uint32_t density = page_density(detail), side = PAGE_CELLS * density;
    const uint32_t step = density / (density > KNOTS_PER_CELL ? KNOTS_PER_CELL : 2);
    painter paint = {
        .land = land,
        .palettes = palettes,
        .detail = detail,
        .density = density,
        .texels_per_knot = step,
        .knots_across = side / step + 1,
        .first_x = left * (int)density - (int)density / 2,
        .first_y = bottom * (int)density - (int)density / 2,
    };
    const road_canvas canvas = {{{(float)left - 0.5F, (float)bottom - 0.5F}}, density, side};
    if (!image_new(out, side, side, memory, error) ||
        !roads_paint(land, &canvas, memory, &paint.roads, error)) {
        return false;
    }
    knot knots[2][MOST_KNOTS];
    sample_knots(&paint, 0, knots[0]);
    for (uint32_t y = 0; y < side; y++) {
        const uint32_t row = y / step;
        const knot *below = knots[row % 2];
        knot *above = knots[(row + 1) % 2];
        if (y % step == 0) {
            sample_knots(&paint, row + 1, above);
        }
        const float part = ((float)(y % step) + 0.5F) / (float)step;
        knot line[MOST_KNOTS];
        for (uint32_t i = 0; i < paint.knots_across; i++) {
            line[i] = blend_knots(&below[i], &above[i], part);
        }
        for (uint32_t i = 0; i + 1 < paint.knots_across; i++) {
            paint_span(&paint, &line[i], &line[i + 1], paint.first_x + (int)(i * step),
                       paint.first_y + (int)y, image_pixel(out, i * step, y));
        }
    }
    return true;
}
