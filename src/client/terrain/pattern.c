/* Patterns are functions of a place in cells, from 0 up to GROUND_TEXTURE_CELLS. They stay quiet:
 * units must stand out against them. */
#include "client/terrain/pattern.h"

#include "render/noise.h"
#include "render/terrain.h"

static const float texel = (float)GROUND_TEXTURE_CELLS / GROUND_TEXTURE_SIDE;

typedef struct grain {
    float tone;   /* added to a brightness of 1 */
    float relief; /* from -1 to 1 */
} grain;

/* Noise with `count` bumps, a power of two, across the texture. */
static float bumps(float x, float y, uint32_t count, uint32_t seed) {
    const float scale = (float)count / GROUND_TEXTURE_CELLS;
    return noise_smooth(x * scale, y * scale, count, seed);
}

/* The nearest of some scattered points. Distances are in cells. */
typedef struct stone {
    float x, y;   /* from its point */
    float border; /* roughly, to the next stone */
    float luck;   /* its own number, from -1 to 1 */
} stone;

static stone nearest_stone(float x, float y, uint32_t count, uint32_t seed) {
    const float size = GROUND_TEXTURE_CELLS / (float)count;
    const float across = x / size + 0.5F, up = y / size + 0.5F;
    float nearest = INFINITY, second = INFINITY;
    stone found = {0};
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t column = (uint32_t)across + i % 2, row = (uint32_t)up + i / 2;
        const float luck = noise_at(column & (count - 1), row & (count - 1), seed);
        const float more_luck = noise_at(column & (count - 1), row & (count - 1), seed + 1);
        const float dx = across - (float)column - 0.32F * luck;
        const float dy = up - (float)row - 0.32F * more_luck;
        const float squared = dx * dx + dy * dy;
        if (squared < nearest) {
            found = (stone){dx * size, dy * size, 0, luck * more_luck * 2};
        }
        second = MIN_OF(second, MAX_OF(nearest, squared));
        nearest = MIN_OF(nearest, squared);
    }
    found.border = (sqrtf(second) - sqrtf(nearest)) * size / 2;
    return found;
}

/* 1 on a line of that half width, and 0 away from it. */
static float line(float distance, float width) {
    return ease(width + texel, width - texel, fabsf(distance));
}

/* Flat patches with crisp edges, as if cut from paper. */
static grain patches(float x, float y, uint32_t seed) {
    const float cloud = 0.65F * bumps(x, y, 4, seed) + 0.35F * bumps(x, y, 16, seed + 1);
    return (grain){0.035F * (ease(0.17F, 0.23F, cloud) - ease(-0.17F, -0.23F, cloud)), cloud};
}

static grain soil(float x, float y, uint32_t seed) {
    grain result = patches(x, y, seed);
    const stone pebble = nearest_stone(x, y, 16, seed + 2);
    if (pebble.luck > 0.55F) {
        const float radius = 0.06F * pebble.luck;
        const float dx = pebble.x - texel, dy = pebble.y - texel;
        const float body = line(sqrtf(pebble.x * pebble.x + pebble.y * pebble.y), radius);
        result.tone += 0.12F * body - 0.14F * (1 - body) * line(sqrtf(dx * dx + dy * dy), radius);
    }
    return result;
}

static grain grass(float x, float y, uint32_t seed) {
    grain result = patches(x, y, seed);
    const stone tuft = nearest_stone(x, y, 16, seed + 2);
    /* Two blades in a V. */
    const float blades = line(fabsf(tuft.x) - 0.4F * (tuft.y + 0.1F), 0.018F) * line(tuft.y, 0.09F);
    result.tone =
        1.3F * result.tone + (fabsf(tuft.luck) > 0.3F ? copysignf(0.14F, tuft.luck) * blades : 0);
    result.relief += 0.3F * tuft.luck;
    return result;
}

static grain dunes(float x, float y, uint32_t seed) {
    const float sway = bumps(x, y, 4, seed), strength = bumps(x, y, 2, seed + 1);
    const float wave = y + x / 2 + 0.7F * sway + 1, part = wave - floorf(wave);
    const float ripple = ease(0, 0.85F, part) * ease(1, 0.88F, part) - 0.5F;
    return (grain){ripple * (0.06F + 0.04F * strength), 0.6F * sway + 0.3F * ripple};
}

static grain rock(float x, float y, uint32_t seed) {
    const stone slab = nearest_stone(x, y, 8, seed);
    const float gap = line(slab.border, 0.012F);
    const float bevel = line(slab.border, 0.07F) * (slab.x + slab.y < 0 ? 0.04F : -0.04F);
    return (grain){0.05F * slab.luck + bevel - 0.1F * gap, 0.6F * slab.luck + 0.1F - 0.5F * gap};
}

static grain cracks(float x, float y, uint32_t seed) {
    grain result = patches(x, y, seed);
    const stone plate = nearest_stone(x, y, 8, seed + 2);
    result.tone = result.tone / 2 + 0.02F * plate.luck -
                  0.17F * line(plate.border, 0.012F) * ease(-0.5F, 0.1F, result.relief);
    return result;
}

/* Blocks of a size, each row shifted by a part of one, with a lit and a shaded bevel. */
static grain blocks(float x, float y, float width, float height, float shift, uint32_t seed) {
    const uint32_t row = (uint32_t)(y / height), across = (uint32_t)(GROUND_TEXTURE_CELLS / width);
    const float along = x / width + shift * (float)(row % 2);
    const uint32_t column = (uint32_t)along;
    const float left = (along - (float)column) * width, below = y - (float)row * height;
    const float from_lit = MIN_OF(left, below), from_dark = MIN_OF(width - left, height - below);
    const float luck = noise_at(column % across, row, seed), joint = line(from_dark, 1.2F * texel);
    return (grain){0.035F * luck + 0.06F * line(from_lit, texel) - 0.16F * joint,
                   0.45F * luck + 0.1F - 0.5F * joint};
}

static grain tiles(float x, float y, uint32_t seed) {
    const float side = seed % 2 ? 1 : 2;
    grain result = blocks(x, y, side, side, 0, seed);
    result.tone += 0.015F * bumps(x, y, 8, seed);
    return result;
}

static grain bricks(float x, float y, uint32_t seed) {
    return blocks(x, y, 1, 0.5F, 0.5F, seed);
}

/* Plates of two cells, some of them halved, with a rivet in each corner. */
static grain panels(float x, float y, uint32_t seed) {
    const float luck = noise_at((uint32_t)x / 2, (uint32_t)y / 2, seed + 1);
    grain result = blocks(x, y, luck > 0.5F ? 1 : 2, luck < -0.5F ? 1 : 2, 0, seed);
    const float dx = fabsf(fmodf(x, 2) - 1) - 0.78F, dy = fabsf(fmodf(y, 2) - 1) - 0.78F;
    result.tone -= 0.14F * line(sqrtf(dx * dx + dy * dy), 0.04F);
    return result;
}

static grain grating(float x, float y, uint32_t seed) {
    grain result = blocks(x, y, 2, 2, 0, seed);
    const float inside = line(fmodf(x, 2) - 1, 0.8F) * line(fmodf(y, 2) - 1, 0.8F);
    result.tone -= 0.16F * inside * line(fmodf(y, 0.25F) - 0.125F, 0.05F);
    return result;
}

static uint8_t scaled(uint8_t channel, float factor) {
    return (uint8_t)(saturate((float)channel * factor / 255) * 255);
}

bool terrain_pattern_paint(const texture_look *look, uint32_t seed, arena *memory, image *out,
                           thaw_error *error) {
    static grain (*const patterns[])(float, float, uint32_t) = {
        [PATTERN_SOIL] = soil,     [PATTERN_GRASS] = grass,   [PATTERN_DUNES] = dunes,
        [PATTERN_ROCK] = rock,     [PATTERN_CRACKS] = cracks, [PATTERN_TILES] = tiles,
        [PATTERN_BRICKS] = bricks, [PATTERN_PANELS] = panels, [PATTERN_GRATING] = grating,
    };
    if (!image_new(out, GROUND_TEXTURE_SIDE, GROUND_TEXTURE_SIDE, memory, error)) {
        return false;
    }
    const rgba color = look->color;
    for (uint32_t row = 0; row < out->height; row++) {
        const float y = ((float)(out->height - row) - 0.5F) * texel;
        for (uint32_t column = 0; column < out->width; column++) {
            const grain here = patterns[look->pattern](((float)column + 0.5F) * texel, y, seed);
            /* Light is warm and shade is cool. */
            *image_pixel(out, column, row) =
                (rgba){scaled(color.r, 1 + 1.15F * here.tone), scaled(color.g, 1 + here.tone),
                       scaled(color.b, 1 + 0.8F * here.tone), scaled(128, 1 + 0.7F * here.relief)};
        }
    }
    return true;
}

/* These two take the place along one repeat from 0 to 1, and from the middle to a side likewise. */
static rgba paved_road(float along, float aside, float speck) {
    const bool line = (aside < 0.05F && along < 0.5F) || (aside > 0.72F && aside < 0.78F);
    const rgba color = line ? (rgba){176, 166, 132} : (rgba){88, 86, 88};
    const float tone = 1 + 0.05F * speck;
    return (rgba){scaled(color.r, tone), scaled(color.g, tone), scaled(color.b, tone),
                  scaled(235, ease(1, 0.86F, aside))};
}

static rgba railway(float along, float aside, float speck) {
    if (aside > 0.36F && aside < 0.46F) {
        return (rgba){168, 170, 178, 255};
    }
    const bool sleeper = aside < 0.68F && fmodf(along * 4, 1) < 0.45F;
    return sleeper ? (rgba){78, 58, 44, 255}
                   : (rgba){108, 102, 98, scaled(200, (1 + 0.2F * speck) * ease(1, 0.7F, aside))};
}

bool terrain_pattern_paint_road(const road_look *look, arena *memory, image *out,
                                thaw_error *error) {
    const uint32_t side = 64;
    if (!image_new(out, side, side, memory, error)) {
        return false;
    }
    for (uint32_t row = 0; row < side; row++) {
        const float aside = fabsf(2 * ((float)row + 0.5F) / (float)side - 1);
        for (uint32_t column = 0; column < side; column++) {
            *image_pixel(out, column, row) = (look->rails ? railway : paved_road)(
                (float)column / (float)side, aside, noise_at(column / 2, row / 2, 0));
        }
    }
    return true;
}
