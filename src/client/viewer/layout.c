#include "client/viewer/layout.h"

#include <math.h>

/* In points. */
#define SIDE_WIDTH 252.0F
#define BAR_HEIGHT 56.0F
#define MARGIN 16.0F
#define ROW_HEIGHT 26.0F
#define SWATCH 27.5F

const viewer_button viewer_buttons[BUTTON_COUNT] = {
    [MARK_BONES] = {"Bones", 'b', 88},
    [MARK_ATTACHMENTS] = {"Attachments", 'a', 132},
    [MARK_BOUNDS] = {"Bounds", 'o', 96},
    [BUTTON_RESET] = {"Reset view", 'r', 118},
};

/* From points to whole pixels. In a window too small for it, a control keeps one pixel. */
static area place_at(const viewer *state, float x, float y, float width, float height) {
    const float scale = state->density;
    return (area){roundf(x * scale), roundf(y * scale), fmaxf(roundf(width * scale), 1),
                  fmaxf(roundf(height * scale), 1)};
}

static void lay_out_side(const viewer *state, float height, viewer_layout *out) {
    const float inner = SIDE_WIDTH - 2 * MARGIN, teams_top = height - MARGIN - 2 * SWATCH;
    const float list_top = 128, list_height = teams_top - 44 - list_top;
    out->side = place_at(state, 0, 0, SIDE_WIDTH, height);
    out->heading = place_at(state, MARGIN, MARGIN, inner, list_top - MARGIN);
    out->row_height = roundf(ROW_HEIGHT * state->density);
    out->list = place_at(state, 8, list_top, SIDE_WIDTH - 22, list_height);
    out->rows = (uint32_t)fmaxf(out->list.height / out->row_height, 1);
    out->scrollbar = place_at(state, SIDE_WIDTH - 14, list_top, 14, list_height);
    out->list.height = out->scrollbar.height = (float)out->rows * out->row_height;
    out->team_heading = place_at(state, MARGIN, teams_top - 28, inner, 24);
    for (int i = 0; i < PLAYER_COLORS; i++) {
        const int column = i % 8, row = i / 8;
        out->teams[i] = place_at(state, MARGIN + (float)column * SWATCH,
                                 teams_top + (float)row * SWATCH, SWATCH, SWATCH);
    }
}

viewer_layout viewer_lay_out(const viewer *state) {
    const float right = state->screen.x / state->density, height = state->screen.y / state->density;
    const float width = right - SIDE_WIDTH, bar_top = height - BAR_HEIGHT;
    viewer_layout out = {
        .bar = place_at(state, SIDE_WIDTH, bar_top, width, BAR_HEIGHT),
        .play = place_at(state, SIDE_WIDTH + MARGIN, bar_top + 11, 34, 34),
        .scrubber = place_at(state, SIDE_WIDTH + 72, bar_top + 11, width - 72 - 168, 34),
        .clock = place_at(state, right - 152, bar_top, 152 - MARGIN, BAR_HEIGHT),
        .stage = place_at(state, SIDE_WIDTH, 0, width, bar_top),
        .hints = place_at(state, SIDE_WIDTH + MARGIN, bar_top - 52, width - 2 * MARGIN, 44),
        .model = place_at(state, SIDE_WIDTH, 40, width, bar_top - 70),
    };
    lay_out_side(state, height, &out);
    float x = SIDE_WIDTH + MARGIN;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        out.buttons[i] = place_at(state, x, 14, viewer_buttons[i].width, 30);
        x += viewer_buttons[i].width + 8;
    }
    return out;
}
