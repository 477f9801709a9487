#include "render/terrain_roads.h"

#include <cglm/struct.h>

#include "render/noise.h"

enum {
    LARGEST_PICTURE_SIDE = 512
};

typedef struct texel_box {
    uint32_t from[2], to[2];
} texel_box;

/* The texels that the stretch from `start` to the next section may touch. False for none. */
static bool find_box(const road_canvas *canvas, const road_section *start, texel_box *out) {
    const float reach = fmaxf(start[0].half_width, start[1].half_width);
    for (int axis = 0; axis < 2; axis++) {
        const float a = start[0].middle.raw[axis] - canvas->corner.raw[axis];
        const float b = start[1].middle.raw[axis] - canvas->corner.raw[axis];
        const float density = (float)canvas->density, side = (float)canvas->side;
        out->from[axis] = (uint32_t)fminf(fmaxf((fminf(a, b) - reach) * density, 0), side);
        out->to[axis] = (uint32_t)fminf(fmaxf((fmaxf(a, b) + reach) * density + 1, 0), side);
    }
    return out->from[0] < out->to[0] && out->from[1] < out->to[1];
}

static void cover(rgba *under, rgba over, float opacity) {
    const float own = opacity * (float)over.a / 255;
    const float both = own + (1 - own) * (float)under->a / 255;
    const float part = own / (both + FLT_MIN);
    *under = (rgba){(uint8_t)blend(under->r, over.r, part), (uint8_t)blend(under->g, over.g, part),
                    (uint8_t)blend(under->b, over.b, part), (uint8_t)(both * 255)};
}

/* A stretch owns what lies between its two cuts, so that bends have no gap and no overlap. */
static void paint_stretch(const road_canvas *canvas, const ground_road *road,
                          const road_section *start, const image *picture, texel_box box,
                          const image *out) {
    const road_section *end = start + 1;
    const float density = (float)canvas->density;
    for (uint32_t y = box.from[1]; y < box.to[1]; y++) {
        for (uint32_t x = box.from[0]; x < box.to[0]; x++) {
            const vec2s spot = {{canvas->corner.x + ((float)x + 0.5F) / density,
                                 canvas->corner.y + ((float)y + 0.5F) / density}};
            const float past = glms_vec2_dot(glms_vec2_sub(spot, start->middle), start->forward);
            const float before = glms_vec2_dot(glms_vec2_sub(end->middle, spot), end->forward);
            if (!(past >= 0 && before > 0)) {
                continue;
            }
            const float part = past / (past + before);
            const float half_width = blend(start->half_width, end->half_width, part);
            const float aside = glms_vec2_cross(
                glms_vec2_lerp(start->forward, end->forward, part),
                glms_vec2_sub(spot, glms_vec2_lerp(start->middle, end->middle, part)));
            const float opacity = saturate((half_width - fabsf(aside)) * density);
            if (opacity > 0) {
                const float repeats =
                    blend(start->distance, end->distance, part) / road->repeat_length;
                const uint32_t column =
                    (uint32_t)(saturate(repeats - floorf(repeats)) * (float)picture->width);
                const uint32_t row =
                    (uint32_t)(saturate(0.5F - aside / half_width / 2) * (float)picture->height);
                cover(image_pixel(out, x, y),
                      *image_pixel(picture, MIN_OF(column, picture->width - 1),
                                   MIN_OF(row, picture->height - 1)),
                      opacity);
            }
        }
    }
}

static uint32_t picture_side(const road_canvas *canvas, float cells) {
    return (uint32_t)fminf(fmaxf(cells * (float)canvas->density, 1), LARGEST_PICTURE_SIDE);
}

static bool paint_road(const ground_road *road, const road_canvas *canvas, arena *memory,
                       arena *scratch, image *out, thaw_error *error) {
    image fitted = {0}; /* about a texel to a texel, so that it needs no filter */
    for (uint32_t i = 0; i + 1 < road->section_count; i++) {
        const road_section *start = &road->sections[i];
        texel_box box;
        if (!find_box(canvas, start, &box)) {
            continue;
        }
        if (!out->pixels && !image_new(out, canvas->side, canvas->side, memory, error)) {
            return false;
        }
        if (!fitted.pixels &&
            !image_resize(&road->picture, picture_side(canvas, road->repeat_length),
                          picture_side(canvas, 2 * road->sections->half_width), scratch, &fitted,
                          error)) {
            return false;
        }
        paint_stretch(canvas, road, start, &fitted, box, out);
    }
    return true;
}

bool roads_paint(const render_terrain_desc *land, const road_canvas *canvas, arena *memory,
                 image *out, thaw_error *error) {
    *out = (image){0};
    arena scratch = {0};
    bool painted = true;
    for (uint32_t number = 0; painted && number < land->road_count; number++) {
        arena_reset(&scratch);
        painted = paint_road(&land->roads[number], canvas, memory, &scratch, out, error);
    }
    arena_free(&scratch);
    return painted;
}
