#include "sc2/map/overview/canvas.h"

#include <math.h>

static uint32_t to_pixel(const canvas *paper, float cells, uint32_t side) {
    const float pixel = cells * (float)paper->scale + 0.5F;
    return pixel > 0 ? (uint32_t)MIN_OF(pixel, (float)side) : 0;
}

canvas_box canvas_clip(const canvas *paper, float left, float bottom, float right, float top) {
    const float x = (float)paper->area.left;
    const float y = (float)paper->area.top;
    return (canvas_box){to_pixel(paper, left - x, paper->picture.width),
                        to_pixel(paper, y - top, paper->picture.height),
                        to_pixel(paper, right - x, paper->picture.width),
                        to_pixel(paper, y - bottom, paper->picture.height)};
}

void canvas_paint(const canvas *paper, canvas_shape shape, rgba color) {
    const float fade = shape.blur + 1 / (float)paper->scale;
    const float size = hypotf(shape.half_width, shape.half_height) + shape.radius;
    const float reach = size + shape.line + fade;
    const float cosine = cosf(shape.radians);
    const float sine = sinf(shape.radians);
    const canvas_box box =
        canvas_clip(paper, shape.x - reach, shape.y - reach, shape.x + reach, shape.y + reach);
    for (uint32_t row = box.top; row < box.bottom; row++) {
        const float y = canvas_y(paper, row) - shape.y;
        for (uint32_t column = box.left; column < box.right; column++) {
            const float x = canvas_x(paper, column) - shape.x;
            const float out_x = fabsf(x * cosine + y * sine) - shape.half_width;
            const float out_y = fabsf(y * cosine - x * sine) - shape.half_height;
            const float beyond = out_x > 0 && out_y > 0 ? sqrtf(out_x * out_x + out_y * out_y)
                                                        : MAX_OF(out_x, out_y);
            const float distance = shape.line > 0 ? fabsf(beyond - shape.radius) - shape.line / 2
                                                  : beyond - shape.radius;
            const float light = 1 + shape.relief * 0.4F * (y - x) / (size + fade);
            rgba *pixel = image_pixel(&paper->picture, column, row);
            *pixel = color_over(*pixel, color_lit(color, light), 0.5F - distance / fade);
        }
    }
}
