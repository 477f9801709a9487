/* The colours of models and of the ground, and the textures that show them. */
#ifndef BUILTIN_PALETTE_H
#define BUILTIN_PALETTE_H

#include "base/array.h"
#include "output.h"
#include "statement.h"

/* As models name them. */
#define PALETTE_TEXTURE "Assets/Thaw/Textures/Palette.dds"
#define GLOW_TEXTURE "Assets/Thaw/Textures/Glow.dds"

typedef struct paint {
    const char *name;
    vec3s rgb;
    float team, glow, rough;
} paint;

typedef struct palette {
    ARRAY(paint) paints, grounds;
} palette;

bool palette_read(const char *path, arena *memory, palette *out, thaw_error *error);
bool palette_save_textures(const palette *colors, const output *assets);

/* Each paint is a column of the textures, and grows lighter upwards as `light` goes to 1. */
vec2s palette_uv(uint32_t color, float light);

/* From channels of 0 to 255, and an alpha of 0 to 1. */
rgba palette_pixel(vec3s rgb, float alpha);

#endif
