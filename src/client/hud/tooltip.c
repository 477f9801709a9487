/* What a button does, what it costs, and why it cannot be used. */
#include <math.h>
#include <stdio.h>

#include "client/hud/parts.h"

#define PADDING 10.0F
#define ROW_HEIGHT 22.0F

typedef struct paragraph {
    const char *text;
    type_style style;
} paragraph;

static void draw_costs(const canvas *on, area row, const snapshot_button *button) {
    const display *stock = &on->latest->shown;
    const struct {
        stock_kind kind;
        int amount;
        bool is_short;
    } costs[] = {{STOCK_MINERALS, button->minerals, button->minerals > stock->minerals},
                 {STOCK_VESPENE, button->vespene, button->vespene > stock->vespene},
                 {STOCK_ENERGY, button->energy, false}};
    float x = 0;
    for (size_t i = 0; i < COUNT_OF(costs); i++) {
        if (costs[i].amount) {
            char text[16];
            snprintf(text, sizeof text, "%d", costs[i].amount);
            paint_stock_sign(on, layout_within(&on->layout, row, (area){x, 3, 14, 14}),
                             costs[i].kind);
            paint_text(on, layout_within(&on->layout, row, (area){x + 19, 0, 50, 20}), text,
                       (type_style){13, costs[i].is_short ? INK_BAD : INK});
            x += 66;
        }
    }
}

static void draw_heading(const canvas *on, area row, const face *look) {

    paint_text(on, row, hotkey_label_of(look->hotkey).text, (type_style){13, INK_GOLD, TEXT_RIGHT});
    row.width -= 28 * on->layout.scale;
    paint_text(on, row, look->name, (type_style){15, INK});
}

void tooltip_draw(const canvas *on, const card_slot *slot) {
    const snapshot_button button = slot->button ? *slot->button : (snapshot_button){0};
    const float scale = on->layout.scale;
    const char *autocast = button.flags & BUTTON_AUTOCASTS ? "Autocast is on." : "Autocast is off.";
    const paragraph paragraphs[] = {
        {slot->look.tooltip, {12, INK_SOFT, .lines = 12}},
        {button.flags & BUTTON_CAN_AUTOCAST ? autocast : "", {12, INK_GOLD, .lines = 1}},
        {name_in(on->latest, button.refusal), {12, INK_BAD, .lines = 3}},
    };
    const bool has_cost = button.minerals || button.vespene || button.energy;
    const area card = on->layout.card;
    const float width = card.width - 2 * PADDING * scale;
    float heights[COUNT_OF(paragraphs)];
    float height = (2 * PADDING - 2 + ROW_HEIGHT * (has_cost ? 2 : 1)) * scale;
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
        heights[i] = paint_measure(on, width, paragraphs[i].text, paragraphs[i].style).y;
        height += heights[i];
    }
    height = roundf(height);
    const area box = {card.x, on->layout.right_wing.y - roundf(8 * scale) - height, card.width,
                      height};
    paint_fill(on, box, 6, faded(FILL_WELL, 0.95F));
    paint_edge(on, box, 6, 1, EDGE);

    area row = {box.x + PADDING * scale, box.y + (PADDING - 3) * scale, width, ROW_HEIGHT * scale};
    draw_heading(on, row, &slot->look);
    row.y += row.height + scale;
    if (has_cost) {
        draw_costs(on, row, &button);
        row.y += row.height;
    }
    for (size_t i = 0; i < COUNT_OF(paragraphs); i++) {
        paint_text(on, row, paragraphs[i].text, paragraphs[i].style);
        row.y += heights[i];
    }
}
