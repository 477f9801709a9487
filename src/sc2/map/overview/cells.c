/* The overlays that tint whole cells. */
#include "sc2/map/overview/painter.h"

static void tint_cells(const painter *work, rgba (*tint_of)(const painter *work, uint32_t cell)) {
    const canvas *paper = &work->paper;
    for (uint32_t row = 0; row < paper->picture.height; row++) {
        const uint32_t first =
            (uint32_t)canvas_y(paper, row) * work->terrain->width + paper->area.left;
        for (uint32_t column = 0; column < paper->picture.width; column++) {
            rgba *pixel = image_pixel(&paper->picture, column, row);
            *pixel = color_over(*pixel, tint_of(work, first + column / paper->scale), 1);
        }
    }
}

static rgba level_tint(const painter *work, uint32_t cell) {
    static const rgba tints[] = {
        {20, 20, 60, 130}, {40, 120, 235, 130}, {70, 200, 110, 130}, {250, 220, 90, 130}};
    const uint32_t steps = MIN_OF(work->terrain->cliffs.cells[cell], 3 * CLIFF_LEVEL_ONE);
    const uint32_t level = steps / CLIFF_LEVEL_ONE;
    return color_over(tints[level], tints[MIN_OF(level + 1, 3)],
                      2 * (float)(steps % CLIFF_LEVEL_ONE) / CLIFF_LEVEL_ONE);
}

static rgba pathing_tint(const painter *work, uint32_t cell) {
    return !work->grids.pathing[cell]     ? (rgba){200, 24, 36, 120}
           : !work->grids.placement[cell] ? (rgba){255, 214, 40, 120}
                                          : (rgba){0};
}

void paint_cliff_levels(const painter *work) {
    tint_cells(work, level_tint);
}

void paint_pathing(const painter *work) {
    tint_cells(work, pathing_tint);
}
