#include "client/hud/layout.h"

#include <math.h>

#define USUAL_HEIGHT 720.0F
#define LEAST_WIDTH 1000.0F
#define LEAST_HEIGHT 560.0F
#define LEGIBLE_SCALE 0.75F /* a small window gives the HUD a greater share, to keep this */

#define MARGIN 10.0F
#define LEFT_WING 184.0F
#define DECK_HEIGHT 138.0F
#define CARD_CELL 46.0F
#define CARD_GAP 4.0F
#define CARD_WIDTH (CARD_COLUMNS * (CARD_CELL + CARD_GAP) - CARD_GAP)
#define CARD_HEIGHT (CARD_ROWS * (CARD_CELL + CARD_GAP) - CARD_GAP)
#define PORTRAIT_WIDTH 104.0F
#define WIDEST_DETAILS 700.0F
#define GRID_GAP 3.0F
#define TAB_HEIGHT 22.0F
#define WIDEST_TAB 58.0F
#define STOCK_WIDTH 300.0F
#define BAR_HEIGHT 30.0F

enum {
    LARGE_CELLS = 20
};

area layout_within(const hud_layout *layout, area frame, area points) {
    const float scale = layout->scale;
    const float left = roundf(frame.x + points.x * scale), top = roundf(frame.y + points.y * scale);
    return (area){left, top, roundf(frame.x + (points.x + points.width) * scale) - left,
                  roundf(frame.y + (points.y + points.height) * scale) - top};
}

area layout_inset(const hud_layout *layout, area box, float points) {
    const float by = roundf(points * layout->scale);
    return (area){box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

static area placed(const hud_layout *layout, float x, float y, float width, float height) {
    return layout_within(layout, layout->screen, (area){x, y, width, height});
}

static void lay_out_bottom(hud_layout *out, float width, float height) {
    const float right_wing = CARD_WIDTH + 2 * MARGIN, wing_height = CARD_HEIGHT + 2 * MARGIN;
    const float deck = width - LEFT_WING - right_wing, top = height - DECK_HEIGHT;
    out->left_wing = placed(out, 0, height - LEFT_WING, LEFT_WING, LEFT_WING);
    out->deck = placed(out, LEFT_WING, top, deck, DECK_HEIGHT);
    out->right_wing =
        placed(out, width - right_wing, height - wing_height, right_wing, wing_height);
    out->minimap = layout_inset(out, out->left_wing, MARGIN);
    out->card = layout_inset(out, out->right_wing, MARGIN);

    const float details = fminf(deck - PORTRAIT_WIDTH - 3 * MARGIN, WIDEST_DETAILS);
    const float left = LEFT_WING + (deck - details - MARGIN - PORTRAIT_WIDTH) / 2;
    const float inside = DECK_HEIGHT - 2 * MARGIN;
    out->details = placed(out, left, top + MARGIN, details, inside);
    out->portrait = placed(out, left + details + MARGIN, top + MARGIN, PORTRAIT_WIDTH, inside);
    const float tabs = fminf(details, WIDEST_TAB * CONTROL_GROUP_COUNT);
    out->tabs = placed(out, left, top - TAB_HEIGHT - 4, tabs, TAB_HEIGHT);
    out->refusal = placed(out, LEFT_WING + MARGIN, top - 62, deck - 2 * MARGIN, 28);
}

hud_layout layout_of(vec2s screen) {
    const float fitting = fminf(screen.x / LEAST_WIDTH, screen.y / LEAST_HEIGHT);
    const float wanted = fmaxf(screen.y / USUAL_HEIGHT, LEGIBLE_SCALE);
    hud_layout out = {.scale = fmaxf(fminf(wanted, fitting), 0.01F),
                      .screen = {0, 0, screen.x, screen.y}};
    /* A narrow window counts as four by three, so that dialogs stay inside it. */
    out.dialog_scale = fmaxf(fminf(screen.y, screen.x * 0.75F), 1) / USUAL_HEIGHT;
    const float width = screen.x / out.scale, height = screen.y / out.scale;
    lay_out_bottom(&out, width, height);
    out.stock = placed(&out, width - STOCK_WIDTH - MARGIN, MARGIN, STOCK_WIDTH, BAR_HEIGHT);
    out.status = placed(&out, STOCK_WIDTH + 2 * MARGIN, MARGIN,
                        width - 2 * (STOCK_WIDTH + 2 * MARGIN), BAR_HEIGHT);
    out.objectives = placed(&out, MARGIN, MARGIN, STOCK_WIDTH, height - 380);
    out.timers = placed(&out, width - 200 - MARGIN, BAR_HEIGHT + 2 * MARGIN, 200, 200);
    out.messages = placed(&out, MARGIN, height - 364, 460, 160);
    out.console = placed(&out, 0, 0, width, 250);
    return out;
}

area layout_card_cell(const hud_layout *layout, uint32_t row, uint32_t column) {
    const float step = CARD_CELL + CARD_GAP;
    return layout_within(
        layout, layout->right_wing,
        (area){MARGIN + (float)column * step, MARGIN + (float)row * step, CARD_CELL, CARD_CELL});
}

uint32_t layout_grid_size(uint32_t used) {
    return used > LARGE_CELLS ? GRID_CELLS : LARGE_CELLS;
}

area layout_grid_cell(const hud_layout *layout, uint32_t used, uint32_t index) {
    const uint32_t rows = used > LARGE_CELLS ? 3 : 2, columns = layout_grid_size(used) / rows;
    const uint32_t row = index / columns, column = index % columns;
    const float across = (layout->details.width / layout->scale - GRID_GAP) / (float)columns;
    const float down = (layout->details.height / layout->scale - GRID_GAP) / (float)rows;
    return layout_within(layout, layout->details,
                         (area){GRID_GAP + (float)column * across, GRID_GAP + (float)row * down,
                                across - GRID_GAP, down - GRID_GAP});
}

area layout_tab(const hud_layout *layout, uint32_t group) {
    const uint32_t position = (group + CONTROL_GROUP_COUNT - 1) % CONTROL_GROUP_COUNT;
    const float step = layout->tabs.width / layout->scale / CONTROL_GROUP_COUNT;
    return layout_within(
        layout, layout->tabs,
        (area){(float)position * step, 0, step - 3, layout->tabs.height / layout->scale});
}

/* Pixels to one of a script's units. */
static float widget_scale(const hud_layout *layout) {
    return layout->dialog_scale * USUAL_HEIGHT / DISPLAY_HEIGHT;
}

static float dialog_start(int side, float offset, float size, float frame) {
    return roundf((float)side * (frame - size) / 2 + (side == 2 ? -offset : offset));
}

area layout_dialog(const hud_layout *layout, const widget *dialog) {
    const float scale = widget_scale(layout);
    const float width = roundf((float)dialog->width * scale);
    const float height = roundf((float)dialog->height * scale);
    return (area){
        dialog_start(dialog->anchor % 3, (float)dialog->x * scale, width, layout->screen.width),
        dialog_start(dialog->anchor / 3, (float)dialog->y * scale, height, layout->screen.height),
        width, height};
}

area layout_control(const hud_layout *layout, const widget *dialog, const widget *control) {
    const hud_layout scripts = {.scale = widget_scale(layout)};
    return layout_within(&scripts, layout_dialog(layout, dialog),
                         (area){(float)control->x, (float)control->y, (float)control->width,
                                (float)control->height});
}
