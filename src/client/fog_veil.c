#include "client/fog_veil.h"

#include <math.h>
#include <string.h>

#define FADE_MS 350.0F

static int is_hidden(const snapshot_fog *fog, int x, int y) {
    const size_t tile =
        (size_t)CLAMP(y, 0, fog->height - 1) * fog->width + (size_t)CLAMP(x, 0, fog->width - 1);
    return !(fog->bits[tile / 8] >> tile % 8 & 1);
}

/* The tile counts for half, so that the blur rounds corners and yet keeps a lone tile plain. */
static void set_goals(const fog_veil *veil, const snapshot_fog *fog) {
    static const int weights[3][3] = {{1, 3, 1}, {3, 16, 3}, {1, 3, 1}};
    uint8_t *goal = veil->goals;
    for (int y = fog->height - 1; y >= 0; y--) {
        for (int x = 0; x < fog->width; x++) {
            int sum = 0;
            for (int i = 0; i < 9; i++) {
                sum += weights[i / 3][i % 3] * is_hidden(fog, x + i % 3 - 1, y + i / 3 - 1);
            }
            *goal++ = (uint8_t)(sum * FOG_DARKEST / 32);
        }
    }
}

static void approach_goals(fog_veil *veil, int step) {
    const size_t count = (size_t)veil->picture.width * veil->picture.height;
    veil->settled = true;
    for (size_t i = 0; i < count; i++) {
        uint8_t *alpha = &veil->picture.pixels[i].a;
        *alpha = (uint8_t)CLAMP(veil->goals[i], *alpha - step, *alpha + step);
        veil->settled &= *alpha == veil->goals[i];
    }
    veil->revision++;
}

bool fog_veil_follow(fog_veil *veil, const snapshot_fog *fog, float elapsed_ms, thaw_error *error) {
    const size_t tiles = (size_t)fog->width * fog->height, size = (tiles + 7) / 8;
    const bool is_new = fog->width != veil->picture.width || fog->height != veil->picture.height;
    if (is_new || tiles == 0) {
        arena_reset(&veil->memory);
        veil->picture = (image){0};
        if (tiles == 0) {
            return true;
        }
        veil->goals = ARENA_NEW(&veil->memory, uint8_t, tiles);
        veil->bits = ARENA_NEW(&veil->memory, uint8_t, size);
        rgba *pixels = ARENA_NEW(&veil->memory, rgba, tiles);
        if (!veil->goals || !veil->bits || !pixels) {
            return fail_memory(error);
        }
        veil->picture = (image){fog->width, fog->height, pixels};
    }
    if (is_new || memcmp(veil->bits, fog->bits, size) != 0) {
        memcpy(veil->bits, fog->bits, size);
        set_goals(veil, fog);
        veil->settled = false;
    }
    if (!veil->settled) {
        const float share = is_new ? 1 : fminf(elapsed_ms / FADE_MS, 1);
        approach_goals(veil, (int)ceilf(share * FOG_DARKEST));
    }
    return true;
}

float fog_veil_light(const fog_veil *veil, float x, float y) {
    const image *picture = &veil->picture;
    if (picture->width == 0) {
        return 1;
    }
    const float right = (float)picture->width - 1, bottom = (float)picture->height - 1;
    const float across = fminf(fmaxf(x / FOG_TILE - 0.5F, 0), right);
    const float down = fminf(fmaxf(bottom + 0.5F - y / FOG_TILE, 0), bottom);
    const float columns[2] = {floorf(across), ceilf(across)}, rows[2] = {floorf(down), ceilf(down)};
    float dark = 0;
    for (int i = 0; i < 4; i++) {
        const float share = (i % 2 ? across - columns[0] : 1 - across + columns[0]) *
                            (i / 2 ? down - rows[0] : 1 - down + rows[0]);
        dark +=
            share * (float)image_pixel(picture, (uint32_t)columns[i % 2], (uint32_t)rows[i / 2])->a;
    }
    return 1 - dark / UINT8_MAX;
}

void fog_veil_free(fog_veil *veil) {
    arena_free(&veil->memory);
}
