#include "palette.h"

#include <cglm/struct.h>

#include "noise.h"

enum {
    PALETTE_COLUMNS = 32,
    COLUMN_WIDTH = 8,
    COLUMN_HEIGHT = 32,
    GROUND_SIDE = 128,
    GROUND_PATCHES = 8, /* along a side */
};

/* Shade is bluer as well as darker. */
static const vec3s foot_shade = {{0.66F, 0.69F, 0.78F}};

typedef struct palette_reader {
    palette *colors;
    arena *memory;
} palette_reader;

static bool add_color(void *context, const statement *line, thaw_error *error) {
    const palette_reader *in = context;
    const bool is_ground = text_equal_nocase(line->keyword, "ground");
    if (!is_ground && !text_equal_nocase(line->keyword, "paint")) {
        return REFUSE(line, error, "expected paint or ground, not \"%s\"", line->keyword);
    }
    if (!statement_limit_words(line, 1, error)) {
        return false;
    }
    if (!is_ground && in->colors->paints.count == PALETTE_COLUMNS) {
        return REFUSE(line, error, "there is room for %d paints", PALETTE_COLUMNS);
    }
    const paint made = {line->words[0], line->rgb, line->team, line->glow, line->rough};
    return ARRAY_PUSH(in->memory, is_ground ? &in->colors->grounds : &in->colors->paints, made) ||
           fail_memory(error);
}

bool palette_read(const char *path, arena *memory, palette *out, thaw_error *error) {
    return statements_read(path, memory, add_color, &(palette_reader){out, memory}, error);
}

vec2s palette_uv(uint32_t color, float light) {
    return (vec2s){{(color + 0.5F) / PALETTE_COLUMNS, glm_lerp(0.9F, 0.1F, light)}};
}

rgba palette_pixel(vec3s rgb, float alpha) {
    rgb = glms_vec3_adds(glms_vec3_clamp(rgb, 0, 255), 0.5F);
    return (rgba){(uint8_t)rgb.x, (uint8_t)rgb.y, (uint8_t)rgb.z, (uint8_t)(alpha * 255 + 0.5F)};
}

/* A surface shows rgb * alpha + team * (1 - alpha), so shading the team's share raises alpha. */
static rgba diffuse_pixel(const paint *color, float light) {
    const vec3s shade = glms_vec3_lerp(foot_shade, GLMS_VEC3_ONE, light);
    const float alpha = 1 - color->team * shade.y;
    const float own_share = alpha > 0 ? (1 - color->team) / alpha : 0;
    return palette_pixel(glms_vec3_scale(glms_vec3_mul(color->rgb, shade), own_share), alpha);
}

static rgba glow_pixel(const paint *color, float light) {
    return palette_pixel(glms_vec3_scale(color->rgb, color->glow * glm_lerp(0.5F, 1, light)), 1);
}

/* What a wreck swaps its colours for. */
static rgba burnt_pixel(const paint *color, float light) {
    const float grey = glms_vec3_hadd(color->rgb) / 12 + 24;
    const paint burnt = {.rgb = {{grey * 1.1F, grey, grey}}, .team = color->team / 4};
    return diffuse_pixel(&burnt, light);
}

static bool save_columns(const palette *colors, rgba (*pixel)(const paint *, float),
                         const output *assets, const char *name) {
    image picture;
    if (!image_new(&picture, PALETTE_COLUMNS * COLUMN_WIDTH, COLUMN_HEIGHT, assets->memory,
                   assets->error)) {
        return false;
    }
    for (uint32_t y = 0; y < COLUMN_HEIGHT; y++) {
        const float light = glm_percentc(0.9F, 0.1F, (y + 0.5F) / COLUMN_HEIGHT);
        for (uint32_t x = 0; x < colors->paints.count * COLUMN_WIDTH; x++) {
            *image_pixel(&picture, x, y) = pixel(&colors->paints.items[x / COLUMN_WIDTH], light);
        }
    }
    return output_save_texture(assets, &picture, "Textures", name);
}

/* Flat triangular patches, each a little lighter or darker, to go with the models' facets. */
static bool save_ground(const paint *ground, uint32_t seed, const output *assets) {
    image picture;
    if (!image_new(&picture, GROUND_SIDE, GROUND_SIDE, assets->memory, assets->error)) {
        return false;
    }
    const int32_t patch = GROUND_SIDE / GROUND_PATCHES;
    for (int32_t y = 0; y < GROUND_SIDE; y++) {
        for (int32_t x = 0; x < GROUND_SIDE; x++) {
            const int32_t column = x / patch;
            const int32_t row = y / patch;
            const bool rises = noise_at(seed + 1, column, row) > 0;
            const bool upper = y % patch > (rises ? x % patch : patch - 1 - x % patch);
            const float light = 1 + ground->rough * noise_at(seed, 2 * column + upper, row);
            *image_pixel(&picture, x, y) = palette_pixel(glms_vec3_scale(ground->rgb, light), 1);
        }
    }
    return output_save_texture(assets, &picture, "Ground", ground->name);
}

bool palette_save_textures(const palette *colors, const output *assets) {
    for (uint32_t i = 0; i < colors->grounds.count; i++) {
        if (!save_ground(&colors->grounds.items[i], 2 * i, assets)) {
            return false;
        }
    }
    return save_columns(colors, diffuse_pixel, assets, "Palette") &&
           save_columns(colors, burnt_pixel, assets, "Burnt") &&
           save_columns(colors, glow_pixel, assets, "Glow");
}
