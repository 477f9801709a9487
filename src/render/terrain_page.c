/* Weights and shade change slowly, so they are sampled on a coarse grid of knots and interpolated
 * to the texels: first a whole row of knots, then along that row. */
#include "render/terrain_page.h"

_Static_assert((2 << (PAGE_DETAILS - 1)) * GROUND_TEXTURE_CELLS == GROUND_TEXTURE_SIDE,
               "the finest detail shows a texture texel for texel");

enum {
    KNOTS_PER_CELL = 4
};

/* A layer's claim to a texel is its weight, from 0 to 1, raised by its alpha. Those within
 * `blend_band` of the best claim share the texel. */
static const float alpha_claim = 0.9F, blend_band = 0.3F;
static const float treads_per_height = 3;

/* Four floats in one vector register. */
typedef float float4 __attribute__((vector_size(16)));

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
} painter;

bool page_palette_init(page_palette *out, const ground_palette *source, arena *memory,
                       thaw_error *error) {
    for (int layer = 0; layer < GROUND_LAYERS; layer++) {
        const image *larger = &source->layers[layer];
        for (int detail = PAGE_DETAILS - 1; larger->pixels && detail >= 0; detail--) {
            const uint32_t side = page_density(detail) * GROUND_TEXTURE_CELLS;
            if (!image_resize(larger, side, side, memory, &out->layers[detail][layer], error)) {
                return false;
            }
            larger = &out->layers[detail][layer];
        }
    }
    return true;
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
    return ease(0.1F, 0.25F, slope) * ease(1, 0.7F, slope);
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

static inline float4 blend_layers(const rgba *const *rows, const float *weights, int count,
                                  uint32_t column) {
    float claims[GROUND_LAYERS], best = 0;
    for (int i = 0; i < count; i++) {
        claims[i] = weights[i] * (1 + alpha_claim / 128 * (float)(rows[i][column].a - 128));
        best = MAX_OF(best, claims[i]);
    }
    float4 sum = {0, 0, 0, FLT_MIN};
    for (int i = 0; i < count; i++) {
        const rgba texel = rows[i][column];
        const float share = claims[i] - best * (1 - blend_band);
        sum += (float4){texel.r, texel.g, texel.b, 1} * MAX_OF(share, 0);
    }
    return sum / sum[3];
}

static inline float tread_tone(float height, float strength) {
    const float step = height * treads_per_height - floorf(height * treads_per_height);
    return 1 + strength * (0.1F - 0.26F * ease(0.6F, 0.7F, step) * ease(1, 0.9F, step));
}

/* The texels between two knots, which lie in one cell and start at (x, y). */
static void paint_span(const painter *paint, const knot ends[2], int x, int y, rgba *out) {
    const int density = (int)paint->density;
    const uint32_t wrap = paint->density * GROUND_TEXTURE_CELLS - 1;
    const uint8_t palette = cell_at(paint->land, x / density, y / density)->palette;
    const image *layers = paint->palettes[palette].layers[paint->detail];
    const rgba *rows[GROUND_LAYERS];
    int present[GROUND_LAYERS], count = 0;
    for (int layer = 0; layer < GROUND_LAYERS; layer++) {
        if (ends[0].weights[layer] + ends[1].weights[layer] > 0 && layers[layer].pixels) {
            rows[count] = image_pixel(&layers[layer], 0, ~(uint32_t)y & wrap); /* top row first */
            present[count++] = layer;
        }
    }
    for (uint32_t i = 0; i < paint->texels_per_knot; i++) {
        const knot here = blend_knots(&ends[0], &ends[1], (i + 0.5F) / paint->texels_per_knot);
        float weights[GROUND_LAYERS];
        for (int k = 0; k < count; k++) {
            weights[k] = here.weights[present[k]];
        }
        float4 color = blend_layers(rows, weights, count, (x + i) & wrap) * here.light;
        if (here.ramp > 0) {
            color *= tread_tone(here.height, here.ramp);
        }
        color += here.haze;
        out[i] = (rgba){(uint8_t)MIN_OF(color[0], 255), (uint8_t)MIN_OF(color[1], 255),
                        (uint8_t)MIN_OF(color[2], 255), 255};
    }
}

bool page_paint(const render_terrain_desc *land, const page_palette *palettes, int left, int bottom,
                uint32_t detail, arena *memory, image *out, thaw_error *error) {
    const uint32_t density = page_density(detail), side = PAGE_CELLS * density;
    const uint32_t step = MAX_OF(density / KNOTS_PER_CELL, 2U) / (detail == 0 ? 2 : 1);
    const painter paint = {
        .land = land,
        .palettes = palettes,
        .detail = detail,
        .density = density,
        .texels_per_knot = step,
        .knots_across = side / step + 1,
        .first_x = left * (int)density - (int)density / 2,
        .first_y = bottom * (int)density - (int)density / 2,
    };
    if (!image_new(out, side, side, memory, error)) {
        return false;
    }
    knot knots[2][PAGE_CELLS * KNOTS_PER_CELL + 1];
    sample_knots(&paint, 0, knots[0]);
    for (uint32_t y = 0; y < side; y++) {
        const uint32_t row = y / step;
        const knot *below = knots[row % 2];
        knot *above = knots[(row + 1) % 2];
        if (y % step == 0) {
            sample_knots(&paint, row + 1, above);
        }
        const float part = ((float)(y % step) + 0.5F) / (float)step;
        knot ends[2] = {[1] = blend_knots(below, above, part)};
        for (uint32_t i = 1; i < paint.knots_across; i++) {
            const uint32_t x = (i - 1) * step;
            ends[0] = ends[1];
            ends[1] = blend_knots(&below[i], &above[i], part);
            paint_span(&paint, ends, paint.first_x + (int)x, paint.first_y + (int)y,
                       image_pixel(out, x, y));
        }
    }
    return true;
}
